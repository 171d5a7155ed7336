/* Changing the source: a clip is opened first, then each view is asked, and only then does the old
 * source go. Closing the window is a change to no source. */
#include <glib/gi18n.h>

#include "core/jobs/annotation/footage.h"
#include "core/jobs/worker.h"
#include "ui/shell/recent.h"
#include "ui/shell/window-private.h"

typedef struct {
  char *path;
  LmpClip *expected, *clip;
  LmpVideo *video;
  LmpSource *source;
  guint views_asked;
} Change;

static void
change_free (Change *change)
{
  g_free (change->path);
  g_clear_pointer (&change->expected, lmp_clip_unref);
  g_clear_pointer (&change->clip, lmp_clip_unref);
  g_clear_pointer (&change->video, lmp_video_free);
  g_clear_pointer (&change->source, lmp_source_unref);
  g_free (change);
}

/* Cancels any earlier change. */
static GTask *
begin_change (LmpWindow *self, Change change, GAsyncReadyCallback callback, gpointer user_data)
{
  g_cancellable_cancel (self->opening);
  g_clear_object (&self->opening);
  self->opening = g_cancellable_new ();

  GTask *task = g_task_new (self, self->opening, callback, user_data);
  g_task_set_task_data (task, g_memdup2 (&change, sizeof change), (GDestroyNotify) change_free);
  return task;
}

static void
apply_change (LmpWindow *self, Change *change)
{
  if (change->video != NULL)
    lmp_player_set_video (self->player, g_steal_pointer (&change->video), change->clip);
  else if (change->source != NULL)
    lmp_player_set_source (self->player, change->source);
  else
    lmp_player_close (self->player);
}

/* Takes over @task and @error. With no error, it makes the change. */
static void
end_change (GTask *task, GError *error)
{
  LmpWindow *self = g_task_get_source_object (task);

  if (g_task_get_cancellable (task) == self->opening) {
    g_clear_object (&self->opening);
    if (error == NULL)
      apply_change (self, g_task_get_task_data (task));
    lmp_window_update_page (self);
  }
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
  g_object_unref (task);
}

static void ask_views (GTask *task);

static void
on_answer (GObject *view, GAsyncResult *answer, gpointer task)
{
  if (g_task_propagate_boolean (G_TASK (answer), NULL))
    ask_views (task);
  else
    end_change (task, g_error_new_literal (G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("Cancelled")));
}

/* Takes over @task. */
static void
ask_views (GTask *task)
{
  LmpWindow *self = g_task_get_source_object (task);
  Change *change = g_task_get_task_data (task);

  while (g_task_get_cancellable (task) == self->opening && change->views_asked < self->views->len) {
    LmpView *view = self->views->pdata[change->views_asked++];
    if (LMP_VIEW_GET_CLASS (view)->confirm_leave != NULL) {
      LMP_VIEW_GET_CLASS (view)->confirm_leave (view, g_task_new (view, NULL, on_answer, task));
      return;
    }
  }
  end_change (task, NULL);
}

static gboolean
open_clip (gpointer job_data, LmpProgressFunc progress, gpointer progress_data,
           GCancellable *cancellable, GError **error)
{
  Change *change = job_data;

  change->video = lmp_video_open (change->path, cancellable, error);
  if (change->video == NULL)
    return FALSE;
  change->clip = change->expected != NULL
                     ? lmp_clip_match_video (change->expected, change->video, cancellable, error)
                     : lmp_clip_describe_video (change->video, cancellable, error);
  return change->clip != NULL;
}

static void
on_clip_opened (GObject *unused, GAsyncResult *result, gpointer task)
{
  GError *error = NULL;

  if (lmp_worker_finish (result, &error))
    ask_views (task);
  else
    end_change (task, error);
  g_application_release (g_application_get_default ());
}

void
lmp_window_open_video (LmpWindow *self, const char *path, const LmpClip *expected,
                       GAsyncReadyCallback callback, gpointer user_data)
{
  Change change = { g_strdup (path), expected != NULL ? lmp_clip_ref (expected) : NULL };
  GTask *task = begin_change (self, change, callback, user_data);

  lmp_window_update_page (self);
  g_application_hold (g_application_get_default ());
  lmp_worker_run (open_clip, g_task_get_task_data (task), NULL, self->opening, NULL, on_clip_opened,
                  task);
}

gboolean
lmp_window_open_video_finish (LmpWindow *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

static void
on_file_opened (GObject *window, GAsyncResult *result, gpointer unused)
{
  const Change *change = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  if (lmp_window_open_video_finish (LMP_WINDOW (window), result, &error))
    lmp_recent_add (change->path);
  else
    lmp_window_show_error (LMP_WINDOW (window), error);
}

void
lmp_window_open_file (LmpWindow *self, const char *path)
{
  g_autofree char *lower_case = g_ascii_strdown (path, -1);

  for (guint i = 0; i < self->views->len; i++) {
    LmpView *view = self->views->pdata[i];
    const LmpViewClass *class = LMP_VIEW_GET_CLASS (view);
    if (class->file_pattern != NULL && g_pattern_match_simple (class->file_pattern, lower_case)) {
      class->open_file (view, path);
      return;
    }
  }
  lmp_window_open_video (self, path, NULL, on_file_opened, NULL);
}

void
lmp_window_open_source (LmpWindow *self, LmpSource *source)
{
  ask_views (begin_change (self, (Change){ .source = lmp_source_ref (source) }, NULL, NULL));
}

void
lmp_window_close_source (LmpWindow *self)
{
  ask_views (begin_change (self, (Change){ 0 }, NULL, NULL));
}

gboolean
lmp_window_check_output (LmpWindow *self, const char *path, LmpOutputKind kind, GError **error)
{
  const LmpClip *clip = lmp_player_get_clip (self->player);
  g_autoptr (LmpGuard) guard = lmp_guard_new ();

  lmp_guard_add_input (guard, clip != NULL ? clip->path : NULL);
  lmp_guard_add_source (guard, lmp_player_get_source (self->player));
  return lmp_guard_check (guard, path, kind, error);
}

gboolean
lmp_window_allow_output (LmpWindow *self, const char *path, LmpOutputKind kind)
{
  g_autoptr (GError) error = NULL;

  if (!lmp_window_check_output (self, path, kind, &error))
    lmp_window_show_error (self, error);
  return error == NULL;
}

/* A dialog that a job still holds outlives its window, and GTK 4.8 leaves it pointing there. */
static void
destroy_dialogs (GtkWindow *parent)
{
  g_autolist (GtkWindow) windows = gtk_window_list_toplevels ();

  for (GList *each = windows; each != NULL; each = each->next)
    g_object_ref (each->data);
  for (GList *each = windows; each != NULL; each = each->next) {
    if (gtk_window_get_transient_for (each->data) == parent &&
        gtk_window_get_destroy_with_parent (each->data)) {
      gtk_window_set_transient_for (each->data, NULL);
      gtk_window_destroy (each->data);
    }
  }
}

static void
on_closed_for_good (GObject *window, GAsyncResult *result, gpointer unused)
{
  GSettings *settings = LMP_WINDOW (window)->settings;
  int width, height;

  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return;
  gtk_window_get_default_size (GTK_WINDOW (window), &width, &height);
  g_settings_set (settings, "window-size", "(ii)", width, height);
  g_settings_set_boolean (settings, "window-maximized",
                          gtk_window_is_maximized (GTK_WINDOW (window)));
  destroy_dialogs (GTK_WINDOW (window));
  gtk_window_destroy (GTK_WINDOW (window));
}

static gboolean
on_close_request (LmpWindow *self)
{
  ask_views (begin_change (self, (Change){ 0 }, on_closed_for_good, NULL));
  return GDK_EVENT_STOP;
}

static gboolean
on_drop (LmpWindow *self, const GValue *value)
{
  GFile *file = g_value_get_object (value);
  if (file == NULL)
    return FALSE;

  g_autofree char *uri = g_file_get_uri (file);
  if (g_file_peek_path (file) != NULL) {
    lmp_window_open_file (self, g_file_peek_path (file));
  } else {
    g_autoptr (LmpSource) source = lmp_source_new_stream (uri);
    lmp_window_open_source (self, source);
  }
  return TRUE;
}

void
lmp_window_init_opening (LmpWindow *self)
{
  GtkDropTarget *target = gtk_drop_target_new (G_TYPE_FILE, GDK_ACTION_COPY);

  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self->toasts), GTK_EVENT_CONTROLLER (target));
  g_signal_connect (self, "close-request", G_CALLBACK (on_close_request), NULL);
}
