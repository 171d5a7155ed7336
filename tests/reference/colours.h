/* Plain C twins of colour.cl, segment.cl and locate.cl of kernels/track. A region has four bytes a
 * pixel, and a side of LMP_REGION_SIDE. */
#pragma once

#include <glib.h>

#include "kernels/track/types.h"

/* Fills in the likelihood and the density of @maps. */
void ref_map_colours (const LmpColourModel *model, const guint8 *region, const LmpProbe *probe,
                      LmpMaps *maps);
void ref_learn_colours (LmpColourModel *model, const guint8 *region, const LmpLesson *lesson);
void ref_segment (LmpColourModel *model, const guint8 *region, const LmpLesson *lesson);
/* The fields of a reading from its peak to its outside, for a tracker with a filter. */
LmpReading ref_locate (const LmpMaps *maps, const LmpProbe *probe, const LmpTuning *tuning);
