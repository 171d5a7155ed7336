/* Look-alikes: objects like the target that were seen at the same time as it, and so are not it.
 * They are followed from scan to scan, so that the target is not taken for one when it hides. */
#pragma once

#include "core/track/pose.h"

#define LMP_MAX_RIVALS 8

typedef struct {
  LmpPose pose;
  guint unseen;   /* frames since a scan last found it */
  guint unproven; /* frames since it was seen together with the target */
} LmpRival;

/* Start it zeroed. */
typedef struct {
  LmpRival rivals[LMP_MAX_RIVALS];
  guint count;
} LmpRivals;

/* A frame has passed: drops those that have not been seen for long. */
void lmp_rivals_age (LmpRivals *self);
/* A scan found something like the target at @pose. With @proven, the target is surely elsewhere. */
void lmp_rivals_observe (LmpRivals *self, const LmpPose *pose, gboolean proven);
/* The target is surely at @pose, so no rival is. */
void lmp_rivals_clear_at (LmpRivals *self, const LmpPose *pose);
gboolean lmp_rivals_has (const LmpRivals *self, const LmpPose *pose);
