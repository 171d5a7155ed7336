/* The plain twin of the detector: one window after another, and grouping pair by pair. */
#pragma once

#include "core/detect/detector.h"

/* As lmp_detector_run() with LMP_DETECT_RAW and LMP_DETECT_COUNTS, but in no order. The frame and
 * the mask must be grey. */
LmpDetection *reference_detect (const LmpCascade *cascade, const LmpFrame *grey,
                                const LmpDetectOptions *options);

/* A new array of LmpHit. */
GArray *reference_group (const GArray *hits, int min_neighbors, double tolerance);
