/* The truth on the picture: its boxes as found or missed, and the hits as right or false. */
#pragma once

#include "core/annotation/score/score.h"
#include "core/jobs/tuning/truth.h"
#include "ui/tune/workbench.h"

/* The LmpJudgedBox of the frame on show, where they lie on the picture; NULL if nobody has
 * annotated it. @side is the setting whose hits count. Until there is an answer there are none. */
GArray *lmp_tune_judge_frame (LmpWorkbench *workbench, const LmpAnnotation *truth, int side);

/* Unless @is_scanned, true boxes are drawn without an outcome. */
void lmp_tune_draw_judged (const LmpCanvas *canvas, const GArray *judged, gboolean is_scanned);
/* One box, heavier and with a @label of its own. */
void lmp_tune_draw_mistake (const LmpCanvas *canvas, const LmpJudgedBox *mistake,
                            const char *label);
