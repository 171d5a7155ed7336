#include "ui/tune/measure-page.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/jobs/tuning/comparison.h"
#include "ui/shell/text.h"
#include "ui/tune/job-bar.h"
#include "ui/tune/measure-results.h"
#include "ui/tune/slider.h"
#include "ui/tune/truth-layer.h"
#include "ui/tune/truth-source.h"

struct _LmpMeasurePage {
  LmpTunePage parent_instance;

  GtkLabel *truth_label, *judged_label, *refusal_label;
  GtkEditable *class_entry;
  GtkAdjustment *frames;
  LmpJobBar *job_bar;
  LmpMeasureResults *measure_results;
  GtkScrolledWindow *scroller;

  char *project;     /* NULL for what is open in Annotate */
  LmpTruth *opened;  /* that project as it was last read, or NULL */
  gboolean is_stale; /* the running job's truth has been closed */
};

/* Without a setting, it only reads the project. */
typedef struct {
  LmpMeasurement measurement;
  char *project, *device;
  guint frames;
  LmpTruth *opened; /* the project, with all its classes */
} Job;

G_DEFINE_FINAL_TYPE (LmpMeasurePage, lmp_measure_page, LMP_TYPE_TUNE_PAGE)

static void
free_job (gpointer data)
{
  Job *job = data;
  LmpMeasurement *measurement = &job->measurement;

  g_clear_pointer (&measurement->setting, lmp_setting_unref);
  g_clear_pointer (&measurement->points, g_array_unref);
  g_clear_pointer (&measurement->truth, lmp_truth_free);
  g_free (measurement->truth_name);
  g_free (measurement->class_name);
  g_free (measurement->basis);
  g_free (job->project);
  g_free (job->device);
  g_clear_pointer (&job->opened, lmp_truth_free);
  g_free (job);
}

static gboolean
work (gpointer data, LmpProgressFunc progress, gpointer progress_data, GCancellable *cancellable,
      GError **error)
{
  Job *job = data;
  LmpMeasurement *measurement = &job->measurement;

  if (job->project != NULL) {
    job->opened = lmp_truth_open (job->project, NULL, cancellable, error);
    if (job->opened == NULL || measurement->setting == NULL)
      return job->opened != NULL;
    measurement->truth = lmp_truth_new (job->opened->annotation, job->opened->video);
  }
  if (!lmp_truth_keep_class (measurement->truth, measurement->class_name, error))
    return FALSE;
  measurement->basis = lmp_comparison_make_basis (measurement->truth, job->frames);

  g_autoptr (LmpQueue) queue = lmp_queue_open (job->device, LMP_QUEUE_DEFAULT, error);
  g_auto (LmpFindSettings) settings = lmp_setting_to_find (measurement->setting);
  return queue != NULL && lmp_sweep_run (measurement->points, queue, &settings, measurement->truth,
                                         job->frames, progress, progress_data, cancellable, error);
}

static void
show_refusal (LmpMeasurePage *self, const char *message)
{
  g_autofree char *text = lmp_input_fit (message, LMP_MESSAGE_LENGTH);

  gtk_label_set_text (self->refusal_label, text);
  gtk_widget_set_visible (GTK_WIDGET (self->refusal_label), TRUE);
}

static char *
describe_truth (LmpMeasurePage *self)
{
  return self->project != NULL ? lmp_text_for_file (self->project)
                               : lmp_truth_describe_open (lmp_tune_page_get_view (self));
}

static void
run (LmpMeasurePage *self, Job *job)
{
  job->project = g_strdup (self->project);
  self->is_stale = FALSE;
  gtk_widget_set_visible (GTK_WIDGET (self->refusal_label), FALSE);
  lmp_job_bar_run (self->job_bar, work, g_memdup2 (job, sizeof *job), free_job);
}

static void
start (LmpMeasurePage *self, gboolean sweeps)
{
  LmpView *view = lmp_tune_page_get_view (self);
  LmpSetting *setting = lmp_workbench_get_setting (lmp_tune_page_get_workbench (self));
  guint frames = lround (gtk_adjustment_get_value (self->frames));

  if (gtk_widget_get_visible (GTK_WIDGET (self->job_bar)))
    return;

  LmpTruth *truth = self->project == NULL ? lmp_truth_copy_open (view) : NULL;
  if (self->project == NULL && truth == NULL) {
    show_refusal (self, _ ("Mark the objects in Annotate first, or choose a project"));
    return;
  }

  Job job = { { lmp_setting_ref (setting), lmp_sweep_new (), truth, describe_truth (self),
                lmp_truth_read_class (self->class_entry) },
              .device = g_strdup (lmp_player_get_device (lmp_view_get_player (view))),
              .frames = frames > 0 ? frames : G_MAXUINT };
  g_auto (LmpFindSettings) settings = lmp_setting_to_find (setting);
  LmpSweepPoint own = lmp_sweep_locate (&settings);

  lmp_sweep_add (job.measurement.points, own.scale, own.threshold);
  if (sweeps)
    lmp_sweep_add_grid (job.measurement.points, &settings, NULL, NULL);
  run (self, &job);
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

/* As lmp_tune_judge_frame(), by the chosen truth and class. NULL while another page is chosen. */
static GArray *
judge (LmpMeasurePage *self, int side)
{
  LmpView *view = lmp_tune_page_get_view (self);
  const LmpAnnotation *all = self->project == NULL ? lmp_truth_peek_open (view) : NULL;

  if (!gtk_widget_get_child_visible (GTK_WIDGET (self)))
    return NULL;
  if (self->opened != NULL &&
      lmp_truth_video_is_open (view, lmp_video_get_path (self->opened->video)))
    all = self->opened->annotation;
  if (all == NULL)
    return NULL;

  g_autofree char *class_name = lmp_truth_read_class (self->class_entry);
  g_autoptr (LmpAnnotation) kept = lmp_annotation_copy (all);
  return lmp_truth_keep_class (&(LmpTruth){ kept }, class_name, NULL)
             ? lmp_tune_judge_frame (lmp_tune_page_get_workbench (self), kept, side)
             : NULL;
}

LmpLayers
lmp_measure_page_filter_layers (LmpMeasurePage *self, LmpLayers layers)
{
  g_autoptr (GArray) judged = judge (self, 0);

  return judged != NULL ? layers & ~(LMP_LAYER_GROUPED | LMP_LAYER_RAW | LMP_LAYER_FEATURE)
                        : layers;
}

void
lmp_measure_page_draw (LmpMeasurePage *self, const LmpCanvas *canvas, int side)
{
  g_autoptr (GArray) judged = judge (self, side);

  if (judged != NULL)
    lmp_tune_draw_judged (canvas, judged,
                          lmp_workbench_get_answer (lmp_tune_page_get_workbench (self)) != NULL);
  if (side == 0)
    lmp_measure_results_draw (self->measure_results, canvas);
}

static void
show_answer (LmpTunePage *page, const LmpAnswer *answer)
{
  LmpMeasurePage *self = LMP_MEASURE_PAGE (page);
  g_autoptr (GArray) judged = judge (self, 0);
  guint counts[LMP_OUTCOME_RIGHT + 1] = { 0 };

  for (guint i = 0; judged != NULL && i < judged->len; i++)
    counts[g_array_index (judged, LmpJudgedBox, i).outcome]++;
  if (judged == NULL)
    gtk_label_set_text (self->judged_label, _ ("The truth says nothing of this frame"));
  else if (answer == NULL)
    gtk_label_set_text (self->judged_label, "");
  else
    lmp_label_printf (self->judged_label, _ ("This frame: %u found, %u missed, %u false"),
                      counts[LMP_OUTCOME_FOUND], counts[LMP_OUTCOME_MISSED],
                      counts[LMP_OUTCOME_FALSE]);
}

static void
show_question (LmpTunePage *page, const LmpQuestion *question)
{
  gboolean is_loaded = lmp_setting_is_loaded (question->settings[0]);

  lmp_view_enable_action (lmp_tune_page_get_view (page), "measure", is_loaded);
  lmp_view_enable_action (lmp_tune_page_get_view (page), "sweep", is_loaded);
}

static void
show_truth (LmpMeasurePage *self)
{
  LmpView *view = lmp_tune_page_get_view (self);
  g_autofree char *text = describe_truth (self);

  gtk_label_set_text (self->truth_label, text);
  lmp_view_enable_action (view, "clear-truth", self->project != NULL);
  show_answer (LMP_TUNE_PAGE (self), lmp_workbench_get_answer (lmp_tune_page_get_workbench (self)));
  lmp_view_redraw (view);
}

/* In a small window the results begin out of sight. Their place is known once they are laid out. */
static gboolean
scroll_to_end (GtkWidget *scroller, GdkFrameClock *clock, gpointer is_laid_out)
{
  GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller));

  if (!*(gboolean *) is_laid_out) {
    *(gboolean *) is_laid_out = TRUE;
    return G_SOURCE_CONTINUE;
  }
  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_upper (adjustment));
  return G_SOURCE_REMOVE;
}

static void
on_ended (LmpMeasurePage *self, Job *job, const GError *error)
{
  if (self->is_stale || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  if (job->opened != NULL) {
    g_clear_pointer (&self->opened, lmp_truth_free);
    self->opened = g_steal_pointer (&job->opened);
    show_truth (self);
  }
  if (error != NULL) {
    show_refusal (self, error->message);
  } else if (job->measurement.setting != NULL) {
    lmp_measure_results_add (self->measure_results, &job->measurement);
    gtk_widget_add_tick_callback (GTK_WIDGET (self->scroller), scroll_to_end, g_new0 (gboolean, 1),
                                  g_free);
  }
}

static void
forget_truth (LmpMeasurePage *self)
{
  self->is_stale = TRUE;
  lmp_job_bar_stop (self->job_bar);
  g_clear_pointer (&self->opened, lmp_truth_free);
  gtk_widget_set_visible (GTK_WIDGET (self->refusal_label), FALSE);
  lmp_measure_results_put_away (self->measure_results);
}

static void
set_project (gpointer page, const char *path)
{
  LmpMeasurePage *self = page;

  g_free (self->project);
  self->project = g_strdup (path);
  forget_truth (self);
  show_truth (self);
  if (path != NULL && !gtk_widget_get_visible (GTK_WIDGET (self->job_bar)))
    run (self, &(Job){ 0 });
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

  if (self->project == NULL)
    forget_truth (self);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    show_truth (self);
}

static void
attached (LmpTunePage *page, LmpWorkbench *workbench)
{
  lmp_tune_page_attach (LMP_TUNE_PAGE (LMP_MEASURE_PAGE (page)->measure_results), workbench);
}

static void
lmp_measure_page_finalize (GObject *object)
{
  LmpMeasurePage *self = LMP_MEASURE_PAGE (object);

  g_free (self->project);
  g_clear_pointer (&self->opened, lmp_truth_free);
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
  page_class->attached = attached;
  page_class->source_changed = on_source_changed;
  page_class->changed = show_question;
  page_class->answered = show_answer;

  g_type_ensure (LMP_TYPE_JOB_BAR);
  g_type_ensure (LMP_TYPE_MEASURE_RESULTS);
  g_type_ensure (LMP_TYPE_SLIDER);
  gtk_widget_class_set_template_from_resource (widget_class, LMP_TUNE_RESOURCE ("measure-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, LmpMeasurePage, truth_label);
  gtk_widget_class_bind_template_child (widget_class, LmpMeasurePage, judged_label);
  gtk_widget_class_bind_template_child (widget_class, LmpMeasurePage, refusal_label);
  gtk_widget_class_bind_template_child (widget_class, LmpMeasurePage, frames);
  gtk_widget_class_bind_template_child (widget_class, LmpMeasurePage, class_entry);
  gtk_widget_class_bind_template_child (widget_class, LmpMeasurePage, job_bar);
  gtk_widget_class_bind_template_child (widget_class, LmpMeasurePage, measure_results);
  gtk_widget_class_bind_template_child (widget_class, LmpMeasurePage, scroller);
  gtk_widget_class_bind_template_callback (widget_class, show_truth);
  gtk_widget_class_bind_template_callback (widget_class, on_ended);
}

static void
lmp_measure_page_init (LmpMeasurePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
