#include "ui/picture/canvas.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/jobs/tracking/render/palette.h"

#define LINE_WIDTH 2.0
#define SELECTED_LINE_WIDTH 3.0
#define CORNER_LENGTH 12.0
#define HANDLE_SIDE 8.0
#define LEAST_HANDLE_SIDE 3.0
/* The handles of a smaller box stand outside it, as if it had this size. */
#define LEAST_HANDLE_SPAN 18.0
#define TINT_ALPHA 0.3
#define TRAIL_WIDTH 3.0
#define LABEL_PADDING 5
#define LABEL_RADIUS 4.0
#define LABEL_GAP 3
#define LABEL_MAX_WIDTH 280

static const GdkRGBA white = { 1, 1, 1, 1 };

const GdkRGBA *
lmp_colour_for_id (guint id)
{
  static GdkRGBA colours[LMP_PALETTE_SIZE];
  GdkRGBA *entry = &colours[id % LMP_PALETTE_SIZE];
  LmpColour colour = lmp_palette_get (id);

  *entry = (GdkRGBA){ colour.red, colour.green, colour.blue, 1 };
  return entry;
}

const char *
lmp_state_to_label (LmpState state)
{
  if (state == LMP_STATE_LOST)
    return _ ("Lost");
  return state == LMP_STATE_DOUBTFUL ? _ ("Doubtful") : _ ("Tracked");
}

/* Takes the unit square to where a turned box lies in the widget. */
static cairo_matrix_t
map_box (const LmpViewport *viewport, const LmpBox *box, double degrees)
{
  double c = cos (degrees * G_PI / 180), s = sin (degrees * G_PI / 180);
  double x = lmp_box_centre_x (box) - (c * box->w - s * box->h) / 2;
  double y = lmp_box_centre_y (box) - (s * box->w + c * box->h) / 2;
  double right_x = x + c * box->w, right_y = y + s * box->w;
  double low_x = x - s * box->h, low_y = y + c * box->h;

  lmp_viewport_to_widget (viewport, &x, &y);
  lmp_viewport_to_widget (viewport, &right_x, &right_y);
  lmp_viewport_to_widget (viewport, &low_x, &low_y);
  return (cairo_matrix_t){ right_x - x, right_y - y, low_x - x, low_y - y, x, y };
}

/* Begins a line if there is no current point. */
static void
line_to (cairo_t *cr, const cairo_matrix_t *map, double x, double y)
{
  cairo_matrix_transform_point (map, &x, &y);
  cairo_line_to (cr, x, y);
}

static void
trace_outline (cairo_t *cr, const cairo_matrix_t *map)
{
  line_to (cr, map, 0, 0);
  line_to (cr, map, 1, 0);
  line_to (cr, map, 1, 1);
  line_to (cr, map, 0, 1);
  cairo_close_path (cr);
}

static void
trace_corners (cairo_t *cr, const cairo_matrix_t *map)
{
  double width = fmax (hypot (map->xx, map->yx), 1), height = fmax (hypot (map->xy, map->yy), 1);
  double length = fmin (CORNER_LENGTH, fmin (width, height) / 3);

  for (int right = 0; right < 2; right++) {
    for (int low = 0; low < 2; low++) {
      cairo_new_sub_path (cr);
      line_to (cr, map, fabs (right - length / width), low);
      line_to (cr, map, right, low);
      line_to (cr, map, right, fabs (low - length / height));
    }
  }
}

static void
draw_handles (cairo_t *cr, const cairo_matrix_t *map)
{
  /* At their full size they would hide what is in a small box. */
  double width = fmax (hypot (map->xx, map->yx), 1), height = fmax (hypot (map->xy, map->yy), 1);
  double side = fmin (fmax (round (fmin (width, height) / 5), LEAST_HANDLE_SIDE), HANDLE_SIDE);
  double across = fmax (LEAST_HANDLE_SPAN / width, 1), down = fmax (LEAST_HANDLE_SPAN / height, 1);
  for (int row = 0; row < 3; row++) {
    for (int column = 0; column < 3; column++) {
      double x = (1 + (column - 1) * across) / 2, y = (1 + (row - 1) * down) / 2;

      cairo_matrix_transform_point (map, &x, &y);
      if (row != 1 || column != 1)
        cairo_rectangle (cr, round (x - side / 2), round (y - side / 2), side, side);
    }
  }
  cairo_set_dash (cr, NULL, 0, 0);
  cairo_set_line_width (cr, LINE_WIDTH);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.7);
  cairo_stroke_preserve (cr);
  gdk_cairo_set_source_rgba (cr, &white);
  cairo_fill (cr);
}

void
lmp_canvas_draw_box (const LmpCanvas *self, const LmpBox *box, const LmpBoxStyle *style)
{
  static const double dashes[] = { 8, 6 };
  cairo_t *cr = self->cr;
  cairo_matrix_t map = map_box (self->viewport, box, style->angle);
  LmpBox hull = lmp_box_hull (box, style->angle);
  double width = style->selected ? SELECTED_LINE_WIDTH : LINE_WIDTH;

  cairo_save (cr);
  cairo_new_path (cr);
  if (style->state == LMP_STATE_LOST)
    trace_corners (cr, &map);
  else
    trace_outline (cr, &map);
  if (style->state == LMP_STATE_DOUBTFUL)
    cairo_set_dash (cr, dashes, G_N_ELEMENTS (dashes), 0);

  /* A dark edge sets the line off from any picture. */
  if (!style->faint) {
    cairo_set_line_width (cr, width + 2);
    cairo_set_source_rgba (cr, 0, 0, 0, 0.45);
    cairo_stroke_preserve (cr);
  }
  cairo_set_line_width (cr, style->faint ? 1 : width);
  gdk_cairo_set_source_rgba (cr, style->colour != NULL ? style->colour : &white);
  cairo_stroke (cr);
  if (style->handles)
    draw_handles (cr, &map);
  cairo_restore (cr);

  if (style->label != NULL)
    lmp_canvas_draw_label (self, &hull, style->label, style->colour);
}

void
lmp_canvas_tint_box (const LmpCanvas *self, const LmpBox *box, double degrees,
                     const GdkRGBA *colour)
{
  cairo_matrix_t map = map_box (self->viewport, box, degrees);

  cairo_save (self->cr);
  cairo_new_path (self->cr);
  trace_outline (self->cr, &map);
  cairo_set_source_rgba (self->cr, colour->red, colour->green, colour->blue, TINT_ALPHA);
  cairo_fill (self->cr);
  cairo_restore (self->cr);
}

PangoLayout *
lmp_canvas_lay_out_label (const LmpCanvas *self, const char *text)
{
  PangoLayout *layout = pango_layout_new (self->pango);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_scale_new (PANGO_SCALE_SMALL));
  pango_attr_list_insert (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_width (layout, LABEL_MAX_WIDTH * PANGO_SCALE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_text (layout, text, -1);
  return layout;
}

static void
trace_tag (cairo_t *cr, double x, double y, double width, double height)
{
  const double r = LABEL_RADIUS;

  cairo_new_path (cr);
  cairo_arc (cr, x + width - r, y + r, r, -G_PI_2, 0);
  cairo_arc (cr, x + width - r, y + height - r, r, 0, G_PI_2);
  cairo_arc (cr, x + r, y + height - r, r, G_PI_2, G_PI);
  cairo_arc (cr, x + r, y + r, r, G_PI, 3 * G_PI_2);
}

void
lmp_label_get_size (PangoLayout *label, double *width, double *height)
{
  PangoRectangle extents;

  pango_layout_get_pixel_extents (label, NULL, &extents);
  *width = extents.width + 2 * LABEL_PADDING;
  *height = extents.height + 2;
}

void
lmp_canvas_draw_label_at (const LmpCanvas *self, PangoLayout *label, double x, double y,
                          const GdkRGBA *colour)
{
  PangoRectangle extents;
  double width, height;

  pango_layout_get_pixel_extents (label, NULL, &extents);
  lmp_label_get_size (label, &width, &height);
  cairo_save (self->cr);
  trace_tag (self->cr, x, y, width, height);
  gdk_cairo_set_source_rgba (self->cr, colour != NULL ? colour : &white);
  cairo_fill (self->cr);
  cairo_set_source_rgba (self->cr, 0, 0, 0, 0.9);
  cairo_move_to (self->cr, x + LABEL_PADDING - extents.x, y + 1);
  pango_cairo_show_layout (self->cr, label);
  cairo_new_path (self->cr);
  cairo_restore (self->cr);
}

static void
draw_tag (const LmpCanvas *self, const LmpBox *box, PangoLayout *layout, const GdkRGBA *colour)
{
  const LmpViewport *viewport = self->viewport;
  LmpBox shown = lmp_viewport_box_to_widget (viewport, box);
  if (shown.x > viewport->width || shown.x + shown.w < 0 || shown.y > viewport->height ||
      shown.y + shown.h < 0)
    return;

  double width, height;
  lmp_label_get_size (layout, &width, &height);
  lmp_canvas_draw_label_at (self, layout,
                            round (fmax (0, fmin (shown.x - LINE_WIDTH, viewport->width - width))),
                            round (fmax (0, shown.y - height - LABEL_GAP)), colour);
}

void
lmp_canvas_draw_label (const LmpCanvas *self, const LmpBox *box, const char *text,
                       const GdkRGBA *colour)
{
  g_autoptr (PangoLayout) layout = lmp_canvas_lay_out_label (self, text);

  draw_tag (self, box, layout, colour);
}

void
lmp_canvas_draw_caption (const LmpCanvas *self, const char *text)
{
  g_autoptr (PangoLayout) layout = lmp_canvas_lay_out_label (self, text);

  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_NONE);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_width (
      layout, pango_units_from_double (fmax (self->viewport->width - 2 * LABEL_PADDING, 1)));
  draw_tag (self, &(LmpBox){ 0, 0, self->viewport->frame_width, 1 }, layout, NULL);
}

void
lmp_canvas_draw_trail (const LmpCanvas *self, double x0, double y0, double x1, double y1,
                       double age, const GdkRGBA *colour)
{
  double strength = 1 - age / LMP_TRAIL_SECONDS;

  lmp_viewport_to_widget (self->viewport, &x0, &y0);
  lmp_viewport_to_widget (self->viewport, &x1, &y1);
  cairo_save (self->cr);
  cairo_set_line_cap (self->cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_source_rgba (self->cr, colour->red, colour->green, colour->blue, strength);
  cairo_set_line_width (self->cr, 1 + (TRAIL_WIDTH - 1) * strength);
  cairo_move_to (self->cr, x0, y0);
  cairo_line_to (self->cr, x1, y1);
  cairo_stroke (self->cr);
  cairo_restore (self->cr);
}

void
lmp_canvas_save_in_frame (const LmpCanvas *self)
{
  double x0 = 0, y0 = 0, x1 = 1, y1 = 1;

  lmp_viewport_to_widget (self->viewport, &x0, &y0);
  lmp_viewport_to_widget (self->viewport, &x1, &y1);
  cairo_save (self->cr);
  cairo_translate (self->cr, x0, y0);
  cairo_scale (self->cr, x1 - x0, y1 - y0);
}

void
lmp_canvas_draw_texture (const LmpCanvas *self, GdkTexture *texture)
{
  int width = gdk_texture_get_width (texture), height = gdk_texture_get_height (texture);
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);

  if (cairo_surface_status (image) == CAIRO_STATUS_SUCCESS)
    gdk_texture_download (texture, cairo_image_surface_get_data (image),
                          cairo_image_surface_get_stride (image));
  cairo_surface_mark_dirty (image);

  lmp_canvas_save_in_frame (self);
  cairo_scale (self->cr, (double) self->viewport->frame_width / width,
               (double) self->viewport->frame_height / height);
  cairo_set_source_surface (self->cr, image, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (self->cr), CAIRO_EXTEND_PAD);
  cairo_rectangle (self->cr, 0, 0, width, height);
  cairo_fill (self->cr);
  cairo_restore (self->cr);
  cairo_surface_destroy (image);
}

void
lmp_canvas_draw_map (const LmpCanvas *self, const LmpBox *box, const float *values, int width,
                     int height, const GdkRGBA *colour)
{
  if (!(box->w > 0 && box->h > 0))
    return;

  cairo_surface_t *mask = cairo_image_surface_create (CAIRO_FORMAT_A8, width, height);
  guint8 *data = cairo_image_surface_get_data (mask);
  int stride = cairo_image_surface_get_stride (mask);
  for (int y = 0; data != NULL && y < height; y++)
    for (int x = 0; x < width; x++)
      data[y * stride + x] = (guint8) lrint (255 * fmin (1, fmax (0, values[y * width + x])));
  cairo_surface_mark_dirty (mask);

  lmp_canvas_save_in_frame (self);
  cairo_rectangle (self->cr, 0, 0, self->viewport->frame_width, self->viewport->frame_height);
  cairo_clip (self->cr);
  cairo_translate (self->cr, box->x, box->y);
  cairo_scale (self->cr, box->w / width, box->h / height);
  gdk_cairo_set_source_rgba (self->cr, colour);
  cairo_mask_surface (self->cr, mask, 0, 0);
  cairo_restore (self->cr);
  cairo_surface_destroy (mask);
}
