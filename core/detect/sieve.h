/* Applies a scan's mask and limits of size to what a network has found. A cascade has no need of
 * it, since it leaves such windows out of its scan. */
#pragma once

#include "core/compute/queue.h"
#include "core/detect/object.h"
#include "core/detect/options.h"

/* Embed it zeroed and clear it at the end. */
typedef struct {
  /*< private >*/
  const LmpDetectOptions *options;
  guint8 *mask; /* grey, or NULL */
  gsize stride;
} LmpSieve;

/* @options must outlive the sieve. With a mask, it waits for @queue. */
gboolean lmp_sieve_init (LmpSieve *self, LmpQueue *queue, const LmpDetectOptions *options,
                         GError **error);
void lmp_sieve_clear (LmpSieve *self);

/* Removes what the mask and the sizes rule out from @objects, which lie in a frame of the mask's
 * size. */
void lmp_sieve_apply (const LmpSieve *self, GArray *objects);
