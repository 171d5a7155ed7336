#include "core/annotation/motion/quantity.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/base/error.h"

const LmpQuantity lmp_quantities[] = {
  { "y", N_ ("Position y"), LMP_COORDINATE_Y, 0 },
  { "x", N_ ("Position x"), LMP_COORDINATE_X, 0 },
  { "vy", N_ ("Velocity y"), LMP_COORDINATE_Y, 1 },
  { "vx", N_ ("Velocity x"), LMP_COORDINATE_X, 1 },
  { "speed", N_ ("Speed"), LMP_COORDINATE_X, 1, TRUE },
  { "ay", N_ ("Acceleration y"), LMP_COORDINATE_Y, 2 },
  { "ax", N_ ("Acceleration x"), LMP_COORDINATE_X, 2 },
  { "acceleration", N_ ("Total acceleration"), LMP_COORDINATE_X, 2, TRUE },
  { "angle", N_ ("Angle, clockwise"), LMP_COORDINATE_ANGLE, 0 },
  { "spin", N_ ("Angular velocity"), LMP_COORDINATE_ANGLE, 1 },
  { NULL },
};

const LmpQuantity *
lmp_quantity_find (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (const LmpQuantity *each = lmp_quantities; each->name != NULL; each++) {
    if (g_ascii_strcasecmp (each->name, name) == 0)
      return each;
    g_string_append_printf (names, "%s%s", each > lmp_quantities ? ", " : "", each->name);
  }
  g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID, _ ("There is no quantity “%s”; choose from %s"),
               name, names->str);
  return NULL;
}

double
lmp_quantity_get_smooth (const LmpQuantity *self, const LmpMotionPoint *point)
{
  double value = point->smooth[self->coordinate][self->order];

  return self->is_magnitude ? hypot (value, point->smooth[LMP_COORDINATE_Y][self->order]) : value;
}

double
lmp_quantity_get (const LmpQuantity *self, const LmpMotionPoint *point)
{
  return self->order == 0 ? point->measured[self->coordinate]
                          : lmp_quantity_get_smooth (self, point);
}

const char *
lmp_quantity_get_unit (const LmpQuantity *self, const LmpUnits *units, guint order)
{
  static const char *const pixels[] = { "px", "px/s", "px/s²", "px/s³", "px/s⁴" };
  static const char *const metres[] = { "m", "m/s", "m/s²", "m/s³", "m/s⁴" };
  static const char *const degrees[] = { "°", "°/s", "°/s²", "°/s³", "°/s⁴" };

  if (self->coordinate == LMP_COORDINATE_ANGLE)
    return degrees[self->order + order];
  return (units->is_metric ? metres : pixels)[self->order + order];
}

const char *
lmp_quantity_name_derivative (const LmpQuantity *self, guint order)
{
  gboolean is_angle = self->coordinate == LMP_COORDINATE_ANGLE;

  if (self->is_magnitude && order == 0)
    return _ (self->label);
  switch (self->order + order) {
  case 0:
    return is_angle ? _ ("Angle") : _ ("Position");
  case 1:
    return is_angle ? _ ("Angular velocity") : _ ("Velocity");
  case 2:
    return is_angle ? _ ("Angular acceleration") : _ ("Acceleration");
  default:
    return order == 1 ? _ ("Slope") : _ ("Second derivative");
  }
}
