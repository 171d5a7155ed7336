/* A small Siamese network, FEAR-XS (Borsuk et al. 2022), which searches the target's surroundings
 * for the drawn box. It knows how things look when they bend or turn, and where they end. It cannot
 * tell a target from its like, nor see that it is gone: the other cues decide that. The model is
 * the drawn box's embedding. */
#pragma once

#include "core/track/cue.h"

extern const LmpCueClass lmp_network_cue;
