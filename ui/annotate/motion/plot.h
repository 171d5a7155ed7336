/* A chart that the pointer can read: a click goes to a frame, and a drag chooses a range.
 *
 * Signals:
 *   sought (gint64 frame)
 *   range-chosen (gint64 first, gint64 last)   again and again during a drag */
#pragma once

#include <adwaita.h>

#include "core/jobs/motion/chart.h"

#define LMP_TYPE_MOTION_PLOT (lmp_motion_plot_get_type ())
G_DECLARE_FINAL_TYPE (LmpMotionPlot, lmp_motion_plot, LMP, MOTION_PLOT, GtkDrawingArea)

/* What @chart borrows must last until the next call. With NULL, @emptiness, a static string, is
 * shown instead. With @is_ranged, the frames of the chart's fit are marked. */
void lmp_motion_plot_set_chart (LmpMotionPlot *self, const LmpChart *chart, gboolean is_ranged,
                                const char *emptiness);
void lmp_motion_plot_set_cursor (LmpMotionPlot *self, gint64 frame, double time);
