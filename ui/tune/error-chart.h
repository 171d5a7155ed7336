/* A cascade's two errors after each stage of its training, on the frames that it learned from and
 * on those that were set aside. A stage can be chosen with the pointer or the arrow keys. */
#pragma once

#include "core/jobs/tuning/training.h"
#include "ui/tune/figure.h"

#define LMP_TYPE_ERROR_CHART (lmp_error_chart_get_type ())
G_DECLARE_FINAL_TYPE (LmpErrorChart, lmp_error_chart, LMP, ERROR_CHART, LmpFigure)

/* Call it once. It takes references to @stages, an array of LmpTrainedStage, and to the number of
 * the @chosen one. Redraw it when either changes. */
void lmp_error_chart_attach (LmpErrorChart *self, GPtrArray *stages, GtkAdjustment *chosen);
