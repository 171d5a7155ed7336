/* Scans grids of windows with the detector's kernels, and hands the best few to a survey. */
#pragma once

#include "core/detect/scanner.h"
#include "core/track/batch.h"
#include "core/track/search.h"
#include "core/track/survey.h"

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

/* Asks for the @count best windows of @grids under the cascade in @bank_slot, to be verified for
 * the target in @slot. Returns the index of the first one's reading; the rest follow, by rank. */
int lmp_finder_add (LmpFinder *self, LmpSurvey *survey, int slot, int bank_slot,
                    const LmpWindowFit *fit, const GArray *grids, int count);
/* Enqueues all that was asked for, between the halves of the survey's round. */
void lmp_finder_run (LmpFinder *self, LmpSurvey *survey);
