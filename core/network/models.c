#include "core/network/models.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "core/base/draft.h"
#include "core/base/error.h"
#include "core/base/input.h"
#include "core/base/output.h"

#define NEW_FOLDER_MODE 0777

char *
lmp_models_get_folder (void)
{
  const char *chosen = g_getenv ("LIMPET_MODELS");

  if (chosen != NULL && *chosen != '\0')
    return g_strdup (chosen);
  return g_build_filename (g_get_user_data_dir (), "limpet", "models", NULL);
}

/* The path of @file, or of the model's folder if that is NULL. */
static char *
build_path (const LmpModel *self, const LmpModelFile *file)
{
  g_autofree char *store = lmp_models_get_folder ();

  return g_build_filename (store, self->name, file != NULL ? file->name : NULL, NULL);
}

gboolean
lmp_model_is_installed (const LmpModel *self)
{
  for (const LmpModelFile *file = self->files; file->name != NULL; file++) {
    g_autofree char *path = build_path (self, file);

    if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
      return FALSE;
  }
  return TRUE;
}

gboolean
lmp_model_file_matches (const LmpModelFile *file, GBytes *contents)
{
  if (g_bytes_get_size (contents) != file->size)
    return FALSE;

  g_autofree char *sha256 = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, contents);
  return g_str_equal (sha256, file->sha256);
}

static GBytes *
read_file (const LmpModel *self, const LmpModelFile *file, GError **error)
{
  g_autofree char *path = build_path (self, file);
  GStatBuf status;

  if (g_stat (path, &status) != 0 || !S_ISREG (status.st_mode)) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_UNAVAILABLE,
                 _ ("%s: The file is missing; “limpet-cli models get %s” downloads it"), path,
                 self->name);
    return NULL;
  }
  if ((guint64) status.st_size == file->size) {
    GString *read = lmp_input_read (path, (file->size >> 20) + 1, error);
    if (read == NULL)
      return NULL;

    g_autoptr (GBytes) contents = g_string_free_to_bytes (read);
    if (lmp_model_file_matches (file, contents))
      return g_steal_pointer (&contents);
  }
  g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
               _ ("%s: The file is damaged; “limpet-cli models get %s” downloads it again"), path,
               self->name);
  return NULL;
}

GBytes *
lmp_model_read (const LmpModel *self, const char *file, GError **error)
{
  for (const LmpModelFile *known = self->files; known->name != NULL; known++)
    if (g_str_equal (known->name, file))
      return read_file (self, known, error);
  g_return_val_if_reached (NULL);
}

gboolean
lmp_model_verify (const LmpModel *self, GError **error)
{
  for (const LmpModelFile *file = self->files; file->name != NULL; file++) {
    g_autoptr (GBytes) contents = read_file (self, file, error);

    if (contents == NULL)
      return FALSE;
  }
  return TRUE;
}

gboolean
lmp_model_check_writable (const LmpModel *self, GError **error)
{
  g_autofree char *folder = build_path (self, NULL);

  return lmp_output_check_folder (folder, error);
}

gboolean
lmp_model_write (const LmpModel *self, const LmpModelFile *file, GBytes *contents, GError **error)
{
  g_autofree char *folder = build_path (self, NULL);
  g_autofree char *path = build_path (self, file);
  g_autoptr (GBytes) earlier = read_file (self, file, NULL);

  /* Another program may have brought the file meanwhile. */
  if (earlier != NULL)
    return TRUE;
  if (g_mkdir_with_parents (folder, NEW_FOLDER_MODE) != 0)
    return lmp_fail_with_errno (folder, error);
  lmp_draft_sweep (folder);
  /* Saving would refuse a damaged file that is read-only, and would write through a link. */
  g_unlink (path);
  return lmp_output_save (path, g_bytes_get_data (contents, NULL), file->size, error);
}

gboolean
lmp_model_remove (const LmpModel *self, GError **error)
{
  g_autofree char *folder = build_path (self, NULL);

  for (const LmpModelFile *file = self->files; file->name != NULL; file++) {
    g_autofree char *path = build_path (self, file);

    if (g_unlink (path) != 0 && errno != ENOENT && errno != ENOTDIR)
      return lmp_fail_with_errno (path, error);
  }
  lmp_draft_sweep (folder);
  g_rmdir (folder);
  return TRUE;
}
