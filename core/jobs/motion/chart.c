#include "core/jobs/motion/chart.h"

#include <glib/gi18n.h>
#include <math.h>

#define GAP 6
#define HEADROOM 0.06     /* of the values' range, above and below */
#define LEAST_RANGE 1e-6  /* of the values, as a share of their size; less is rounding */
#define TIME_TICK_LINES 5 /* the least room between ticks, in lines of text */
#define VALUE_TICK_LINES 1.8
#define DOT_RADIUS 2.2
#define DOT_SPACING 1.5 /* with less room than this for each, the points are only a line */
#define FIT_STEPS 64
#define GRID_OPACITY 0.12
#define TEXT_OPACITY 0.75

void
lmp_chart_set_colours (LmpChart *self, gboolean dark)
{
  self->ink = dark ? (LmpColour){ 1, 1, 1 } : (LmpColour){ 0, 0, 0 };
  self->curve = dark ? (LmpColour){ 0.47F, 0.68F, 0.93F } : (LmpColour){ 0.11F, 0.44F, 0.85F };
  self->fitted = dark ? (LmpColour){ 1, 0.64F, 0.28F } : (LmpColour){ 0.85F, 0.33F, 0 };
}

double
lmp_chart_get_x (const LmpChart *self, double time)
{
  return self->area.x + self->area.w * (time - self->start) / (self->stop - self->start);
}

double
lmp_chart_get_y (const LmpChart *self, double value)
{
  return self->area.y + self->area.h * (self->high - value) / (self->high - self->low);
}

const LmpMotionPoint *
lmp_chart_find_point (const LmpChart *self, double x)
{
  const LmpMotionPoint *point = &self->kinematics->points[self->begin];
  const LmpMotionPoint *last = &self->kinematics->points[self->end - 1];

  while (point < last && lmp_chart_get_x (self, (point->time + point[1].time) / 2) < x)
    point++;
  return point;
}

/* Ticks are at the multiples of 1, 2 or 5 times a power of ten. */
typedef struct {
  double first, step;
  int count, decimals;
} Ticks;

static Ticks
choose_ticks (double low, double high, double most)
{
  double least = (high - low) / fmax (most, 2), power = pow (10, floor (log10 (least)));
  double step = power * (least > 5 * power ? 10 : least > 2 * power ? 5 : 2);

  return (Ticks){ ceil (low / step) * step, step,
                  (int) (floor (high / step) - ceil (low / step)) + 1,
                  lmp_count_decimals (step * 1.5, 1) };
}

static char *
label_tick (const Ticks *ticks, int index)
{
  return lmp_format_decimal (ticks->first + index * ticks->step, ticks->decimals);
}

static PangoRectangle
measure (PangoLayout *layout, const char *text)
{
  PangoRectangle extents;

  pango_layout_set_text (layout, text, -1);
  pango_layout_get_pixel_extents (layout, NULL, &extents);
  return extents;
}

static gboolean
find_ranges (LmpChart *self)
{
  const LmpMotionPoint *points = self->kinematics->points;
  double low = INFINITY, high = -INFINITY;

  self->begin = lmp_kinematics_find (self->kinematics, self->first);
  self->end = lmp_kinematics_find (self->kinematics, MIN (self->last, LMP_LAST_FRAME) + 1);
  for (guint i = self->begin; i < self->end; i++) {
    low = fmin (low, lmp_quantity_get (self->quantity, &points[i]));
    high = fmax (high, lmp_quantity_get (self->quantity, &points[i]));
  }
  if (!isfinite (high - low))
    return FALSE;

  double room = HEADROOM * (high - low);
  if (high - low <= LEAST_RANGE * fmax (fabs (high), self->kinematics->units.per_pixel))
    room = fmax (HEADROOM * fabs (high), self->kinematics->units.per_pixel);
  self->low = low - room;
  self->high = high + room;
  self->start = points[self->begin].time;
  self->stop = points[self->end - 1].time;
  if (self->stop <= self->start)
    self->stop = self->start + 1;
  return isnormal (self->stop - self->start) && isnormal (self->high - self->low);
}

gboolean
lmp_chart_lay_out (LmpChart *self, PangoLayout *layout, const LmpBox *bounds)
{
  int line = measure (layout, "0").height, widest = 0;

  if (!find_ranges (self))
    return FALSE;
  self->area.y = bounds->y + line + GAP;
  self->area.h = bounds->h - 2 * (line + GAP);

  Ticks ticks = choose_ticks (self->low, self->high, self->area.h / (VALUE_TICK_LINES * line));
  for (int i = 0; i < ticks.count; i++) {
    g_autofree char *label = label_tick (&ticks, i);
    int width = measure (layout, label).width;

    widest = MAX (widest, width);
  }
  self->area.x = bounds->x + widest + GAP;
  self->area.w = bounds->w - widest - 2 * GAP;
  return self->area.w > 0 && self->area.h > 0;
}

static void
use_colour (cairo_t *cr, LmpColour colour, double opacity)
{
  cairo_set_source_rgba (cr, colour.red, colour.green, colour.blue, opacity);
}

/* @across and @down, each 0..1, name the point of the text that lies at @x, @y. */
static void
write_text (cairo_t *cr, PangoLayout *layout, const char *text, double x, double y, double across,
            double down)
{
  PangoRectangle extents = measure (layout, text);

  cairo_move_to (cr, round (x - across * extents.width), round (y - down * extents.height));
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
}

static void
draw_rule (const LmpChart *self, cairo_t *cr, double x, double y, double w, double h)
{
  use_colour (cr, self->ink, GRID_OPACITY);
  cairo_rectangle (cr, floor (x), floor (y), w, h);
  cairo_fill (cr);
  use_colour (cr, self->ink, TEXT_OPACITY);
}

static void
draw_axes (const LmpChart *self, cairo_t *cr, PangoLayout *layout)
{
  const LmpBox *area = &self->area;
  const char *time_title = _ ("Time (s)");
  PangoRectangle title = measure (layout, time_title);
  double bottom = area->y + area->h, right = area->x + area->w;
  Ticks values = choose_ticks (self->low, self->high, area->h / (VALUE_TICK_LINES * title.height));
  Ticks times = choose_ticks (self->start, self->stop, area->w / (TIME_TICK_LINES * title.height));
  g_autofree char *value_title =
      g_strdup_printf ("%s (%s)", _ (self->quantity->label),
                       lmp_quantity_get_unit (self->quantity, &self->kinematics->units, 0));

  for (int i = 0; i < values.count; i++) {
    g_autofree char *label = label_tick (&values, i);
    double y = lmp_chart_get_y (self, values.first + i * values.step);

    draw_rule (self, cr, area->x, y, area->w, 1);
    write_text (cr, layout, label, area->x - GAP, y, 1, 0.5);
  }
  for (int i = 0; i < times.count; i++) {
    g_autofree char *label = label_tick (&times, i);
    double x = lmp_chart_get_x (self, times.first + i * times.step);

    draw_rule (self, cr, x, area->y, 1, area->h);
    if (x + measure (layout, label).width / 2.0 + GAP < right - title.width)
      write_text (cr, layout, label, x, bottom + GAP / 2.0, 0.5, 0);
  }
  draw_rule (self, cr, area->x, bottom, area->w, 1);
  write_text (cr, layout, time_title, right, bottom + GAP / 2.0, 1, 0);
  write_text (cr, layout, value_title, area->x, area->y - GAP, 0, 1);
}

/* Of the points that share a pixel, a line to the next is drawn only once it has moved by one. */
static void
draw_line (const LmpChart *self, cairo_t *cr)
{
  double last_x = 0, last_y = 0;
  gboolean is_down = FALSE;

  for (guint i = self->begin; i < self->end; i++) {
    const LmpMotionPoint *point = &self->kinematics->points[i];
    double x = lmp_chart_get_x (self, point->time);
    double y = lmp_chart_get_y (self, lmp_quantity_get_smooth (self->quantity, point));

    is_down &= !point->starts_stretch && isfinite (y);
    if (!isfinite (y) || (is_down && x - last_x < 1 && fabs (y - last_y) < 1))
      continue;
    if (!is_down)
      cairo_move_to (cr, x, y);
    cairo_line_to (cr, x, y);
    is_down = TRUE;
    last_x = x;
    last_y = y;
  }
  cairo_set_line_width (cr, 1.5);
  cairo_stroke (cr);
}

/* A doubtful point is hollow. */
static void
draw_dots (const LmpChart *self, cairo_t *cr)
{
  cairo_set_line_width (cr, 1);
  for (guint i = self->begin; i < self->end; i++) {
    const LmpMotionPoint *point = &self->kinematics->points[i];
    double y = lmp_chart_get_y (self, lmp_quantity_get (self->quantity, point));

    if (!isfinite (y))
      continue;
    cairo_arc (cr, lmp_chart_get_x (self, point->time), y, DOT_RADIUS + point->is_doubtful, 0,
               2 * G_PI);
    if (point->is_doubtful)
      cairo_stroke (cr);
    else
      cairo_fill (cr);
  }
}

/* It is dashed, since it runs across gaps and is no measurement. */
static void
draw_fit (const LmpChart *self, cairo_t *cr)
{
  static const double dashes[] = { 6, 5 };
  const LmpFit *fit = self->fit;

  for (int i = 0; i <= FIT_STEPS; i++) {
    double time = fit->start + (fit->end - fit->start) * i / FIT_STEPS;

    cairo_line_to (cr, lmp_chart_get_x (self, time),
                   lmp_chart_get_y (self, lmp_polynomial_get (&fit->curve, 0, time)));
  }
  use_colour (cr, self->fitted, 1);
  cairo_set_dash (cr, dashes, G_N_ELEMENTS (dashes), 0);
  cairo_set_line_width (cr, 2);
  cairo_stroke (cr);
}

void
lmp_chart_draw (const LmpChart *self, cairo_t *cr, PangoLayout *layout)
{
  cairo_save (cr);
  draw_axes (self, cr, layout);
  cairo_rectangle (cr, self->area.x - GAP, self->area.y, self->area.w + 2 * GAP, self->area.h);
  cairo_clip (cr);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  use_colour (cr, self->curve, 1);
  draw_line (self, cr);
  if ((self->end - self->begin) * DOT_SPACING <= self->area.w)
    draw_dots (self, cr);
  if (self->fit != NULL)
    draw_fit (self, cr);
  cairo_restore (cr);
}
