#include "ui/tune/legend.h"

#include <math.h>

#define MARKER_ROOM 16
#define ENTRY_GAP 9
#define MARKER_LINE 1.5

static const char *const colours[] = { "blue_3", "orange_3", "green_4", "purple_2",
                                       "red_2",  "brown_2",  "yellow_5" };

static const struct {
  int corners;
  double turn, radius;
} shapes[] = { { 16, 0, 3.5 }, { 4, G_PI_4, 4.5 }, { 3, G_PI, 5 }, { 4, 0, 4.5 }, { 3, 0, 5 } };

void
lmp_plot_use_style (const LmpPlot *plot, guint style)
{
  lmp_plot_use_colour (plot, colours[style % G_N_ELEMENTS (colours)]);
}

void
lmp_plot_draw_marker (const LmpPlot *plot, guint style, double x, double y)
{
  guint shape = style % G_N_ELEMENTS (shapes);

  cairo_new_path (plot->cr);
  for (int i = 0; i < shapes[shape].corners; i++) {
    double angle = shapes[shape].turn + 2 * G_PI * i / shapes[shape].corners;

    cairo_line_to (plot->cr, x + shapes[shape].radius * sin (angle),
                   y + shapes[shape].radius * cos (angle));
  }
  cairo_close_path (plot->cr);
  lmp_plot_use_style (plot, style);
  cairo_set_line_width (plot->cr, MARKER_LINE);
  cairo_stroke (plot->cr);
}

void
lmp_legend_end_row (LmpLegend *self)
{
  if (self->x > 0)
    *self = (LmpLegend){ 0, self->y + LMP_LEGEND_ROW };
}

void
lmp_legend_add (LmpLegend *self, const LmpPlot *plot, int style, const char *text)
{
  g_autoptr (PangoLayout) layout = lmp_plot_lay_out (plot, text);
  double indent = style >= 0 ? MARKER_ROOM : 0;
  int width, height;

  pango_layout_set_width (layout, (int) (fmax (plot->width - indent, 1) * PANGO_SCALE));
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_get_pixel_size (layout, &width, &height);
  if (self->x + indent + width > plot->width)
    lmp_legend_end_row (self);
  if (plot->cr != NULL) {
    double middle = self->y + LMP_LEGEND_ROW / 2.0;

    if (style >= 0)
      lmp_plot_draw_marker (plot, style, self->x + MARKER_ROOM / 2.0 - 2, middle);
    lmp_plot_use_ink (plot, 1);
    cairo_move_to (plot->cr, self->x + indent, round (middle - height / 2.0));
    pango_cairo_show_layout (plot->cr, layout);
    cairo_new_path (plot->cr);
  }
  self->x += indent + width + ENTRY_GAP;
}
