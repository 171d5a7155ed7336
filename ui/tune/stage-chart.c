#include "ui/tune/stage-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/tune/score-chart.h"

#define LEFT_MARGIN 64
#define TOP_MARGIN 8
#define BOTTOM_MARGIN 17
#define BAR_SHARE 0.8
#define LABEL_ROOM 22
#define RULE_ROOM 16
#define FOOT 0.3 /* decades, so that a single window has a bar too */

struct _LmpStageChart {
  LmpFigure parent_instance;

  LmpWorkbench *workbench; /* the view's */
};

G_DEFINE_FINAL_TYPE (LmpStageChart, lmp_stage_chart, LMP_TYPE_FIGURE)

static LmpBox
find_area (const LmpPlot *plot)
{
  return (LmpBox){ LEFT_MARGIN, TOP_MARGIN, MAX (plot->width - LEFT_MARGIN, 1),
                   MAX (plot->height - TOP_MARGIN - BOTTOM_MARGIN, 1) };
}

static gboolean
has_stages (const LmpAnswer *answer)
{
  return answer != NULL && !lmp_setting_is_network (answer->question.settings[0]);
}

/* The stages that were left out keep their places, so the bars stay put as the stop moves. */
static int
count_bars (const LmpAnswer *answer)
{
  int bars = 0;

  for (int i = 0; i < LMP_COMPARED && answer->scans[i] != NULL; i++)
    if (answer->asked.settings[i]->cascade != NULL)
      bars = MAX (bars, answer->asked.settings[i]->cascade->n_stages + 1);
  return bars;
}

static int
count_decades (const LmpAnswer *answer)
{
  double most = 10;

  for (int i = 0; i < LMP_COMPARED && answer->scans[i] != NULL; i++)
    most = fmax (most, answer->scans[i]->detection->left[0]);
  return ceil (log10 (most));
}

static double
find_height (const LmpPlot *plot, double windows, int decades)
{
  return windows < 1 ? 0 : plot->area.h * (log10 (windows) + FOOT) / (decades + FOOT);
}

/* The bar of the stage that the user has asked for, or that decided about the box; else 0. */
static int
find_chosen_bar (LmpWorkbench *workbench, const LmpAnswer *answer)
{
  const LmpQuestion *asked = lmp_workbench_get_question (workbench);

  if (!has_stages (answer))
    return 0;
  if (asked->stage >= 0)
    return MIN (asked->stage + 1, answer->scans[0]->detection->n_stages);
  return answer->diagnosis.verdict.fate >= LMP_FATE_REJECTED ? answer->question.stage + 1 : 0;
}

/* The kept setting's bars are hollow, and stand beside the present one's. */
static void
draw_bars (const LmpPlot *plot, const LmpAnswer *answer, int side, int chosen)
{
  const LmpDetection *detection = answer->scans[side]->detection;
  double pitch = plot->area.w / count_bars (answer);
  double width = BAR_SHARE * pitch / (answer->scans[1] != NULL ? LMP_COMPARED : 1);

  for (int i = 0; i <= detection->n_stages; i++) {
    double height = find_height (plot, detection->left[i], count_decades (answer));
    double x = plot->area.x + (i + (1 - BAR_SHARE) / 2) * pitch + side * width;
    double y = plot->area.y + plot->area.h - height;
    gboolean is_chosen = i > 0 && i == chosen;

    if (side == 0) {
      lmp_plot_use_colour (plot, is_chosen ? "warning_bg_color" : "accent_bg_color");
      cairo_rectangle (plot->cr, x, y, width, height);
      cairo_fill (plot->cr);
      if (is_chosen)
        lmp_plot_point_at (plot, x + width / 2, y);
    } else if (height > 0) {
      lmp_plot_use_ink (plot, LMP_PLOT_DIM);
      cairo_set_line_width (plot->cr, 1);
      cairo_rectangle (plot->cr, round (x) + 0.5, round (y) + 0.5, round (width) - 1, height - 1);
      cairo_stroke (plot->cr);
    }
  }
}

static void
draw (LmpFigure *figure, LmpPlot *plot)
{
  LmpWorkbench *workbench = LMP_STAGE_CHART (figure)->workbench;
  const LmpAnswer *answer = lmp_workbench_get_answer (workbench);
  const LmpBox area = plot->area = find_area (plot);
  double bottom = area.y + area.h;

  if (answer == NULL)
    return;
  if (!has_stages (answer)) {
    lmp_score_chart_draw (plot, answer);
    return;
  }

  int decades = count_decades (answer), bars = count_bars (answer);
  for (int i = 0; i <= decades; i += (int) ceil (RULE_ROOM * decades / area.h)) {
    g_autofree char *label = g_strdup_printf ("%'.0f", pow (10, i));
    lmp_plot_rule (plot, bottom - find_height (plot, pow (10, i), decades), label);
  }
  for (int i = 0; i < bars; i += (int) ceil (LABEL_ROOM * bars / area.w))
    lmp_plot_write (plot, area.x + (i + 0.5) * area.w / bars, bottom + 2, 0.5, 0, "%d", i);
  for (int i = 0; i < LMP_COMPARED && answer->scans[i] != NULL; i++)
    draw_bars (plot, answer, i, find_chosen_bar (workbench, answer));
}

/* The number of stages passed that the bar at @x stands for, or -1. */
static int
find_bar (const LmpPlot *plot, const LmpAnswer *answer, double x)
{
  LmpBox area = find_area (plot);

  if (!has_stages (answer) || x < area.x)
    return -1;

  int bar = (x - area.x) / area.w * count_bars (answer);
  return bar <= answer->scans[0]->detection->n_stages ? bar : -1;
}

/* Counts every feature in the stage's sum, those carried over from earlier stages too, so that a
 * cascade has the same counts before and after saving. */
static int
count_features (const LmpCascade *cascade, int stage)
{
  int count = 0;

  for (int i = cascade->carries_sum ? 0 : stage; i <= stage; i++)
    count += lmp_stage_count_trees (cascade, i);
  return count;
}

static char *
describe_bar (const LmpAnswer *answer, int bar)
{
  const LmpDetection *d = answer->scans[0]->detection;

  if (bar == 0)
    return g_strdup_printf (_ ("Judged: %'.0f\nToo flat: %'.0f\nSkipped: %'.0f"),
                            (double) d->left[0], (double) d->flat, (double) d->skipped);
  return g_strdup_printf (_ ("Stage %d passes %'.0f of %'.0f; features: %d"), bar,
                          (double) d->left[bar], (double) d->left[bar - 1],
                          count_features (answer->question.settings[0]->cascade, bar - 1));
}

static char *
describe (LmpWorkbench *workbench)
{
  const LmpAnswer *answer = lmp_workbench_get_answer (workbench);
  int bar = find_chosen_bar (workbench, answer);

  if (answer != NULL && !has_stages (answer))
    return g_strdup (_ ("Objects by score; the line is the minimum score"));
  return bar > 0 ? describe_bar (answer, bar) : g_strdup (_ ("Windows left after each stage"));
}

static char *
explain (LmpFigure *figure, LmpPlot *plot, double x, double y)
{
  const LmpAnswer *answer = lmp_workbench_get_answer (LMP_STAGE_CHART (figure)->workbench);
  int bar = find_bar (plot, answer, x);

  return bar >= 0 ? describe_bar (answer, bar) : NULL;
}

static void
choose_bar (LmpStageChart *self, int bar)
{
  lmp_workbench_set_tree (self->workbench, bar - 1, 0);
  gtk_widget_activate_action (GTK_WIDGET (self), "tune.page", "s", "see");
}

static gboolean
key (LmpFigure *figure, guint keyval, GdkModifierType modifiers)
{
  LmpStageChart *self = LMP_STAGE_CHART (figure);
  const LmpAnswer *answer = lmp_workbench_get_answer (self->workbench);
  int step = (keyval == GDK_KEY_Right) - (keyval == GDK_KEY_Left);

  if (step == 0 || !has_stages (answer))
    return FALSE;

  int bar = find_chosen_bar (self->workbench, answer) + step;
  choose_bar (self, CLAMP (bar, 1, answer->scans[0]->detection->n_stages));
  return TRUE;
}

static void
pointer (LmpFigure *figure, LmpPlot *plot, LmpFigurePhase phase, double x, double y)
{
  LmpStageChart *self = LMP_STAGE_CHART (figure);
  int bar = find_bar (plot, lmp_workbench_get_answer (self->workbench), x);

  if (phase == LMP_FIGURE_RELEASE && bar > 0)
    choose_bar (self, bar);
}

static void
on_answered (LmpStageChart *self)
{
  g_autofree char *caption = describe (self->workbench);

  gboolean of_network = lmp_setting_is_network (lmp_workbench_get_setting (self->workbench));

  g_object_set (self, "title", of_network ? _ ("The Network’s Scores") : _ ("The Cascade’s Stages"),
                "caption", caption, NULL);
  lmp_figure_redraw (self);
}

void
lmp_stage_chart_attach (LmpStageChart *self, LmpWorkbench *workbench)
{
  self->workbench = workbench;
  g_signal_connect_object (workbench, "answered", G_CALLBACK (on_answered), self,
                           G_CONNECT_SWAPPED);
  on_answered (self);
}

static void
lmp_stage_chart_class_init (LmpStageChartClass *class)
{
  LmpFigureClass *figure_class = LMP_FIGURE_CLASS (class);

  figure_class->draw = draw;
  figure_class->pointer = pointer;
  figure_class->explain = explain;
  figure_class->key = key;
}

static void
lmp_stage_chart_init (LmpStageChart *self)
{
}
