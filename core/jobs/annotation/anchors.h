/* A fill needs a hand-placed box at each end, and a track that a detector has found has none. These
 * make the nearest sure boxes hand-placed, so that the doubts between them can be filled. */
#pragma once

#include "core/annotation/annotation.h"

/* The hand-placed or tracked box nearest to @frame, beyond it in @direction; or NULL. */
const LmpMark *lmp_anchor_find (const LmpTrack *track, gint64 frame, int direction);

/* For the hand-placed box on @frame: anchors each side that has no other such box, and on which
 * doubtful, lost or interpolated frames lead to a tracked one. FALSE if there is no such side. */
gboolean lmp_anchor_beside (LmpAnnotation *annotation, guint id, gint64 frame);

/* Anchors both sides of @frame, and ends the absences between. Both anchors must exist. */
void lmp_anchor_around (LmpAnnotation *annotation, guint id, gint64 frame);
