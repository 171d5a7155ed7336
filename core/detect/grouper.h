/* A list of hits on the device, and their grouping there. It belongs to its queue's thread. */
#pragma once

#include <gio/gio.h>

#include "core/compute/queue.h"
#include "kernels/detect/hits.h"

#define LMP_GATHER_PROGRAM "detect/gather.cl"
/* As many results as this come back with the counts, in one read. */
#define LMP_FIRST_RESULTS 160

/* Embed it zeroed and clear it at the end. */
typedef struct {
  LmpBuffer hits; /* LmpHit; a kernel appends to it, counting in the outcome's counts */
  int capacity;
  LmpBuffer outcome; /* LmpHitCounts, and then the grouped LmpHit */
  struct {
    LmpHitCounts counts;
    LmpHit results[LMP_FIRST_RESULTS];
  } read; /* as lmp_grouper_wait() found it */

  /*< private >*/
  LmpBuffer heads, next, parents, sums, groups, reach;
  double reach_tolerance;
  int reach_length;
} LmpGrouper;

/* Empties the list. */
void lmp_grouper_reset (LmpGrouper *self, LmpQueue *queue);
/* Makes room for @room hits, and cuts the list to its first @kept. It waits. */
void lmp_grouper_grow (LmpGrouper *self, LmpQueue *queue, int room, int kept);

/* Enqueues the grouping of hits whose width and height add up to at most @largest. For a long list
 * it waits now and then, and gives up once cancelled. */
void lmp_grouper_group (LmpGrouper *self, LmpQueue *queue, int min_neighbors, double tolerance,
                        int largest, GCancellable *cancellable);
/* Finishes the queue and fills in @read. FALSE on a failure, or once cancelled. */
gboolean lmp_grouper_wait (LmpGrouper *self, LmpQueue *queue, GCancellable *cancellable,
                           GError **error);
/* After a wait: the groups, or else the raw hits, as an array of LmpHit in no order. */
GArray *lmp_grouper_fetch (LmpGrouper *self, LmpQueue *queue, gboolean grouped, GError **error);

void lmp_grouper_clear (LmpGrouper *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpGrouper, lmp_grouper_clear)
