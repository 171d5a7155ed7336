/* Measures the detector against a project, for one setting or a sweep of them, and shows that truth
 * on the picture. */
#pragma once

#include "ui/tune/overlay.h"
#include "ui/tune/page.h"

#define LMP_TYPE_MEASURE_PAGE (lmp_measure_page_get_type ())
G_DECLARE_FINAL_TYPE (LmpMeasurePage, lmp_measure_page, LMP, MEASURE_PAGE, LmpTunePage)

/* While this is the chosen page and the frame is annotated, it draws the hits itself. So it takes
 * them out of @layers. */
LmpLayers lmp_measure_page_filter_layers (LmpMeasurePage *self, LmpLayers layers);
/* Draws over the answer. @side is as for lmp_tune_draw_answer(). */
void lmp_measure_page_draw (LmpMeasurePage *self, const LmpCanvas *canvas, int side);
