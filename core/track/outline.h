/* The box that is reported, as it differs from the pose. The pose stays on what the filters have
 * learned, so it is steady but slow to change its shape. Cues that see the whole object move the
 * outline at once, where a mistake does no lasting harm, and the pose follows little by little. */
#pragma once

#include "core/track/pose.h"

/* How far the left, top, right and bottom edges lie outside the pose's upright box, in boxes. */
typedef struct {
  float edges[4];
} LmpOutline;

LmpBox lmp_outline_apply (const LmpOutline *self, const LmpPose *pose);
/* The outline that gives @box. */
LmpOutline lmp_outline_of (const LmpBox *box, const LmpPose *pose);
/* No cue sees past the edge of a frame of this size, so no edge that is near it or beyond moves
 * inwards, and none moves out over it. */
void lmp_outline_keep_to_frame (LmpOutline *self, const LmpPose *pose, int width, int height);
/* Moves each edge by @share of the way to @wanted, within limits. */
void lmp_outline_approach (LmpOutline *self, const LmpOutline *wanted, double share);
/* @pose, moved and stretched by @share of the outline. It keeps its turn. */
LmpPose lmp_outline_absorb (const LmpOutline *self, LmpPose pose, double share);
