/* Forward-backward optical flow from the last frame's box. It knows nothing of the target's look,
 * so it carries size and turn through a change that the filters have yet to learn. It gives no
 * evidence, since it follows whatever covers the target just as well. */
#pragma once

#include "core/track/cue.h"

#define LMP_FLOW_PROGRAM "track/flow.cl"

extern const LmpCueClass lmp_flow_cue;
