/* Links each frame's detections to the objects of the frames before, and gives those their ids. It
 * is plain C, and needs neither pictures nor a device. For each frame:
 *
 *   lmp_linker_begin (linker, &step);   predicts, and lists the pairs that may match
 *   lmp_linker_match (linker, ...);     chooses among them, and starts tracklets on the rest
 *   lmp_tracklet_follow (...);          for any that the full tracker has bridged
 *   lmp_linker_end (linker);            confirms and retires */
#pragma once

#include "core/multi/tracklet.h"

#define LMP_MAX_TRACKLETS 1000

/* One frame's input. */
typedef struct {
  gint64 number;
  double ticks; /* since the frame before; see lmp_count_ticks() */
  int width, height;
  LmpSceneChange scene;
  const LmpDetectedBox *detections; /* borrowed until lmp_linker_end() */
  guint count;
} LmpLinkStep;

/* The ticks for frames that are @seconds apart. A stall, or a time-lapse, counts as a short step.
 */
double lmp_count_ticks (double seconds);

typedef struct {
  GPtrArray *tracklets; /* LmpTracklet, oldest first */
  GArray *pairs;        /* LmpSignaturePair: a tracklet and a detection, by their indices */
  LmpLinkStep step;
  guint next_id;    /* raise it to keep ids for others */
  gboolean is_full; /* whether an object has ever been passed over for LMP_MAX_TRACKLETS */

  /*< private >*/
  guint births;
  int direction; /* in which the frames' numbers last moved */
} LmpLinker;

LmpLinker *lmp_linker_new (void);
void lmp_linker_free (LmpLinker *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpLinker, lmp_linker_free)

/* Forgets all tracklets. Ids go on from where they were. */
void lmp_linker_reset (LmpLinker *self);

/* Frames may come backwards. A cut retires all but the drawn tracklets. */
void lmp_linker_begin (LmpLinker *self, const LmpLinkStep *step);
/* @signatures has one for each detection, and @likenesses one for each pair. Without pictures both
 * are NULL, and motion alone decides. */
void lmp_linker_match (LmpLinker *self, const LmpSignature *signatures, const float *likenesses);
void lmp_linker_end (LmpLinker *self);

/* The tracklet with @id, or NULL. */
LmpTracklet *lmp_linker_find (const LmpLinker *self, guint id);
/* Tells of the targets that the user's tracker follows, as an array of LmpResult. Each has a
 * tracklet, so that it claims its object's detections, and takes over from one that was there.
 * Unless they are of the next frame, a box that has changed is the user's correction. */
void lmp_linker_set_drawn (LmpLinker *self, const GArray *results, gboolean is_next_frame);
