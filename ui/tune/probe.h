/* Chooses the box in question with a click or with keys. Each returns whether there is one now. */
#pragma once

#include "ui/tune/workbench.h"

/* The smallest object at @x, @y of the frame, or else raw hit; or none. */
gboolean lmp_probe_pick (LmpWorkbench *workbench, double x, double y);
/* The next object in @direction, 1 or -1; the next raw hit if there are no objects. */
gboolean lmp_probe_step (LmpWorkbench *workbench, int direction);
/* Shift and an arrow move it, and Ctrl and an arrow resize it. If there is none, they start one in
 * the middle. FALSE for any other key. */
gboolean lmp_probe_key (LmpWorkbench *workbench, guint keyval, GdkModifierType modifiers);
