#include <glib/gi18n.h>
#include <math.h>

#include "ui/tune/inside/drawing.h"
#include "ui/tune/inside/figures.h"

#define HEAD_HEIGHT 60
#define LEFT_MARGIN 30
#define RIGHT_MARGIN 12
#define BOTTOM_MARGIN 24
#define BAR_SHARE 0.8
#define RULE_ROOM 22
#define DOT_RADIUS 3.5
#define KEY_WIDTH 18
#define SUM_DECIMALS 3
#define VALUE_DECIMALS 4

struct _LmpVotesFigure {
  LmpInsideFigure parent_instance;
};

G_DEFINE_FINAL_TYPE (LmpVotesFigure, lmp_votes_figure, LMP_TYPE_INSIDE_FIGURE)

/* The sums that the chart spans. */
typedef struct {
  double least, most;
} Range;

static void
narrow (LmpPlot *plot)
{
  double top = HEAD_HEIGHT + LMP_FIGURE_GAP;

  plot->area = (LmpBox){ LEFT_MARGIN, top, fmax (plot->width - LEFT_MARGIN - RIGHT_MARGIN, 1),
                         fmax (plot->height - top - BOTTOM_MARGIN, 1) };
}

static Range
find_range (const LmpStageVotes *votes, double threshold)
{
  Range range = { fmin (votes->start, threshold), fmax (votes->start, threshold) };

  for (int i = 0; i < votes->n_votes; i++)
    range =
        (Range){ fmin (range.least, votes->votes[i].sum), fmax (range.most, votes->votes[i].sum) };
  if (range.most == range.least)
    range.most++;
  return range;
}

static double
find_y (const LmpPlot *plot, const Range *range, double sum)
{
  return plot->area.y + plot->area.h * (range->most - sum) / (range->most - range->least);
}

/* At multiples of 1, 2 or 5 times a power of ten. */
static void
draw_rules (const LmpPlot *plot, const Range *range)
{
  double least_step = (range->most - range->least) * RULE_ROOM / plot->area.h;
  double power = pow (10, floor (log10 (least_step))), ratio = least_step / power;
  double step = power * (ratio > 5 ? 10 : ratio > 2 ? 5 : 2);

  for (gint64 i = ceil (range->least / step); (double) i * step <= range->most; i++) {
    g_autofree char *label = g_strdup_printf ("%g", (double) i * step);

    lmp_plot_rule (plot, find_y (plot, range, (double) i * step), label);
  }
}

static void
draw_steps (const LmpPlot *plot, const LmpChosenFeature *chosen, const LmpStageVotes *votes,
            const Range *range)
{
  const LmpStage *stage = &chosen->cascade->stages[chosen->stage];
  const LmpTreeNode *root = chosen->cascade->nodes + stage->first, *end = root + stage->count;
  double pitch = plot->area.w / votes->n_votes, from = find_y (plot, range, votes->start);

  lmp_plot_use_ink (plot, LMP_PLOT_FAINT);
  lmp_plot_fill (
      plot, &(LmpBox){ plot->area.x + chosen->tree * pitch, plot->area.y, pitch, plot->area.h });
  lmp_plot_point_at (plot, plot->area.x + (chosen->tree + 0.5) * pitch, plot->area.y);
  for (int i = 0; i < votes->n_votes; i++) {
    double to = find_y (plot, range, votes->votes[i].sum), x = plot->area.x + i * pitch;
    double width = fmax (BAR_SHARE * pitch, fmin (pitch, 2));
    int n_nodes = 1;

    while (root + n_nodes < end && root[n_nodes].place != 0)
      n_nodes++;
    lmp_plot_use_vote_colour (plot, lmp_vote_is_in_favour (root, n_nodes, votes->votes[i].vote));
    lmp_plot_fill (plot, &(LmpBox){ x + (pitch - width) / 2, fmin (from, to), width,
                                    fmax (fabs (to - from), 1) });
    from = to;
    root += n_nodes;
  }
}

static void
draw_dashes (const LmpPlot *plot, double x, double y, double width)
{
  static const double dashes[] = { 4, 3 };

  cairo_save (plot->cr);
  cairo_set_dash (plot->cr, dashes, G_N_ELEMENTS (dashes), 0);
  cairo_set_line_width (plot->cr, 1.5);
  cairo_move_to (plot->cr, x, y);
  cairo_rel_line_to (plot->cr, width, 0);
  cairo_stroke (plot->cr);
  cairo_restore (plot->cr);
}

static void
draw_dot (const LmpPlot *plot, double x, double y)
{
  cairo_arc (plot->cr, x, y, DOT_RADIUS, 0, 2 * G_PI);
  cairo_fill (plot->cr);
}

static void
draw_outcome (const LmpPlot *plot, const LmpStageVotes *votes, double threshold, const Range *range)
{
  int decimals = lmp_decimals_to_differ (votes->sum, threshold, SUM_DECIMALS);
  double y = plot->height - LMP_LINE_HEIGHT / 2.0;

  lmp_plot_use_ink (plot, 1);
  draw_dashes (plot, plot->area.x, find_y (plot, range, threshold), plot->width - plot->area.x);
  draw_dashes (plot, 0, y, KEY_WIDTH);
  double taken = KEY_WIDTH + 4 +
                 lmp_plot_write_within (plot, KEY_WIDTH + 4, y, 0, plot->width / 2 - KEY_WIDTH,
                                        _ ("Threshold %.*f"), decimals, threshold);

  lmp_plot_use_colour (plot, votes->margin >= 0 ? "accent_color" : "error_color");
  draw_dot (plot, plot->width - RIGHT_MARGIN / 2.0, find_y (plot, range, votes->sum));
  double width = lmp_plot_write_within (
      plot, plot->width, y, 1, plot->width - taken - KEY_WIDTH,
      votes->margin >= 0 ? _ ("Sum %.*f: passed") : _ ("Sum %.*f: rejected"), decimals, votes->sum);
  draw_dot (plot, plot->width - width - 2 * DOT_RADIUS, y);
}

static char *
describe_test (const LmpChosenFeature *chosen)
{
  LmpResponse response = lmp_grey_window_respond (chosen->window, chosen->node);
  int decimals = lmp_decimals_to_differ (response.value, chosen->node->threshold, VALUE_DECIMALS);

  if (chosen->cascade->kind == LMP_CASCADE_LBP)
    return g_strdup_printf (_ ("Code %d"), response.code);
  return g_strdup_printf (_ ("Value %.*f, threshold %.*f"), decimals, response.value, decimals,
                          chosen->node->threshold);
}

static void
draw_head (const LmpPlot *plot, const LmpChosenFeature *chosen, const LmpStageVotes *votes)
{
  const LmpVote *vote = &votes->votes[chosen->tree];
  double x = HEAD_HEIGHT + LMP_FIGURE_GAP, y = HEAD_HEIGHT / 2.0, room = plot->width - x;
  g_autofree char *test = describe_test (chosen);

  lmp_plot_draw_feature (plot, chosen, &(LmpBox){ 0, 0, HEAD_HEIGHT, HEAD_HEIGHT });
  lmp_plot_use_ink (plot, 1);
  lmp_plot_write_within (plot, x, y - LMP_LINE_HEIGHT, 0, room, _ ("Stage %d, feature %d of %d"),
                         chosen->stage + 1, chosen->tree + 1, votes->n_votes);
  if (chosen->n_nodes > 1)
    /* Translators: %s is such as “Value 0.0123, threshold 0.0456”. */
    lmp_plot_write_within (plot, x, y, 0, room, _ ("Test %d: %s"), chosen->place + 1, test);
  else
    lmp_plot_write_within (plot, x, y, 0, room, "%s", test);
  lmp_plot_write_within (plot, x, y + LMP_LINE_HEIGHT, 0, room, _ ("Vote %+.3f, sum so far %.3f"),
                         vote->vote, vote->sum);
}

static void
draw (LmpInsideFigure *figure, LmpPlot *plot, const LmpAnswer *answer)
{
  LmpChosenFeature chosen = lmp_chosen_feature_get (answer);

  if (!chosen.is_judged) {
    lmp_plot_draw_feature (plot, &chosen, &plot->area);
    return;
  }

  g_autofree LmpStageVotes *votes = lmp_grey_window_vote (chosen.window, chosen.stage);
  double threshold = chosen.cascade->stages[chosen.stage].threshold;
  Range range = find_range (votes, threshold);

  narrow (plot);
  draw_head (plot, &chosen, votes);
  draw_rules (plot, &range);
  draw_steps (plot, &chosen, votes, &range);
  draw_outcome (plot, votes, threshold, &range);
}

static char *
describe (LmpInsideFigure *figure, const LmpAnswer *answer)
{
  LmpChosenFeature chosen = lmp_chosen_feature_get (answer);

  if (!chosen.is_judged)
    return lmp_describe_unjudged (&chosen);

  g_autofree LmpStageVotes *votes = lmp_grey_window_vote (chosen.window, chosen.stage);
  double threshold = chosen.cascade->stages[chosen.stage].threshold;
  int decimals = lmp_decimals_to_differ (votes->sum, threshold, SUM_DECIMALS);
  GString *text = g_string_new (_ ("Blue votes are for the object, and red ones against."));

  g_string_append_c (text, ' ');
  g_string_append_printf (text, _ ("Feature %d adds %+.3f."), chosen.tree + 1,
                          votes->votes[chosen.tree].vote);
  g_string_append_c (text, ' ');
  if (chosen.cascade->carries_sum && chosen.stage > 0) {
    g_string_append_printf (text, _ ("The stages before hand on %.3f."), votes->start);
    g_string_append_c (text, ' ');
  }
  g_string_append_printf (text, _ ("The sum comes to %.*f, and the stage asks for %.*f."), decimals,
                          votes->sum, decimals, threshold);
  if (chosen.stage > chosen.verdict->stage)
    g_string_append_printf (text, " %s", _ ("The window never gets to this stage."));
  return g_string_free (text, FALSE);
}

/* The number of votes on show. */
static int
count_votes (const LmpAnswer *answer)
{
  if (answer == NULL)
    return 0;

  LmpChosenFeature chosen = lmp_chosen_feature_get (answer);
  return chosen.is_judged ? lmp_stage_count_trees (chosen.cascade, chosen.stage) : 0;
}

static void
choose (LmpFigure *figure, const LmpAnswer *answer, int tree)
{
  LmpWorkbench *workbench = lmp_inside_figure_get_workbench (figure);

  tree = CLAMP (tree, 0, count_votes (answer) - 1);
  if (tree != lmp_workbench_get_question (workbench)->tree)
    lmp_workbench_set_tree (workbench, answer->question.stage, tree);
}

static void
pointer (LmpFigure *figure, LmpPlot *plot, LmpFigurePhase phase, double x, double y)
{
  const LmpAnswer *answer = lmp_inside_figure_get_answer (figure);
  int count = count_votes (answer);

  narrow (plot);
  if (count > 0 && y > HEAD_HEIGHT && (phase == LMP_FIGURE_PRESS || phase == LMP_FIGURE_DRAG))
    choose (figure, answer, floor ((x - plot->area.x) / plot->area.w * count));
}

static gboolean
key (LmpFigure *figure, guint keyval, GdkModifierType modifiers)
{
  const LmpAnswer *answer = lmp_inside_figure_get_answer (figure);
  int step = (keyval == GDK_KEY_Right) - (keyval == GDK_KEY_Left);

  if (step == 0 || modifiers != 0 || count_votes (answer) == 0)
    return FALSE;
  choose (figure, answer,
          lmp_workbench_get_question (lmp_inside_figure_get_workbench (figure))->tree + step);
  return TRUE;
}

static void
lmp_votes_figure_class_init (LmpVotesFigureClass *class)
{
  LMP_FIGURE_CLASS (class)->pointer = pointer;
  LMP_FIGURE_CLASS (class)->key = key;
  LMP_INSIDE_FIGURE_CLASS (class)->draw = draw;
  LMP_INSIDE_FIGURE_CLASS (class)->describe = describe;
}

static void
lmp_votes_figure_init (LmpVotesFigure *self)
{
}
