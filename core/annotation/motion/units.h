/* From the picture's pixels to the user's axes: metres with y upwards if there is a scale, and
 * otherwise pixels with y downwards. Plain data and pure functions. */
#pragma once

#include "core/annotation/calibration.h"

/* What may be typed for a length in metres, a rate in frames a second, and a window in frames. */
#define LMP_LEAST_MEASURE 1e-9
#define LMP_MOST_MEASURE 1e9
#define LMP_LEAST_WINDOW 3
#define LMP_MOST_WINDOW 301

typedef struct {
  gboolean is_metric;
  double per_pixel;            /* units to a pixel down the picture */
  double origin_x, origin_y;   /* in pixels */
  double x_axis[2], y_axis[2]; /* what a pixel to the right and one down add to each coordinate */
} LmpUnits;

/* For a picture that is @height pixels high; a @pixel_aspect of 0 is square. Unless the user has
 * placed it, the origin is the lower left corner with a scale, and the upper left without. */
LmpUnits lmp_units_new (const LmpCalibration *calibration, int height, double pixel_aspect);
/* Each changes a pair in place: a place in the picture, or a step across it. */
void lmp_units_convert_point (const LmpUnits *self, double *x, double *y);
void lmp_units_convert_step (const LmpUnits *self, double *x, double *y);

/* Reads a finite number as people type it, with a decimal point or comma. "1,000" is refused unless
 * its mark is the locale's decimal one, since it may mean a thousand. */
gboolean lmp_parse_typed_number (const char *text, double *number, GError **error);
/* The same for a length, which is in metres unless a unit follows it, as in "30 cm". */
gboolean lmp_parse_typed_length (const char *text, double *metres, GError **error);
/* The same for a rate in frames a second. */
gboolean lmp_parse_typed_rate (const char *text, double *rate, GError **error);
