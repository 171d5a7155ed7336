/* The path of a crop that follows a track smoothly. */
#pragma once

#include "core/jobs/tracking/render/crop.h"
#include "core/jobs/tracking/render/render.h"

/* An LmpBox for each frame of @clip: all of one size, in whole pixels, and inside the frame.
 * @track must have a box. With a @width and @height of 0, the size fits the target. */
GArray *lmp_follow_plan (const LmpTrack *track, const LmpClip *clip, int width, int height);
