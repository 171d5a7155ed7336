#include "tests/live/waiting.h"

#include <glib/gstdio.h>

static char *folder;

void
iterate_briefly (void)
{
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (G_TIME_SPAN_MILLISECOND);
}

static void
on_updated (LmpSession *session, LmpUpdate *update, Watcher *self)
{
  g_ptr_array_add (self->updates, lmp_update_ref (update));
  self->last = update;
}

static void
on_status_changed (LmpSession *session, Watcher *self)
{
  self->losses += self->status->input == LMP_INPUT_LOST && self->input != LMP_INPUT_LOST;
  self->input = self->status->input;
}

static void
on_placed (LmpSession *session, guint id, Watcher *self)
{
  self->placed++;
}

static void
on_failed (LmpSession *session, const GError *error, Watcher *self)
{
  g_test_message ("failed: %s", error->message);
  g_ptr_array_add (self->failures, g_error_copy (error));
}

static void
on_saved (LmpSession *session, const char *path, Watcher *self)
{
  g_ptr_array_add (self->saved, g_strdup (path));
}

Watcher *
watcher_new (LmpSession *session)
{
  Watcher *self = g_new0 (Watcher, 1);

  self->session = session;
  self->status = lmp_session_get_status (session);
  self->updates = g_ptr_array_new_with_free_func ((GDestroyNotify) lmp_update_unref);
  self->failures = g_ptr_array_new_with_free_func ((GDestroyNotify) g_error_free);
  self->saved = g_ptr_array_new_with_free_func (g_free);
  g_signal_connect (session, "updated", G_CALLBACK (on_updated), self);
  g_signal_connect (session, "status-changed", G_CALLBACK (on_status_changed), self);
  g_signal_connect (session, "placed", G_CALLBACK (on_placed), self);
  g_signal_connect (session, "failed", G_CALLBACK (on_failed), self);
  g_signal_connect (session, "saved", G_CALLBACK (on_saved), self);
  return self;
}

void
keep_result (GObject *source, GAsyncResult *result, gpointer slot)
{
  *(GAsyncResult **) slot = g_object_ref (result);
}

void
watcher_free (Watcher *self)
{
  g_autoptr (GAsyncResult) closed = NULL;
  g_autoptr (GError) error = NULL;
  guint updates = self->updates->len;

  lmp_session_close (self->session, keep_result, &closed);
  WAIT_UNTIL (closed != NULL);
  lmp_session_close_finish (self->session, closed, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (self->updates->len, ==, updates);

  g_object_unref (self->session);
  g_ptr_array_unref (self->updates);
  g_ptr_array_unref (self->failures);
  g_ptr_array_unref (self->saved);
  g_free (self);
}

gint64
watcher_get_number (const Watcher *self)
{
  return self->last != NULL ? self->last->frame->number : -1;
}

const LmpResult *
find_target (const LmpUpdate *update, guint id)
{
  for (guint i = 0; update != NULL && i < update->results->len; i++)
    if (g_array_index (update->results, LmpResult, i).id == id)
      return &g_array_index (update->results, LmpResult, i);
  return NULL;
}

gboolean
is_tracked (const LmpUpdate *update, guint id)
{
  const LmpResult *result = find_target (update, id);

  return result != NULL && result->state == LMP_STATE_TRACKED;
}

void
start_tests (int *argc, char ***argv)
{
  g_test_init (argc, argv, NULL);
  folder = g_dir_make_tmp ("limpet-live-XXXXXX", NULL);
  g_assert_nonnull (folder);
}

int
finish_tests (void)
{
  int status = g_test_run ();
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  while ((name = g_dir_read_name (dir)) != NULL)
    g_remove (scratch (name));
  g_rmdir (folder);
  return status;
}

const char *
scratch (const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  return g_intern_string (path);
}
