/* A bar for the windows that enter the first stage, and one for those left after each stage. A
 * click on a bar, or Left and Right, show that stage's features. */
#pragma once

#include "ui/tune/workbench.h"

/* Makes @area such a chart. Redraw it when the workbench has answered. */
void lmp_stage_chart_attach (GtkDrawingArea *area, LmpWorkbench *workbench);
/* Its caption, with the counts of the chosen stage if there is one. Free it with g_free(). */
char *lmp_stage_chart_describe (LmpWorkbench *workbench);
