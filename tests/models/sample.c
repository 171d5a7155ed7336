#include "tests/models/sample.h"

void
sample_init (Sample *self)
{
  static const LmpModelFile files[] = { { "first", .size = 300000 }, { "second", .size = 1000 } };

  g_unsetenv ("LIMPET_MODELS");
  *self = (Sample){ .model.name = "sample" };
  for (guint i = 0; i < G_N_ELEMENTS (files); i++) {
    guint8 *bytes = g_malloc (files[i].size);

    for (gsize at = 0; at < files[i].size; at++)
      bytes[at] = g_test_rand_int ();
    self->contents[i] = g_bytes_new_take (bytes, files[i].size);
    self->sha256[i] = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, self->contents[i]);
    self->model.files[i] = files[i];
    self->model.files[i].sha256 = self->sha256[i];
  }
}

void
sample_clear (Sample *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (self->contents); i++) {
    g_bytes_unref (self->contents[i]);
    g_free (self->sha256[i]);
  }
}

void
sample_install (const Sample *self)
{
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (self->contents); i++) {
    lmp_model_write (&self->model, &self->model.files[i], self->contents[i], &error);
    g_assert_no_error (error);
  }
}

const char *
sample_get_path (const char *file)
{
  char *path = g_build_filename (g_get_user_data_dir (), "limpet", "models", "sample", file, NULL);

  g_test_queue_free (path);
  return path;
}

guint
sample_count_files (void)
{
  g_autoptr (GDir) folder = g_dir_open (sample_get_path (NULL), 0, NULL);
  guint count = 0;

  while (folder != NULL && g_dir_read_name (folder) != NULL)
    count++;
  return count;
}
