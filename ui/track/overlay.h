/* What the Track view draws over the picture. */
#pragma once

#include "ui/picture/canvas.h"
#include "ui/track/shown-target.h"

typedef enum {
  LMP_INSIGHT_SEARCH = 1 << 0, /* the search region and the candidates */
  LMP_INSIGHT_COLOUR = 1 << 1,
  LMP_INSIGHT_RESPONSE = 1 << 2,
} LmpInsightLayers;

void lmp_overlay_draw_trail (const LmpCanvas *canvas, LmpShownTarget *target);
/* A target is @waiting while the kernels compile. */
void lmp_overlay_draw_target (const LmpCanvas *canvas, LmpShownTarget *target, gboolean selected,
                              gboolean waiting);
void lmp_overlay_draw_insight (const LmpCanvas *canvas, const LmpInsight *insight,
                               LmpInsightLayers layers);
