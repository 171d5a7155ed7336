#include "ui/track/finder-button.h"

#include "core/jobs/live/commands/settings.h"
#include "core/jobs/worker.h"
#include "core/multi/multi.h"
#include "ui/shell/find-menu.h"
#include "ui/shell/window.h"

struct _LmpFinderButton {
  AdwBin parent_instance;

  LmpView *view;
  char *choice;
  GCancellable *starting; /* NULL unless the choice is on its way to the session */
  LmpSetting *setting;    /* the one that it came to */
  gboolean was_finding, was_full;

  GtkMenuButton *finder_menu_button;
  GtkLabel *choice_label;
};

G_DEFINE_FINAL_TYPE (LmpFinderButton, lmp_finder_button, ADW_TYPE_BIN)

static LmpSession *
get_session (LmpFinderButton *self)
{
  return lmp_player_get_session (lmp_view_get_player (self->view));
}

static GSettings *
get_settings (LmpFinderButton *self)
{
  return lmp_window_get_settings (lmp_view_get_window (self->view));
}

/* Whatever was on its way is dropped. */
static void
show_choice (LmpFinderButton *self, const char *choice)
{
  GAction *action = g_action_map_lookup_action (lmp_view_get_actions (self->view), "find");
  g_autofree char *title = lmp_find_choice_get_title (choice);
  g_autofree char *state = g_filename_display_name (choice);
  g_autofree char *earlier = self->choice;

  g_cancellable_cancel (self->starting);
  g_clear_object (&self->starting);
  g_clear_pointer (&self->setting, lmp_setting_unref);
  self->choice = g_strdup (choice);
  gtk_label_set_text (self->choice_label, title);
  g_simple_action_set_state (G_SIMPLE_ACTION (action), g_variant_new_string (state));
}

static void
find_nothing (LmpFinderButton *self)
{
  show_choice (self, "");
  lmp_session_set_stock_cascade (get_session (self), LMP_STOCK_AUTO, NULL);
  lmp_session_find (get_session (self), NULL, NULL, NULL, NULL);
}

static void
fail (LmpFinderButton *self, const GError *error)
{
  lmp_window_show_error (lmp_view_get_window (self->view), error);
  find_nothing (self);
}

/* A step is cancelled when another choice is made, or when the button goes. */
static gboolean
is_outdated (GAsyncResult *result)
{
  return g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result)));
}

static void
on_started (GObject *session, GAsyncResult *result, gpointer button)
{
  g_autoptr (GError) error = NULL;

  if (is_outdated (result))
    return;
  if (lmp_session_find_finish (LMP_SESSION (session), result, &error))
    g_clear_object (&LMP_FINDER_BUTTON (button)->starting);
  else
    fail (button, error);
}

static gboolean
load (gpointer setting, LmpProgressFunc progress, gpointer progress_data, GCancellable *cancellable,
      GError **error)
{
  return lmp_setting_load (setting, error);
}

static void
on_loaded (GObject *unused, GAsyncResult *result, gpointer button)
{
  LmpFinderButton *self = button;
  g_autoptr (GError) error = NULL;

  if (is_outdated (result))
    return;
  if (!lmp_worker_finish (result, &error)) {
    fail (self, error);
    return;
  }

  g_auto (LmpFindSettings) find = lmp_setting_to_find (lmp_worker_get_data (result));
  lmp_session_set_stock_cascade (
      get_session (self), find.cascade != NULL ? LMP_STOCK_HELP : LMP_STOCK_AUTO, find.cascade);
  lmp_session_find (get_session (self), &find, self->starting, on_started, self);
}

static void
choose (gpointer button, const char *choice)
{
  LmpFinderButton *self = button;

  if (get_session (self) == NULL)
    return;
  if (*choice == '\0') {
    find_nothing (self);
    return;
  }
  show_choice (self, choice);
  self->starting = g_cancellable_new ();
  self->setting = lmp_find_choice_get_setting (self->choice, get_settings (self));
  lmp_worker_run (load, lmp_setting_copy (self->setting), (GDestroyNotify) lmp_setting_unref,
                  self->starting, NULL, on_loaded, self);
}

void
lmp_finder_button_start (LmpFinderButton *self, const char *choice, const LmpFindSettings *settings)
{
  show_choice (self, choice);
  self->starting = g_cancellable_new ();
  lmp_session_find (get_session (self), settings, self->starting, on_started, self);
}

/* What was changed in Tune takes effect on the way back, so that objects keep their ids meanwhile.
 */
static void
lmp_finder_button_map (GtkWidget *widget)
{
  LmpFinderButton *self = LMP_FINDER_BUTTON (widget);

  GTK_WIDGET_CLASS (lmp_finder_button_parent_class)->map (widget);
  if (self->setting == NULL)
    return;

  g_autoptr (LmpSetting) current = lmp_find_choice_get_setting (self->choice, get_settings (self));
  g_autoptr (GVariant) now = g_variant_ref_sink (lmp_setting_to_variant (current));
  g_autoptr (GVariant) before = g_variant_ref_sink (lmp_setting_to_variant (self->setting));
  g_autofree char *choice = g_strdup (self->choice);
  if (!g_variant_equal (now, before))
    choose (self, choice);
}

static void
on_source_changed (LmpFinderButton *self)
{
  self->was_finding = self->was_full = FALSE;
  show_choice (self, "");
}

/* Finding stops by itself if the detector or the device fails, which the window reports. */
static void
on_status_changed (LmpFinderButton *self)
{
  const LmpSessionStatus *status = lmp_player_get_status (lmp_view_get_player (self->view));

  if (status == NULL)
    return;
  if (status->engine == LMP_ENGINE_FAILED ||
      (self->was_finding && !status->finding && self->starting == NULL))
    show_choice (self, "");
  if (status->is_full && !self->was_full) {
    g_autofree char *limit = lmp_multi_describe_limit ();
    lmp_window_toast (lmp_view_get_window (self->view), "%s", limit);
  }
  self->was_finding = status->finding;
  self->was_full = status->is_full;
}

static void
lmp_finder_button_dispose (GObject *object)
{
  LmpFinderButton *self = LMP_FINDER_BUTTON (object);

  g_cancellable_cancel (self->starting);
  g_clear_object (&self->starting);
  g_clear_pointer (&self->setting, lmp_setting_unref);
  g_clear_pointer (&self->choice, g_free);
  G_OBJECT_CLASS (lmp_finder_button_parent_class)->dispose (object);
}

static void
lmp_finder_button_class_init (LmpFinderButtonClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = lmp_finder_button_dispose;
  widget_class->map = lmp_finder_button_map;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/track/finder-button.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpFinderButton, finder_menu_button);
  gtk_widget_class_bind_template_child (widget_class, LmpFinderButton, choice_label);
}

static void
lmp_finder_button_init (LmpFinderButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
lmp_finder_button_attach (LmpFinderButton *self, LmpView *view)
{
  self->view = view;
  lmp_find_menu_attach (self->finder_menu_button, view, TRUE, choose, self);
  g_object_connect (lmp_view_get_player (view), "swapped-object-signal::source-changed",
                    on_source_changed, self, "swapped-object-signal::status-changed",
                    on_status_changed, self, NULL);
}
