#include "ui/track/capture-bar.h"

#include <glib/gi18n.h>

#include "core/annotation/project/project.h"
#include "core/jobs/live/commands/capture.h"
#include "ui/shell/chooser.h"
#include "ui/shell/preferences.h"
#include "ui/shell/text.h"
#include "ui/shell/window.h"

struct _LmpCaptureBar {
  GtkBox parent_instance;

  LmpView *view;
  LmpPlayer *player;
  gint64 recording_since; /* 0 while there is none */
  char *last_stem;        /* of the last name given out, whose file may not exist yet */
  guint last_count;

  GtkWidget *record_button, *log_button;
  AdwButtonContent *record_content;
};

G_DEFINE_FINAL_TYPE (LmpCaptureBar, lmp_capture_bar, GTK_TYPE_BOX)

static gboolean
is_taken (const char *stem, const char *suffix)
{
  g_autofree char *path = g_strconcat (stem, suffix, NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

/* A new path, without its suffix, from @title and the time of day. */
static char *
make_up_stem (LmpCaptureBar *self, GUserDirectory usual, const char *title, const char *suffix)
{
  GSettings *settings = lmp_window_get_settings (lmp_view_get_window (self->view));
  g_autofree char *folder = lmp_preferences_get_capture_folder (settings, usual);
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *time = g_date_time_format (now, "%Y-%m-%d %H-%M-%S");
  g_autofree char *plain = g_strdup_printf ("%s/%s %s", folder, title, time);

  if (g_strcmp0 (plain, self->last_stem) != 0)
    self->last_count = 0;
  g_free (self->last_stem);
  self->last_stem = g_strdup (plain);
  for (;;) {
    g_autofree char *stem = ++self->last_count == 1
                                ? g_strdup (plain)
                                : g_strdup_printf ("%s (%u)", plain, self->last_count);
    if (!is_taken (stem, suffix) && !is_taken (stem, LMP_PROJECT_SUFFIX))
      return g_steal_pointer (&stem);
  }
}

static void
take_snapshot (GSimpleAction *action, GVariant *parameter, gpointer bar)
{
  LmpCaptureBar *self = bar;
  LmpUpdate *update = lmp_player_get_update (self->player);
  if (update == NULL)
    return;

  g_autofree char *stem = make_up_stem (self, G_USER_DIRECTORY_PICTURES, _ ("Snapshot"), ".png");
  g_autofree char *path = g_strconcat (stem, ".png", NULL);
  lmp_session_snapshot (lmp_player_get_session (self->player), update->frame, path);
}

static void
change_record (GSimpleAction *action, GVariant *state, gpointer bar)
{
  LmpCaptureBar *self = bar;
  g_autofree char *path = NULL;

  if (g_variant_get_boolean (state)) {
    g_autofree char *stem = make_up_stem (self, G_USER_DIRECTORY_VIDEOS, _ ("Recording"), ".mkv");
    path = g_strconcat (stem, ".mkv", NULL);
  }
  lmp_session_record (lmp_player_get_session (self->player), path);
}

static void
on_log_chosen (gpointer bar, const char *path)
{
  LmpSession *session = lmp_player_get_session (LMP_CAPTURE_BAR (bar)->player);

  if (session != NULL && lmp_window_allow_output (lmp_view_get_window (LMP_CAPTURE_BAR (bar)->view),
                                                  path, LMP_WRITES_TEXT))
    lmp_session_log (session, path);
}

static void
change_log (GSimpleAction *action, GVariant *state, gpointer bar)
{
  LmpChoice choice = {
    .action = GTK_FILE_CHOOSER_ACTION_SAVE,
    .title = _ ("Log Positions"),
    .name = _ ("positions.csv"),
    .filter_name = _ ("CSV and JSON Lines"),
    .patterns = "*.csv *.jsonl",
  };

  if (g_variant_get_boolean (state))
    lmp_choose_file (bar, &choice, on_log_chosen);
  else
    on_log_chosen (bar, NULL);
}

static void
show_folder (GSimpleAction *action, GVariant *path, gpointer bar)
{
  g_autofree char *folder = g_path_get_dirname (g_variant_get_bytestring (path));
  g_autoptr (GFile) file = g_file_new_for_path (folder);
  g_autofree char *uri = g_file_get_uri (file);

  gtk_show_uri (GTK_WINDOW (lmp_view_get_window (LMP_CAPTURE_BAR (bar)->view)), uri,
                GDK_CURRENT_TIME);
}

static const GActionEntry actions[] = {
  { "show-folder", show_folder, "ay" },
  { "snapshot", take_snapshot },
  { "record", .state = "false", .change_state = change_record },
  { "log", .state = "false", .change_state = change_log },
};

static void
show_elapsed (LmpCaptureBar *self)
{
  if (self->recording_since == 0)
    return;

  g_autofree char *elapsed = lmp_format_duration (
      (double) (g_get_monotonic_time () - self->recording_since) / G_USEC_PER_SEC);
  adw_button_content_set_label (self->record_content, elapsed);
}

static void
set_state (LmpCaptureBar *self, const char *name, gboolean state)
{
  GAction *action = g_action_map_lookup_action (lmp_view_get_actions (self->view), name);

  g_simple_action_set_state (G_SIMPLE_ACTION (action), g_variant_new_boolean (state));
}

static void
on_status_changed (LmpCaptureBar *self)
{
  const LmpSessionStatus *status = lmp_player_get_status (self->player);
  gboolean live = lmp_player_get_source (self->player) != NULL;
  gboolean running = status != NULL && status->input == LMP_INPUT_RUNNING;
  gboolean recording = status != NULL && status->recording;
  gboolean logging = status != NULL && status->logging;

  lmp_view_enable_action (self->view, "snapshot", status != NULL);
  lmp_view_enable_action (self->view, "record", recording || (live && running));
  lmp_view_enable_action (self->view, "log", status != NULL);
  set_state (self, "record", recording);
  set_state (self, "log", logging);
  gtk_widget_set_visible (self->log_button, logging);
  gtk_widget_set_visible (self->record_button, live);

  if (!recording)
    self->recording_since = 0;
  else if (self->recording_since == 0)
    self->recording_since = g_get_monotonic_time ();
  adw_button_content_set_icon_name (self->record_content, recording ? "media-playback-stop-symbolic"
                                                                    : "media-record-symbolic");
  adw_button_content_set_label (self->record_content, _ ("Record"));
  show_elapsed (self);
}

static void
on_saved (LmpCaptureBar *self, const char *path)
{
  LmpWindow *window = lmp_view_get_window (self->view);
  g_autofree char *name = lmp_text_for_file (path);
  g_autofree char *title = g_markup_printf_escaped (_ ("Saved “%s”"), name);
  AdwToast *toast = adw_toast_new (title);

  if (g_str_has_suffix (path, LMP_PROJECT_SUFFIX)) {
    adw_toast_set_button_label (toast, _ ("_Annotate"));
    adw_toast_set_action_name (toast, "win.open-path");
  } else {
    adw_toast_set_button_label (toast, _ ("_Show Folder"));
    adw_toast_set_action_name (toast, "track.show-folder");
  }
  adw_toast_set_action_target_value (toast, g_variant_new_bytestring (path));
  lmp_window_add_toast (window, toast);
}

static void
lmp_capture_bar_finalize (GObject *object)
{
  g_free (LMP_CAPTURE_BAR (object)->last_stem);
  G_OBJECT_CLASS (lmp_capture_bar_parent_class)->finalize (object);
}

static void
lmp_capture_bar_class_init (LmpCaptureBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = lmp_capture_bar_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/track/capture-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpCaptureBar, record_button);
  gtk_widget_class_bind_template_child (widget_class, LmpCaptureBar, record_content);
  gtk_widget_class_bind_template_child (widget_class, LmpCaptureBar, log_button);
}

static void
lmp_capture_bar_init (LmpCaptureBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
lmp_capture_bar_attach (LmpCaptureBar *self, LmpView *view)
{
  self->view = view;
  self->player = lmp_view_get_player (view);
  g_action_map_add_action_entries (lmp_view_get_actions (view), actions, G_N_ELEMENTS (actions),
                                   self);
  g_signal_connect_object (self->player, "status-changed", G_CALLBACK (on_status_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->player, "updated", G_CALLBACK (show_elapsed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->player, "saved", G_CALLBACK (on_saved), self, G_CONNECT_SWAPPED);
  on_status_changed (self);
}
