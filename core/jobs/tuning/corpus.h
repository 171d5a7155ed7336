/* Chooses what a training learns from: which boxes are positives, and which frames are known well
 * enough to give negatives. It reads no pixels. */
#pragma once

#include "core/detect/train/trainer.h"
#include "core/jobs/tuning/truth.h"

#define LMP_MIN_TRAINING_BOXES 10

/* One frame's part in a training. */
typedef struct {
  LmpTruth *truth; /* borrowed */
  gint64 frame;
  GArray *positives; /* LmpBox */
  GArray *objects;   /* LmpKeepOut; NULL if the frame is no source of negatives */
} LmpLabelledFrame;

/* An array of LmpLabelledFrame from the array of LmpTruth @truths, in order: a few hundred frames
 * at most, evenly spread. With a @class_name, other classes count as background.
 *
 * Positives are the boxes that were placed, imported or tracked with confidence, that are not
 * marked as occluded, and that lie mostly inside the frame. Too few are LMP_ERROR_INVALID, with the
 * counts.
 */
GArray *lmp_corpus_plan (const GPtrArray *truths, const char *class_name, GError **error);

/* Moves the end of each video out of @labelled_frames, into the array that it returns: @share of
 * its frames with positives, and the empty ones among and after them. Neighbouring frames are
 * nearly alike, so the half second before them goes to neither.
 *
 * Training must keep enough positives, and twice as many as that gap costs. Otherwise less is set
 * aside, or nothing. */
GArray *lmp_corpus_set_aside (GArray *labelled_frames, double share);
