/* Shows one figure large, with its title and caption. It is visible only while it has one.
 *
 * Properties:
 *   alone (boolean)   whether the user wants it in place of the picture, and not beside it */
#pragma once

#include "ui/tune/figure.h"

#define LMP_TYPE_LARGE_FIGURE (lmp_large_figure_get_type ())
G_DECLARE_FINAL_TYPE (LmpLargeFigure, lmp_large_figure, LMP, LARGE_FIGURE, GtkBox)

/* @figure is nullable. */
void lmp_large_figure_set (LmpLargeFigure *self, LmpFigure *figure);
LmpFigure *lmp_large_figure_get (LmpLargeFigure *self);
/* Whether it has a figure, which takes the picture's place. */
gboolean lmp_large_figure_is_alone (LmpLargeFigure *self);
