/* What can be plotted and fitted. */
#pragma once

#include "core/annotation/motion/kinematics.h"

typedef struct {
  const char *name;  /* as typed in the terminal */
  const char *label; /* translate it with _() */
  LmpCoordinate coordinate;
  guint order;           /* of the derivative */
  gboolean is_magnitude; /* of x and y together */
} LmpQuantity;

/* Every quantity, ended by an entry with no name. The first is the usual one. */
extern const LmpQuantity lmp_quantities[];

/* The error lists the names that there are. */
const LmpQuantity *lmp_quantity_find (const char *name, GError **error);

/* Its value at @point, or NAN. A position or an angle is as it was measured; the others exist only
 * smoothed. */
double lmp_quantity_get (const LmpQuantity *self, const LmpMotionPoint *point);
double lmp_quantity_get_smooth (const LmpQuantity *self, const LmpMotionPoint *point);

/* The unit of its derivative of @order, up to 2, such as "m/s²". Order 0 is its own. */
const char *lmp_quantity_get_unit (const LmpQuantity *self, const LmpUnits *units, guint order);
/* What that derivative is called, translated, such as "Acceleration". */
const char *lmp_quantity_name_derivative (const LmpQuantity *self, guint order);
