/* A stock cascade knows a class, not an individual. It proposes places for a lost target, which the
 * other cues then judge like any other. Its state is an LmpWindowFit, which has no width unless the
 * cascade fired on the target's box. */
#pragma once

#include "core/track/cue.h"

extern const LmpCueClass lmp_stock_cue;

/* As lmp_tracker_set_stock_cascade(), for the array @targets. The queue must be finished. */
void lmp_stock_set_cascade (LmpCue *cue, const GPtrArray *targets, LmpStockUse use,
                            LmpCascade *cascade);
