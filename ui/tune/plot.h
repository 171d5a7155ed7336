/* What figures draw with. Colours come from these functions, so that they suit any style, and
 * paper. */
#pragma once

#include <gtk/gtk.h>

#include "core/base/box.h"

#define LMP_PLOT_FAINT 0.12
#define LMP_PLOT_DIM 0.65

/* Lengths are in logical pixels. */
typedef struct {
  GtkWidget *widget;
  cairo_t *cr; /* NULL unless it is being drawn */
  LmpBox area; /* at first the whole figure, which may narrow it to what is inside its axes */
  double width, height; /* of the whole figure */
  PangoContext *pango;
  gboolean on_paper; /* for a file: dark ink on white */
} LmpPlot;

void lmp_plot_use_ink (const LmpPlot *self, double opacity);
/* A colour of the style, such as "accent_color" or "green_4". */
void lmp_plot_use_colour (const LmpPlot *self, const char *name);
/* Small text in the present colour. @across and @down, each 0..1, name its point that lies at @x,
 * @y. Returns its width. */
int lmp_plot_write (const LmpPlot *self, double x, double y, double across, double down,
                    const char *format, ...) G_GNUC_PRINTF (6, 7);
/* The same with its middle at @y, made smaller if it is wider than @room. */
double lmp_plot_write_within (const LmpPlot *self, double x, double y, double across, double room,
                              const char *format, ...) G_GNUC_PRINTF (6, 7);
/* The same text, for a caller that measures, wraps or shortens it. It needs no @cr. */
PangoLayout *lmp_plot_lay_out (const LmpPlot *self, const char *text);
/* A small triangle that points down at @x, @y. */
void lmp_plot_point_at (const LmpPlot *self, double x, double y);
/* A faint line across the area at @y, with @label to its left. */
void lmp_plot_rule (const LmpPlot *self, double y, const char *label);
/* Stretches the image surface @image over @box. Pixels that are enlarged stay sharp squares, in
 * SVG and PDF too. */
void lmp_plot_draw_image (const LmpPlot *self, cairo_surface_t *image, const LmpBox *box);
