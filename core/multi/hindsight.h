/* What can be known of a file's objects once all of it has been seen. It keeps what a linker made
 * of each frame, cuts the tracks into fragments wherever they were not detected, and joins the
 * fragments anew with both ends in view. Then it extends each track to where it began, bridges its
 * gaps, smooths it, and drops those with too little support. It is plain C. */
#pragma once

#include "core/multi/linker.h"

typedef struct {
  gint64 frame;
  LmpState state; /* doubtful where the box is interpolated; lost in a gap too long for that */
  LmpBox box;     /* inside the frame */
  double confidence;
} LmpWaypoint;

/* A whole track. */
typedef struct {
  int class;
  GArray *waypoints; /* LmpWaypoint, one for each frame from its first to its last, as they came */
} LmpTrajectory;

typedef struct LmpHindsight LmpHindsight;

LmpHindsight *lmp_hindsight_new (void);
void lmp_hindsight_free (LmpHindsight *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpHindsight, lmp_hindsight_free)

/* Keeps a frame, after lmp_linker_end(). @signatures are those that the linker was given. Drawn
 * boxes and their detections are left out. */
void lmp_hindsight_add (LmpHindsight *self, const LmpLinker *linker,
                        const LmpSignature *signatures);
/* An array of LmpTrajectory, in the order of their beginnings. Call it once. */
GArray *lmp_hindsight_conclude (LmpHindsight *self);
