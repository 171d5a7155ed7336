/* What is drawn over the picture, why a box was missed, and the features that judged it. */
#pragma once

#include "ui/tune/overlay.h"
#include "ui/tune/page.h"

#define LMP_TYPE_SEE_PAGE (lmp_see_page_get_type ())
G_DECLARE_FINAL_TYPE (LmpSeePage, lmp_see_page, LMP, SEE_PAGE, LmpTunePage)

LmpLayers lmp_see_page_get_layers (LmpSeePage *self);
/* Only the objects and the raw hits; the others follow from the question and the figure on show. */
void lmp_see_page_set_layers (LmpSeePage *self, LmpLayers layers);
/* Draws the present setting's part of @answer: the @layers, or else the sliding window. */
void lmp_see_page_draw (LmpSeePage *self, const LmpCanvas *canvas, const LmpAnswer *answer,
                        LmpLayers layers);
