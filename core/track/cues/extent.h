/* Draws the outline to the edges of the target's colours, so that the box follows a thing that
 * bends. It counts once the target has for some frames not looked as it did. */
#pragma once

#include "core/track/cue.h"

#define LMP_EXTENT_PROGRAM "track/extent.cl"

extern const LmpCueClass lmp_extent_cue;
