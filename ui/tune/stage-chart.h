/* A bar for the windows that enter the first stage, and one for those left after each stage. A
 * click on a bar shows that stage's features. */
#pragma once

#include "ui/tune/workbench.h"

/* Makes @area such a chart. Redraw it when the workbench has answered. */
void lmp_stage_chart_attach (GtkDrawingArea *area, LmpWorkbench *workbench);
