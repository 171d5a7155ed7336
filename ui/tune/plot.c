#include "ui/tune/plot.h"

#include <math.h>

#define TEXT_SCALE 0.75
#define LABEL_GAP 7

void
lmp_plot_use_ink (const LmpPlot *self, double opacity)
{
  GdkRGBA ink;

  gtk_style_context_get_color (gtk_widget_get_style_context (self->widget), &ink);
  ink.alpha *= opacity;
  gdk_cairo_set_source_rgba (self->cr, &ink);
}

void
lmp_plot_use_colour (const LmpPlot *self, const char *name)
{
  GdkRGBA colour;

  if (gtk_style_context_lookup_color (gtk_widget_get_style_context (self->widget), name, &colour))
    gdk_cairo_set_source_rgba (self->cr, &colour);
}

int
lmp_plot_write (const LmpPlot *self, double x, double y, double across, double down,
                const char *format, ...)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  int width, height;
  va_list args;

  va_start (args, format);
  g_autofree char *text = g_strdup_vprintf (format, args);
  va_end (args);

  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (self->widget, text);
  pango_attr_list_insert (attributes, pango_attr_scale_new (TEXT_SCALE));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_get_pixel_size (layout, &width, &height);
  cairo_move_to (self->cr, round (x - across * width), round (y - down * height));
  pango_cairo_show_layout (self->cr, layout);
  cairo_new_path (self->cr);
  return width;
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
