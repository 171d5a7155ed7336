/* What has been measured: the figures of the present setting, its mistakes, and the curves of every
 * detector.
 *
 * Actions: tune.remove-curve (uint id, or 0 for all), tune.restore-curves */
#pragma once

#include "core/jobs/tuning/sweep.h"
#include "ui/tune/page.h"

#define LMP_TYPE_MEASURE_RESULTS (lmp_measure_results_get_type ())
G_DECLARE_FINAL_TYPE (LmpMeasureResults, lmp_measure_results, LMP, MEASURE_RESULTS, LmpTunePage)

typedef struct {
  LmpSetting *setting;
  GArray *points; /* LmpSweepPoint */
  LmpTruth *truth;
  char *truth_name, *class_name; /* to show; the latter is NULL for all classes */
  char *basis;                   /* from lmp_comparison_make_basis() */
} LmpMeasurement;

/* It copies what it needs. */
void lmp_measure_results_add (LmpMeasureResults *self, const LmpMeasurement *measurement);
/* For when the truth has gone. The curves come back if it is measured against again. */
void lmp_measure_results_put_away (LmpMeasureResults *self);
/* Marks the mistake that was stepped to, if that is in sight. */
void lmp_measure_results_draw (LmpMeasureResults *self, const LmpCanvas *canvas);
