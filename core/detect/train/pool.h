/* Windows and random features, for the trainer and for the tracker's learner. */
#pragma once

#include <glib.h>

#include "kernels/detect/train/pool.h"

/* The size of a window of about @area pixels, for boxes whose width is @aspect times their height.
 */
void lmp_choose_window (double aspect, double area, int *width, int *height);

/* The generator's whole state is the word at @random, so that it can be saved. */
double lmp_draw (guint32 *random); /* 0..1, less than 1 */
double lmp_draw_within (guint32 *random, double reach);
int lmp_draw_from (guint32 *random, int low, int high);

/* An upright edge, line, checker or spot in a window that is at least 6 pixels each way. */
LmpPoolFeature lmp_draw_haar_feature (guint32 *random, int width, int height);
LmpPoolFeature lmp_draw_lbp_feature (guint32 *random, int width, int height);
