#include "ui/tune/train-page.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/jobs/tuning/corpus.h"
#include "core/jobs/tuning/training.h"
#include "ui/shell/text.h"
#include "ui/tune/job-bar.h"
#include "ui/tune/slider.h"
#include "ui/tune/train-results.h"
#include "ui/tune/truth-source.h"

struct _LmpTrainPage {
  LmpTunePage parent_instance;

  GtkLabel *open_label, *projects_label, *backgrounds_label, *outcome_label;
  GtkExpander *options_expander;
  GtkDropDown *features;
  GtkEditable *class_entry;
  GtkAdjustment *stages, *false_windows, *aside;
  GtkSwitch *mirror;
  LmpJobBar *job_bar;
  LmpTrainResults *train_results;

  GPtrArray *projects; /* paths */
  char *backgrounds;
};

typedef struct {
  LmpTraining training;
  GPtrArray *projects;
  char *device, *output;
  GAsyncQueue *reports; /* LmpTrainedStage, on their way to be shown */
} Job;

G_DEFINE_FINAL_TYPE (LmpTrainPage, lmp_train_page, LMP_TYPE_TUNE_PAGE)

static void
free_job (gpointer data)
{
  Job *job = data;

  lmp_training_clear (&job->training);
  g_ptr_array_unref (job->projects);
  g_async_queue_unref (job->reports);
  g_free (job->device);
  g_free (job->output);
  g_free (job);
}

static void
send_report (LmpTrainedStage *stage, gpointer reports)
{
  g_async_queue_push (reports, stage);
}

static gboolean
work (gpointer data, LmpProgressFunc progress, gpointer progress_data, GCancellable *cancellable,
      GError **error)
{
  Job *job = data;

  for (guint i = 0; i < job->projects->len; i++) {
    const char *path = job->projects->pdata[i];
    LmpTruth *truth = lmp_truth_open (path, NULL, cancellable, error);
    if (truth == NULL)
      return FALSE;
    g_ptr_array_add (job->training.truths, truth);
  }

  g_autoptr (LmpQueue) queue = lmp_queue_open (job->device, LMP_QUEUE_DEFAULT, error);
  return queue != NULL &&
         lmp_training_run (&job->training, queue, progress, progress_data, cancellable, error) &&
         lmp_training_save (&job->training, job->output, error);
}

static LmpTraining
read_training (LmpTrainPage *self)
{
  LmpTruth *open = lmp_truth_copy_open (lmp_tune_page_get_view (self));
  LmpTraining training = {
    .truths = g_ptr_array_new_with_free_func ((GDestroyNotify) lmp_truth_free),
    .class_name = lmp_truth_read_class (self->class_entry),
    .backgrounds = g_strdup (self->backgrounds),
    .options = lmp_train_options_default (),
    .validation = gtk_adjustment_get_value (self->aside) / 100,
    .samples = LMP_TRAIN_SAMPLES,
  };

  if (open != NULL)
    g_ptr_array_add (training.truths, open);
  training.options.kind = gtk_drop_down_get_selected (self->features);
  training.options.stages = lround (gtk_adjustment_get_value (self->stages));
  training.options.false_windows = gtk_adjustment_get_value (self->false_windows);
  training.options.mirror = gtk_switch_get_active (self->mirror);
  return training;
}

static void
show_failure (LmpTrainPage *self, const GError *error)
{
  g_autofree char *message = lmp_input_fit (error->message, LMP_MESSAGE_LENGTH);

  gtk_label_set_text (self->outcome_label, message);
}

static void
start (gpointer page, const char *output)
{
  LmpTrainPage *self = page;
  LmpView *view = lmp_tune_page_get_view (self);
  LmpPlayer *player = lmp_view_get_player (view);
  g_autoptr (GError) error = NULL;

  g_autoptr (LmpGuard) guard = lmp_guard_new ();

  lmp_guard_add_input (guard, lmp_truth_get_open_path (view));
  lmp_guard_add_input (guard, self->backgrounds);
  for (guint i = 0; i < self->projects->len; i++)
    lmp_guard_add_input (guard, self->projects->pdata[i]);
  if (!lmp_guard_check (guard, output, LMP_WRITES_TEXT, &error) ||
      !lmp_window_check_output (lmp_view_get_window (view), output, LMP_WRITES_TEXT, &error)) {
    show_failure (self, error);
    return;
  }

  Job job = { read_training (self), g_ptr_array_new_with_free_func (g_free),
              g_strdup (lmp_player_get_device (player)), g_strdup (output),
              g_async_queue_new_full ((GDestroyNotify) lmp_trained_stage_free) };

  for (guint i = 0; i < self->projects->len; i++)
    g_ptr_array_add (job.projects, g_strdup (self->projects->pdata[i]));
  job.training.on_stage = send_report;
  job.training.user_data = job.reports;
  gtk_expander_set_expanded (self->options_expander, FALSE);
  lmp_train_results_clear (self->train_results);
  gtk_label_set_text (self->outcome_label, _ ("Reading the frames…"));
  lmp_job_bar_run (self->job_bar, work, g_memdup2 (&job, sizeof job), free_job);
}

/* Too few boxes are told of before a file is asked for, where that needs no reading. */
static void
ask_for_output (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  LmpTrainPage *self = page;
  g_auto (LmpTraining) training = read_training (self);
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) labelled_frames =
      self->projects->len == 0 ? lmp_corpus_plan (training.truths, training.class_name, &error)
                               : NULL;

  if (error != NULL)
    show_failure (self, error);
  else
    lmp_choose_file (self,
                     &(LmpChoice){ GTK_FILE_CHOOSER_ACTION_SAVE, _ ("Save the Cascade As"),
                                   "cascade.xml", _ ("Cascades"), "*.xml" },
                     start);
}

static void
on_progressed (LmpTrainPage *self, const Job *job)
{
  for (LmpTrainedStage *stage; (stage = g_async_queue_try_pop (job->reports)) != NULL;) {
    lmp_train_results_add (self->train_results, stage);
    gtk_label_set_text (self->outcome_label, _ ("Training. Stop keeps the stages so far."));
  }
}

static void
keep_unsaved (LmpTrainPage *self, LmpCascade *cascade, const GError *error)
{
  g_autofree char *message = lmp_input_fit (error->message, LMP_MESSAGE_LENGTH);
  LmpSetting *setting = lmp_setting_new (NULL);

  lmp_label_printf (self->outcome_label,
                    _ ("%s\n\nThe cascade is in use. To keep it, choose Save As in its menu on the "
                       "Adjust page."),
                    message);
  lmp_setting_set_cascade (setting, NULL, cascade);
  lmp_workbench_deliver (lmp_tune_page_get_workbench (self), setting);
}

/* Frames are set aside by default, so it also says how to learn from them. */
static void
tell_of_aside (LmpTrainPage *self, const LmpTraining *training)
{
  g_autofree char *aside = lmp_training_describe_aside (training);

  if (aside == NULL)
    return;

  const char *advice = _ ("To learn from every frame, set “Per cent set aside” under Options to "
                          "None, and train again.");
  g_autofree char *note = g_strjoin (" ", aside, training->aside_boxes > 0 ? advice : NULL, NULL);
  lmp_label_printf (self->outcome_label, "%s\n\n%s", gtk_label_get_text (self->outcome_label),
                    note);
}

/* The new cascade is tried at once, with the defaults that it was trained for. */
static void
on_ended (LmpTrainPage *self, const Job *job, const GError *error)
{
  on_progressed (self, job);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    gtk_label_set_text (self->outcome_label,
                        _ ("Stopped before the first stage. Nothing was saved."));
  } else if (error != NULL && job->training.cascade != NULL) {
    keep_unsaved (self, job->training.cascade, error);
  } else if (error != NULL) {
    show_failure (self, error);
  } else {
    g_autofree char *name = lmp_text_for_file (job->output);
    g_autofree char *made = lmp_training_describe (&job->training);

    lmp_label_printf (self->outcome_label, _ ("Saved “%s”: %s"), name, made);
    lmp_workbench_deliver (lmp_tune_page_get_workbench (self), lmp_setting_new (job->output));
  }
  if (job->training.cascade != NULL)
    tell_of_aside (self, &job->training);
}

static void
show_sources (LmpTrainPage *self)
{
  LmpView *view = lmp_tune_page_get_view (self);
  g_autofree char *open = lmp_truth_describe_open (view);
  g_autoptr (GString) projects = g_string_new (NULL);
  g_autofree char *backgrounds = self->backgrounds != NULL ? lmp_text_for_file (self->backgrounds)
                                                           : g_strdup (_ ("No background folder"));

  for (guint i = 0; i < self->projects->len; i++) {
    g_autofree char *name = lmp_text_for_file (self->projects->pdata[i]);
    g_string_append_printf (projects, "%s%s", i > 0 ? "\n" : "", name);
  }
  gtk_label_set_text (self->open_label, open);
  gtk_label_set_text (self->projects_label,
                      projects->len > 0 ? projects->str : _ ("No further projects"));
  gtk_label_set_text (self->backgrounds_label, backgrounds);
  lmp_view_enable_action (view, "clear-projects", self->projects->len > 0);
  lmp_view_enable_action (view, "clear-backgrounds", self->backgrounds != NULL);
}

static void
on_source_changed (LmpTunePage *page)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (page)))
    show_sources (LMP_TRAIN_PAGE (page));
}

static void
add_project (gpointer page, const char *path)
{
  LmpTrainPage *self = page;

  if (!g_ptr_array_find_with_equal_func (self->projects, path, g_str_equal, NULL))
    g_ptr_array_add (self->projects, g_strdup (path));
  show_sources (self);
}

static void
choose_project (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  lmp_truth_choose_project (page, add_project);
}

static void
clear_projects (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  g_ptr_array_set_size (LMP_TRAIN_PAGE (page)->projects, 0);
  show_sources (page);
}

static void
set_backgrounds (gpointer page, const char *path)
{
  LmpTrainPage *self = page;

  g_free (self->backgrounds);
  self->backgrounds = g_strdup (path);
  show_sources (self);
}

static void
choose_backgrounds (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  lmp_choose_file (
      page,
      &(LmpChoice){ GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("Choose a Folder of Backgrounds") },
      set_backgrounds);
}

static void
clear_backgrounds (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  set_backgrounds (page, NULL);
}

static void
attached (LmpTunePage *page, LmpWorkbench *workbench)
{
  lmp_tune_page_attach (LMP_TUNE_PAGE (LMP_TRAIN_PAGE (page)->train_results), workbench);
}

static void
lmp_train_page_finalize (GObject *object)
{
  LmpTrainPage *self = LMP_TRAIN_PAGE (object);

  g_ptr_array_unref (self->projects);
  g_free (self->backgrounds);
  G_OBJECT_CLASS (lmp_train_page_parent_class)->finalize (object);
}

static void
lmp_train_page_class_init (LmpTrainPageClass *class)
{
  static const GActionEntry actions[] = {
    { "train", ask_for_output },
    { "add-project", choose_project },
    { "clear-projects", clear_projects },
    { "backgrounds", choose_backgrounds },
    { "clear-backgrounds", clear_backgrounds },
    { NULL },
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = lmp_train_page_finalize;
  LMP_TUNE_PAGE_CLASS (class)->actions = actions;
  LMP_TUNE_PAGE_CLASS (class)->attached = attached;
  LMP_TUNE_PAGE_CLASS (class)->source_changed = on_source_changed;

  g_type_ensure (LMP_TYPE_JOB_BAR);
  g_type_ensure (LMP_TYPE_SLIDER);
  g_type_ensure (LMP_TYPE_TRAIN_RESULTS);
  gtk_widget_class_set_template_from_resource (widget_class, LMP_TUNE_RESOURCE ("train-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, LmpTrainPage, open_label);
  gtk_widget_class_bind_template_child (widget_class, LmpTrainPage, projects_label);
  gtk_widget_class_bind_template_child (widget_class, LmpTrainPage, backgrounds_label);
  gtk_widget_class_bind_template_child (widget_class, LmpTrainPage, outcome_label);
  gtk_widget_class_bind_template_child (widget_class, LmpTrainPage, features);
  gtk_widget_class_bind_template_child (widget_class, LmpTrainPage, options_expander);
  gtk_widget_class_bind_template_child (widget_class, LmpTrainPage, class_entry);
  gtk_widget_class_bind_template_child (widget_class, LmpTrainPage, stages);
  gtk_widget_class_bind_template_child (widget_class, LmpTrainPage, false_windows);
  gtk_widget_class_bind_template_child (widget_class, LmpTrainPage, mirror);
  gtk_widget_class_bind_template_child (widget_class, LmpTrainPage, job_bar);
  gtk_widget_class_bind_template_child (widget_class, LmpTrainPage, aside);
  gtk_widget_class_bind_template_child (widget_class, LmpTrainPage, train_results);
  gtk_widget_class_bind_template_callback (widget_class, show_sources);
  gtk_widget_class_bind_template_callback (widget_class, on_progressed);
  gtk_widget_class_bind_template_callback (widget_class, on_ended);
}

static void
lmp_train_page_init (LmpTrainPage *self)
{
  const LmpTrainOptions defaults = lmp_train_options_default ();

  self->projects = g_ptr_array_new_with_free_func (g_free);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_adjustment_set_upper (self->stages, LMP_MAX_TRAINING_STAGES);
  gtk_adjustment_set_value (self->stages, defaults.stages);
  gtk_adjustment_set_value (self->false_windows, defaults.false_windows);
  gtk_switch_set_active (self->mirror, defaults.mirror);
}
