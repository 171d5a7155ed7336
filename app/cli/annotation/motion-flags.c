#include "app/cli/annotation/motion-flags.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/cli/cli.h"
#include "app/cli/values.h"
#include "core/annotation/motion/units.h"
#include "core/base/reals.h"

GOptionEntry
lmp_motion_flags_entry (LmpMotionFlags *self, guint index)
{
  const GOptionEntry entries[] = {
    { "scale", 0, 0, G_OPTION_ARG_FILENAME, &self->scale,
      N_ ("A line in the picture and its true length; y then points up"),
      N_ ("X1,Y1,X2,Y2,METRES") },
    { "origin", 0, 0, G_OPTION_ARG_FILENAME, &self->origin, N_ ("Where the axes meet, in pixels"),
      "X,Y" },
    { "axis-angle", 0, 0, G_OPTION_ARG_FILENAME, &self->axis_angle, N_ ("Turn the axes clockwise"),
      N_ ("DEGREES") },
    { "capture-rate", 0, 0, G_OPTION_ARG_FILENAME, &self->capture_rate,
      N_ ("Frames a second as they were filmed, for slow motion"), "N" },
    { "smoothing", 0, 0, G_OPTION_ARG_FILENAME, &self->smoothing,
      N_ ("Smooth over this odd number of points"), "N" },
  };

  return entries[index];
}

gboolean
lmp_motion_flags_are_given (const LmpMotionFlags *self)
{
  return self->scale != NULL || self->origin != NULL || self->axis_angle != NULL ||
         self->capture_rate != NULL || self->smoothing != NULL;
}

static gboolean
is_measure (double value)
{
  return value >= LMP_LEAST_MEASURE && value <= LMP_MOST_MEASURE;
}

static gboolean
parse_scale (const char *text, LmpCalibration *calibration, GError **error)
{
  double numbers[5];

  if (text == NULL)
    return TRUE;
  if (!lmp_reals_read (text, numbers, G_N_ELEMENTS (numbers)))
    return lmp_cli_usage_error (
        error, _ ("--scale takes five numbers, X1,Y1,X2,Y2,METRES, not “%s”"), text);
  calibration->x1 = numbers[0];
  calibration->y1 = numbers[1];
  calibration->x2 = numbers[2];
  calibration->y2 = numbers[3];
  calibration->metres = numbers[4];

  double line = hypot (numbers[2] - numbers[0], numbers[3] - numbers[1]);
  if (line < 1 || line > LMP_MAX_COORDINATE)
    return lmp_cli_usage_error (error, _ ("The line of --scale needs two ends in the picture"));
  return is_measure (calibration->metres) ||
         lmp_cli_usage_error (error, _ ("The length of --scale must be from %g to %g metres"),
                              LMP_LEAST_MEASURE, LMP_MOST_MEASURE);
}

static gboolean
parse_origin (const char *text, LmpCalibration *calibration, GError **error)
{
  double numbers[2];

  if (text == NULL)
    return TRUE;
  if (!lmp_reals_read (text, numbers, G_N_ELEMENTS (numbers)) ||
      hypot (numbers[0], numbers[1]) > LMP_MAX_COORDINATE)
    return lmp_cli_usage_error (error, _ ("--origin takes a place in pixels, X,Y, not “%s”"), text);
  calibration->has_origin = TRUE;
  calibration->origin_x = numbers[0];
  calibration->origin_y = numbers[1];
  return TRUE;
}

gboolean
lmp_motion_flags_apply (const LmpMotionFlags *self, LmpAnnotation *annotation, GError **error)
{
  LmpCalibration calibration = *lmp_annotation_get_calibration (annotation);
  int *window = &calibration.smoothing;

  if (!parse_scale (self->scale, &calibration, error) ||
      !parse_origin (self->origin, &calibration, error) ||
      !lmp_cli_parse_real ("--axis-angle", self->axis_angle, &calibration.axis_angle, error) ||
      !lmp_cli_parse_real ("--capture-rate", self->capture_rate, &calibration.capture_rate,
                           error) ||
      !lmp_cli_parse_whole ("--smoothing", self->smoothing, window, error))
    return FALSE;
  if (self->capture_rate != NULL && !is_measure (calibration.capture_rate))
    return lmp_cli_usage_error (error, _ ("--capture-rate must be from %g to %g"),
                                LMP_LEAST_MEASURE, LMP_MOST_MEASURE);
  if (self->smoothing != NULL &&
      (*window % 2 == 0 || *window < LMP_LEAST_WINDOW || *window > LMP_MOST_WINDOW))
    return lmp_cli_usage_error (error, _ ("--smoothing takes an odd number from %d to %d"),
                                LMP_LEAST_WINDOW, LMP_MOST_WINDOW);
  lmp_annotation_set_calibration (annotation, &calibration);
  return TRUE;
}
