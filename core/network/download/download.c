#include "core/network/download/download.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/network/download/fetch.h"

#define MIRROR_VARIABLE "LIMPET_MODELS_MIRROR"

typedef struct {
  const LmpModel *model;
  const LmpModelFile *file;
} Need;

typedef struct {
  gint64 done, total;
  guint timeout;
  LmpDownloadFunc progress;
  gpointer user_data;
} Download;

/* An array of Need. */
static GArray *
list_needs (const LmpModel *const *models)
{
  GArray *needs = g_array_new (FALSE, FALSE, sizeof (Need));

  for (; *models != NULL; models++) {
    for (const LmpModelFile *file = (*models)->files; file->name != NULL; file++) {
      g_autoptr (GBytes) contents = lmp_model_read (*models, file->name, NULL);

      if (contents == NULL)
        g_array_append_vals (needs, &(Need){ *models, file }, 1);
    }
  }
  return needs;
}

static char *
choose_address (const Need *need)
{
  const char *mirror = g_getenv (MIRROR_VARIABLE);

  if (mirror == NULL || *mirror == '\0')
    return g_strdup (need->file->address);
  return g_build_path ("/", mirror, need->model->name, need->file->name, NULL);
}

/* Only the host is named, since a mirror's address may hold a password. */
static void
name_failure (const Need *need, const char *address, GError **error)
{
  g_autofree char *host = NULL;

  g_uri_split_network (address, G_URI_FLAGS_NONE, NULL, &host, NULL, NULL);
  g_prefix_error (error, _ ("%s/%s could not be downloaded from %s: "), need->model->name,
                  need->file->name, host != NULL && *host != '\0' ? host : MIRROR_VARIABLE);
}

static void
on_piece (gsize size, gpointer data)
{
  Download *self = data;

  self->done += size;
  if (self->progress != NULL)
    self->progress (self->done, self->total, self->user_data);
}

static gboolean
download_file (Download *self, const Need *need, GCancellable *cancellable, GError **error)
{
  g_autofree char *address = choose_address (need);
  LmpFetchRequest request = { address, need->file->size, self->timeout, on_piece, self };
  g_autoptr (GBytes) contents = lmp_fetch (&request, cancellable, error);

  if (contents != NULL && lmp_model_file_matches (need->file, contents))
    return lmp_model_write (need->model, need->file, contents, error);
  if (contents != NULL)
    g_set_error_literal (error, LMP_ERROR, LMP_ERROR_FORMAT,
                         g_bytes_get_size (contents) < need->file->size
                             ? _ ("The server sent less than the file should hold")
                             : _ ("What the server sent has the wrong checksum"));
  name_failure (need, address, error);
  return FALSE;
}

gboolean
lmp_models_download (const LmpModel *const *models, guint timeout, LmpDownloadFunc progress,
                     gpointer user_data, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) needs = list_needs (models);
  g_autoptr (GError) first = NULL;
  Download self = { .timeout = timeout, .progress = progress, .user_data = user_data };

  for (guint i = 0; i < needs->len; i++) {
    const Need *need = &g_array_index (needs, Need, i);

    if (!lmp_model_check_writable (need->model, error))
      return FALSE;
    self.total += need->file->size;
  }

  for (guint i = 0; i < needs->len; i++) {
    g_autoptr (GError) failure = NULL;

    if (download_file (&self, &g_array_index (needs, Need, i), cancellable, &failure))
      continue;
    /* A connection or a disk that has failed would fail for the next file too. */
    gboolean hopeless = failure->domain != LMP_ERROR;
    if (first == NULL)
      first = g_steal_pointer (&failure);
    if (hopeless)
      break;
  }
  if (first == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&first));
  return FALSE;
}
