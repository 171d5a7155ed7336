/* The plain twins of the trainer's kernels: one example at a time, in double precision. */
#pragma once

#include "core/detect/train/examples.h"

/* The window's pixels, row by row. Free them with g_free(). */
guint8 *reference_cut (const LmpFrame *grey, const LmpCut *cut, int width, int height);

/* A feature's LBP code, or its Haar level as a real number. */
double reference_level (const LmpExampleLayout *layout, const guint8 *pixels,
                        const LmpPoolFeature *feature);

/* The leaves of the best stump on any of @features rows of @levels. It adds them to @scores, and
 * returns the feature's row. */
int reference_boost (const LmpExampleLayout *layout, const guint8 *levels, int features,
                     const gint8 *labels, double *scores, double leaves[2]);
