/* The plain twin of the scanner: whole levels, and each rectangle summed pixel by pixel. */
#pragma once

#include "core/detect/scanner.h"

typedef struct {
  int depth;    /* the stages passed, or LMP_DEPTH_FLAT */
  float score;  /* the last stage's sum, or -INFINITY */
  float margin; /* of a rejecting stage; otherwise the score */
} ReferenceVerdict;

/* The area's level, a byte a pixel. For LMP_SAMPLE_OCTAVE, @octaves is the size of the pyramid. */
guint8 *reference_sample (const LmpFrame *grey, int octaves, const LmpScanArea *area);

/* The window with its corner at (@x, @y) of @level. */
ReferenceVerdict reference_judge (const LmpCascade *cascade, const LmpScanArea *area,
                                  const guint8 *level, int x, int y);
