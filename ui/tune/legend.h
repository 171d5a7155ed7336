/* How a chart tells its lines apart and names them. A style is any number: each has a shape as well
 * as a colour. */
#pragma once

#include "ui/tune/plot.h"

#define LMP_LEGEND_ROW 17

void lmp_plot_use_style (const LmpPlot *plot, guint style);
/* It leaves the style's colour in use. */
void lmp_plot_draw_marker (const LmpPlot *plot, guint style, double x, double y);

/* Where the next entry of a legend goes. Entries follow each other in rows as wide as the figure.
 * With a plot that is not being drawn, they only take up their room. */
typedef struct {
  double x, y;
} LmpLegend;

/* A @style below 0 gives only the text. A long one is shortened. */
void lmp_legend_add (LmpLegend *self, const LmpPlot *plot, int style, const char *text);
/* Ends the row, if it has anything in it. */
void lmp_legend_end_row (LmpLegend *self);
