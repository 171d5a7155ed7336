/* Shows what a target has learned, and how the tracker came to its result.  */
#pragma once

#include "core/track/cues.h"
#include "core/track/insight.h"

/* Fills in the counts of samples. */
void lmp_inspect_count_samples (const LmpCues *cues, const LmpTarget *target, LmpResult *result);
GArray *lmp_inspect_samples (const LmpCues *cues, const LmpTarget *target, GError **error);
LmpCascade *lmp_inspect_cascade (LmpCues *cues, const LmpTarget *target, GError **error);
gboolean lmp_inspect_frame (const LmpCues *cues, const LmpTarget *target, LmpInsight *insight,
                            GError **error);
