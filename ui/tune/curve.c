#include "ui/tune/curve.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/tune/legend.h"

#define BARE_HEIGHT 215 /* without the legend */
#define LEFT_MARGIN 40
#define RIGHT_MARGIN 16
#define TOP_MARGIN 25
#define BOTTOM_MARGIN 38
#define TICKS 4
#define LINE_WIDTH 1.5
#define DOT_RADIUS 1.5
#define RING_RADIUS 8
#define REACH 14

typedef struct {
  const LmpSeries *series;
  const LmpSweepPoint *point;
} Place;

struct _LmpCurve {
  LmpFigure parent_instance;

  LmpComparison *comparison;
  Place marked; /* zeroed if there is none */
};

G_DEFINE_FINAL_TYPE (LmpCurve, lmp_curve, LMP_TYPE_FIGURE)

static guint chosen_signal;

#define POINT(series, i) (&g_array_index ((series)->points, LmpSweepPoint, i))

static gboolean
starts_line (const LmpSeries *series, guint index)
{
  return index == 0 || POINT (series, index)->scale != POINT (series, index - 1)->scale;
}

/* Returns where it ends. */
static double
draw_legend (LmpCurve *self, const LmpPlot *plot, double top)
{
  const GPtrArray *listed = lmp_comparison_list (self->comparison);
  LmpLegend legend = { 0, top };

  for (guint i = 0; i < listed->len; i++) {
    const LmpSeries *series = listed->pdata[i];

    lmp_legend_add (&legend, plot, listed->len > 1 ? (int) series->style : -1, series->name);
  }
  lmp_legend_end_row (&legend);
  if (listed->len == 1) {
    const LmpSeries *series = listed->pdata[0];

    lmp_legend_add (&legend, plot, -1,
                    lmp_setting_is_network (series->setting) ? _ ("Detail") : _ ("Factor"));
    for (guint i = 0, lines = 0; i < series->points->len; i++) {
      g_autofree char *scale = g_strdup_printf ("%g", POINT (series, i)->scale);

      if (starts_line (series, i))
        lmp_legend_add (&legend, plot, (int) lines++, scale);
    }
    lmp_legend_end_row (&legend);
  }
  return legend.y;
}

static void
find_area (LmpCurve *self, LmpPlot *plot)
{
  LmpPlot unseen = *plot;

  unseen.cr = NULL;
  plot->area =
      (LmpBox){ LEFT_MARGIN, TOP_MARGIN, plot->width - LEFT_MARGIN - RIGHT_MARGIN,
                plot->height - TOP_MARGIN - BOTTOM_MARGIN - draw_legend (self, &unseen, 0) };
}

/* With nothing reported, nothing is wrong; with nothing there, nothing is found. */
static void
locate (const LmpPlot *plot, const LmpSweepPoint *point, double *x, double *y)
{
  *x = plot->area.x + plot->area.w * fmax (lmp_tally_get_recall (&point->tally), 0);
  *y = plot->area.y + plot->area.h * (1 - fmin (lmp_tally_get_precision (&point->tally), 1));
}

static void
draw_axes (const LmpPlot *plot)
{
  const LmpBox *area = &plot->area;

  for (int i = 0; i <= TICKS; i++) {
    g_autofree char *label = g_strdup_printf ("%d%%", 100 * i / TICKS);

    lmp_plot_rule (plot, area->y + area->h * (TICKS - i) / TICKS, label);
    lmp_plot_write (plot, area->x + area->w * i / TICKS, area->y + area->h + 5, 0.5, 0, "%s",
                    label);
  }
  lmp_plot_write (plot, area->x + area->w / 2, area->y + area->h + BOTTOM_MARGIN - 2, 0.5, 1, "%s",
                  _ ("Recall"));
  lmp_plot_write (plot, 0, 0, 0, 0, "%s", _ ("Precision"));
}

/* @before is nullable. */
static void
draw_step (const LmpPlot *plot, guint style, const LmpSweepPoint *before,
           const LmpSweepPoint *point)
{
  double x, y;

  locate (plot, before != NULL ? before : point, &x, &y);
  cairo_move_to (plot->cr, x, y);
  locate (plot, point, &x, &y);
  cairo_line_to (plot->cr, x, y);
  lmp_plot_use_style (plot, style);
  cairo_stroke (plot->cr);
  lmp_plot_draw_marker (plot, style, x, y);
}

static void
draw_scales (const LmpPlot *plot, const LmpSeries *series)
{
  for (guint i = 0, lines = 0; i < series->points->len; i++) {
    lines += starts_line (series, i);
    draw_step (plot, lines - 1, starts_line (series, i) ? NULL : POINT (series, i - 1),
               POINT (series, i));
  }
}

static void
draw_best (const LmpPlot *plot, const LmpSeries *series)
{
  g_autoptr (GPtrArray) best = lmp_series_list_best (series);

  lmp_plot_use_style (plot, series->style);
  for (guint i = 0; i < series->points->len; i++) {
    double x, y;

    locate (plot, POINT (series, i), &x, &y);
    cairo_arc (plot->cr, x, y, DOT_RADIUS, 0, 2 * G_PI);
    cairo_fill (plot->cr);
  }
  for (guint i = 0; i < best->len; i++)
    draw_step (plot, series->style, i > 0 ? best->pdata[i - 1] : NULL, best->pdata[i]);
}

static void
draw (LmpFigure *figure, LmpPlot *plot)
{
  LmpCurve *self = LMP_CURVE (figure);
  const GPtrArray *listed = lmp_comparison_list (self->comparison);

  find_area (self, plot);
  draw_axes (plot);
  draw_legend (self, plot, plot->area.y + plot->area.h + BOTTOM_MARGIN);
  cairo_set_line_width (plot->cr, LINE_WIDTH);
  for (guint i = 0; i < listed->len; i++)
    (listed->len == 1 ? draw_scales : draw_best) (plot, listed->pdata[i]);
  if (self->marked.point != NULL) {
    double x, y;

    locate (plot, self->marked.point, &x, &y);
    lmp_plot_use_ink (plot, 1);
    cairo_arc (plot->cr, x, y, RING_RADIUS, 0, 2 * G_PI);
    cairo_stroke (plot->cr);
  }
}

/* Of points in one place it takes the last, which is on top and the quickest to scan. */
static Place
find_nearest (LmpCurve *self, LmpPlot *plot, double x, double y)
{
  const GPtrArray *listed = lmp_comparison_list (self->comparison);
  Place nearest = { NULL };
  double least = REACH;

  find_area (self, plot);
  for (guint i = 0; i < listed->len; i++) {
    const LmpSeries *series = listed->pdata[i];

    for (guint n = 0; n < series->points->len; n++) {
      double own_x, own_y;

      locate (plot, POINT (series, n), &own_x, &own_y);
      if (hypot (own_x - x, own_y - y) <= least) {
        least = hypot (own_x - x, own_y - y);
        nearest = (Place){ series, POINT (series, n) };
      }
    }
  }
  return nearest;
}

/* The setting takes a while to load, and the next key must start from here. */
static void
choose (LmpCurve *self, Place place)
{
  if (place.point == NULL)
    return;
  self->marked = place;
  g_signal_emit (self, chosen_signal, 0, place.series, place.point);
}

static void
pointer (LmpFigure *figure, LmpPlot *plot, LmpFigurePhase phase, double x, double y)
{
  if (phase == LMP_FIGURE_RELEASE)
    choose (LMP_CURVE (figure), find_nearest (LMP_CURVE (figure), plot, x, y));
}

/* The next point on the marked one's line, or else with its threshold on another line. */
static Place
find_neighbour (const Place *from, int step, gboolean along)
{
  const LmpSeries *series = from->series;

  for (gssize i = from->point - POINT (series, 0) + step; i >= 0 && i < series->points->len;
       i += step)
    if (along ? POINT (series, i)->scale == from->point->scale
              : POINT (series, i)->threshold == from->point->threshold)
      return (Place){ series, POINT (series, i) };
  return (Place){ NULL };
}

/* The point with the highest F-score of the detector before or after the marked one. */
static Place
find_other_detector (LmpCurve *self, int step)
{
  const GPtrArray *listed = lmp_comparison_list (self->comparison);
  guint index = 0;

  if (g_ptr_array_find ((GPtrArray *) listed, self->marked.series, &index))
    index += step;
  if (index >= listed->len)
    return (Place){ NULL };

  const LmpSeries *series = listed->pdata[index];
  Place best = { series, POINT (series, 0) };
  for (guint i = 1; i < series->points->len; i++)
    if (lmp_tally_get_f (&POINT (series, i)->tally) >= lmp_tally_get_f (&best.point->tally))
      best.point = POINT (series, i);
  return best;
}

/* Left and Right go along a scale; Up and Down to another, and at the last to another detector. */
static gboolean
key (LmpFigure *figure, guint keyval, GdkModifierType modifiers)
{
  LmpCurve *self = LMP_CURVE (figure);
  int along = (keyval == GDK_KEY_Right) - (keyval == GDK_KEY_Left);
  int step = along + (keyval == GDK_KEY_Down) - (keyval == GDK_KEY_Up);
  Place next = { NULL };

  if (step == 0 || modifiers != 0)
    return FALSE;
  if (self->marked.point != NULL)
    next = find_neighbour (&self->marked, step, along != 0);
  if (self->marked.point == NULL || (next.point == NULL && along == 0))
    next = find_other_detector (self, step);
  choose (self, next);
  return TRUE;
}

static char *
explain (LmpFigure *figure, LmpPlot *plot, double x, double y)
{
  Place place = find_nearest (LMP_CURVE (figure), plot, x, y);

  if (place.point == NULL)
    return NULL;

  g_autofree char *words = lmp_series_describe_point (place.series, place.point);
  g_autofree char *setting = g_strconcat (place.series->name, "\n", words, NULL);
  /* Translators: %s is such as “Scale factor 1.1, neighbours 3”. */
  return g_strdup_printf (_ ("%s\n%.0f ms a frame"), setting,
                          1000 * place.point->seconds / (double) place.point->frames);
}

LmpComparison *
lmp_curve_get_comparison (LmpCurve *self)
{
  return self->comparison;
}

void
lmp_curve_mark (LmpCurve *self, const LmpSeries *series, const LmpSweepPoint *point)
{
  int rows = MAX ((int) lmp_comparison_list (self->comparison)->len, 2);

  self->marked = (Place){ point != NULL ? series : NULL, point };
  g_object_set (self, "content-height", BARE_HEIGHT + rows * LMP_LEGEND_ROW, NULL);
  lmp_figure_redraw (self);
}

static void
lmp_curve_finalize (GObject *object)
{
  lmp_comparison_free (LMP_CURVE (object)->comparison);
  G_OBJECT_CLASS (lmp_curve_parent_class)->finalize (object);
}

static void
lmp_curve_class_init (LmpCurveClass *class)
{
  LmpFigureClass *figure_class = LMP_FIGURE_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = lmp_curve_finalize;
  figure_class->draw = draw;
  figure_class->pointer = pointer;
  figure_class->explain = explain;
  figure_class->key = key;
  chosen_signal = g_signal_new ("chosen", LMP_TYPE_CURVE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_POINTER);
}

static void
lmp_curve_init (LmpCurve *self)
{
  self->comparison = lmp_comparison_new ();
}
