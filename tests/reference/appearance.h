/* Plain C twins of the kernels that turn pixels into features and match them: features.cl,
 * describe.cl, ncc.cl and shape.cl of kernels/track. */
#pragma once

#include <glib.h>

#include "kernels/track/types.h"

/* @pixels has four bytes a pixel, and a side of LMP_SIDE (@grid). */
void ref_bin (const guint8 *pixels, int grid, LmpCell *cells);
/* LMP_CHANNELS values for each cell in turn. */
void ref_features (const LmpCell *cells, int grid, float *features);
void ref_describe (const guint8 *pixels, float *descriptor);
/* Fills in the last five fields of @measurement. */
void ref_match (const LmpSampleStore *store, const float *descriptor, LmpMeasurement *measurement);

/* @patches has the descriptors of all LMP_STEPS steps, in order. */
void ref_learn_shape (LmpShapeFilter *filter, const float *patches, double step, double rate);
double ref_estimate_shape (const LmpShapeFilter *filter, const float *patches);
