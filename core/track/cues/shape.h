/* A correlation filter for each of size, aspect and turn. The model is LMP_AXES LmpShapeFilter. */
#pragma once

#include "core/track/cue.h"

extern const LmpCueClass lmp_shape_cue;
