#include "ui/tune/plot.h"

#include <math.h>

#define TEXT_SCALE 0.75
#define LABEL_GAP 7
#define POINTER_SIDE 5
/* Readers of SVG and PDF smooth an image, so a small one is first enlarged to about this side. */
#define SHARP_SIDE 768

/* The colours that are pale in the dark style, as the light style has them. */
static const char *const paper_colours[][2] = {
  { "accent_color", "#1c71d8" }, { "success_color", "#1b8553" },     { "warning_color", "#9c6e03" },
  { "error_color", "#c01c28" },  { "destructive_color", "#c01c28" },
};

void
lmp_plot_use_ink (const LmpPlot *self, double opacity)
{
  GdkRGBA ink = { 0, 0, 0, 1 };

  if (!self->on_paper)
    gtk_style_context_get_color (gtk_widget_get_style_context (self->widget), &ink);
  ink.alpha *= opacity;
  gdk_cairo_set_source_rgba (self->cr, &ink);
}

void
lmp_plot_use_colour (const LmpPlot *self, const char *name)
{
  GdkRGBA colour;

  gboolean is_known =
      gtk_style_context_lookup_color (gtk_widget_get_style_context (self->widget), name, &colour);

  for (guint i = 0; self->on_paper && i < G_N_ELEMENTS (paper_colours); i++)
    if (g_str_equal (name, paper_colours[i][0]))
      is_known = gdk_rgba_parse (&colour, paper_colours[i][1]);
  if (is_known)
    gdk_cairo_set_source_rgba (self->cr, &colour);
}

PangoLayout *
lmp_plot_lay_out (const LmpPlot *self, const char *text)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  PangoLayout *layout = pango_layout_new (
      self->pango != NULL ? self->pango : gtk_widget_get_pango_context (self->widget));

  pango_attr_list_insert (attributes, pango_attr_scale_new (TEXT_SCALE));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_text (layout, text, -1);
  return layout;
}

G_GNUC_PRINTF (7, 0)
static double
write_text (const LmpPlot *self, double x, double y, double across, double down, double room,
            const char *format, va_list args)
{
  g_autofree char *text = g_strdup_vprintf (format, args);
  g_autoptr (PangoLayout) layout = lmp_plot_lay_out (self, text);
  int width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  double scale = fmin (1, fmax (room, 1) / MAX (width, 1));
  cairo_save (self->cr);
  cairo_translate (self->cr, round (x - across * scale * width), round (y - down * scale * height));
  cairo_scale (self->cr, scale, scale);
  cairo_move_to (self->cr, 0, 0);
  pango_cairo_show_layout (self->cr, layout);
  cairo_new_path (self->cr);
  cairo_restore (self->cr);
  return scale * width;
}

int
lmp_plot_write (const LmpPlot *self, double x, double y, double across, double down,
                const char *format, ...)
{
  va_list args;

  va_start (args, format);
  int width = write_text (self, x, y, across, down, INFINITY, format, args);
  va_end (args);
  return width;
}

double
lmp_plot_write_within (const LmpPlot *self, double x, double y, double across, double room,
                       const char *format, ...)
{
  va_list args;

  va_start (args, format);
  double width = write_text (self, x, y, across, 0.5, room, format, args);
  va_end (args);
  return width;
}

void
lmp_plot_point_at (const LmpPlot *self, double x, double y)
{
  lmp_plot_use_ink (self, 1);
  cairo_move_to (self->cr, x, y - 1);
  cairo_rel_line_to (self->cr, -POINTER_SIDE, -POINTER_SIDE - 1);
  cairo_rel_line_to (self->cr, 2 * POINTER_SIDE, 0);
  cairo_fill (self->cr);
}

void
lmp_plot_rule (const LmpPlot *self, double y, const char *label)
{
  lmp_plot_use_ink (self, LMP_PLOT_FAINT);
  cairo_rectangle (self->cr, self->area.x, round (y), self->area.w, 1);
  cairo_fill (self->cr);
  lmp_plot_use_ink (self, LMP_PLOT_DIM);
  lmp_plot_write (self, self->area.x - LABEL_GAP, y, 1, 0.5, "%s", label);
}

static void
stretch (cairo_t *cr, cairo_surface_t *image, const LmpBox *box, gboolean sharp)
{
  int width = cairo_image_surface_get_width (image);

  cairo_save (cr);
  cairo_new_path (cr);
  cairo_rectangle (cr, box->x, box->y, box->w, box->h);
  cairo_translate (cr, box->x, box->y);
  cairo_scale (cr, box->w / width, box->h / cairo_image_surface_get_height (image));
  cairo_set_source_surface (cr, image, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_pattern_set_filter (cairo_get_source (cr),
                            sharp ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
  cairo_fill (cr);
  cairo_restore (cr);
}

void
lmp_plot_draw_image (const LmpPlot *self, cairo_surface_t *image, const LmpBox *box)
{
  int width = cairo_image_surface_get_width (image);
  int height = cairo_image_surface_get_height (image);

  if (width == 0 || height == 0 || !(box->w > 0 && box->h > 0))
    return;

  int factor = SHARP_SIDE / MAX (width, height);
  double shown = box->w, unused = 0;
  cairo_user_to_device_distance (self->cr, &shown, &unused);
  gboolean is_enlarged = fabs (shown) > width;
  if (!self->on_paper || !is_enlarged || factor < 2) {
    stretch (self->cr, image, box, is_enlarged);
    return;
  }

  cairo_surface_t *sharp =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, factor * width, factor * height);
  cairo_t *cr = cairo_create (sharp);
  stretch (cr, image, &(LmpBox){ 0, 0, factor * width, factor * height }, TRUE);
  cairo_destroy (cr);
  stretch (self->cr, sharp, box, TRUE);
  cairo_surface_destroy (sharp);
}
