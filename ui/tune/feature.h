/* Draws a cascade's feature. */
#pragma once

#include <cairo.h>

#include "core/base/box.h"
#include "core/detect/cascade.h"

/* Draws @node over @window, which is in the units of @cr. For Haar, white is added and black is
 * taken away. For LBP, each of the outer cells is compared with the black one. */
void lmp_draw_feature (cairo_t *cr, const LmpCascade *cascade, const LmpTreeNode *node,
                       const LmpBox *window);
