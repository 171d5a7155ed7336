/* Plain C twins of kernels/track/filter.cl. They keep every real channel apart and in space, and
 * use the Fourier transform's definition, so they share none of the kernels' short cuts. */
#pragma once

#include <glib.h>

#include "kernels/track/types.h"

typedef struct {
  float values[LMP_CHANNELS][LMP_GRID_CELLS];
} RefChannels;

/* The channels whose spectrum this is. Free both results with g_free(). */
RefChannels *ref_unpack (const LmpSpectrum *spectrum);
/* A region's features under the Hann window. */
RefChannels *ref_window (const LmpCell *cells);

/* The response at each displacement, with none in the middle. */
void ref_correlate (const RefChannels *filter, const RefChannels *region, float *response);
void ref_fit (RefChannels *filter, const RefChannels *region, const LmpModelUpdate *update);
void ref_confine (RefChannels *filter, const float *mask, const LmpModelUpdate *update);
/* @response between its cells, by Fourier interpolation, @x and @y from the middle. */
double ref_interpolate (const float *response, double x, double y);

/* The share of the cell at @offset that is within @size cells around 0. */
double ref_coverage (double offset, double size);
double ref_mask_at (const float *mask, double u, double v);
