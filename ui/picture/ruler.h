/* A calibration over the picture: the line of known length, and the axes. */
#pragma once

#include "core/annotation/calibration.h"
#include "ui/picture/canvas.h"

gboolean lmp_ruler_has_line (const LmpCalibration *calibration);
/* Whether the line is long enough on screen to have been meant. */
gboolean lmp_ruler_is_usable (const LmpCalibration *calibration, const LmpViewport *viewport);
/* Each draws nothing where the calibration has none. */
void lmp_ruler_draw_line (const LmpCanvas *canvas, const LmpCalibration *calibration);
void lmp_ruler_draw_axes (const LmpCanvas *canvas, const LmpCalibration *calibration);
/* The tip of the x axis, in frame pixels. It is as far from the origin at any zoom. */
void lmp_ruler_get_tip (const LmpCalibration *calibration, const LmpViewport *viewport, double *x,
                        double *y);
/* A length or a rate for an entry, in the locale; "" for 0. Free it with g_free(). */
char *lmp_ruler_format (double number);
