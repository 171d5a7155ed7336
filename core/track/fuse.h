/* Step three: from the candidates to each target's state, pose and confidence. */
#pragma once

#include "core/track/cues.h"

/* Decides for each of the array @targets. Of two on one object, the less sure is lost. */
void lmp_fuse (const LmpCues *cues, const GPtrArray *targets);
