/* The target's colours against those of its surroundings. Mean shift pulls the box towards them,
 * and mean-shift filtering refines the target's mask. The model is an LmpColourModel. */
#pragma once

#include "core/track/cue.h"

/* The baselines of those fields of an LmpMeasurement. The mode's place is in boxes. */
typedef struct {
  float inside, outside;
  float mode_x, mode_y;
  float spread_x, spread_y;
} LmpColourState;

extern const LmpCueClass lmp_colour_cue;
