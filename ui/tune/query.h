/* Chooses the box in question with a click or with keys. TRUE means that one was chosen. */
#pragma once

#include "ui/tune/workbench.h"

/* The smallest object at @x, @y of the frame, or else raw hit; or none. */
gboolean lmp_query_pick (LmpWorkbench *workbench, double x, double y);
/* The next object in @direction, 1 or -1; the next raw hit if there are no objects. */
gboolean lmp_query_step (LmpWorkbench *workbench, int direction);
/* Moves it by so many steps, or with @resizing its lower right corner. If there is none, it starts
 * one in the middle. */
void lmp_query_nudge (LmpWorkbench *workbench, int dx, int dy, gboolean resizing);
