/* What the tracker finds in a stretch from either end. This is private to the folder. */
#pragma once

#include "core/jobs/fill/fill.h"

typedef enum {
  LMP_RUN_FORWARD,
  LMP_RUN_BACKWARD,
  LMP_N_RUNS
} LmpRunDirection;

typedef struct {
  guint id;
  LmpMark before, after; /* the two hand-placed boxes */
  gboolean turns;        /* it is tracked with its angle */
  gboolean was_left_out; /* as in LmpFillStretch */
  /* A mark for each frame, those of the hand-placed boxes included. A run has none where it
   * starts, and where it arrives it has the tracker's box, uncorrected. */
  LmpMark *marks[LMP_N_RUNS];
} LmpRuns;

static inline gint64
lmp_runs_count_frames (const LmpRuns *self)
{
  return self->after.frame - self->before.frame + 1;
}

struct LmpFill {
  GArray *runs; /* of LmpRuns */
};
