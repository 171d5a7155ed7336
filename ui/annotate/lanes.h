/* A ruler, and under it a lane for each track. A click or a drag goes to a frame and selects a
 * track; the wheel scrolls, and with Ctrl zooms. The in and out points can be dragged in the ruler.
 */
#pragma once

#include "ui/annotate/editor.h"

#define LMP_LEAST_LANES 2

#define LMP_TYPE_LANES (lmp_lanes_get_type ())
G_DECLARE_FINAL_TYPE (LmpLanes, lmp_lanes, LMP, LANES, GtkDrawingArea)

/* The lanes fill in @frames with the frames in sight, and @rows with the lanes. */
void lmp_lanes_set_up (LmpLanes *self, LmpEditor *editor, GtkAdjustment *frames,
                       GtkAdjustment *rows);
/* Asks for the height of so many lanes. In a low window it makes do with fewer. */
void lmp_lanes_set_wanted (LmpLanes *self, int count);
/* How many lanes its height has room for. */
int lmp_lanes_count_in_sight (LmpLanes *self);
/* Zooms about the frame on show. */
void lmp_lanes_zoom (LmpLanes *self, double factor);
