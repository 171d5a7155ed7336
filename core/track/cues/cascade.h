/* A Haar cascade that each target learns by boosting, and that proposes places all over the frame.
 * The model is an LmpBoostModel. Only its examples are saved, and it is trained again from them. */
#pragma once

#include "core/track/cue.h"
#include "core/track/cues/booster.h"

typedef struct {
  LmpBoosting boosting; /* saved up to its slot */
  LmpSweep sweep;
} LmpCascadeState;

extern const LmpCueClass lmp_cascade_cue;
