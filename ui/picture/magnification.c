#include "ui/picture/magnification.h"

#include <math.h>

#define USUAL_FONT_SIZE 15.0 /* pixels; GNOME's 11 points are just under it */
#define PIXELS_PER_POINT (96 / 72.0)

static const PangoFontDescription *
get_font (GtkWidget *widget)
{
  return pango_context_get_font_description (gtk_widget_get_pango_context (widget));
}

static double
get_font_size (GtkWidget *widget)
{
  const PangoFontDescription *font = get_font (widget);
  double size = pango_units_to_double (pango_font_description_get_size (font));

  return pango_font_description_get_size_is_absolute (font) ? size : size * PIXELS_PER_POINT;
}

double
lmp_widget_get_plain_font_size (GtkWidget *widget)
{
  return fmin (get_font_size (widget), USUAL_FONT_SIZE);
}

double
lmp_widget_get_magnification (GtkWidget *widget)
{
  return fmax (get_font_size (widget) / USUAL_FONT_SIZE, 1);
}

PangoContext *
lmp_widget_create_scalable_context (GtkWidget *widget)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  g_autoptr (PangoFontDescription) font = pango_font_description_copy (get_font (widget));
  cairo_font_options_t *options = cairo_font_options_create ();

  pango_font_description_set_absolute_size (font,
                                            PANGO_SCALE * lmp_widget_get_plain_font_size (widget));
  pango_context_set_font_description (context, font);
  pango_context_set_round_glyph_positions (context, FALSE);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);
  return context;
}
