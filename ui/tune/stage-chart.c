#include "ui/tune/stage-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/tune/plot.h"

#define LEFT_MARGIN 62
#define TOP_MARGIN 8
#define BOTTOM_MARGIN 17
#define BAR_SHARE 0.8
#define LABEL_ROOM 22
#define RULE_ROOM 16
#define FOOT 0.3 /* decades, so that a single window has a bar too */

static LmpBox
find_area (GtkWidget *widget)
{
  return (LmpBox){ LEFT_MARGIN, TOP_MARGIN, MAX (gtk_widget_get_width (widget) - LEFT_MARGIN, 1),
                   MAX (gtk_widget_get_height (widget) - TOP_MARGIN - BOTTOM_MARGIN, 1) };
}

static int
count_bars (const LmpAnswer *answer)
{
  int bars = 0;

  for (int i = 0; i < LMP_COMPARED && answer->scans[i] != NULL; i++)
    bars = MAX (bars, answer->scans[i]->detection->n_stages + 1);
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

/* The kept setting's bars are grey, and stand beside the present one's. */
static void
draw_bars (const LmpPlot *plot, const LmpAnswer *answer, int side)
{
  const LmpDetection *detection = answer->scans[side]->detection;
  double pitch = plot->area.w / count_bars (answer);
  double width = BAR_SHARE * pitch / (answer->scans[1] != NULL ? LMP_COMPARED : 1);

  for (int i = 0; i <= detection->n_stages; i++) {
    double height = find_height (plot, detection->left[i], count_decades (answer));
    gboolean chosen = answer->question.probe.w > 0 && i == answer->question.stage + 1;

    if (side == 0)
      lmp_plot_use_colour (plot, chosen ? "warning_bg_color" : "accent_bg_color");
    else
      lmp_plot_use_ink (plot, LMP_PLOT_DIM / 2);
    cairo_rectangle (plot->cr, plot->area.x + (i + (1 - BAR_SHARE) / 2) * pitch + side * width,
                     plot->area.y + plot->area.h - height, width, height);
    cairo_fill (plot->cr);
  }
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer workbench)
{
  const LmpAnswer *answer = lmp_workbench_get_answer (workbench);
  const LmpPlot plot = { GTK_WIDGET (area), cr, find_area (GTK_WIDGET (area)) };
  double bottom = plot.area.y + plot.area.h;

  if (answer == NULL)
    return;

  int decades = count_decades (answer), bars = count_bars (answer);
  for (int i = 0; i <= decades; i += (int) ceil (RULE_ROOM * decades / plot.area.h)) {
    g_autofree char *label = g_strdup_printf ("%'.0f", pow (10, i));
    lmp_plot_rule (&plot, bottom - find_height (&plot, pow (10, i), decades), label);
  }
  for (int i = 0; i < bars; i += (int) ceil (LABEL_ROOM * bars / plot.area.w))
    lmp_plot_write (&plot, plot.area.x + (i + 0.5) * plot.area.w / bars, bottom + 2, 0.5, 0, "%d",
                    i);
  for (int i = 0; i < LMP_COMPARED && answer->scans[i] != NULL; i++)
    draw_bars (&plot, answer, i);
}

/* The number of stages passed that the bar at @x stands for, or -1. */
static int
find_bar (GtkWidget *widget, const LmpAnswer *answer, double x)
{
  LmpBox area = find_area (widget);

  if (answer == NULL || x < area.x)
    return -1;

  int bar = (x - area.x) / area.w * count_bars (answer);
  return bar <= answer->scans[0]->detection->n_stages ? bar : -1;
}

static gboolean
on_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip,
                  LmpWorkbench *workbench)
{
  const LmpAnswer *answer = lmp_workbench_get_answer (workbench);
  int bar = find_bar (widget, answer, x);

  if (bar < 0)
    return FALSE;

  const LmpDetection *d = answer->scans[0]->detection;
  g_autofree char *text =
      bar == 0 ? g_strdup_printf (_ ("Judged: %'.0f\nToo flat: %'.0f\nSkipped: %'.0f"),
                                  (double) d->left[0], (double) d->flat, (double) d->skipped)
               : g_strdup_printf (_ ("Stage %d passes %'.0f of %'.0f\nFeatures: %d"), bar,
                                  (double) d->left[bar], (double) d->left[bar - 1],
                                  answer->question.settings[0]->cascade->stages[bar - 1].count);
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void
on_clicked (GtkEventController *click, int presses, double x, double y, LmpWorkbench *workbench)
{
  int bar =
      find_bar (gtk_event_controller_get_widget (click), lmp_workbench_get_answer (workbench), x);

  if (bar <= 0)
    return;
  lmp_workbench_set_tree (workbench, bar - 1, 0);
  gtk_widget_activate_action (gtk_event_controller_get_widget (click), "tune.page", "s", "see");
}

void
lmp_stage_chart_attach (GtkDrawingArea *area, LmpWorkbench *workbench)
{
  GtkGesture *click = gtk_gesture_click_new ();

  gtk_drawing_area_set_draw_func (area, draw, workbench, NULL);
  gtk_widget_set_has_tooltip (GTK_WIDGET (area), TRUE);
  g_signal_connect_object (area, "query-tooltip", G_CALLBACK (on_query_tooltip), workbench, 0);
  g_signal_connect_object (click, "released", G_CALLBACK (on_clicked), workbench, 0);
  gtk_widget_add_controller (GTK_WIDGET (area), GTK_EVENT_CONTROLLER (click));
}
