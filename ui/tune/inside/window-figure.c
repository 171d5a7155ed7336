#include <glib/gi18n.h>

#include "ui/tune/inside/drawing.h"
#include "ui/tune/inside/figures.h"

struct _LmpWindowFigure {
  LmpInsideFigure parent_instance;
};

G_DEFINE_FINAL_TYPE (LmpWindowFigure, lmp_window_figure, LMP_TYPE_INSIDE_FIGURE)

/* Half 0 is for the plain window, and half 1 for the feature. */
static LmpBox
place_half (const LmpPlot *plot, const LmpChosenFeature *chosen, int half)
{
  LmpBox box = lmp_fit_shape (&(LmpBox){ 0, 0, (plot->width - LMP_FIGURE_GAP) / 2, plot->height },
                              chosen->width, chosen->height);

  box.x = plot->width / 2 + (half == 0 ? -box.w - LMP_FIGURE_GAP / 2.0 : LMP_FIGURE_GAP / 2.0);
  return box;
}

static void
draw (LmpInsideFigure *figure, LmpPlot *plot, const LmpAnswer *answer)
{
  LmpChosenFeature chosen = lmp_chosen_feature_get (answer);
  LmpBox plain = place_half (plot, &chosen, 0), marked = place_half (plot, &chosen, 1);

  if (chosen.window != NULL)
    lmp_plot_draw_window (plot, &chosen, &plain);
  lmp_plot_draw_feature (plot, &chosen, chosen.window != NULL ? &marked : &plot->area);
}

static char *
describe_pixels (const LmpChosenFeature *chosen)
{
  if (chosen->window->feature_scale != 1)
    return g_strdup_printf (_ ("The cascade sees only these %d×%d grey pixels, and its features "
                               "are enlarged %.2f times to fit them."),
                            chosen->width, chosen->height, chosen->window->feature_scale);
  return g_strdup_printf (
      _ ("The cascade sees only these %d×%d grey pixels, from level %d of the pyramid."),
      chosen->width, chosen->height, chosen->verdict->level + 1);
}

static char *
describe (LmpInsideFigure *figure, const LmpAnswer *answer)
{
  LmpChosenFeature chosen = lmp_chosen_feature_get (answer);
  g_autofree char *pixels = chosen.window != NULL ? describe_pixels (&chosen) : NULL;
  g_autofree char *unjudged = chosen.is_judged ? NULL : lmp_describe_unjudged (&chosen);
  const char *question =
      chosen.cascade->kind == LMP_CASCADE_LBP
          ? _ ("The feature asks which white cells are brighter than the black one.")
          : _ ("The feature asks how much brighter the white part is than the black.");

  return g_strjoin (" ", pixels != NULL ? pixels : question, unjudged != NULL ? unjudged : question,
                    NULL);
}

static char *
explain (LmpFigure *figure, LmpPlot *plot, double x, double y)
{
  const LmpAnswer *answer = lmp_inside_figure_get_answer (figure);

  if (answer == NULL || answer->inside.window == NULL)
    return NULL;

  LmpChosenFeature chosen = lmp_chosen_feature_get (answer);
  const LmpFrame *pixels = chosen.window->integral.pixels;
  LmpBox box = place_half (plot, &chosen, x > plot->width / 2);
  if (!lmp_box_contains (&box, x, y))
    return NULL;

  int column = MIN ((x - box.x) / box.w * pixels->width, pixels->width - 1);
  int row = MIN ((y - box.y) / box.h * pixels->height, pixels->height - 1);
  return g_strdup_printf (_ ("Grey level %d"),
                          pixels->planes[0][row * pixels->strides[0] + column]);
}

static void
lmp_window_figure_class_init (LmpWindowFigureClass *class)
{
  LMP_FIGURE_CLASS (class)->explain = explain;
  LMP_INSIDE_FIGURE_CLASS (class)->draw = draw;
  LMP_INSIDE_FIGURE_CLASS (class)->describe = describe;
}

static void
lmp_window_figure_init (LmpWindowFigure *self)
{
}
