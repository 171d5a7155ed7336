/* Chooses the few frames that show a whole track at a glance. */
#pragma once

#include "core/jobs/review/review.h"

/* One crop, which stands for the frames from @first to @last. */
typedef struct {
  gint64 first, last;
  LmpMark mark;       /* the most telling of them; it has no box if none of them has */
  gboolean is_listed; /* it lies in a place that the review lists */
  gboolean is_worst;  /* it is the worst frame of that place */
} LmpCrop;

/* At most @count LmpCrop, which share out the frames of @track from @first to @last evenly. Each
 * shows the worst frame of a place in @items (of LmpReviewItem), else the most doubtful box, else a
 * hand-placed one, else the box nearest to its middle. */
GArray *lmp_crops_choose (const LmpTrack *track, gint64 first, gint64 last, guint count,
                          const GArray *items);
