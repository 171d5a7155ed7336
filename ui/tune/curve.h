/* Precision against recall, with a line for each scale of a sweep. Its points can be chosen with
 * the pointer or the arrow keys.
 *
 * Signals: chosen (const LmpSweepPoint *) */
#pragma once

#include <gtk/gtk.h>

#include "core/jobs/tuning/sweep.h"

#define LMP_TYPE_CURVE (lmp_curve_get_type ())
G_DECLARE_FINAL_TYPE (LmpCurve, lmp_curve, LMP, CURVE, GtkDrawingArea)

/* Both take a reference to an array of LmpSweepPoint. The earlier points (nullable) are those of
 * another detector, and lie in grey behind the others. */
void lmp_curve_set_points (LmpCurve *self, GArray *points, gboolean of_network);
void lmp_curve_set_earlier (LmpCurve *self, GArray *points);
/* Rings the point at @place and returns it, or NULL if there is none or @place is NULL. */
const LmpSweepPoint *lmp_curve_mark (LmpCurve *self, const LmpSweepPoint *place);
/* The setting of one of its points, in words. Free it with g_free(). */
char *lmp_curve_describe (LmpCurve *self, const LmpSweepPoint *point);
