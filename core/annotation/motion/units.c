#include "core/annotation/motion/units.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <math.h>

#include "core/base/error.h"
#include "core/base/input.h"

#define LEAST_LINE 1e-3 /* pixels */

/* "m" is last, since others end with it. The micro sign and Greek mu look the same. */
static const struct {
  const char *name;
  double metres;
} lengths[] = {
  { "km", 1e3 },  { "cm", 1e-2 },   { "mm", 1e-3 },   { "µm", 1e-6 },   { "\u03bcm", 1e-6 },
  { "um", 1e-6 }, { "in", 0.0254 }, { "ft", 0.3048 }, { "yd", 0.9144 }, { "m", 1 },
};

LmpUnits
lmp_units_new (const LmpCalibration *calibration, int height, double pixel_aspect)
{
  double aspect = pixel_aspect > 0 ? pixel_aspect : 1;
  double line =
      hypot ((calibration->x2 - calibration->x1) * aspect, calibration->y2 - calibration->y1);
  gboolean is_metric = calibration->metres > 0 && line >= LEAST_LINE;
  double down = is_metric ? calibration->metres / line : 1, across = is_metric ? down * aspect : 1;
  double turn = remainder (calibration->axis_angle, 360) * G_PI / 180, sign = is_metric ? -1 : 1;

  return (LmpUnits){
    .is_metric = is_metric,
    .per_pixel = down,
    .origin_x = calibration->has_origin ? calibration->origin_x : 0,
    .origin_y = calibration->has_origin ? calibration->origin_y : is_metric * height,
    .x_axis = { across * cos (turn), down * sin (turn) },
    .y_axis = { sign * across * -sin (turn), sign * down * cos (turn) },
  };
}

void
lmp_units_convert_step (const LmpUnits *self, double *x, double *y)
{
  double across = *x, down = *y;

  *x = self->x_axis[0] * across + self->x_axis[1] * down;
  *y = self->y_axis[0] * across + self->y_axis[1] * down;
}

void
lmp_units_convert_point (const LmpUnits *self, double *x, double *y)
{
  *x -= self->origin_x;
  *y -= self->origin_y;
  lmp_units_convert_step (self, x, y);
}

gboolean
lmp_parse_typed_number (const char *text, double *number, GError **error)
{
  g_autofree char *plain = g_strstrip (g_strdup (text)), *quoted = lmp_input_quote (plain);
  gboolean may_be_thousands = g_regex_match_simple ("^[1-9]\\d{0,2}[.,]\\d{3}$", plain, 0, 0) &&
                              strstr (plain, localeconv ()->decimal_point) == NULL;
  char *end;

  *number = g_ascii_strtod (g_strdelimit (plain, ",", '.'), &end);
  if (may_be_thousands)
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 _ ("“%s” can be read in two ways; do not separate thousands"), quoted);
  else if (end == plain || *end != '\0' || !isfinite (*number))
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID, _ ("“%s” is not a number"), quoted);
  else
    return TRUE;
  return FALSE;
}

static gboolean
check_measure (double value, GError **error)
{
  if (value >= LMP_LEAST_MEASURE && value <= LMP_MOST_MEASURE)
    return TRUE;
  g_set_error_literal (error, LMP_ERROR, LMP_ERROR_INVALID,
                       value <= 0 ? _ ("The number must be above 0")
                                  : _ ("The number is too large or too small"));
  return FALSE;
}

/* Takes @unit off the end of @text, if it is there. */
static gboolean
strip_unit (char *text, const char *unit)
{
  gssize start = (gssize) strlen (text) - (gssize) strlen (unit);

  if (start <= 0 || g_ascii_strcasecmp (text + start, unit) != 0)
    return FALSE;
  text[start] = '\0';
  return TRUE;
}

gboolean
lmp_parse_typed_length (const char *text, double *metres, GError **error)
{
  g_autofree char *plain = g_strstrip (g_strdup (text));
  guint unit = 0;

  while (unit < G_N_ELEMENTS (lengths) && !strip_unit (plain, lengths[unit].name))
    unit++;
  if (!lmp_parse_typed_number (plain, metres, error))
    return FALSE;
  *metres *= unit < G_N_ELEMENTS (lengths) ? lengths[unit].metres : 1;
  return check_measure (*metres, error);
}

gboolean
lmp_parse_typed_rate (const char *text, double *rate, GError **error)
{
  g_autofree char *plain = g_strstrip (g_strdup (text));

  strip_unit (plain, "fps");
  return lmp_parse_typed_number (plain, rate, error) && check_measure (*rate, error);
}
