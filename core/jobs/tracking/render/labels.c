#include "core/jobs/tracking/render/labels.h"

#include <math.h>
#include <pango/pangocairo.h>

#include "core/jobs/tracking/render/palette.h"

/* Lines and text grow with the picture. */
#define LINES_PER_HEIGHT 300.0
#define THINNEST_LINE 2
#define TEXT_PER_LINE 6
#define FONT "Sans Bold"

static void
clear_label (gpointer label)
{
  g_free (((LmpLabel *) label)->text);
}

GArray *
lmp_labels_new (void)
{
  GArray *labels = g_array_new (FALSE, FALSE, sizeof (LmpLabel));

  g_array_set_clear_func (labels, clear_label);
  return labels;
}

static void
set_colour (cairo_t *cr, guint id)
{
  LmpColour colour = lmp_palette_get (id);

  cairo_set_source_rgb (cr, colour.red, colour.green, colour.blue);
}

static void
draw_box (cairo_t *cr, const LmpLabel *label, double line)
{
  double dash = 3 * line;

  set_colour (cr, label->id);
  cairo_set_line_width (cr, line);
  cairo_set_dash (cr, &dash, label->is_dashed ? 1 : 0, 0);
  cairo_translate (cr, lmp_box_centre_x (&label->box), lmp_box_centre_y (&label->box));
  cairo_rotate (cr, label->angle * G_PI / 180);
  cairo_rectangle (cr, -label->box.w / 2, -label->box.h / 2, label->box.w, label->box.h);
  cairo_identity_matrix (cr);
  cairo_stroke (cr);
}

/* Above the box, and moved into the picture where it would reach outside. */
static void
draw_label (cairo_t *cr, const LmpFrame *frame, PangoLayout *layout, const LmpLabel *label,
            double line)
{
  LmpBox box = lmp_box_hull (&label->box, label->angle);
  double narrow = 1 / frame->pixel_aspect;
  int text_width, height;

  pango_layout_set_text (layout, label->text, -1);
  pango_layout_get_pixel_size (layout, &text_width, &height);
  double width = (text_width + 2 * line) * narrow;
  cairo_save (cr);
  cairo_translate (cr, round (MAX (MIN (box.x - line / 2, frame->width - width), 0)),
                   round (MAX (box.y - height, 0)));
  set_colour (cr, label->id);
  cairo_rectangle (cr, 0, 0, width, height);
  cairo_fill (cr);
  cairo_scale (cr, narrow, 1);
  cairo_set_source_rgb (cr, 0, 0, 0);
  cairo_move_to (cr, line, 0);
  pango_cairo_show_layout (cr, layout);
  cairo_restore (cr);
}

void
lmp_labels_draw (cairo_t *cr, const LmpFrame *frame, const GArray *labels)
{
  double line = MAX (round (MIN (frame->width, frame->height) / LINES_PER_HEIGHT), THINNEST_LINE);
  g_autoptr (PangoLayout) layout = pango_cairo_create_layout (cr);
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string (FONT);

  pango_font_description_set_absolute_size (font, TEXT_PER_LINE * line * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  /* A name keeps to one line within the picture, whatever it holds. */
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_width (
      layout, pango_units_from_double (MAX (frame->width * frame->pixel_aspect - 2 * line, 1)));
  for (guint i = 0; i < labels->len; i++)
    draw_box (cr, &g_array_index (labels, LmpLabel, i), line);
  for (guint i = 0; i < labels->len; i++)
    draw_label (cr, frame, layout, &g_array_index (labels, LmpLabel, i), line);
}
