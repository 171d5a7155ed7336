/* Plain C twins of colour.cl, segment.cl and locate.cl of kernels/track. A region has four bytes a
 * pixel, and a side of LMP_REGION_SIDE. */
#pragma once

#include <glib.h>

#include "kernels/track/types.h"

/* Fills in the likelihood and the density of @maps. */
void ref_map_colours (const LmpColourModel *model, const guint8 *pixels, const LmpRegion *region,
                      LmpMaps *maps);
void ref_learn_colours (LmpColourModel *model, const float *mask, const guint8 *pixels,
                        const LmpModelUpdate *update);
void ref_segment (const LmpColourModel *model, float *mask, const guint8 *pixels,
                  const LmpModelUpdate *update);
/* The fields of a measurement from its peak to its outside, for a tracker with a filter. */
LmpMeasurement ref_locate (const LmpMaps *maps, const LmpRegion *region);
