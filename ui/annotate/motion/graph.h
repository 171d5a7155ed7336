/* The plot under the picture, with the choice of a quantity and a fit. It shows the selected track,
 * or else the one that it showed last, between the in and out points.
 *
 * Signals:
 *   changed ()   the chart */
#pragma once

#include "core/jobs/motion/chart.h"
#include "ui/annotate/editor.h"

#define LMP_TYPE_MOTION_GRAPH (lmp_motion_graph_get_type ())
G_DECLARE_FINAL_TYPE (LmpMotionGraph, lmp_motion_graph, LMP, MOTION_GRAPH, GtkBox)

void lmp_motion_graph_set_editor (LmpMotionGraph *self, LmpEditor *editor);
LmpEditor *lmp_motion_graph_get_editor (LmpMotionGraph *self);
/* It does no work while it is off, as it is at first. */
void lmp_motion_graph_set_on (LmpMotionGraph *self, gboolean on);
/* Each is NULL while there is no track, and valid until the main loop runs again. */
const LmpChart *lmp_motion_graph_get_chart (LmpMotionGraph *self);
const LmpTrack *lmp_motion_graph_get_track (LmpMotionGraph *self);
/* Chooses one of lmp_quantities. */
void lmp_motion_graph_show_quantity (LmpMotionGraph *self, const LmpQuantity *quantity);
