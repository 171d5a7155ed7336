/* A bar for the windows that enter the first stage, and one for those left after each stage. A
 * click on a bar, or Left and Right, show that stage's features. For a network it shows scores. */
#pragma once

#include "ui/tune/figure.h"
#include "ui/tune/workbench.h"

#define LMP_TYPE_STAGE_CHART (lmp_stage_chart_get_type ())
G_DECLARE_FINAL_TYPE (LmpStageChart, lmp_stage_chart, LMP, STAGE_CHART, LmpFigure)

/* From now on the chart and its caption follow the answers of @workbench. */
void lmp_stage_chart_attach (LmpStageChart *self, LmpWorkbench *workbench);
