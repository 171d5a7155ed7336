#include "core/jobs/motion/chart-file.h"

#include <glib/gi18n.h>

#include "core/base/error.h"
#include "core/jobs/drawing-file.h"

#define WIDTH 800
#define HEIGHT 500
#define MARGIN 20
#define SCALE 2
#define FONT "Sans 13px"

const char *
lmp_chart_explain_emptiness (const LmpChart *chart)
{
  if (chart->quantity->coordinate == LMP_COORDINATE_ANGLE && !chart->kinematics->has_angle)
    return _ ("This track was not tracked with its angle");
  return _ ("Too few frames of this track have been measured");
}

static PangoLayout *
lay_out_text (PangoLayout *model, const char *text)
{
  PangoLayout *layout = pango_layout_copy (model);

  pango_layout_set_width (layout, (WIDTH - 2 * MARGIN) * PANGO_SCALE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_text (layout, text, -1);
  return layout;
}

static char *
compose_notes (const LmpChart *chart)
{
  g_autofree char *method = g_strdup_printf (
      _ ("Smoothed by a least-squares parabola through %d points"), chart->kinematics->window);

  if (chart->fit == NULL)
    return g_steal_pointer (&method);

  g_autofree char *result = lmp_fit_describe_result (chart->fit);
  g_autofree char *details = lmp_fit_describe_details (chart->fit);
  return g_strjoin ("\n", result, details, method, NULL);
}

static gboolean
draw_page (cairo_t *cr, LmpChart chart, const char *title)
{
  g_autoptr (PangoLayout) plain = pango_cairo_create_layout (cr);
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string (FONT);
  g_autofree char *text = compose_notes (&chart);
  int heading_height, notes_height;

  pango_layout_set_font_description (plain, font);
  pango_font_description_set_weight (font, PANGO_WEIGHT_BOLD);
  g_autoptr (PangoLayout) heading = lay_out_text (plain, title);
  g_autoptr (PangoLayout) notes = lay_out_text (plain, text);
  pango_layout_set_font_description (heading, font);
  pango_layout_get_pixel_size (heading, NULL, &heading_height);
  pango_layout_get_pixel_size (notes, NULL, &notes_height);

  LmpBox bounds = { MARGIN, 1.5 * MARGIN + heading_height, WIDTH - 2 * MARGIN,
                    HEIGHT - 3 * MARGIN - heading_height - notes_height };
  lmp_chart_set_colours (&chart, FALSE);
  if (!lmp_chart_lay_out (&chart, plain, &bounds))
    return FALSE;
  lmp_chart_draw (&chart, cr, plain);
  cairo_set_source_rgb (cr, 0, 0, 0);
  cairo_move_to (cr, MARGIN, MARGIN);
  pango_cairo_show_layout (cr, heading);
  cairo_move_to (cr, MARGIN, HEIGHT - MARGIN - notes_height);
  pango_cairo_show_layout (cr, notes);
  return TRUE;
}

cairo_surface_t *
lmp_chart_make_drawing (const LmpChart *chart, const char *title)
{
  cairo_surface_t *drawing = lmp_drawing_new (SCALE * WIDTH, SCALE * HEIGHT);
  cairo_t *cr = cairo_create (drawing);

  cairo_scale (cr, SCALE, SCALE);
  gboolean is_drawn = draw_page (cr, *chart, title);
  cairo_destroy (cr);
  if (!is_drawn)
    g_clear_pointer (&drawing, cairo_surface_destroy);
  return drawing;
}

gboolean
lmp_chart_save (const LmpChart *chart, const char *title, const char *path, GError **error)
{
  cairo_surface_t *drawing = lmp_chart_make_drawing (chart, title);

  if (drawing == NULL) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_FAILED, "%s: %s", path,
                 lmp_chart_explain_emptiness (chart));
    return FALSE;
  }

  gboolean is_saved = lmp_drawing_save (drawing, path, error);
  cairo_surface_destroy (drawing);
  return is_saved;
}
