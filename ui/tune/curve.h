/* Precision against recall. One detector has a line for each scale. Several have one line each,
 * through their best points, and dots for the rest. Any point can be chosen with the pointer or the
 * arrow keys.
 *
 * Signals: chosen (const LmpSeries *, const LmpSweepPoint *) */
#pragma once

#include "core/jobs/tuning/comparison.h"
#include "ui/tune/figure.h"

#define LMP_TYPE_CURVE (lmp_curve_get_type ())
G_DECLARE_FINAL_TYPE (LmpCurve, lmp_curve, LMP, CURVE, LmpFigure)

/* What it shows, and owns. Call lmp_curve_mark() after each change to that. */
LmpComparison *lmp_curve_get_comparison (LmpCurve *self);
/* Rings @point of @series. Both are nullable. */
void lmp_curve_mark (LmpCurve *self, const LmpSeries *series, const LmpSweepPoint *point);
