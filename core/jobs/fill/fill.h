/* Fills the stretches between hand-placed boxes, by tracking each from both ends. */
#pragma once

#include "core/annotation/annotation.h"
#include "core/jobs/worker.h"
#include "core/media/video.h"
#include "core/track/settings.h"

/* The frames of a track between two hand-placed boxes, which are on @before and @after. */
typedef struct {
  guint id;
  gint64 before, after;
  /* Its frames are absent only because an import skipped them. That can no longer be told from the
   * track once another of its stretches is filled. */
  gboolean was_left_out;
} LmpFillStretch;

/* The LmpFillStretch of track @id, or of all tracks if it is 0, that reach into the frames from
 * @first to @last. Give a hand-placed box's frame as both for the stretches on either side of it. A
 * stretch in which the track is absent throughout is left out, unless all of the track is asked for
 * and each of its boxes stands alone, as when every 50th frame was imported. */
GArray *lmp_fill_list_stretches (const LmpAnnotation *annotation, guint id, gint64 first,
                                 gint64 last);

typedef struct {
  const GArray *stretches; /* of LmpFillStretch */
  LmpTrackerSettings settings;
  const char *device; /* for lmp_device_pick(); nullable */
} LmpFillRequest;

typedef struct LmpFill LmpFill;

/* Blocks, and gives what the two runs found in each stretch. NULL on a failure. */
LmpFill *lmp_fill_run (const LmpAnnotation *annotation, LmpVideo *video,
                       const LmpFillRequest *request, LmpProgressFunc progress,
                       gpointer progress_data, GCancellable *cancellable, GError **error);
void lmp_fill_free (LmpFill *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpFill, lmp_fill_free)

/* Writes the boxes into @annotation, and returns how many stretches that filled. The annotation
 * may have been edited meanwhile: a stretch whose two boxes have changed, or that has a new one
 * inside, is passed over. Absent frames, reviewed frames and better boxes stay. */
guint lmp_fill_apply (const LmpFill *self, LmpAnnotation *annotation);

/* The frame on which one more hand-placed box would help @track (nullable) most; -1 if none is
 * needed. */
gint64 lmp_fill_suggest_frame (const LmpTrack *track);
