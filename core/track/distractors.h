/* Distractors: objects like the target that were seen at the same time as it, and so are not it.
 * They are followed from scan to scan, so that the target is not taken for one when it hides. */
#pragma once

#include "core/track/pose.h"

#define LMP_MAX_DISTRACTORS 8

typedef struct {
  LmpPose pose;
  guint unseen;   /* frames since a scan last found it */
  guint unproven; /* frames since it was seen together with the target */
} LmpDistractor;

/* Start it zeroed. */
typedef struct {
  LmpDistractor distractors[LMP_MAX_DISTRACTORS];
  guint count;
} LmpDistractors;

/* A frame has passed: drops those that have not been seen for long. */
void lmp_distractors_age (LmpDistractors *self);
/* A scan found something like the target at @pose. With @proven, the target is surely elsewhere. */
void lmp_distractors_observe (LmpDistractors *self, const LmpPose *pose, gboolean proven);
/* The target is surely at @pose, so no distractor is. */
void lmp_distractors_clear_at (LmpDistractors *self, const LmpPose *pose);
gboolean lmp_distractors_has (const LmpDistractors *self, const LmpPose *pose);
