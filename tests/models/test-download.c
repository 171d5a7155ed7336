/* Downloads of a made-up model from a server on loopback. The program's tests have the servers that
 * misbehave. */
#include <libsoup/soup.h>

#include "core/base/error.h"
#include "core/network/download/download.h"
#include "tests/models/sample.h"

#define PATIENCE 600 /* seconds */

typedef struct {
  Sample sample;
  char *addresses[2];
  SoupServer *server;
  GBytes *served[2]; /* These belong to the sample, or to the test. */
  guint requests[2];

  GCancellable *cancellable;
  gboolean cancels; /* at the first progress */
  gint64 done, total;
  GError *error;
  int ended; /* atomic */
} Fixture;

/* As at a host of releases, the makers' address leads on to another. */
static void
answer (SoupServer *server, SoupServerMessage *message, const char *path, GHashTable *query,
        gpointer data)
{
  Fixture *self = data;
  guint index = g_str_has_suffix (path, "second");

  if (g_str_has_prefix (path, "/makers/")) {
    soup_server_message_set_redirect (message, SOUP_STATUS_FOUND, path + strlen ("/makers"));
    return;
  }
  self->requests[index]++;
  soup_server_message_set_status (message, SOUP_STATUS_OK, NULL);
  soup_message_body_append_bytes (soup_server_message_get_response_body (message),
                                  self->served[index]);
}

static void
set_up (Fixture *self, gconstpointer unused)
{
  sample_init (&self->sample);
  self->cancellable = g_cancellable_new ();
  self->server = soup_server_new (NULL, NULL);
  soup_server_add_handler (self->server, NULL, answer, self, NULL);
  g_assert_true (soup_server_listen_local (self->server, 0, SOUP_SERVER_LISTEN_IPV4_ONLY, NULL));

  g_autoslist (GUri) roots = soup_server_get_uris (self->server);
  for (guint i = 0; i < G_N_ELEMENTS (self->addresses); i++) {
    LmpModelFile *file = &self->sample.model.files[i];

    self->addresses[i] =
        g_strdup_printf ("http://127.0.0.1:%d/makers/%s", g_uri_get_port (roots->data), file->name);
    file->address = self->addresses[i];
    self->served[i] = self->sample.contents[i];
  }
}

static void
tear_down (Fixture *self, gconstpointer unused)
{
  soup_server_disconnect (self->server);
  g_object_unref (self->server);
  while (g_main_context_iteration (NULL, FALSE))
    continue;
  g_object_unref (self->cancellable);
  g_clear_error (&self->error);
  for (guint i = 0; i < G_N_ELEMENTS (self->addresses); i++)
    g_free (self->addresses[i]);
  sample_clear (&self->sample);
}

static void
on_progress (gint64 done, gint64 total, gpointer data)
{
  Fixture *self = data;

  g_assert_cmpint (done, >, self->done);
  g_assert_cmpint (done, <=, total);
  self->done = done;
  self->total = total;
  if (self->cancels)
    g_cancellable_cancel (self->cancellable);
}

static gpointer
download_in_thread (gpointer data)
{
  Fixture *self = data;
  const LmpModel *models[] = { &self->sample.model, NULL };
  gboolean done =
      lmp_models_download (models, PATIENCE, on_progress, self, self->cancellable, &self->error);

  g_assert_cmpint (done, ==, self->error == NULL);
  g_atomic_int_set (&self->ended, TRUE);
  g_main_context_wakeup (NULL);
  return NULL;
}

/* The server runs on this thread meanwhile. */
static void
download (Fixture *self)
{
  g_clear_error (&self->error);
  self->done = self->total = self->ended = 0;

  GThread *thread = g_thread_new ("download", download_in_thread, self);
  while (!g_atomic_int_get (&self->ended))
    g_main_context_iteration (NULL, TRUE);
  g_thread_join (thread);
}

static void
test_from_the_makers (Fixture *self, gconstpointer unused)
{
  download (self);
  g_assert_no_error (self->error);
  g_assert_true (lmp_model_verify (&self->sample.model, NULL));
  g_assert_cmpuint (sample_count_files (), ==, 2);
  g_assert_cmpint (self->total, ==, lmp_model_get_size (&self->sample.model));
  g_assert_cmpint (self->done, ==, self->total);
}

static void
test_wrong_checksum (Fixture *self, gconstpointer unused)
{
  gsize size = self->sample.model.files[0].size;
  g_autoptr (GBytes) zeros = g_bytes_new_take (g_malloc0 (size), size);

  self->served[0] = zeros;
  download (self);
  g_assert_error (self->error, LMP_ERROR, LMP_ERROR_FORMAT);
  g_assert_true (g_pattern_match_simple ("sample/first *checksum", self->error->message));
  g_assert_false (g_file_test (sample_get_path ("first"), G_FILE_TEST_EXISTS));
  g_assert_cmpuint (sample_count_files (), ==, 1);

  /* The other file was kept, and is not asked for again. */
  self->served[0] = self->sample.contents[0];
  download (self);
  g_assert_no_error (self->error);
  g_assert_true (lmp_model_verify (&self->sample.model, NULL));
  g_assert_cmpint (self->total, ==, size);
  g_assert_cmpuint (self->requests[1], ==, 1);
}

static void
test_cancel (Fixture *self, gconstpointer unused)
{
  self->cancels = TRUE;
  download (self);
  g_assert_error (self->error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpuint (self->requests[1], ==, 0);
  g_assert_cmpuint (sample_count_files (), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_unsetenv ("LIMPET_MODELS_MIRROR");
  g_setenv ("no_proxy", "*", TRUE);
  g_setenv ("GIO_USE_PROXY_RESOLVER", "dummy", TRUE);
  g_test_add ("/download/from-the-makers", Fixture, NULL, set_up, test_from_the_makers, tear_down);
  g_test_add ("/download/wrong-checksum", Fixture, NULL, set_up, test_wrong_checksum, tear_down);
  g_test_add ("/download/cancel", Fixture, NULL, set_up, test_cancel, tear_down);
  return g_test_run ();
}
