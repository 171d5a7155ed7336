#include "ui/tune/train-results.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/tune/error-chart.h"
#include "ui/tune/gallery.h"

struct _LmpTrainResults {
  LmpTunePage parent_instance;

  LmpErrorChart *error_chart;
  GtkAdjustment *chosen_stage;
  GtkGrid *error_table, *stage_table;
  GtkExpander *examples_expander;
  LmpGallery *positives, *negatives;

  GPtrArray *stages; /* LmpTrainedStage */
};

G_DEFINE_FINAL_TYPE (LmpTrainResults, lmp_train_results, LMP_TYPE_TUNE_PAGE)

static void
show_rates (LmpTrainResults *self, int column, const LmpErrorRates *rates)
{
  if (isnan (rates->miss_rate))
    lmp_grid_printf (self->error_table, column, 1, "–");
  else
    lmp_grid_printf (self->error_table, column, 1, "%.1f%%", 100 * rates->miss_rate);
  if (isnan (rates->false_windows))
    lmp_grid_printf (self->error_table, column, 2, "–");
  else
    lmp_grid_printf (self->error_table, column, 2, "%'.*f", rates->false_windows < 10,
                     rates->false_windows);
}

static void
show_negatives (LmpTrainResults *self, const LmpTrainedStage *stage)
{
  const LmpSamples *samples = stage->negatives;
  gboolean is_first = stage->report.stage == 1;
  g_autofree char *title =
      g_strdup_printf (is_first ? _ ("Negatives for stage %d") : _ ("Hard negatives for stage %d"),
                       stage->report.stage);
  g_autofree char *caption = g_strdup_printf (
      is_first ? _ ("%d of %d windows that were drawn at random from the background.")
               : _ ("%d of %d windows that the stages before it wrongly accepted."),
      samples->count, samples->total);

  g_object_set (self->negatives, "title", title, "caption", caption, NULL);
  lmp_gallery_set_samples (self->negatives, samples);
}

static void
show_positives (LmpTrainResults *self, const LmpSamples *samples)
{
  g_autofree char *caption = g_strdup_printf (
      _ ("%d of %d views of the boxes, each %d×%d pixels. They are moved, turned, blurred and "
         "covered at random."),
      samples->count, samples->total, samples->width, samples->height);

  g_object_set (self->positives, "caption", caption, NULL);
  lmp_gallery_set_samples (self->positives, samples);
}

static void
show_chosen (LmpTrainResults *self)
{
  guint index = lround (gtk_adjustment_get_value (self->chosen_stage)) - 1;

  lmp_figure_redraw (self->error_chart);
  if (index >= self->stages->len)
    return;

  const LmpTrainedStage *stage = self->stages->pdata[index];
  show_rates (self, 1, &(LmpErrorRates){ stage->report.miss_rate, stage->report.false_windows });
  show_rates (self, 2, &stage->aside);
  show_negatives (self, stage);
}

static void
add_row (GtkGrid *table, const LmpStageReport *report)
{
  int row = report->stage;

  lmp_grid_printf (table, 0, row, "%d", report->stage);
  lmp_grid_printf (table, 1, row, "%d", report->summed_features);
  lmp_grid_printf (table, 2, row, "%.1f%%", 100 * report->hit_rate);
  lmp_grid_printf (table, 3, row, "%.0f%%", 100 * report->false_rate);
  lmp_grid_printf (table, 4, row, "%'.0f", report->false_windows);
}

/* The newest stage is shown, unless the user has gone back to an earlier one. */
void
lmp_train_results_add (LmpTrainResults *self, LmpTrainedStage *stage)
{
  gboolean follows = gtk_adjustment_get_value (self->chosen_stage) >= self->stages->len;

  g_ptr_array_add (self->stages, stage);
  add_row (self->stage_table, &stage->report);
  if (stage->positives != NULL)
    show_positives (self, stage->positives);
  gtk_adjustment_set_upper (self->chosen_stage, self->stages->len);
  if (follows)
    gtk_adjustment_set_value (self->chosen_stage, self->stages->len);
  show_chosen (self);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
}

void
lmp_train_results_clear (LmpTrainResults *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  g_ptr_array_set_size (self->stages, 0);
  lmp_grid_truncate (self->stage_table, 1);
  lmp_gallery_set_samples (self->positives, NULL);
  lmp_gallery_set_samples (self->negatives, NULL);
  gtk_adjustment_set_value (self->chosen_stage, 1);
  gtk_adjustment_set_upper (self->chosen_stage, 1);
  show_chosen (self);
}

static void
attached (LmpTunePage *page, LmpWorkbench *workbench)
{
  g_autoptr (GPropertyAction) action =
      g_property_action_new ("examples", LMP_TRAIN_RESULTS (page)->examples_expander, "expanded");

  g_action_map_add_action (lmp_view_get_actions (lmp_workbench_get_view (workbench)),
                           G_ACTION (action));
}

static void
lmp_train_results_finalize (GObject *object)
{
  g_ptr_array_unref (LMP_TRAIN_RESULTS (object)->stages);
  G_OBJECT_CLASS (lmp_train_results_parent_class)->finalize (object);
}

static void
lmp_train_results_class_init (LmpTrainResultsClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = lmp_train_results_finalize;
  LMP_TUNE_PAGE_CLASS (class)->attached = attached;

  g_type_ensure (LMP_TYPE_ERROR_CHART);
  g_type_ensure (LMP_TYPE_GALLERY);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LMP_TUNE_RESOURCE ("train-results.ui"));
  gtk_widget_class_bind_template_child (widget_class, LmpTrainResults, error_chart);
  gtk_widget_class_bind_template_child (widget_class, LmpTrainResults, chosen_stage);
  gtk_widget_class_bind_template_child (widget_class, LmpTrainResults, error_table);
  gtk_widget_class_bind_template_child (widget_class, LmpTrainResults, stage_table);
  gtk_widget_class_bind_template_child (widget_class, LmpTrainResults, examples_expander);
  gtk_widget_class_bind_template_child (widget_class, LmpTrainResults, positives);
  gtk_widget_class_bind_template_child (widget_class, LmpTrainResults, negatives);
  gtk_widget_class_bind_template_callback (widget_class, show_chosen);
}

static void
lmp_train_results_init (LmpTrainResults *self)
{
  self->stages = g_ptr_array_new_with_free_func ((GDestroyNotify) lmp_trained_stage_free);
  gtk_widget_init_template (GTK_WIDGET (self));
  lmp_error_chart_attach (self->error_chart, self->stages, self->chosen_stage);
  lmp_gallery_set_adjustment (self->negatives, self->chosen_stage);
}
