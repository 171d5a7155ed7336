/* Made-up cascades and pictures that reach every path of a scan. */
#pragma once

#include "core/base/frame.h"
#include "core/detect/cascade.h"

typedef enum {
  SAMPLE_LBP = 1 << 0,
  SAMPLE_TREES = 1 << 1,
  SAMPLE_TILTED = 1 << 2,
  SAMPLE_CARRIED = 1 << 3,
} SampleTraits;

#define SAMPLE_STAGES 4

/* A seeded cascade whose stages each pass about half of all windows. */
LmpCascade *sample_cascade (SampleTraits traits, int width, int height);
/* An LBP cascade of one stage that passes every window. */
LmpCascade *sample_open_cascade (int width, int height);

/* Grey blocks under noise, with one patch of even grey. */
LmpFrame *sample_picture (int width, int height);
