/* Step two: what the cues say of each place that was proposed. */
#pragma once

#include "core/track/cues.h"

/* Runs one round for the array @targets, and gives their new candidates evidence and a refined
 * pose. */
gboolean lmp_measure (LmpCues *cues, const GPtrArray *targets, GError **error);
