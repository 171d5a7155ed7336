/* Which boxes of a result overlap which true ones, frame by frame. Every score of many tracks is
 * worked out from this. */
#pragma once

#include "core/annotation/annotation.h"

/* A true track and a found one that overlap on some frame. Both are indices in their annotations.
 */
typedef struct {
  guint truth, found;
} LmpTrackPair;

typedef struct {
  guint row, column; /* the true box and the found one, among those of their frame */
  guint pair;        /* the index of their tracks' pair */
  double overlap;    /* above 0 */
} LmpOverlap;

/* A frame that has both true and found boxes. */
typedef struct {
  guint rows, columns;
  guint first, end; /* its overlaps */
} LmpOverlapFrame;

typedef struct {
  GArray *frames, *overlaps, *pairs;
  guint true_tracks, found_tracks;
  gint64 *true_boxes, *found_boxes; /* of each track */
  gint64 all_true, all_found;
} LmpOverlaps;

/* On frames @first to @last. Found boxes that belong to a distractor of @ignored (nullable; see
 * LmpImport) are left out, as in the MOT16 benchmark. */
LmpOverlaps *lmp_overlaps_new (const LmpAnnotation *result, const LmpAnnotation *truth,
                               const LmpAnnotation *ignored, gint64 first, gint64 last);
void lmp_overlaps_free (LmpOverlaps *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpOverlaps, lmp_overlaps_free)

/* Whether @overlap reaches @threshold, but for rounding. */
gboolean lmp_overlap_reaches (double overlap, double threshold);
