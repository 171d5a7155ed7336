/* Ranks the places where tracks are likely to be wrong. */
#pragma once

#include "core/annotation/annotation.h"
#include "core/jobs/worker.h"
#include "core/media/video.h"

typedef enum {
  LMP_REASON_DIRECTIONS, /* the runs from the two ends of a fill disagree */
  LMP_REASON_CUES,       /* the tracker was in doubt */
  LMP_REASON_JUMP,       /* in place or in size */
  LMP_REASON_LOOK,       /* what is in the box changes */
  LMP_REASON_MEETING,    /* with another track */
  LMP_REASON_GAP,        /* nothing was seen: the track is lost or interpolated */
  LMP_REASON_END,        /* the track begins or ends within the video */
  LMP_REASON_SHAPE,      /* the box is unlike those of its class, or cut by the picture's edge */
  LMP_N_REASONS,
} LmpReason;

/* One word, untranslated, as in files. */
const char *lmp_reason_to_string (LmpReason reason);
/* A translated phrase for people. */
const char *lmp_reason_describe (LmpReason reason);

typedef struct {
  guint id;
  gint64 from, to; /* both included */
  gint64 worst;    /* the frame to look at first */
  LmpReason reason;
  double risk; /* higher is likelier; only the order has a meaning */
} LmpReviewItem;

/* What the boxes look like. It is kept between reviews, so that a later one reads only the frames
 * whose boxes have changed. It belongs to one thread at a time. */
typedef struct LmpAppearances LmpAppearances;

LmpAppearances *lmp_appearances_new (void);
void lmp_appearances_free (LmpAppearances *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpAppearances, lmp_appearances_free)
/* Blocks. If it fails or is cancelled, what it has read so far is kept. */
gboolean lmp_appearances_update (LmpAppearances *self, const LmpAnnotation *annotation,
                                 LmpVideo *video, LmpProgressFunc progress, gpointer progress_data,
                                 GCancellable *cancellable, GError **error);

/* An array of LmpReviewItem, the likeliest mistake first, without the stretches that are marked as
 * reviewed. Without @appearances (nullable) it judges by the boxes alone. It takes seconds
 * for a million boxes, so keep it off the main thread. */
GArray *lmp_review_rank (const LmpAnnotation *annotation, const LmpAppearances *appearances);
