#include <glib/gi18n.h>
#include <math.h>

#include "ui/tune/inside/drawing.h"
#include "ui/tune/inside/figures.h"
#include "ui/tune/overlay.h"

#define LEFT_MARGIN 38
#define TOP_MARGIN (LMP_LINE_HEIGHT + 10)
#define BOTTOM_MARGIN (2 * LMP_LINE_HEIGHT)
/* The bars for flat windows and for hits stand apart, each in so much room. */
#define END_WIDTH 32
#define END_BAR_WIDTH 12
#define BAR_SHARE 0.8
#define LABEL_ROOM 24

struct _LmpSlidingFigure {
  LmpInsideFigure parent_instance;

  LmpSliding *slide;
};

G_DEFINE_FINAL_TYPE (LmpSlidingFigure, lmp_sliding_figure, LMP_TYPE_INSIDE_FIGURE)

/* The level's windows up to the present one. */
typedef struct {
  int n_stages;
  int depth; /* of the present one */
  int visited, to_visit, skipped;
  int counts[LMP_DEPTHS];
  int top; /* of the chart, in percent */
} Tally;

static Tally
count_windows (gpointer figure, const LmpAnswer *answer)
{
  const LmpFrame *map = answer->inside.map;
  int position = lmp_sliding_get_position (LMP_SLIDING_FIGURE (figure)->slide, answer);
  Tally tally = { answer->scans[0]->detection->n_stages, map->planes[0][position] };

  for (int i = 0; i < map->width * map->height; i++) {
    int depth = map->planes[0][i];

    tally.skipped += depth == LMP_DEPTH_SKIPPED;
    if (depth == LMP_DEPTH_SKIPPED || depth == LMP_DEPTH_MASKED)
      continue;
    tally.to_visit++;
    tally.visited += i <= position;
    tally.counts[depth] += i <= position;
  }
  tally.top = 50;
  for (int depth = 0; depth < LMP_DEPTHS; depth++)
    if (tally.counts[depth] > tally.visited / 2)
      tally.top = 100;
  return tally;
}

static void
narrow (LmpPlot *plot)
{
  plot->area = (LmpBox){ LEFT_MARGIN, TOP_MARGIN, fmax (plot->width - LEFT_MARGIN, 3 * END_WIDTH),
                         fmax (plot->height - TOP_MARGIN - BOTTOM_MARGIN, 1) };
}

/* The bars are numbered from -1, which is that of the flat windows. */
static int
get_depth (int bar)
{
  return bar < 0 ? LMP_DEPTH_FLAT : bar;
}

static LmpBox
place_bar (const LmpPlot *plot, int bar, int n_stages)
{
  const LmpBox *area = &plot->area;
  double pitch = (area->w - 2 * END_WIDTH) / n_stages;

  if (bar < 0 || bar == n_stages)
    return (LmpBox){ area->x + (bar < 0 ? 0 : area->w - END_WIDTH), area->y, END_WIDTH, area->h };
  return (LmpBox){ area->x + END_WIDTH + bar * pitch, area->y, pitch, area->h };
}

static void
draw_bar (const LmpPlot *plot, const Tally *tally, int bar)
{
  LmpBox room = place_bar (plot, bar, tally->n_stages);
  int count = tally->counts[get_depth (bar)];
  gboolean is_end = bar < 0 || bar == tally->n_stages;
  double width = is_end ? END_BAR_WIDTH : BAR_SHARE * room.w, x = lmp_box_centre_x (&room);
  double height = count > 0 ? fmax (room.h * 100 / tally->top * count / tally->visited, 2) : 0;
  double bottom = room.y + room.h;
  guint32 heat = lmp_tune_get_heat_colour ((double) MAX (bar, 0) / tally->n_stages);

  if (count > 0) {
    cairo_rectangle (plot->cr, x - width / 2, bottom - height, width, height);
    cairo_set_source_rgba (plot->cr, (heat >> 16 & 255) / 255.0, (heat >> 8 & 255) / 255.0,
                           (heat & 255) / 255.0, bar >= 0);
    cairo_fill_preserve (plot->cr);
    lmp_plot_use_ink (plot, LMP_PLOT_DIM);
    cairo_set_line_width (plot->cr, fmin (1, width / 4));
    cairo_stroke (plot->cr);
  }
  if (get_depth (bar) == tally->depth)
    lmp_plot_point_at (plot, x, bottom - height - 1);

  lmp_plot_use_ink (plot, LMP_PLOT_DIM);
  if (is_end)
    lmp_plot_write_within (plot, x, bottom + LMP_LINE_HEIGHT / 2.0, 0.5, END_WIDTH - 2, "%s",
                           bar < 0 ? _ ("Flat") : _ ("Hit"));
  else if (bar % (int) ceil (LABEL_ROOM / room.w) == 0 &&
           (bar == 0 || (tally->n_stages - bar - 0.5) * room.w >= LABEL_ROOM / 3.0))
    lmp_plot_write_within (plot, x, bottom + LMP_LINE_HEIGHT / 2.0, 0.5, LABEL_ROOM, "%d", bar + 1);
}

static void
draw (LmpInsideFigure *figure, LmpPlot *plot, const LmpAnswer *answer)
{
  Tally tally = count_windows (figure, answer);

  narrow (plot);
  lmp_plot_use_ink (plot, 1);
  lmp_plot_write_within (plot, 0, LMP_LINE_HEIGHT / 2.0, 0, plot->width, "%s",
                         _ ("Where the level’s windows have ended so far"));
  for (int percent = 0; percent <= tally.top; percent += tally.top / 2) {
    g_autofree char *label = g_strdup_printf ("%d%%", percent);

    lmp_plot_rule (plot, plot->area.y + plot->area.h * (tally.top - percent) / tally.top, label);
  }
  lmp_plot_write_within (plot, lmp_box_centre_x (&plot->area), plot->height - LMP_LINE_HEIGHT / 2.0,
                         0.5, plot->area.w, "%s", _ ("Stage that rejected them"));
  for (int bar = -1; bar <= tally.n_stages; bar++)
    draw_bar (plot, &tally, bar);
}

static char *
describe (LmpInsideFigure *figure, const LmpAnswer *answer)
{
  const LmpCascade *cascade = answer->question.settings[0]->cascade;
  Tally tally = count_windows (figure, answer);
  g_autofree char *title = lmp_depth_get_title (tally.depth, tally.n_stages);
  double spent = 0;
  int features = 0, present = 0;

  for (int depth = 0; depth <= tally.n_stages; depth++) {
    features += depth < tally.n_stages ? lmp_stage_count_trees (cascade, depth) : 0;
    spent += (double) features * tally.counts[depth];
    if (depth == tally.depth)
      present = features;
  }

  g_autofree char *skipped =
      tally.skipped == 0 ? NULL
                         : g_strdup_printf (_ ("Others that the scan skips: %'d."), tally.skipped);
  /* Translators: %s is such as “Rejected at stage 2”. */
  g_autofree char *text = g_strdup_printf (
      _ ("Window %'d of %'d: %s.\nFeatures used: %'d of %'d; mean: %.0f."), tally.visited,
      tally.to_visit, title, present, features, spent / MAX (tally.visited, 1));
  return g_strjoin ("\n", text, skipped, NULL);
}

/* The depth whose bar is at @x, or -1. */
static int
find_depth (LmpPlot *plot, const LmpAnswer *answer, double x)
{
  int n_stages = answer->scans[0]->detection->n_stages;

  narrow (plot);
  for (int bar = -1; bar <= n_stages; bar++) {
    LmpBox room = place_bar (plot, bar, n_stages);

    if (x >= room.x && x < room.x + room.w)
      return get_depth (bar);
  }
  return -1;
}

static char *
explain (LmpFigure *figure, LmpPlot *plot, double x, double y)
{
  const LmpAnswer *answer = lmp_inside_figure_get_answer (figure);
  int depth = answer != NULL ? find_depth (plot, answer, x) : -1;

  if (depth < 0)
    return NULL;

  Tally tally = count_windows (figure, answer);
  g_autofree char *title = lmp_depth_get_title (depth, tally.n_stages);
  /* Translators: %s is such as “Rejected at stage 2”. */
  return g_strdup_printf (_ ("%s: %'d of %'d. Click for the next such window"), title,
                          tally.counts[depth], tally.visited);
}

static void
pointer (LmpFigure *figure, LmpPlot *plot, LmpFigurePhase phase, double x, double y)
{
  const LmpAnswer *answer = lmp_inside_figure_get_answer (figure);
  int depth = answer != NULL && phase == LMP_FIGURE_PRESS ? find_depth (plot, answer, x) : -1;

  if (depth >= 0)
    lmp_sliding_seek (LMP_SLIDING_FIGURE (figure)->slide, depth);
}

static gboolean
key (LmpFigure *figure, guint keyval, GdkModifierType modifiers)
{
  int step = (keyval == GDK_KEY_Right) - (keyval == GDK_KEY_Left);

  if (step == 0 || modifiers != 0)
    return FALSE;
  lmp_sliding_step (LMP_SLIDING_FIGURE (figure)->slide, step);
  return TRUE;
}

void
lmp_sliding_figure_set_slide (LmpSlidingFigure *self, LmpSliding *slide)
{
  self->slide = g_object_ref (slide);
  g_signal_connect_object (slide, "moved", G_CALLBACK (lmp_inside_figure_refresh), self,
                           G_CONNECT_SWAPPED);
}

static void
lmp_sliding_figure_finalize (GObject *object)
{
  g_clear_object (&LMP_SLIDING_FIGURE (object)->slide);
  G_OBJECT_CLASS (lmp_sliding_figure_parent_class)->finalize (object);
}

static void
lmp_sliding_figure_class_init (LmpSlidingFigureClass *class)
{
  G_OBJECT_CLASS (class)->finalize = lmp_sliding_figure_finalize;
  LMP_FIGURE_CLASS (class)->explain = explain;
  LMP_FIGURE_CLASS (class)->pointer = pointer;
  LMP_FIGURE_CLASS (class)->key = key;
  LMP_INSIDE_FIGURE_CLASS (class)->parts = LMP_INSIDE_MAP;
  LMP_INSIDE_FIGURE_CLASS (class)->draw = draw;
  LMP_INSIDE_FIGURE_CLASS (class)->describe = describe;
}

static void
lmp_sliding_figure_init (LmpSlidingFigure *self)
{
}
