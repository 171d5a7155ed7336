/* How well a result agrees with the truth. A share that has nothing to count is NaN. */
#pragma once

#include "core/annotation/annotation.h"

/* A box is right when its overlap with a true one exceeds this. */
#define LMP_RIGHT_OVERLAP 0.5

/* Counts that add up from frame to frame. Start it zeroed. */
typedef struct {
  gint64 right, reported, present;
} LmpTally;

/* Adds a detector's @boxes on @frame. Each true box makes at most one of them right. */
void lmp_tally_add_frame (LmpTally *self, const LmpAnnotation *truth, gint64 frame,
                          const LmpBox *boxes, guint count);
double lmp_tally_get_precision (const LmpTally *self);
double lmp_tally_get_recall (const LmpTally *self);
double lmp_tally_get_f (const LmpTally *self);

typedef struct {
  LmpTally tally;
  double auc;    /* the area under the success curve, on frames with a target */
  double absent; /* the share of the frames without a target that have no box */
} LmpScore;

/* Scores one track against another on frames @first to @last. Either may be NULL, for no boxes. */
LmpScore lmp_score_track (const LmpTrack *result, const LmpTrack *truth, gint64 first, gint64 last);
/* Scores every box of @result, whatever its track, on those of the frames that @truth covers. */
LmpTally lmp_score_boxes (const LmpAnnotation *result, const LmpAnnotation *truth, gint64 first,
                          gint64 last);
/* For each track of @result, the true track that it overlaps most and that no better one has taken,
 * or NULL. Free the array with g_free(). */
const LmpTrack **lmp_score_pair_tracks (const LmpAnnotation *result, const LmpAnnotation *truth);
