#include "ui/tune/score-chart.h"

#include <math.h>

#define BINS 20
#define LABELS 5
#define BAR_SHARE 0.8
#define LEAST_TOP 4

/* How many of @hits fall into each bin. Returns the most in one. */
static int
count_scores (const GArray *hits, int counts[BINS])
{
  int most = 0;

  for (guint i = 0; i < hits->len; i++) {
    int bin = MIN (g_array_index (hits, LmpHit, i).score * BINS, BINS - 1);

    counts[bin]++;
    most = MAX (most, counts[bin]);
  }
  return most;
}

static void
draw_bars (const LmpPlot *plot, const int counts[BINS], int top)
{
  const LmpBox *area = &plot->area;

  for (int i = 0; i < BINS; i++)
    cairo_rectangle (plot->cr, area->x + (i + (1 - BAR_SHARE) / 2) * area->w / BINS,
                     area->y + area->h, BAR_SHARE * area->w / BINS, -area->h * counts[i] / top);
  cairo_fill (plot->cr);
}

void
lmp_score_chart_draw (const LmpPlot *plot, const LmpAnswer *answer)
{
  const LmpDetection *detection = answer->scans[0]->detection;
  const LmpBox *area = &plot->area;
  int seen[BINS] = { 0 }, found[BINS] = { 0 };
  int most = count_scores (detection->raw, seen), top = MAX (most + most % 2, LEAST_TOP);

  for (int count = 0; count <= top; count += top / 2) {
    g_autofree char *label = g_strdup_printf ("%d", count);

    lmp_plot_rule (plot, area->y + area->h * (top - count) / top, label);
  }
  for (int i = 0; i <= LABELS; i++)
    lmp_plot_write (plot, area->x + area->w * i / LABELS, area->y + area->h + 2,
                    i < LABELS ? 0.5 : 1, 0, "%g", (double) i / LABELS);

  count_scores (detection->hits, found);
  lmp_plot_use_colour (plot, "orange_2");
  draw_bars (plot, seen, top);
  lmp_plot_use_colour (plot, "accent_bg_color");
  draw_bars (plot, found, top);

  lmp_plot_use_ink (plot, 1);
  cairo_rectangle (plot->cr, round (area->x + area->w * answer->question.settings[0]->least_score),
                   area->y, 1, area->h);
  cairo_fill (plot->cr);
}
