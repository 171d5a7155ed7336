/* What a tracker knows of one frame of live video. */
#pragma once

#include "core/base/result.h"

/* Plain data; the arrays are borrowed. */
typedef struct {
  int width, height;
  double time;              /* seconds, on any steady clock */
  gboolean jumped;          /* the frame does not follow the last, as after a seek */
  gboolean is_blind;        /* the results cannot be relied on, so a mask covers everything */
  const GArray *results;    /* LmpResult, for each target and each found object */
  const GArray *detections; /* LmpResult, for all that the detector saw, however weakly */
} LmpLiveScene;
