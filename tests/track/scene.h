/* Made-up scenes for the tracker's tests. */
#pragma once

#include "core/base/frame.h"
#include "core/track/tracker.h"
#include "kernels/track/types.h"

/* An RGB frame of dull, soft blotches. */
LmpFrame *scene_new (int width, int height);
/* Paints an object of bright patches at @pose. Each @look is another object. */
void scene_paint (LmpFrame *frame, LmpPose pose, guint look);
/* A tracker with the default settings, and no stock cascade. @without names a cue, or is NULL. */
LmpTracker *scene_new_tracker (LmpQueue *queue, const char *without);
