/* A ruler, and under it a lane for each track. A click or a drag goes to a frame and selects a
 * track; the wheel scrolls, and with Ctrl zooms. */
#pragma once

#include "ui/annotate/editor.h"

#define LMP_TYPE_LANES (lmp_lanes_get_type ())
G_DECLARE_FINAL_TYPE (LmpLanes, lmp_lanes, LMP, LANES, GtkDrawingArea)

/* The lanes fill in @frames with the frames in sight, and @rows with the lanes. */
void lmp_lanes_set_up (LmpLanes *self, LmpEditor *editor, GtkAdjustment *frames,
                       GtkAdjustment *rows);
/* Zooms about the frame on show. */
void lmp_lanes_zoom (LmpLanes *self, double factor);
