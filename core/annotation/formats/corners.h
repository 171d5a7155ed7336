/* Turned boxes as four corners: x and y of each in turn. */
#pragma once

#include "core/annotation/track.h"

#define LMP_CORNERS 4

/* Clockwise from the corner that is the top left one while the box is upright. */
void lmp_mark_get_corners (const LmpMark *mark, double corners[2 * LMP_CORNERS]);
/* The least box at @degrees that holds @count points. */
LmpBox lmp_box_enclose (const double *points, guint count, double degrees);
/* Gives @mark the least turned box around @corners. Of the four angles that describe it, it takes
 * the nearest to @near. FALSE if they are far from being a rectangle. */
gboolean lmp_mark_fit_corners (LmpMark *mark, const double corners[2 * LMP_CORNERS], double near);
