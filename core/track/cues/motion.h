/* Finds a small target by its movement against a still background. A thrown ball is a faint streak
 * whose surroundings change on every frame, so its look says little. */
#pragma once

#include "core/track/cue.h"

#define LMP_MOTION_PROGRAM "track/motion.cl"

extern const LmpCueClass lmp_motion_cue;
