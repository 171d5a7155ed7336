/* Keeps the list of likely mistakes up to date, off the main thread. After each edit it ranks by
 * what it knows, then reads the frames whose boxes have changed, and ranks again.
 *
 * Signals:
 *   ranked ()      there is a new list
 *   progressed ()  reading has begun, gone on or ended */
#pragma once

#include "core/jobs/review/review.h"
#include "ui/annotate/editor.h"

#define LMP_TYPE_RANKING (lmp_ranking_get_type ())
G_DECLARE_FINAL_TYPE (LmpRanking, lmp_ranking, LMP, RANKING, GObject)

LmpRanking *lmp_ranking_new (LmpEditor *editor);
/* It does nothing unless it is active. What it has read is kept for as long as the document. */
void lmp_ranking_set_active (LmpRanking *self, gboolean active);
/* Whether the list is that of the annotation as it is now. If not, it is on its way. */
gboolean lmp_ranking_is_current (LmpRanking *self);
/* A new array of the LmpReviewItem, without those of hidden and locked tracks, and cut to the in
 * and out points. */
GArray *lmp_ranking_list (LmpRanking *self);
/* The share of the frames that have been read, or -1 if it is not reading. */
double lmp_ranking_get_progress (LmpRanking *self);
