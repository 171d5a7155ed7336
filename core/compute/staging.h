/* Pinned host memory, through which frames go to a GPU. For use by queue.c.
 *
 * A card fetches from such memory at the speed of the bus. What costs is the copy into it, which
 * drivers make on one thread, at as little as 3 GB/s. Here several threads share that copy, and
 * each piece can be sent as soon as it is there. */
#pragma once

#include <CL/cl.h>
#include <glib.h>

/* A run of bytes, and where it belongs in a buffer. */
typedef struct {
  const guint8 *data;
  gsize offset, size;
} LmpPiece;

typedef struct LmpStaging LmpStaging;

/* NULL on failure, with the cause in @status. */
LmpStaging *lmp_staging_new (cl_context context, cl_command_queue commands, gsize size,
                             cl_int *status);
/* The device must have finished with it. */
void lmp_staging_free (LmpStaging *self);
gsize lmp_staging_get_size (const LmpStaging *self);

/* Starts to copy each of @parts to its own offset, in pieces. */
void lmp_staging_begin (LmpStaging *self, const LmpPiece *parts, guint n_parts);
/* Waits for any one piece, and gives its copy. NULL once all have been given. */
const LmpPiece *lmp_staging_next (LmpStaging *self);
