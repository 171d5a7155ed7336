/* A list of requests that the host gathers and a kernel reads. */
#pragma once

#include "core/compute/queue.h"

typedef struct {
  GArray *items; /* still to be sent */
  LmpBuffer buffer;

  /*< private >*/
  GArray *sent;
} LmpBatch;

void lmp_batch_init (LmpBatch *self, gsize item_size);
void lmp_batch_clear (LmpBatch *self);
/* Returns the item's index. */
guint lmp_batch_add (LmpBatch *self, gconstpointer item);
/* Enqueues a write of the items and returns their number; the next batch may be gathered at once.
 * The queue must be finished before that one is sent. */
guint lmp_batch_send (LmpBatch *self, LmpQueue *queue);
