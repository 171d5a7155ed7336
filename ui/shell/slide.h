/* Saves what the window shows for slides: as PNG, SVG or PDF, in dark ink on white. */
#pragma once

#include "ui/shell/window.h"

/* A whole slide in pixels. */
#define LMP_SLIDE_WIDTH 1920
#define LMP_SLIDE_HEIGHT 1080

/* Takes over @drawing, which is from lmp_drawing_new(), asks for a name and saves it. The name that
 * is suggested is that of the clip and then @subject. */
void lmp_slide_offer (LmpWindow *window, cairo_surface_t *drawing, const char *subject);
/* The same for the part of the picture that is in sight, with what is drawn on it, and beside it
 * any picture that it is compared with. */
void lmp_slide_offer_picture (LmpWindow *window);
