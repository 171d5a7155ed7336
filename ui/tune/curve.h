/* Precision against recall, with a line for each scale factor. Its points can be chosen with the
 * pointer or the arrow keys.
 *
 * Signals: chosen (const LmpSweepPoint *) */
#pragma once

#include <gtk/gtk.h>

#include "core/jobs/tuning/sweep.h"

#define LMP_TYPE_CURVE (lmp_curve_get_type ())
G_DECLARE_FINAL_TYPE (LmpCurve, lmp_curve, LMP, CURVE, GtkDrawingArea)

/* Takes a reference to the array of LmpSweepPoint. */
void lmp_curve_set_points (LmpCurve *self, GArray *points);
/* Rings the point with these options and returns it, or NULL if there is none or they are NULL. */
const LmpSweepPoint *lmp_curve_mark (LmpCurve *self, const LmpDetectOptions *options);
