/* How well a result agrees with the truth. A share that has nothing to count is NaN. */
#pragma once

#include "core/annotation/score/overlaps.h"

/* A box is right when its overlap with a true one exceeds this. */
#define LMP_RIGHT_OVERLAP 0.5

/* Counts that add up from frame to frame. Start it zeroed. */
typedef struct {
  gint64 right, reported, present;
} LmpTally;

typedef enum {
  LMP_OUTCOME_MISSED, /* a true box that no hit fits */
  LMP_OUTCOME_FALSE,  /* a hit that fits none, or only one that another hit fits better */
  LMP_OUTCOME_FOUND,
  LMP_OUTCOME_RIGHT,
} LmpOutcome;

/* A true box, or a hit. */
typedef struct {
  gint64 frame;
  LmpBox box;
  LmpOutcome outcome;
} LmpJudgedBox;

/* Adds a detector's @boxes on @frame. Each true box makes at most one of them right. The array
 * @judged (nullable) gains an LmpJudgedBox for each of @boxes, and then for each true box. */
void lmp_tally_add_frame (LmpTally *self, const LmpAnnotation *truth, gint64 frame,
                          const LmpBox *boxes, guint count, GArray *judged);
double lmp_tally_get_precision (const LmpTally *self);
double lmp_tally_get_recall (const LmpTally *self);
double lmp_tally_get_f (const LmpTally *self);

/* Scores every box of @result, whatever its track, on those of the frames that @truth covers. */
LmpTally lmp_score_boxes (const LmpAnnotation *result, const LmpAnnotation *truth, gint64 first,
                          gint64 last);

/* One track of a result, against the true track that it overlaps most. */
typedef struct {
  guint id, true_id; /* the latter is 0 if it follows nothing */
  LmpTally tally;
  double auc;    /* the area under the success curve, on frames with a target */
  double absent; /* the share of the frames without a target that have no box */
} LmpScore;

/* An LmpScore for each track of @result that has a mark, on frames @first to @last. With a @first
 * of -1 each is scored from its second frame, since its first was given to the tracker. */
GArray *lmp_score_tracks (const LmpAnnotation *result, const LmpAnnotation *truth,
                          const LmpOverlaps *overlaps, gint64 first, gint64 last);
