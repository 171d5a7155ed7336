/* The base of the figures that show the inside of a cascade's scan. It follows the workbench's
 * answer, and has the lab work out what the figure needs only while that is shown. */
#pragma once

#include "ui/tune/figure.h"
#include "ui/tune/workbench.h"

#define LMP_TYPE_INSIDE_FIGURE (lmp_inside_figure_get_type ())
G_DECLARE_DERIVABLE_TYPE (LmpInsideFigure, lmp_inside_figure, LMP, INSIDE_FIGURE, LmpFigure)

/* Both functions get only a cascade's answer that has the parts. */
struct _LmpInsideFigureClass {
  LmpFigureClass parent_class;

  LmpInsideParts parts; /* no two classes may name the same */
  void (*draw) (LmpInsideFigure *self, LmpPlot *plot, const LmpAnswer *answer);
  /* Newly allocated plain text for the caption. */
  char *(*describe) (LmpInsideFigure *self, const LmpAnswer *answer);
};

void lmp_inside_figure_attach (LmpInsideFigure *self, LmpWorkbench *workbench);

/* These take any such figure. */
LmpWorkbench *lmp_inside_figure_get_workbench (gpointer figure);
/* The answer if it is fit for the figure, else NULL. */
const LmpAnswer *lmp_inside_figure_get_answer (gpointer figure);
/* Renews the drawing and the caption. */
void lmp_inside_figure_refresh (gpointer figure);
