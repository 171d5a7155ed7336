#include "ui/tune/error-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/tune/legend.h"

#define LEFT_MARGIN 56
#define RIGHT_MARGIN 8
#define TOP_MARGIN 24
#define BOTTOM_MARGIN 26
#define WIDE 1.6 /* from this shape on, the panels are side by side */
#define LEAST_STAGES 5
#define LABEL_ROOM 20
#define RULE_ROOM 15
#define LINE_WIDTH 1.5
#define MISS_TICKS 2

typedef enum {
  PANEL_MISSES,
  PANEL_FALSE_WINDOWS,
  N_PANELS
} Panel;

typedef enum {
  FRAMES_LEARNED,
  FRAMES_ASIDE,
  N_FRAME_SETS
} FrameSet;

/* What the bottom and the top of a panel stand for: shares, or powers of ten. */
typedef struct {
  double low, high;
} Range;

struct _LmpErrorChart {
  LmpFigure parent_instance;

  GPtrArray *stages;
  GtkAdjustment *chosen;
};

G_DEFINE_FINAL_TYPE (LmpErrorChart, lmp_error_chart, LMP_TYPE_FIGURE)

/* NaN where there is none. */
static double
get_error (LmpErrorChart *self, guint index, Panel panel, FrameSet set)
{
  const LmpTrainedStage *stage = self->stages->pdata[index];
  LmpErrorRates learned = { stage->report.miss_rate, stage->report.false_windows };
  const LmpErrorRates *rates = set == FRAMES_ASIDE ? &stage->aside : &learned;

  return panel == PANEL_MISSES ? rates->miss_rate : rates->false_windows;
}

static Range
find_range (LmpErrorChart *self, Panel panel)
{
  static const double tops[] = { 0.02, 0.04, 0.1, 0.2, 0.4, 0.6, 1 };
  double least = 1, most = 0;
  guint top = 0;

  for (guint i = 0; i < self->stages->len; i++) {
    for (FrameSet set = 0; set < N_FRAME_SETS; set++) {
      least = fmin (least, get_error (self, i, panel, set));
      most = fmax (most, get_error (self, i, panel, set));
    }
  }
  if (panel == PANEL_FALSE_WINDOWS)
    return (Range){ least < 1 ? -1 : 0, ceil (log10 (fmax (most, 10))) };
  while (top < G_N_ELEMENTS (tops) - 1 && tops[top] < most)
    top++;
  return (Range){ 0, tops[top] };
}

/* Returns where it ends. */
static double
draw_legend (LmpErrorChart *self, const LmpPlot *plot, double top)
{
  LmpLegend legend = { 0, top };

  lmp_legend_add (&legend, plot, FRAMES_LEARNED, _ ("Training frames"));
  if (self->stages->len > 0 && !isnan (get_error (self, 0, PANEL_MISSES, FRAMES_ASIDE)))
    lmp_legend_add (&legend, plot, FRAMES_ASIDE, _ ("Frames set aside"));
  lmp_legend_end_row (&legend);
  return legend.y;
}

static double
find_legend_top (LmpErrorChart *self, const LmpPlot *plot)
{
  LmpPlot unseen = *plot;

  unseen.cr = NULL;
  return plot->height - draw_legend (self, &unseen, 0);
}

static void
find_area (LmpErrorChart *self, LmpPlot *plot, Panel panel)
{
  double height = find_legend_top (self, plot), half = plot->width / 2;
  LmpBox room = plot->width > WIDE * height
                    ? (LmpBox){ panel * half, 0, half, height }
                    : (LmpBox){ 0, panel * height / 2, plot->width, height / 2 };

  plot->area = (LmpBox){ room.x + LEFT_MARGIN, room.y + TOP_MARGIN,
                         room.w - LEFT_MARGIN - RIGHT_MARGIN, room.h - TOP_MARGIN - BOTTOM_MARGIN };
}

static double
get_column_width (LmpErrorChart *self, const LmpPlot *plot)
{
  return fmax (plot->area.w, 1) / MAX (self->stages->len, LEAST_STAGES);
}

/* What is less than the range lies on its floor. */
static double
place_value (const LmpPlot *plot, const Range *range, double value)
{
  return plot->area.y +
         plot->area.h * (range->high - fmax (value, range->low)) / (range->high - range->low);
}

static void
draw_rules (const LmpPlot *plot, Panel panel, const Range *range)
{
  int ticks = panel == PANEL_MISSES ? MISS_TICKS : (int) (range->high - range->low);
  int every = (int) ceil (RULE_ROOM * ticks / fmax (plot->area.h, 1));

  for (int i = 0; i <= ticks; i += every) {
    double value = range->low + (range->high - range->low) * i / ticks;
    g_autofree char *label = panel == PANEL_MISSES
                                 ? g_strdup_printf ("%.0f%%", 100 * value)
                                 : g_strdup_printf ("%'.*f", value < 0, pow (10, value));

    lmp_plot_rule (plot, place_value (plot, range, value), label);
  }
}

static void
draw_axes (LmpErrorChart *self, const LmpPlot *plot, Panel panel, const Range *range)
{
  const LmpBox *area = &plot->area;
  double column = get_column_width (self, plot), under = area->y + area->h + 5;
  guint every = (guint) ceil (LABEL_ROOM / column);

  lmp_plot_use_ink (plot, LMP_PLOT_FAINT / 2);
  cairo_rectangle (plot->cr, area->x + column * (gtk_adjustment_get_value (self->chosen) - 1),
                   area->y, column, area->h);
  cairo_fill (plot->cr);
  draw_rules (plot, panel, range);
  for (guint i = 0; i < self->stages->len; i += every)
    lmp_plot_write (plot, area->x + column * (i + 0.5), under, 0.5, 0, "%u", i + 1);
  lmp_plot_write (plot, area->x - LEFT_MARGIN, under, 0, 0, "%s", _ ("Stage"));
  lmp_plot_use_ink (plot, 1);
  lmp_plot_write (plot, area->x - LEFT_MARGIN, area->y - TOP_MARGIN + 2, 0, 0, "%s",
                  panel == PANEL_MISSES ? _ ("Views missed") : _ ("False windows a frame"));
}

static void
draw_line (LmpErrorChart *self, const LmpPlot *plot, Panel panel, const Range *range, FrameSet set)
{
  double last_x = 0, last_y = 0;

  for (guint i = 0; i < self->stages->len && !isnan (get_error (self, i, panel, set)); i++) {
    double error = get_error (self, i, panel, set);
    double x = plot->area.x + get_column_width (self, plot) * (i + 0.5);
    double y = place_value (plot, range, panel == PANEL_MISSES ? error : log10 (error));

    lmp_plot_draw_marker (plot, set, x, y);
    if (i > 0) {
      cairo_set_line_width (plot->cr, LINE_WIDTH);
      cairo_move_to (plot->cr, last_x, last_y);
      cairo_line_to (plot->cr, x, y);
      cairo_stroke (plot->cr);
    }
    last_x = x;
    last_y = y;
  }
}

static void
draw (LmpFigure *figure, LmpPlot *plot)
{
  LmpErrorChart *self = LMP_ERROR_CHART (figure);

  for (Panel panel = 0; panel < N_PANELS; panel++) {
    Range range = find_range (self, panel);

    find_area (self, plot, panel);
    draw_axes (self, plot, panel, &range);
    for (FrameSet set = 0; set < N_FRAME_SETS; set++)
      draw_line (self, plot, panel, &range, set);
  }
  draw_legend (self, plot, find_legend_top (self, plot));
}

static void
pointer (LmpFigure *figure, LmpPlot *plot, LmpFigurePhase phase, double x, double y)
{
  LmpErrorChart *self = LMP_ERROR_CHART (figure);

  if (phase != LMP_FIGURE_PRESS && phase != LMP_FIGURE_DRAG)
    return;
  find_area (self, plot, PANEL_FALSE_WINDOWS);
  if (x < plot->area.x - LEFT_MARGIN)
    find_area (self, plot, PANEL_MISSES);
  gtk_adjustment_set_value (self->chosen,
                            floor ((x - plot->area.x) / get_column_width (self, plot)) + 1);
}

static gboolean
key (LmpFigure *figure, guint keyval, GdkModifierType modifiers)
{
  GtkAdjustment *chosen = LMP_ERROR_CHART (figure)->chosen;
  int step = (keyval == GDK_KEY_Right) - (keyval == GDK_KEY_Left);

  if (step == 0 || modifiers != 0)
    return FALSE;
  gtk_adjustment_set_value (chosen, gtk_adjustment_get_value (chosen) + step);
  return TRUE;
}

void
lmp_error_chart_attach (LmpErrorChart *self, GPtrArray *stages, GtkAdjustment *chosen)
{
  self->stages = g_ptr_array_ref (stages);
  self->chosen = g_object_ref (chosen);
}

static void
lmp_error_chart_finalize (GObject *object)
{
  g_clear_pointer (&LMP_ERROR_CHART (object)->stages, g_ptr_array_unref);
  g_clear_object (&LMP_ERROR_CHART (object)->chosen);
  G_OBJECT_CLASS (lmp_error_chart_parent_class)->finalize (object);
}

static void
lmp_error_chart_class_init (LmpErrorChartClass *class)
{
  G_OBJECT_CLASS (class)->finalize = lmp_error_chart_finalize;
  LMP_FIGURE_CLASS (class)->draw = draw;
  LMP_FIGURE_CLASS (class)->pointer = pointer;
  LMP_FIGURE_CLASS (class)->key = key;
}

static void
lmp_error_chart_init (LmpErrorChart *self)
{
}
