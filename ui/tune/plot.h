/* What the charts share. They draw in their widget's text colour, so that they suit any style. */
#pragma once

#include <gtk/gtk.h>

#include "core/base/box.h"

#define LMP_PLOT_FAINT 0.12
#define LMP_PLOT_DIM 0.65

typedef struct {
  GtkWidget *widget;
  cairo_t *cr;
  LmpBox area; /* inside the axes */
} LmpPlot;

void lmp_plot_use_ink (const LmpPlot *self, double opacity);
/* A colour of the style, such as "accent_color". */
void lmp_plot_use_colour (const LmpPlot *self, const char *name);
/* Small text in the present colour. @across and @down, each 0..1, name its point that lies at @x,
 * @y. Returns its width. */
int lmp_plot_write (const LmpPlot *self, double x, double y, double across, double down,
                    const char *format, ...) G_GNUC_PRINTF (6, 7);
/* A faint line across the area at @y, with @label to its left. */
void lmp_plot_rule (const LmpPlot *self, double y, const char *label);
