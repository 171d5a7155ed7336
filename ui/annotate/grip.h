/* Where a box, which may be turned, can be taken hold of, and what a drag there makes of it. Pure
 * functions in frame pixels. Of a mark, they use the box and the angle. */
#pragma once

#include "core/annotation/track.h"

#define LMP_MIN_SIDE 2.0

/* A part of a box: on each of its own axes -1 or 1 for a side, and 0 for both. */
typedef struct {
  int x, y;
} LmpGrip;

/* Whether the point is in the box, or no further than @reach outside it. */
gboolean lmp_grip_touches (const LmpMark *mark, double x, double y, double reach);
/* The part that a point which touches the box takes hold of. */
LmpGrip lmp_grip_find (const LmpMark *mark, double x, double y, double reach);
/* The way that @grip faces in the frame, to the nearest of eight. */
LmpGrip lmp_grip_get_facing (const LmpMark *mark, LmpGrip grip);
/* The box after @grip is dragged by @dx, @dy in a frame of @width by @height. The opposite sides
 * stay where they are. */
LmpBox lmp_grip_drag (const LmpMark *mark, LmpGrip grip, double dx, double dy, int width,
                      int height);

/* The point that is @distance beyond the middle of the box's bottom, or with a @side of -1 its top.
 */
void lmp_grip_get_beyond (const LmpMark *mark, int side, double distance, double *x, double *y);
/* The angle after the box is turned by a drag from one point to another. With @snapping it is a
 * multiple of 15 degrees. */
double lmp_grip_turn (const LmpMark *mark, double from_x, double from_y, double to_x, double to_y,
                      gboolean snapping);
