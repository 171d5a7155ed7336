/* Step one: where to measure. A frame takes one round while all is well, with one region where the
 * target should be. When that leaves doubt, later rounds search around it, and give regions to the
 * proposals that match best. */
#pragma once

#include "core/track/cues.h"

/* Begins a frame. */
void lmp_propose_first (LmpCues *cues, LmpTarget *target);
/* After each round. @targets are all of the tracker's. */
void lmp_propose_more (LmpCues *cues, const GPtrArray *targets, LmpTarget *target);
/* Proposes @count places in a ring around @pose, from which to learn negatives. */
void lmp_propose_ring (LmpCues *cues, LmpTarget *target, LmpPose pose, int count);
