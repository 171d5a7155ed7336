#include "ui/annotate/lane-painter.h"

#include <math.h>

#include "core/annotation/reviewed.h"
#include "ui/picture/canvas.h"

#define KEY_RADIUS 4.5
#define MIN_TICK_SPACING 64
/* One doubtful or lost frame must show, however long the clip. */
#define MIN_TROUBLE_WIDTH 2
#define BAR_HEIGHT 8
#define DOUBT_HEIGHT 14
#define STRIPE_PERIOD 4
#define BRACKET_FOOT 6
#define HIDDEN_ALPHA 0.3

/* A column holds LMP_MARKS() of its kinds, and this. */
#define REVIEWED LMP_MARKS (LMP_MARK_INTERPOLATED + 1)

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

/* It is left out if the widget's edge would cut it. */
static void
paint_number (const LmpLanePainter *self, gint64 number, double x)
{
  g_autofree char *text = g_strdup_printf ("%" G_GINT64_FORMAT, number);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (self->widget, text);
  int width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  if (x + width > gtk_widget_get_width (self->widget))
    return;
  cairo_move_to (self->cr, x, round ((LMP_RULER_HEIGHT - height) / 2.0));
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
    double x = LMP_LANE_MARGIN + floor (to_x (self, frame));

    if (x > width)
      break;
    use_colour (self, "view_fg_color", 0.12);
    cairo_rectangle (self->cr, x, 4, 1, height);
    cairo_fill (self->cr);
    use_colour (self, "view_fg_color", 0.6);
    paint_number (self, frame, x + 5);
  }
}

static void
mark_columns (const LmpLanePainter *self, guint8 *columns, int count, gint64 first, gint64 end,
              guint bits)
{
  double left = floor (to_x (self, first)), right = fmax (floor (to_x (self, end)), left + 1);

  for (int x = CLAMP (left, 0, count); x < MIN (right, count); x++)
    columns[x] |= bits;
}

/* A hand-placed box counts only in its middle column. */
static void
summarise_marks (const LmpLanePainter *self, const LmpTrack *track, guint8 *columns, int count)
{
  const LmpMark *previous = lmp_track_find (track, (gint64) self->first - 1, -1, LMP_MARKS_ANY);
  LmpMarkIter iter = lmp_track_iterate (track, self->first);

  for (const LmpMark *mark; (mark = lmp_mark_iter_next (&iter)) != NULL; previous = mark) {
    double middle = floor (to_x (self, mark->frame + 0.5));

    if (previous != NULL && previous->frame + 1 < mark->frame && lmp_mark_has_box (previous) &&
        lmp_mark_has_box (mark))
      mark_columns (self, columns, count, previous->frame + 1, mark->frame,
                    LMP_MARKS (LMP_MARK_INTERPOLATED));
    if (to_x (self, mark->frame) >= count)
      break;
    mark_columns (self, columns, count, mark->frame, mark->frame + 1,
                  LMP_MARKS (mark->kind == LMP_MARK_PLACED ? LMP_MARK_TRACKED : mark->kind));
    if (mark->kind == LMP_MARK_PLACED && middle >= 0 && middle < count)
      columns[(int) middle] |= LMP_MARKS (LMP_MARK_PLACED);
  }
}

GBytes *
lmp_summarise_lane (const LmpLanePainter *self, const LmpTrack *track)
{
  int count = MAX (gtk_widget_get_width (self->widget) - LMP_LANE_MARGIN, 1);
  guint8 *columns = g_malloc0 (count);
  g_autoptr (GArray) reviewed = lmp_track_list_reviewed (track);

  summarise_marks (self, track, columns, count);
  for (guint i = 0; i < reviewed->len; i++) {
    const LmpStretch *stretch = &g_array_index (reviewed, LmpStretch, i);

    mark_columns (self, columns, count, stretch->first, stretch->last + 1, REVIEWED);
  }
  /* Zoomed far out, a column holds many kinds. It takes the shape of the worst. */
  for (int x = 0; x < count; x++) {
    if (columns[x] & LMP_MARKS (LMP_MARK_LOST))
      columns[x] &= ~(LMP_MARKS (LMP_MARK_TRACKED) | LMP_MARKS (LMP_MARK_INTERPOLATED));
  }
  return g_bytes_new_take (columns, count);
}

/* A lane that is being painted. Its colour says whose it is, so the kinds of frames differ by shape
 * alone. style.css gives the legend the same looks. */
typedef struct {
  const LmpLanePainter *painter;
  cairo_t *cr;
  const guint8 *columns;
  int count;
  double middle, alpha;
  const GdkRGBA *colour;
} Lane;

/* Adds a rectangle to the path for each run of columns that have @bits. */
static void
trace_runs (const Lane *lane, guint bits, double top, double height, double least_width)
{
  for (int start = 0, end; start < lane->count; start = end + 1) {
    for (end = start; end < lane->count && (lane->columns[end] & bits) != 0;)
      end++;
    if (end > start)
      cairo_rectangle (lane->cr, LMP_LANE_MARGIN + start, lane->middle + top,
                       fmax (end - start, least_width), height);
  }
}

static void
fill_in_colour (const Lane *lane, double brightness)
{
  const GdkRGBA *colour = lane->colour;

  cairo_set_source_rgba (lane->cr, brightness * colour->red, brightness * colour->green,
                         brightness * colour->blue, lane->alpha);
  cairo_fill (lane->cr);
}

static void
fill_in_ink (const Lane *lane, double alpha)
{
  use_colour (lane->painter, "view_fg_color", alpha * lane->alpha);
  cairo_fill (lane->cr);
}

/* Darker edges keep a pale colour visible on white. Between them, interpolation is hollow. */
static void
paint_bars (const Lane *lane)
{
  const guint edged = LMP_MARKS (LMP_MARK_TRACKED) | LMP_MARKS (LMP_MARK_INTERPOLATED);

  trace_runs (lane, edged, -BAR_HEIGHT / 2.0, 1, 1);
  trace_runs (lane, edged, BAR_HEIGHT / 2.0 - 1, 1, 1);
  fill_in_colour (lane, 0.75);
  trace_runs (lane, LMP_MARKS (LMP_MARK_TRACKED), 1 - BAR_HEIGHT / 2.0, BAR_HEIGHT - 2, 1);
  fill_in_colour (lane, 1);
}

/* Tall and striped. A run begins with a stripe, so that the shortest has the most contrast. */
static void
paint_doubts (const Lane *lane)
{
  trace_runs (lane, LMP_MARKS (LMP_MARK_DOUBTFUL), -DOUBT_HEIGHT / 2.0, DOUBT_HEIGHT,
              MIN_TROUBLE_WIDTH);
  fill_in_colour (lane, 1);
  for (int x = 0; x < lane->count; x++) {
    if (lane->columns[x] & LMP_MARKS (LMP_MARK_DOUBTFUL)) {
      cairo_rectangle (lane->cr, LMP_LANE_MARGIN + x, lane->middle - DOUBT_HEIGHT / 2.0, 1,
                       DOUBT_HEIGHT);
      x += STRIPE_PERIOD - 1;
    }
  }
  fill_in_ink (lane, 1);
}

/* Diamonds, leaving out those that would lie on top of each other. Where they crowd, as in an
 * imported track, they are small, so that the lane's colour still shows. */
static void
paint_keys (const Lane *lane)
{
  const guint key = LMP_MARKS (LMP_MARK_PLACED);
  const int reach = 2 * (int) KEY_RADIUS;
  int last = -reach;

  for (int x = 0; x < lane->count; x++) {
    gboolean is_crowded = FALSE;

    if ((lane->columns[x] & key) == 0 || x - last < reach)
      continue;
    for (int other = MAX (x - reach + 1, 0); other < MIN (x + reach, lane->count); other++)
      is_crowded |= other != x && (lane->columns[other] & key) != 0;

    double radius = is_crowded ? KEY_RADIUS - 2 : KEY_RADIUS + 0.5;
    cairo_move_to (lane->cr, LMP_LANE_MARGIN + x + 0.5 - radius, lane->middle);
    cairo_rel_line_to (lane->cr, radius, -radius);
    cairo_rel_line_to (lane->cr, radius, radius);
    cairo_rel_line_to (lane->cr, -radius, radius);
    cairo_close_path (lane->cr);
    last = x;
  }
  use_colour (lane->painter, "view_bg_color", 1);
  cairo_set_line_width (lane->cr, 1.5);
  cairo_stroke_preserve (lane->cr);
  fill_in_ink (lane, 1);
}

void
lmp_paint_lane (const LmpLanePainter *self, double top, GBytes *summary, const LmpLaneStyle *style)
{
  Lane lane = { self,
                self->cr,
                g_bytes_get_data (summary, NULL),
                g_bytes_get_size (summary),
                top + LMP_LANE_HEIGHT / 2.0,
                style->is_hidden ? HIDDEN_ALPHA : 1,
                lmp_colour_for_id (style->id) };

  if (style->is_selected) {
    use_colour (self, "view_fg_color", 0.12);
    cairo_rectangle (self->cr, 0, top, gtk_widget_get_width (self->widget), LMP_LANE_HEIGHT);
    cairo_fill (self->cr);
  }
  paint_bars (&lane);
  paint_doubts (&lane);
  paint_keys (&lane);
  trace_runs (&lane, LMP_MARKS (LMP_MARK_LOST), -1, 2, MIN_TROUBLE_WIDTH);
  use_colour (self, "red_2", lane.alpha);
  cairo_fill (self->cr);
  trace_runs (&lane, REVIEWED, DOUBT_HEIGHT / 2.0, 2, 1);
  fill_in_ink (&lane, 0.8);
}

void
lmp_paint_range (const LmpLanePainter *self, gint64 first, gint64 last)
{
  int width = gtk_widget_get_width (self->widget), height = gtk_widget_get_height (self->widget);
  double left = CLAMP (LMP_LANE_MARGIN + floor (to_x (self, first)), -BRACKET_FOOT, width + 2);
  double right = CLAMP (LMP_LANE_MARGIN + ceil (to_x (self, last + 1)), -2, width + BRACKET_FOOT);
  cairo_t *cr = self->cr;

  use_colour (self, "view_bg_color", 0.65);
  cairo_rectangle (cr, 0, 0, fmax (left, 0), height);
  cairo_rectangle (cr, right, 0, fmax (width - right, 0), height);
  cairo_fill (cr);
  use_colour (self, "accent_color", 0.15);
  cairo_rectangle (cr, left, 2, right - left, LMP_RULER_HEIGHT - 4);
  cairo_fill (cr);

  use_colour (self, "accent_color", 1);
  for (int side = 0; side < 2; side++) {
    double post = side == 0 ? left - 2 : right, foot = side == 0 ? post : right + 2 - BRACKET_FOOT;

    cairo_rectangle (cr, post, 2, 2, height);
    cairo_rectangle (cr, foot, 2, BRACKET_FOOT, 2);
    cairo_rectangle (cr, foot, LMP_RULER_HEIGHT - 4, BRACKET_FOOT, 2);
  }
  cairo_fill (cr);
}

void
lmp_paint_playhead (const LmpLanePainter *self, gint64 frame)
{
  double x = LMP_LANE_MARGIN + floor (to_x (self, frame + 0.5)) + 0.5;

  if (x < LMP_LANE_MARGIN)
    return;
  use_colour (self, "view_fg_color", 0.9);
  cairo_rectangle (self->cr, x - 0.5, 0, 1, gtk_widget_get_height (self->widget));
  cairo_move_to (self->cr, x - KEY_RADIUS, 0);
  cairo_line_to (self->cr, x + KEY_RADIUS, 0);
  cairo_line_to (self->cr, x, 1.5 * KEY_RADIUS);
  cairo_fill (self->cr);
}
