#include "ui/tune/measure-results.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/shell/open-menu.h"
#include "ui/shell/text.h"
#include "ui/tune/curve.h"
#include "ui/tune/detector-menu.h"
#include "ui/tune/mistake-steps.h"

struct _LmpMeasureResults {
  LmpTunePage parent_instance;

  GtkGrid *figures;
  GtkLabel *point_label, *others_label, *curve_help;
  LmpMistakeSteps *mistake_steps;
  GtkWidget *curve_box;
  LmpCurve *curve;
  GtkMenuButton *remove_curve_button;

  LmpComparison *comparison; /* the curve's */
  char *stepped;             /* the setting whose mistakes are stepped through, or NULL */
};

G_DEFINE_FINAL_TYPE (LmpMeasureResults, lmp_measure_results, LMP_TYPE_TUNE_PAGE)

static void
show_figure (LmpMeasureResults *self, int row, const char *name, double value, int digits,
             const char *unit)
{
  lmp_grid_printf (self->figures, 0, row, "%s", name);
  if (isnan (value))
    lmp_grid_printf (self->figures, 1, row, "–");
  else
    lmp_grid_printf (self->figures, 1, row, "%.*f%s", digits, value, unit);
}

static void
show_figures (LmpMeasureResults *self, const LmpSweepPoint *point)
{
  const LmpTally *tally = &point->tally;
  double frames = point->frames > 0 ? (double) point->frames : NAN;

  show_figure (self, 0, _ ("Precision: hits that are right"), 100 * lmp_tally_get_precision (tally),
               1, "%");
  show_figure (self, 1, _ ("Recall: objects that are found"), 100 * lmp_tally_get_recall (tally), 1,
               "%");
  show_figure (self, 2, _ ("False hits a frame"), (tally->reported - tally->right) / frames, 2, "");
  show_figure (self, 3, _ ("Time a frame"), 1000 * point->seconds / frames, 0, _ (" ms"));
}

static void
show_point (LmpMeasureResults *self, const LmpSeries *series, const LmpSweepPoint *point)
{
  g_autofree char *words = lmp_series_describe_point (series, point);

  /* Translators: %s is such as “Scale factor 1.1, neighbours 3”. */
  lmp_label_printf (self->point_label, _ ("%s; frames: %lld"), words, (long long) point->frames);
  g_free (self->stepped);
  self->stepped = g_strdup_printf ("%s (%s)", series->name, words);
  lmp_mistake_steps_set_point (self->mistake_steps, point);
}

/* The last measurement's mistakes stay, so that the user can try another setting on them. */
static void
show_question (LmpTunePage *page, const LmpQuestion *question)
{
  LmpMeasureResults *self = LMP_MEASURE_RESULTS (page);
  const LmpSeries *series = lmp_comparison_find (self->comparison, question->settings[0]);
  const LmpSweepPoint *point =
      series != NULL ? lmp_series_find_point (series, question->settings[0]) : NULL;

  lmp_curve_mark (self->curve, series, point);
  show_figures (self, point != NULL ? point : &(LmpSweepPoint){ 0 });
  if (point != NULL)
    show_point (self, series, point);
  else if (self->stepped != NULL)
    /* Translators: %s is a detector with its setting. */
    lmp_label_printf (self->point_label,
                      _ ("This setting has not been measured. The mistakes are those of %s"),
                      self->stepped);
  else
    gtk_label_set_text (self->point_label, _ ("This setting has not been measured"));
}

static const char *
choose_help (const GPtrArray *listed)
{
  if (listed->len != 1)
    return _ ("Each line joins a detector’s best settings. Click a point to apply it, or use the "
              "arrow keys.");
  if (lmp_setting_is_network (((LmpSeries *) listed->pdata[0])->setting))
    return _ ("Along a line the minimum score rises. Click a point to apply it, or use the arrow "
              "keys. Sweep another detector to compare them.");
  return _ ("Along a line the neighbours rise. Click a point to apply it, or use the arrow keys. "
            "Sweep another detector to compare them.");
}

static void
fill_remove_menu (LmpMeasureResults *self, const GPtrArray *listed)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint i = 0; i < listed->len; i++) {
    const LmpSeries *series = listed->pdata[i];

    lmp_menu_append_named (menu, series->name, "tune.remove-curve",
                           g_variant_new_uint32 (series->id));
  }
  if (listed->len > 1)
    g_menu_append (menu, _ ("_All Curves"), "tune.remove-curve(uint32 0)");
  gtk_menu_button_set_menu_model (self->remove_curve_button, G_MENU_MODEL (menu));
}

/* After each change to the comparison. */
static void
show_curves (LmpMeasureResults *self)
{
  const GPtrArray *listed = lmp_comparison_list (self->comparison);
  guint others = lmp_comparison_count_others (self->comparison), points = 0;

  for (guint i = 0; i < listed->len; i++)
    points += ((LmpSeries *) listed->pdata[i])->points->len;
  gtk_widget_set_visible (self->curve_box, points > 1);
  gtk_label_set_text (self->curve_help, choose_help (listed));
  fill_remove_menu (self, listed);
  gtk_widget_set_visible (GTK_WIDGET (self->others_label), others > 0 && points > 0);
  lmp_label_printf (self->others_label,
                    ngettext ("%u curve is hidden, since it is of other boxes or frames.",
                              "%u curves are hidden, since they are of other boxes or frames.",
                              others),
                    others);

  g_clear_pointer (&self->stepped, g_free);
  lmp_mistake_steps_set_point (self->mistake_steps, NULL);
  show_question (LMP_TUNE_PAGE (self),
                 lmp_workbench_get_question (lmp_tune_page_get_workbench (self)));
}

static char *
describe_truth (const LmpMeasurement *measurement)
{
  const LmpSweepPoint *point = &g_array_index (measurement->points, LmpSweepPoint, 0);
  long long boxes = point->tally.present, frames = point->frames;

  if (measurement->class_name == NULL)
    /* Translators: %s is a file, or such as “2 tracks from Annotate”. */
    return g_strdup_printf (_ ("Truth: %s; boxes: %lld, frames: %lld"), measurement->truth_name,
                            boxes, frames);

  g_autofree char *class_name = lmp_input_fit (measurement->class_name, LMP_NAME_LENGTH);
  /* Translators: the first %s is a file, or such as “2 tracks from Annotate”. */
  return g_strdup_printf (_ ("Truth: %s, class “%s”; boxes: %lld, frames: %lld"),
                          measurement->truth_name, class_name, boxes, frames);
}

void
lmp_measure_results_add (LmpMeasureResults *self, const LmpMeasurement *measurement)
{
  g_autofree char *title = lmp_setting_get_title (measurement->setting);
  g_autofree char *caption = describe_truth (measurement);

  lmp_comparison_add (self->comparison, measurement->basis, measurement->setting, title,
                      measurement->points);
  g_object_set (self->curve, "caption", caption, NULL);
  lmp_mistake_steps_set_video (self->mistake_steps, lmp_video_get_path (measurement->truth->video));
  show_curves (self);
}

void
lmp_measure_results_put_away (LmpMeasureResults *self)
{
  lmp_comparison_put_away (self->comparison);
  show_curves (self);
}

void
lmp_measure_results_draw (LmpMeasureResults *self, const LmpCanvas *canvas)
{
  lmp_mistake_steps_draw (self->mistake_steps, canvas);
}

static void
remove_curve (GSimpleAction *action, GVariant *id, gpointer results)
{
  LmpMeasureResults *self = results;
  AdwToast *toast =
      adw_toast_new (g_variant_get_uint32 (id) == 0 ? _ ("Curves removed") : _ ("Curve removed"));

  lmp_comparison_remove (self->comparison, g_variant_get_uint32 (id));
  show_curves (self);
  adw_toast_set_button_label (toast, _ ("_Undo"));
  adw_toast_set_action_name (toast, "tune.restore-curves");
  lmp_window_add_toast (lmp_view_get_window (lmp_tune_page_get_view (self)), toast);
}

static void
restore_curves (GSimpleAction *action, GVariant *parameter, gpointer results)
{
  if (lmp_comparison_restore (LMP_MEASURE_RESULTS (results)->comparison))
    show_curves (results);
}

static void
on_chosen (LmpMeasureResults *self, const LmpSeries *series, const LmpSweepPoint *point)
{
  lmp_workbench_load (lmp_tune_page_get_workbench (self), lmp_series_make_setting (series, point));
}

static void
attached (LmpTunePage *page, LmpWorkbench *workbench)
{
  lmp_tune_page_attach (LMP_TUNE_PAGE (LMP_MEASURE_RESULTS (page)->mistake_steps), workbench);
}

static void
lmp_measure_results_finalize (GObject *object)
{
  g_free (LMP_MEASURE_RESULTS (object)->stepped);
  G_OBJECT_CLASS (lmp_measure_results_parent_class)->finalize (object);
}

static void
lmp_measure_results_class_init (LmpMeasureResultsClass *class)
{
  static const GActionEntry actions[] = {
    { "remove-curve", remove_curve, "u" },
    { "restore-curves", restore_curves },
    { NULL },
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  LmpTunePageClass *page_class = LMP_TUNE_PAGE_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = lmp_measure_results_finalize;
  page_class->actions = actions;
  page_class->attached = attached;
  page_class->changed = show_question;

  g_type_ensure (LMP_TYPE_CURVE);
  g_type_ensure (LMP_TYPE_MISTAKE_STEPS);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LMP_TUNE_RESOURCE ("measure-results.ui"));
  gtk_widget_class_bind_template_child (widget_class, LmpMeasureResults, figures);
  gtk_widget_class_bind_template_child (widget_class, LmpMeasureResults, point_label);
  gtk_widget_class_bind_template_child (widget_class, LmpMeasureResults, others_label);
  gtk_widget_class_bind_template_child (widget_class, LmpMeasureResults, mistake_steps);
  gtk_widget_class_bind_template_child (widget_class, LmpMeasureResults, curve_box);
  gtk_widget_class_bind_template_child (widget_class, LmpMeasureResults, curve);
  gtk_widget_class_bind_template_child (widget_class, LmpMeasureResults, curve_help);
  gtk_widget_class_bind_template_child (widget_class, LmpMeasureResults, remove_curve_button);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
}

static void
lmp_measure_results_init (LmpMeasureResults *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->comparison = lmp_curve_get_comparison (self->curve);
}
