#include "ui/annotate/lane-painter.h"

#include <math.h>

#include "ui/picture/canvas.h"

#define MARGIN 12
#define DOT_RADIUS 4.5
#define KEY_RADIUS 4.5
#define MIN_TICK_SPACING 64
/* One doubtful or lost frame must show, however long the clip. */
#define MIN_TROUBLE_WIDTH 2

typedef struct {
  LmpMarkKind kind;
  const char *colour;
  double height, least_width;
  gboolean is_hollow;
} Bar;

/* Their shapes tell them apart without colour. style.css gives the legend the same looks. */
static const Bar interpolated = { LMP_MARK_INTERPOLATED, "accent_color", 8, 1, TRUE };
static const Bar tracked = { LMP_MARK_TRACKED, "accent_bg_color", 8, 1 };
static const Bar doubtful = { LMP_MARK_DOUBTFUL, "yellow_5", 16, MIN_TROUBLE_WIDTH };
static const Bar lost = { LMP_MARK_LOST, "red_2", 2, MIN_TROUBLE_WIDTH };

static void
use_colour (const LmpLanePainter *self, const char *name, double alpha)
{
  GdkRGBA colour = { 0, 0, 0, 1 };

  gtk_style_context_lookup_color (gtk_widget_get_style_context (self->widget), name, &colour);
  cairo_set_source_rgba (self->cr, colour.red, colour.green, colour.blue, colour.alpha * alpha);
}

/* From the lanes' left edge. */
static double
to_x (const LmpLanePainter *self, double frame)
{
  return (frame - self->first) * self->scale;
}

/* Centred on @middle, and cut short at @width. It is left out if the widget's edge would cut it. */
static void
paint_text (const LmpLanePainter *self, const char *text, double x, double middle, int width)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (self->widget, text);
  int used, height;

  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_width (layout, width * PANGO_SCALE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_get_pixel_size (layout, &used, &height);
  if (x + used > gtk_widget_get_width (self->widget))
    return;
  cairo_move_to (self->cr, x, round (middle - height / 2.0));
  pango_cairo_show_layout (self->cr, layout);
  cairo_new_path (self->cr);
}

/* 1, 2 or 5 times a power of ten. */
static gint64
choose_tick (double scale)
{
  gint64 tick = 1;

  for (int i = 0; tick * scale < MIN_TICK_SPACING; i++)
    tick = i % 3 == 1 ? tick / 2 * 5 : tick * 2;
  return tick;
}

void
lmp_paint_ruler (const LmpLanePainter *self, gint64 frames)
{
  int width = gtk_widget_get_width (self->widget), height = gtk_widget_get_height (self->widget);
  gint64 tick = choose_tick (self->scale);

  for (gint64 frame = ceil (self->first / tick) * tick; frame < frames; frame += tick) {
    g_autofree char *text = g_strdup_printf ("%" G_GINT64_FORMAT, frame);
    double x = LMP_NAME_WIDTH + floor (to_x (self, frame));

    if (x > width)
      break;
    use_colour (self, "view_fg_color", 0.12);
    cairo_rectangle (self->cr, x, 4, 1, height);
    cairo_fill (self->cr);
    use_colour (self, "view_fg_color", 0.6);
    paint_text (self, text, x + 5, LMP_RULER_HEIGHT / 2.0, MIN_TICK_SPACING);
  }
}

static void
mark_columns (const LmpLanePainter *self, guint8 *columns, int count, gint64 first, gint64 end,
              LmpMarkKind kind)
{
  double left = floor (to_x (self, first)), right = fmax (floor (to_x (self, end)), left + 1);

  for (int x = CLAMP (left, 0, count); x < MIN (right, count); x++)
    columns[x] |= LMP_MARKS (kind);
}

/* The set of kinds in each of @count columns of pixels, so that painting costs the same however
 * many marks there are. A hand-placed box counts only in its middle column. */
static guint8 *
summarise (const LmpLanePainter *self, const LmpTrack *track, int count)
{
  guint8 *columns = g_malloc0 (count);
  const LmpMark *previous = lmp_track_find (track, (gint64) self->first - 1, -1, LMP_MARKS_ANY);
  LmpMarkIter iter = lmp_track_iterate (track, self->first);

  for (const LmpMark *mark; (mark = lmp_mark_iter_next (&iter)) != NULL; previous = mark) {
    double middle = floor (to_x (self, mark->frame + 0.5));

    if (previous != NULL && previous->frame + 1 < mark->frame && lmp_mark_has_box (previous) &&
        lmp_mark_has_box (mark))
      mark_columns (self, columns, count, previous->frame + 1, mark->frame, LMP_MARK_INTERPOLATED);
    if (to_x (self, mark->frame) >= count)
      break;
    mark_columns (self, columns, count, mark->frame, mark->frame + 1,
                  mark->kind == LMP_MARK_PLACED ? LMP_MARK_TRACKED : mark->kind);
    if (mark->kind == LMP_MARK_PLACED && middle >= 0 && middle < count)
      columns[(int) middle] |= LMP_MARKS (LMP_MARK_PLACED);
  }
  return columns;
}

static void
paint_bar (const LmpLanePainter *self, const Bar *bar, const guint8 *columns, int count,
           double middle)
{
  for (int start = 0, end; start < count; start = end + 1) {
    for (end = start; end < count && (columns[end] & LMP_MARKS (bar->kind)) != 0;)
      end++;
    if (end == start)
      continue;

    double x = LMP_NAME_WIDTH + start, width = fmax (end - start, bar->least_width);
    cairo_rectangle (self->cr, x, middle - bar->height / 2, width,
                     bar->is_hollow ? 1 : bar->height);
    if (bar->is_hollow)
      cairo_rectangle (self->cr, x, middle + bar->height / 2 - 1, width, 1);
  }
  use_colour (self, bar->colour, 1);
  cairo_fill (self->cr);
}

/* Diamonds, leaving out those that would lie on top of each other. */
static void
paint_keys (const LmpLanePainter *self, const guint8 *columns, int count, double middle)
{
  for (int x = 0; x < count; x++) {
    if ((columns[x] & LMP_MARKS (LMP_MARK_PLACED)) == 0)
      continue;
    cairo_move_to (self->cr, LMP_NAME_WIDTH + x + 0.5 - KEY_RADIUS, middle);
    cairo_rel_line_to (self->cr, KEY_RADIUS, -KEY_RADIUS);
    cairo_rel_line_to (self->cr, KEY_RADIUS, KEY_RADIUS);
    cairo_rel_line_to (self->cr, -KEY_RADIUS, KEY_RADIUS);
    cairo_close_path (self->cr);
    x += (int) KEY_RADIUS;
  }
  use_colour (self, "view_bg_color", 1);
  cairo_set_line_width (self->cr, 2);
  cairo_stroke_preserve (self->cr);
  use_colour (self, "view_fg_color", 1);
  cairo_fill (self->cr);
}

void
lmp_paint_lane (const LmpLanePainter *self, double top, const LmpTrack *track, const char *name,
                gboolean selected)
{
  int width = gtk_widget_get_width (self->widget), count = MAX (width - LMP_NAME_WIDTH, 1);
  double middle = top + LMP_LANE_HEIGHT / 2.0, text_x = 2 * MARGIN + DOT_RADIUS;
  g_autofree guint8 *columns = summarise (self, track, count);

  if (selected) {
    use_colour (self, "view_fg_color", 0.12);
    cairo_rectangle (self->cr, 0, top, width, LMP_LANE_HEIGHT);
    cairo_fill (self->cr);
  }
  gdk_cairo_set_source_rgba (self->cr, lmp_colour_for_id (track->id));
  cairo_arc (self->cr, MARGIN + DOT_RADIUS, middle, DOT_RADIUS, 0, 2 * G_PI);
  cairo_fill (self->cr);
  use_colour (self, "view_fg_color", 1);
  paint_text (self, name, text_x, middle, LMP_NAME_WIDTH - text_x - MARGIN / 2.0);

  /* Zoomed far out, a column holds many kinds. It takes the shape of the worst. */
  for (int x = 0; x < count; x++)
    if (columns[x] & LMP_MARKS (LMP_MARK_LOST))
      columns[x] &= ~(LMP_MARKS (LMP_MARK_TRACKED) | LMP_MARKS (LMP_MARK_INTERPOLATED));
  paint_bar (self, &interpolated, columns, count, middle);
  paint_bar (self, &tracked, columns, count, middle);
  paint_bar (self, &doubtful, columns, count, middle);
  paint_keys (self, columns, count, middle);
  paint_bar (self, &lost, columns, count, middle);
}

void
lmp_paint_playhead (const LmpLanePainter *self, gint64 frame)
{
  double x = LMP_NAME_WIDTH + floor (to_x (self, frame + 0.5)) + 0.5;

  if (x < LMP_NAME_WIDTH)
    return;
  use_colour (self, "view_fg_color", 0.9);
  cairo_rectangle (self->cr, x - 0.5, 0, 1, gtk_widget_get_height (self->widget));
  cairo_move_to (self->cr, x - KEY_RADIUS, 0);
  cairo_line_to (self->cr, x + KEY_RADIUS, 0);
  cairo_line_to (self->cr, x, 1.5 * KEY_RADIUS);
  cairo_fill (self->cr);
}
