#include "ui/tune/results-bar.h"

#include <glib/gi18n.h>

#include "ui/shell/text.h"
#include "ui/tune/stage-chart.h"

/* Quick scans do not flash the button that cancels them. */
#define SLOW_MS 600
#define STEPS 5

struct _LmpResultsBar {
  LmpTunePage parent_instance;

  GtkLabel *summary_label, *kept_label, *failure_label;
  GtkStack *stack;
  GtkWidget *working_box;
  LmpStageChart *stage_chart;
  GtkGrid *times;

  gboolean is_brief, has_failure;
  guint slow_timer;
  const LmpAnswer *last; /* only to tell a new one by */
};

G_DEFINE_FINAL_TYPE (LmpResultsBar, lmp_results_bar, LMP_TYPE_TUNE_PAGE)

static double
sum_milliseconds (const GArray *timings, const char *stage)
{
  double seconds = 0;

  for (guint i = 0; i < timings->len; i++)
    if (g_strcmp0 (g_array_index (timings, LmpTiming, i).stage, stage) == 0)
      seconds += g_array_index (timings, LmpTiming, i).seconds;
  return 1000 * seconds;
}

static void
show_times (LmpResultsBar *self, const LmpLabScan *scan)
{
  static const char *const cascade_steps[STEPS][2] = {
    { "upload", N_ ("Upload, make grey") },
    { "scan", N_ ("Shrink, sum, judge") },
    { "collect", N_ ("Collect, count") },
    /* Translators: a verb; one step of a scan. */
    { "group", N_ ("Group") },
    { NULL, N_ ("In all") },
  };
  static const char *const network_steps[STEPS][2] = {
    { "upload", N_ ("Upload, convert") },
    { "resize", N_ ("Scale the picture") },
    { "find", N_ ("Run the network") },
    { "decode", N_ ("Decode the boxes") },
    { NULL, N_ ("In all") },
  };
  const char *const(*steps)[2] =
      scan != NULL && scan->classes != NULL ? network_steps : cascade_steps;

  for (guint i = 0; i < STEPS; i++) {
    lmp_grid_printf (self->times, 0, i, "%s", _ (steps[i][1]));
    if (scan == NULL)
      lmp_grid_printf (self->times, 1, i, "–");
    else
      lmp_grid_printf (self->times, 1, i, _ ("%.1f ms"),
                       steps[i][0] != NULL ? sum_milliseconds (scan->timings, steps[i][0])
                                           : 1000 * scan->seconds);
  }
}

static char *
summarise (const LmpLabScan *scan)
{
  guint objects = scan->detection->hits->len, raw = scan->detection->raw->len;
  g_autofree char *first = g_strdup_printf (ngettext ("%u object", "%u objects", objects), objects);

  if (scan->classes != NULL)
    /* Translators: %s is a count such as “3 objects”. */
    return g_strdup_printf (ngettext ("%s, and %u weak one", "%s, and %u weak ones", raw - objects),
                            first, raw - objects);
  /* Translators: %s is a count such as “3 objects”. */
  return g_strdup_printf (ngettext ("%s from %u raw hit", "%s from %u raw hits", raw), first, raw);
}

void
lmp_results_bar_set_brief (LmpResultsBar *self, gboolean brief)
{
  self->is_brief = brief;
  gtk_widget_set_visible (GTK_WIDGET (self->stack), !brief || self->has_failure);
}

static void
show_summary (LmpResultsBar *self, const LmpAnswer *answer)
{
  LmpWorkbench *workbench = lmp_tune_page_get_workbench (self);
  const GError *error = lmp_workbench_get_error (workbench);
  g_autofree char *now = answer != NULL ? summarise (answer->scans[0]) : NULL;
  const LmpLabScan *kept = answer != NULL ? answer->scans[1] : NULL;
  g_autofree char *failure = NULL;

  if (now != NULL)
    gtk_label_set_text (self->summary_label, now);
  else if (lmp_workbench_is_cancelled (workbench))
    gtk_label_set_text (self->summary_label, _ ("Cancelled. Change a setting to scan again"));
  else if (lmp_workbench_is_busy (workbench))
    gtk_label_set_text (self->summary_label, _ ("Scanning…"));
  else if (error != NULL)
    failure = lmp_input_fit (error->message, LMP_MESSAGE_LENGTH);
  else
    gtk_label_set_text (self->summary_label, _ ("No detector"));

  if (failure != NULL) {
    gtk_label_set_text (self->summary_label, _ ("The scan failed. Change a setting to try again"));
    gtk_label_set_text (self->failure_label, failure);
  }
  gtk_stack_set_visible_child_name (self->stack, failure != NULL ? "failure" : "figures");
  self->has_failure = failure != NULL;
  lmp_results_bar_set_brief (self, self->is_brief);

  gtk_widget_set_visible (GTK_WIDGET (self->kept_label), kept != NULL);
  if (kept != NULL) {
    g_autofree char *text = summarise (kept);
    /* Translators: %s is such as “3 objects from 40 raw hits”. */
    lmp_label_printf (self->kept_label, _ ("Kept: %s in %.0f ms"), text, 1000 * kept->seconds);
  }
}

static gboolean
on_slow (gpointer bar)
{
  LmpResultsBar *self = bar;

  self->slow_timer = 0;
  gtk_widget_show (self->working_box);
  return G_SOURCE_REMOVE;
}

static void
show_answer (LmpTunePage *page, const LmpAnswer *answer)
{
  LmpResultsBar *self = LMP_RESULTS_BAR (page);
  gboolean busy = lmp_workbench_is_busy (lmp_tune_page_get_workbench (self));
  gboolean is_new = answer != self->last;

  self->last = answer;
  if (is_new || !busy) {
    g_clear_handle_id (&self->slow_timer, g_source_remove);
    gtk_widget_hide (self->working_box);
    show_times (self, answer != NULL ? answer->scans[0] : NULL);
  }
  if (busy && self->slow_timer == 0)
    self->slow_timer = g_timeout_add (SLOW_MS, on_slow, self);
  show_summary (self, answer);
}

static void
cancel (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  lmp_workbench_cancel (lmp_tune_page_get_workbench (page));
}

static void
attached (LmpTunePage *page, LmpWorkbench *workbench)
{
  lmp_stage_chart_attach (LMP_RESULTS_BAR (page)->stage_chart, workbench);
}

static void
lmp_results_bar_dispose (GObject *object)
{
  g_clear_handle_id (&LMP_RESULTS_BAR (object)->slow_timer, g_source_remove);
  G_OBJECT_CLASS (lmp_results_bar_parent_class)->dispose (object);
}

static void
lmp_results_bar_class_init (LmpResultsBarClass *class)
{
  static const GActionEntry actions[] = { { "cancel", cancel }, { NULL } };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  LmpTunePageClass *page_class = LMP_TUNE_PAGE_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = lmp_results_bar_dispose;
  page_class->actions = actions;
  page_class->attached = attached;
  page_class->answered = show_answer;

  g_type_ensure (LMP_TYPE_STAGE_CHART);
  gtk_widget_class_set_template_from_resource (widget_class, LMP_TUNE_RESOURCE ("results-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, LmpResultsBar, summary_label);
  gtk_widget_class_bind_template_child (widget_class, LmpResultsBar, kept_label);
  gtk_widget_class_bind_template_child (widget_class, LmpResultsBar, failure_label);
  gtk_widget_class_bind_template_child (widget_class, LmpResultsBar, stack);
  gtk_widget_class_bind_template_child (widget_class, LmpResultsBar, working_box);
  gtk_widget_class_bind_template_child (widget_class, LmpResultsBar, stage_chart);
  gtk_widget_class_bind_template_child (widget_class, LmpResultsBar, times);
}

static void
lmp_results_bar_init (LmpResultsBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
