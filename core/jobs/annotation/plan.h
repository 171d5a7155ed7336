/* Decides what "track from here" means for an annotation: which tracks go, and how far. */
#pragma once

#include "core/annotation/annotation.h"
#include "core/jobs/tracking/range.h"

/* Whether track @id must be left as it is. */
typedef gboolean (*LmpLockedFunc) (gpointer user_data, guint id);

/* What a run may change. */
typedef struct {
  gint64 first, last; /* frames, both included */
  LmpLockedFunc is_locked;
  gpointer user_data;
} LmpRunLimits;

/* One track's part in a run. */
typedef struct {
  guint id;
  gint64 last;      /* the last frame that it may fill in */
  gboolean is_sure; /* whether it was tracked, and not in doubt, on its latest frame */
} LmpLeg;

typedef struct {
  gint64 frame;
  int direction; /* 1 or -1 */
  GArray *legs;  /* of LmpLeg */
  LmpRangeRequest request;
  gint64 first; /* the first frame whose results are recorded */
} LmpRunPlan;

/* The guint ids of the tracks that would go from @frame: track @selected, and all that come to a
 * stop there. Each has a box on that frame, or was lost shortly before. @limits is nullable. */
GArray *lmp_run_plan_choose_tracks (const LmpAnnotation *annotation, gint64 frame, int direction,
                                    guint selected, const LmpRunLimits *limits);

/* A track goes on until a hand-placed box beyond which the work is done, until it is marked absent,
 * or until the clip or @limits end. NULL if that leaves nothing to do. */
LmpRunPlan *lmp_run_plan_new (const LmpAnnotation *annotation, gint64 frame, int direction,
                              guint selected, const LmpRunLimits *limits);
void lmp_run_plan_free (LmpRunPlan *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpRunPlan, lmp_run_plan_free)

/* The leg that @finding belongs to; NULL if it is not to be recorded. */
LmpLeg *lmp_run_plan_find_leg (const LmpRunPlan *self, const LmpFinding *finding);
/* Takes a track out of the run. */
void lmp_run_plan_drop (LmpRunPlan *self, guint id);
