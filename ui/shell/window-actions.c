/* The window's actions. */
#include <glib/gi18n.h>

#include "core/jobs/live/commands/settings.h"
#include "ui/shell/about.h"
#include "ui/shell/chooser.h"
#include "ui/shell/manual.h"
#include "ui/shell/preferences.h"
#include "ui/shell/recent.h"
#include "ui/shell/slide.h"
#include "ui/shell/stream-dialog.h"
#include "ui/shell/window-private.h"

#define ZOOM_STEP G_SQRT2
#define PAN_STEP 64 /* widget pixels */

static void
on_file_chosen (gpointer window, const char *path)
{
  lmp_window_open_file (window, path);
}

static void
open_dialog (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  LmpWindow *self = window;
  g_autoptr (GString) patterns = g_string_new ("video/* image/* *.ts");

  for (guint i = 0; i < self->views->len; i++) {
    const char *pattern = LMP_VIEW_GET_CLASS (self->views->pdata[i])->file_pattern;
    if (pattern != NULL)
      g_string_append_printf (patterns, " %s", pattern);
  }
  LmpChoice choice = {
    .action = GTK_FILE_CHOOSER_ACTION_OPEN,
    .title = _ ("Open File"),
    .filter_name = _ ("Videos, Pictures and Projects"),
    .patterns = patterns->str,
  };
  lmp_choose_file (self, &choice, on_file_chosen);
}

static void
open_folder (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  LmpChoice choice = { GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("Open Folder of Pictures") };

  lmp_choose_file (window, &choice, on_file_chosen);
}

/* Takes over @path. FALSE if the video did not open. */
static gboolean
enter_annotate (LmpWindow *window, GAsyncResult *result, char *path)
{
  g_autofree char *opened = path;
  g_autoptr (GError) error = NULL;

  if (!lmp_window_open_video_finish (window, result, &error)) {
    lmp_window_show_error (window, error);
    return FALSE;
  }
  lmp_recent_add (opened);
  lmp_window_show_view (window, "annotate");
  return TRUE;
}

static void
on_opened_to_label (GObject *window, GAsyncResult *result, gpointer path)
{
  enter_annotate (LMP_WINDOW (window), result, path);
}

static void
on_opened_to_hide_faces (GObject *window, GAsyncResult *result, gpointer path)
{
  if (enter_annotate (LMP_WINDOW (window), result, path))
    gtk_widget_activate_action (GTK_WIDGET (window), "annotate.hide-faces", NULL);
}

static void
on_chosen_to_label (gpointer window, const char *path)
{
  lmp_window_open_video (window, path, NULL, on_opened_to_label, g_strdup (path));
}

static void
on_chosen_to_hide_faces (gpointer window, const char *path)
{
  lmp_window_open_video (window, path, NULL, on_opened_to_hide_faces, g_strdup (path));
}

static void
choose_video (LmpWindow *window, const char *title, LmpChosenFunc chosen)
{
  LmpChoice choice = { GTK_FILE_CHOOSER_ACTION_OPEN, title, NULL, _ ("Videos"), "video/* *.ts" };

  lmp_choose_file (window, &choice, chosen);
}

static void
label_video (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  choose_video (window, _ ("Label a Video"), on_chosen_to_label);
}

static void
hide_faces (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  choose_video (window, _ ("Hide Faces"), on_chosen_to_hide_faces);
}

static void
open_path (GSimpleAction *action, GVariant *path, gpointer window)
{
  g_autofree char *copy = g_variant_dup_bytestring (path, NULL);

  lmp_window_open_file (window, copy);
}

static void
open_camera (GSimpleAction *action, GVariant *id, gpointer window)
{
  const char *wish = g_variant_get_string (id, NULL);
  g_autoptr (LmpSource) source = lmp_source_new_camera (*wish != '\0' ? wish : NULL, NULL);

  lmp_window_open_source (window, source);
}

static void
open_stream (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  lmp_stream_dialog_present (window);
}

static void
open_demo (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (LmpSource) source = lmp_source_new_demo ();

  lmp_window_open_source (window, source);
}

static void
reopen (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  lmp_window_open_source (window, lmp_player_get_source (LMP_WINDOW (window)->player));
}

static void
restart_tracker (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  LmpPlayer *player = LMP_WINDOW (window)->player;

  lmp_session_restart (lmp_player_get_session (player), lmp_player_get_device (player),
                       lmp_player_get_settings (player));
}

static void
close_source (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  lmp_window_close_source (window);
}

static void
on_folder_shown (GObject *parent, GAsyncResult *result, gpointer window)
{
  g_autoptr (LmpWindow) self = window;
  g_autoptr (GError) error = NULL;

  if (!gtk_show_uri_full_finish (GTK_WINDOW (self), result, &error)) {
    g_prefix_error (&error, "%s: ", _ ("The folder cannot be opened"));
    lmp_window_show_error (self, error);
  }
}

static void
show_folder (GSimpleAction *action, GVariant *path, gpointer window)
{
  g_autoptr (GFile) folder = g_file_new_for_path (g_variant_get_bytestring (path));
  g_autofree char *uri = g_file_get_uri (folder);

  gtk_show_uri_full (window, uri, GDK_CURRENT_TIME, NULL, on_folder_shown, g_object_ref (window));
}

static void
zoom_in (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  lmp_picture_zoom (LMP_WINDOW (window)->picture, ZOOM_STEP);
}

static void
zoom_out (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  lmp_picture_zoom (LMP_WINDOW (window)->picture, 1 / ZOOM_STEP);
}

static void
zoom_fit (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  lmp_picture_zoom_to_fit (LMP_WINDOW (window)->picture);
}

static void
pan (GSimpleAction *action, GVariant *direction, gpointer window)
{
  int across, down;

  g_variant_get (direction, "(ii)", &across, &down);
  lmp_picture_pan (LMP_WINDOW (window)->picture, -across * PAN_STEP, -down * PAN_STEP);
}

static void
toggle_fullscreen (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_object_set (window, "fullscreened", !gtk_window_is_fullscreen (window), NULL);
}

static void
show_view (GSimpleAction *action, GVariant *name, gpointer window)
{
  lmp_window_show_view (window, g_variant_get_string (name, NULL));
}

static void
show_preferences (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  lmp_preferences_present (window);
}

static gboolean
shows_picture (LmpWindow *self)
{
  return g_strcmp0 (gtk_stack_get_visible_child_name (self->pages), "picture") == 0;
}

static void
save_picture (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  lmp_slide_offer_picture (window);
}

static void
show_manual (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  LmpWindow *self = window;
  g_autofree char *page = NULL;

  if (shows_picture (self))
    g_object_get (self->view, "manual-page", &page, NULL);
  lmp_manual_open (self, page != NULL ? page : "index");
}

static void
show_about (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  lmp_about_present (window);
}

static void
show_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  lmp_window_show_shortcuts (window);
}

static void
dismiss_error (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  lmp_window_clear_error (window);
}

static const GActionEntry actions[] = {
  { "open", open_dialog },
  { "open-folder", open_folder },
  { "label-video", label_video },
  { "hide-faces", hide_faces },
  { "open-path", open_path, "ay" },
  { "open-camera", open_camera, "s" },
  { "open-stream", open_stream },
  { "open-demo", open_demo },
  { "reopen", reopen },
  { "restart-tracker", restart_tracker },
  { "close-source", close_source },
  { "show-folder", show_folder, "ay" },
  { "zoom-in", zoom_in },
  { "zoom-out", zoom_out },
  { "zoom-fit", zoom_fit },
  { "pan", pan, "(ii)" },
  { "fullscreen", toggle_fullscreen },
  { "view", show_view, "s" },
  { "preferences", show_preferences },
  { "shortcuts", show_shortcuts },
  { "save-picture", save_picture },
  { "manual", show_manual },
  { "about", show_about },
  { "dismiss-error", dismiss_error },
};

static void
enable (LmpWindow *self, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name)), enabled);
}

static void
update_actions (LmpWindow *self)
{
  const LmpSessionStatus *status = lmp_player_get_status (self->player);
  LmpVideo *video = lmp_player_get_video (self->player);
  gboolean live = lmp_player_get_source (self->player) != NULL;

  enable (self, "save-picture", shows_picture (self));
  enable (self, "reopen", live);
  enable (self, "restart-tracker", status != NULL && status->engine == LMP_ENGINE_FAILED);
  enable (self, "close-source", live || video != NULL || self->opening != NULL);
}

static void
add_property_action (LmpWindow *self, const char *name, gpointer object, const char *property)
{
  g_autoptr (GPropertyAction) action = g_property_action_new (name, object, property);

  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
}

void
lmp_window_init_actions (LmpWindow *self)
{
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  add_property_action (self, "show-panel", self->view_stack, "visible");
  add_property_action (self, "mirror", self->picture, "mirrored");
  g_signal_connect (self, "page-updated", G_CALLBACK (update_actions), NULL);
}
