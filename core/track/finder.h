/* Scans grids of windows with the detector's kernels, and picks the best few to be measured. */
#pragma once

#include "core/detect/scanner.h"
#include "core/track/batch.h"
#include "core/track/search.h"

#define LMP_FIND_PROGRAM "track/find.cl"

typedef struct {
  LmpBank bank; /* the learned cascades and the stock one */

  /*< private >*/
  LmpScanner scanner;
  GArray *areas;
  LmpBatch maps, lists;
  LmpBuffer tiles;
  int n_tiles;
} LmpFinder;

void lmp_finder_init (LmpFinder *self);
void lmp_finder_clear (LmpFinder *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpFinder, lmp_finder_clear)

/* A request for the @count best windows of @grids under the cascade in @bank_slot. */
typedef struct {
  int slot, bank_slot; /* the target's, and the cascade's */
  LmpWindowFit fit;
  const GArray *grids; /* LmpSearchGrid */
  int count;
  const LmpPose *turned; /* if the windows stand for the upright box around this pose; or NULL */
} LmpScan;

/* The windows' poses go to the measurements from @first_measurement on, by rank. */
void lmp_finder_add (LmpFinder *self, const LmpScan *scan, int first_measurement);
/* Enqueues all that was asked for. */
void lmp_finder_run (LmpFinder *self, LmpQueue *queue, const LmpImage *image,
                     const LmpBuffer *measurements);
