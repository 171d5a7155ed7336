/* Two correlation filters on gradients and colour channels, which carry the box from frame to
 * frame. The model is an LmpFilters. */
#pragma once

#include "core/track/cue.h"

typedef struct {
  float peak, lasting; /* the baselines of the response, and of the lasting filter's alone */

  /* Not saved. */
  float last_peak; /* on the last tracked frame */
} LmpFilterState;

extern const LmpCueClass lmp_filter_cue;
