#include "core/compute/staging.h"

#define PIECE_SIZE ((gsize) 256 << 10)
#define MAX_THREADS 8

struct LmpStaging {
  cl_command_queue commands;
  cl_mem mem;
  guint8 *host;
  gsize size;

  GThreadPool *copiers;
  GAsyncQueue *copied;
  GArray *pieces;
  guint awaited;
};

static void
copy_piece (gpointer data, gpointer user_data)
{
  LmpStaging *self = user_data;
  LmpPiece *piece = data;

  piece->data = memcpy (self->host + piece->offset, piece->data, piece->size);
  g_async_queue_push (self->copied, piece);
}

LmpStaging *
lmp_staging_new (cl_context context, cl_command_queue commands, gsize size, cl_int *status)
{
  cl_mem mem =
      clCreateBuffer (context, CL_MEM_READ_ONLY | CL_MEM_ALLOC_HOST_PTR, size, NULL, status);
  if (mem == NULL)
    return NULL;

  guint8 *host =
      clEnqueueMapBuffer (commands, mem, CL_TRUE, CL_MAP_WRITE, 0, size, 0, NULL, NULL, status);
  if (host == NULL) {
    clReleaseMemObject (mem);
    return NULL;
  }

  LmpStaging *self = g_new (LmpStaging, 1);
  *self = (LmpStaging){ commands, mem, host, size };
  self->copiers =
      g_thread_pool_new (copy_piece, self, MIN (g_get_num_processors (), MAX_THREADS), TRUE, NULL);
  self->copied = g_async_queue_new ();
  self->pieces = g_array_new (FALSE, FALSE, sizeof (LmpPiece));
  return self;
}

void
lmp_staging_free (LmpStaging *self)
{
  g_thread_pool_free (self->copiers, FALSE, TRUE);
  g_async_queue_unref (self->copied);
  g_array_unref (self->pieces);
  clEnqueueUnmapMemObject (self->commands, self->mem, self->host, 0, NULL, NULL);
  clFinish (self->commands);
  clReleaseMemObject (self->mem);
  g_free (self);
}

gsize
lmp_staging_get_size (const LmpStaging *self)
{
  return self->size;
}

void
lmp_staging_begin (LmpStaging *self, const LmpPiece *parts, guint n_parts)
{
  g_array_set_size (self->pieces, 0);
  for (const LmpPiece *part = parts; part < parts + n_parts; part++) {
    for (gsize at = 0; at < part->size; at += PIECE_SIZE) {
      LmpPiece piece = { part->data + at, part->offset + at, MIN (PIECE_SIZE, part->size - at) };
      g_array_append_val (self->pieces, piece);
    }
  }
  for (self->awaited = 0; self->awaited < self->pieces->len; self->awaited++)
    g_thread_pool_push (self->copiers, &g_array_index (self->pieces, LmpPiece, self->awaited),
                        NULL);
}

const LmpPiece *
lmp_staging_next (LmpStaging *self)
{
  if (self->awaited == 0)
    return NULL;
  self->awaited--;
  return g_async_queue_pop (self->copied);
}
