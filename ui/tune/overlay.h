/* Draws the lab's answer over the picture. */
#pragma once

#include "core/jobs/tuning/lab.h"
#include "ui/picture/canvas.h"

typedef enum {
  LMP_LAYER_GROUPED = 1 << 0,
  LMP_LAYER_RAW = 1 << 1,
  LMP_LAYER_HEAT = 1 << 2,
  LMP_LAYER_FEATURE = 1 << 3,
} LmpLayers;

/* @side is 0 for the setting that is being adjusted, and 1 for the one that it is compared with. */
void lmp_tune_draw_answer (const LmpCanvas *canvas, const LmpAnswer *answer, int side,
                           LmpLayers layers);
/* The opaque ARGB colour of a window that has passed this @share of the stages. */
guint32 lmp_tune_get_heat_colour (double share);
/* Stretches the grey @map over @box. Its first @count pixels get their entries of @colours. */
void lmp_tune_draw_map (const LmpCanvas *canvas, const LmpFrame *map, int count,
                        const guint32 colours[LMP_DEPTHS], const LmpBox *box);
void lmp_tune_draw_raw_hit (const LmpCanvas *canvas, const LmpBox *box);
/* Dims what lies outside @region, unless that is empty. */
void lmp_tune_draw_region (const LmpCanvas *canvas, const LmpBox *region);
/* The box in question, with no verdict yet. */
void lmp_tune_draw_query (const LmpCanvas *canvas, const LmpBox *box);
/* The tracker's targets in @update. */
void lmp_tune_draw_targets (const LmpCanvas *canvas, const LmpUpdate *update);
