#include "ui/tune/measure-page.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/shell/text.h"
#include "ui/tune/curve.h"
#include "ui/tune/detector-menu.h"
#include "ui/tune/job-bar.h"
#include "ui/tune/slider.h"
#include "ui/tune/truth-source.h"

struct _LmpMeasurePage {
  LmpTunePage parent_instance;

  GtkLabel *truth_label, *point_label, *refusal_label, *curve_help;
  GtkEditable *class_entry;
  GtkAdjustment *frames;
  LmpJobBar *job_bar;
  GtkGrid *figures;
  LmpCurve *curve;
  GtkWidget *curve_box;
  GtkScrolledWindow *scroller;

  char *project;        /* NULL for what is open in Annotate */
  LmpSetting *measured; /* what the curve's points vary; NULL before the first */
  gboolean has_curve;
  LmpSetting *swept; /* the last that gave a curve, or NULL */
  GArray *swept_points;
  char *earlier_title; /* of the detector that was swept before that one, or NULL */
  gboolean is_stale;   /* the running job's truth has been closed */
};

typedef struct {
  char *project, *class_name, *device;
  LmpTruth *truth;
  LmpSetting *setting;
  GArray *points;
  guint frames;
} Job;

G_DEFINE_FINAL_TYPE (LmpMeasurePage, lmp_measure_page, LMP_TYPE_TUNE_PAGE)

static void
free_job (gpointer data)
{
  Job *job = data;

  g_free (job->project);
  g_free (job->class_name);
  g_free (job->device);
  g_clear_pointer (&job->truth, lmp_truth_free);
  lmp_setting_unref (job->setting);
  g_array_unref (job->points);
  g_free (job);
}

static gboolean
work (gpointer data, LmpProgressFunc progress, gpointer progress_data, GCancellable *cancellable,
      GError **error)
{
  Job *job = data;

  if (job->truth == NULL)
    job->truth = lmp_truth_open (job->project, NULL, cancellable, error);
  if (job->truth == NULL || !lmp_truth_keep_class (job->truth, job->class_name, error))
    return FALSE;

  g_autoptr (LmpQueue) queue = lmp_queue_open (job->device, LMP_QUEUE_DEFAULT, error);
  if (queue == NULL)
    return FALSE;

  g_auto (LmpFindSettings) settings = lmp_setting_to_find (job->setting);
  return lmp_sweep_run (job->points, queue, &settings, job->truth, job->frames, progress,
                        progress_data, cancellable, error);
}

static void
show_refusal (LmpMeasurePage *self, const char *message)
{
  g_autofree char *text = lmp_input_fit (message, LMP_MESSAGE_LENGTH);

  gtk_label_set_text (self->refusal_label, text);
  gtk_widget_show (GTK_WIDGET (self->refusal_label));
}

static void
start (LmpMeasurePage *self, gboolean sweeps)
{
  LmpView *view = lmp_tune_page_get_view (self);
  LmpSetting *setting = lmp_workbench_get_setting (lmp_tune_page_get_workbench (self));
  LmpTruth *truth = self->project == NULL ? lmp_truth_copy_open (view) : NULL;

  if (self->project == NULL && truth == NULL) {
    show_refusal (self, _ ("Mark the objects in Annotate first, or choose a project"));
    return;
  }

  Job job = { g_strdup (self->project),
              lmp_truth_read_class (self->class_entry),
              g_strdup (lmp_player_get_device (lmp_view_get_player (view))),
              truth,
              lmp_setting_ref (setting),
              lmp_sweep_new (),
              lround (gtk_adjustment_get_value (self->frames)) };
  if (job.frames == 0)
    job.frames = G_MAXUINT;

  g_auto (LmpFindSettings) settings = lmp_setting_to_find (setting);
  LmpSweepPoint own = lmp_sweep_locate (&settings);
  lmp_sweep_add (job.points, own.scale, own.threshold);
  if (sweeps)
    lmp_sweep_add_grid (job.points, &settings, NULL, NULL);
  self->is_stale = FALSE;
  gtk_widget_hide (GTK_WIDGET (self->refusal_label));
  lmp_job_bar_run (self->job_bar, work, g_memdup2 (&job, sizeof job), free_job);
}

static void
measure (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  start (page, FALSE);
}

static void
sweep (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  start (page, TRUE);
}

/* Whether the curve holds for @setting, which it does if only what a sweep varies has changed. */
static gboolean
is_measured (LmpMeasurePage *self, const LmpSetting *setting)
{
  LmpDetectOptions options = setting->options;

  if (self->measured == NULL || !lmp_setting_same_detector (self->measured, setting))
    return FALSE;
  options.scale_factor = self->measured->options.scale_factor;
  return lmp_detect_options_scan_alike (&options, &self->measured->options) &&
         options.tolerance == self->measured->options.tolerance;
}

static void
show_figure (LmpMeasurePage *self, int row, const char *name, double value, int digits,
             const char *unit)
{
  lmp_grid_printf (self->figures, 0, row, "%s", name);
  if (isnan (value))
    lmp_grid_printf (self->figures, 1, row, "–");
  else
    lmp_grid_printf (self->figures, 1, row, "%.*f%s", digits, value, unit);
}

static void
show_point (LmpMeasurePage *self, const LmpSweepPoint *point)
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
show_question (LmpTunePage *page, const LmpQuestion *question)
{
  LmpMeasurePage *self = LMP_MEASURE_PAGE (page);
  const LmpSetting *setting = question->settings[0];
  g_auto (LmpFindSettings) settings = lmp_setting_to_find (setting);
  LmpSweepPoint place = lmp_sweep_locate (&settings);
  const LmpSweepPoint *point =
      lmp_curve_mark (self->curve, is_measured (self, setting) ? &place : NULL);

  gtk_widget_set_visible (self->curve_box,
                          self->has_curve && lmp_setting_same_detector (self->measured, setting));
  show_point (self, point != NULL ? point : &(LmpSweepPoint){ 0 });
  if (point != NULL) {
    g_autofree char *words = lmp_curve_describe (self->curve, point);

    /* Translators: %s is such as “Scale factor 1.1, neighbours 3”. */
    lmp_label_printf (self->point_label, _ ("%s; frames: %lld"), words, (long long) point->frames);
  } else {
    gtk_label_set_text (self->point_label, _ ("This setting has not been measured"));
  }
  lmp_view_enable_action (lmp_tune_page_get_view (self), "measure",
                          lmp_setting_is_loaded (setting));
  lmp_view_enable_action (lmp_tune_page_get_view (self), "sweep", lmp_setting_is_loaded (setting));
}

/* In a small window the curve begins out of sight. Its place is known only once it is laid out. */
static gboolean
scroll_to_curve (GtkWidget *curve_box, GdkFrameClock *clock, gpointer scroller)
{
  GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment (scroller);

  if (gtk_widget_get_mapped (curve_box) && gtk_widget_get_height (curve_box) == 0)
    return G_SOURCE_CONTINUE;
  if (gtk_widget_get_mapped (curve_box))
    gtk_adjustment_set_value (adjustment, gtk_adjustment_get_upper (adjustment));
  return G_SOURCE_REMOVE;
}

static void
forget_sweeps (LmpMeasurePage *self)
{
  g_clear_pointer (&self->swept, lmp_setting_unref);
  g_clear_pointer (&self->swept_points, g_array_unref);
  g_clear_pointer (&self->earlier_title, g_free);
}

/* The sweep of another detector stays behind this one, to compare them by. */
static void
note_sweep (LmpMeasurePage *self, LmpSetting *setting, GArray *points)
{
  g_autoptr (GString) help = g_string_new (lmp_setting_is_network (setting)
                                               ? _ ("Along a line the least score rises. Click a "
                                                    "point to apply it, or use the arrow keys.")
                                               : _ ("Along a line the neighbours rise. Click a "
                                                    "point to apply it, or use the arrow keys."));

  if (self->swept == NULL || !lmp_setting_same_detector (self->swept, setting)) {
    g_free (self->earlier_title);
    self->earlier_title = self->swept != NULL ? lmp_setting_get_title (self->swept) : NULL;
    lmp_curve_set_earlier (self->curve, self->swept_points);
  }
  g_clear_pointer (&self->swept, lmp_setting_unref);
  g_clear_pointer (&self->swept_points, g_array_unref);
  self->swept = lmp_setting_ref (setting);
  self->swept_points = g_array_ref (points);
  if (self->earlier_title != NULL) {
    g_string_append_c (help, ' ');
    g_string_append_printf (help, _ ("In grey: %s."), self->earlier_title);
  }
  gtk_label_set_text (self->curve_help, help->str);
}

static void
show_results (LmpMeasurePage *self, LmpSetting *setting, GArray *points)
{
  gtk_widget_hide (GTK_WIDGET (self->refusal_label));
  g_clear_pointer (&self->measured, lmp_setting_unref);
  self->measured = setting != NULL ? lmp_setting_ref (setting) : NULL;
  if (setting != NULL)
    lmp_curve_set_points (self->curve, points, lmp_setting_is_network (setting));
  else
    forget_sweeps (self);
  self->has_curve = setting != NULL && points->len > 1;
  if (self->has_curve)
    note_sweep (self, setting, points);
  show_question (LMP_TUNE_PAGE (self),
                 lmp_workbench_get_question (lmp_tune_page_get_workbench (self)));
  if (gtk_widget_get_mapped (self->curve_box))
    gtk_widget_add_tick_callback (self->curve_box, scroll_to_curve, self->scroller, NULL);
}

static void
on_ended (LmpMeasurePage *self, const Job *job, const GError *error)
{
  if (self->is_stale || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  if (error != NULL)
    show_refusal (self, error->message);
  else
    show_results (self, job->setting, job->points);
}

static void
on_chosen (LmpMeasurePage *self, const LmpSweepPoint *point)
{
  LmpSetting *setting = lmp_setting_copy (self->measured);

  if (lmp_setting_is_network (setting)) {
    setting->detail = point->scale;
    setting->least_score = point->threshold;
  } else {
    setting->options.scale_factor = point->scale;
    setting->options.min_neighbors = point->threshold;
  }
  lmp_workbench_load (lmp_tune_page_get_workbench (self), setting);
}

static void
show_truth (LmpMeasurePage *self)
{
  LmpView *view = lmp_tune_page_get_view (self);
  g_autofree char *text =
      self->project != NULL ? lmp_text_for_file (self->project) : lmp_truth_describe_open (view);

  gtk_label_set_text (self->truth_label, text);
  lmp_view_enable_action (view, "clear-truth", self->project != NULL);
}

static void
set_project (gpointer page, const char *path)
{
  LmpMeasurePage *self = page;

  g_free (self->project);
  self->project = g_strdup (path);
  show_truth (self);
  show_results (self, NULL, NULL);
}

static void
choose_project (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  lmp_truth_choose_project (page, set_project);
}

static void
clear_project (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  set_project (page, NULL);
}

static void
on_source_changed (LmpTunePage *page)
{
  LmpMeasurePage *self = LMP_MEASURE_PAGE (page);

  if (self->project == NULL) {
    self->is_stale = TRUE;
    lmp_job_bar_stop (self->job_bar);
    show_results (self, NULL, NULL);
  }
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    show_truth (self);
}

static void
lmp_measure_page_finalize (GObject *object)
{
  LmpMeasurePage *self = LMP_MEASURE_PAGE (object);

  g_free (self->project);
  forget_sweeps (self);
  g_clear_pointer (&self->measured, lmp_setting_unref);
  G_OBJECT_CLASS (lmp_measure_page_parent_class)->finalize (object);
}

static void
lmp_measure_page_class_init (LmpMeasurePageClass *class)
{
  static const GActionEntry actions[] = {
    { "measure", measure },           { "sweep", sweep }, { "truth", choose_project },
    { "clear-truth", clear_project }, { NULL },
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  LmpTunePageClass *page_class = LMP_TUNE_PAGE_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = lmp_measure_page_finalize;
  page_class->actions = actions;
  page_class->source_changed = on_source_changed;
  page_class->changed = show_question;

  g_type_ensure (LMP_TYPE_CURVE);
  g_type_ensure (LMP_TYPE_JOB_BAR);
  g_type_ensure (LMP_TYPE_SLIDER);
  gtk_widget_class_set_template_from_resource (widget_class, LMP_TUNE_RESOURCE ("measure-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, LmpMeasurePage, truth_label);
  gtk_widget_class_bind_template_child (widget_class, LmpMeasurePage, point_label);
  gtk_widget_class_bind_template_child (widget_class, LmpMeasurePage, refusal_label);
  gtk_widget_class_bind_template_child (widget_class, LmpMeasurePage, frames);
  gtk_widget_class_bind_template_child (widget_class, LmpMeasurePage, class_entry);
  gtk_widget_class_bind_template_child (widget_class, LmpMeasurePage, job_bar);
  gtk_widget_class_bind_template_child (widget_class, LmpMeasurePage, figures);
  gtk_widget_class_bind_template_child (widget_class, LmpMeasurePage, curve);
  gtk_widget_class_bind_template_child (widget_class, LmpMeasurePage, curve_box);
  gtk_widget_class_bind_template_child (widget_class, LmpMeasurePage, curve_help);
  gtk_widget_class_bind_template_child (widget_class, LmpMeasurePage, scroller);
  gtk_widget_class_bind_template_callback (widget_class, show_truth);
  gtk_widget_class_bind_template_callback (widget_class, on_ended);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
}

static void
lmp_measure_page_init (LmpMeasurePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
