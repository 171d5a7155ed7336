/* Step four: what the cues learn from. That is much from a box that the user drew, a little from
 * each tracked frame, and nothing while the target is doubtful or lost. */
#pragma once

#include "core/track/cues.h"

/* Enqueues the model updates of the array @targets, and does not wait for them. */
void lmp_learn (LmpCues *cues, const GPtrArray *targets);
/* Puts @target at @pose on the workspace's frame, and learns it there. It takes several rounds. */
gboolean lmp_learn_box (LmpCues *cues, LmpTarget *target, LmpPose pose, GError **error);
