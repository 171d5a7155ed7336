/* How pixels and frames become metres and seconds. All zero is no calibration. */
#pragma once

#include "core/annotation/annotation.h"

typedef struct {
  double x1, y1, x2, y2; /* a line in the picture */
  double metres;         /* its length; 0 if there is no scale */
  gboolean has_origin;
  double origin_x, origin_y;
  double axis_angle;   /* degrees by which the x axis is turned in the picture, clockwise */
  double capture_rate; /* frames a second as they were filmed; 0 for the video's own */
  int smoothing;       /* the window, in frames; 0 for the default */
} LmpCalibration;

const LmpCalibration *lmp_annotation_get_calibration (const LmpAnnotation *self);
/* Its numbers must be finite, and the length, rate and window must not be negative. */
void lmp_annotation_set_calibration (LmpAnnotation *self, const LmpCalibration *calibration);
