#include "ui/tune/job-bar.h"

#include "ui/tune/page.h"

struct _LmpJobBar {
  GtkBox parent_instance;

  GtkProgressBar *progress_bar;
  GCancellable *cancellable;
};

/* It outlives the bar if the window closes first. */
typedef struct {
  LmpJobBar *bar; /* weak */
  gpointer data;
} Watch;

G_DEFINE_FINAL_TYPE (LmpJobBar, lmp_job_bar, GTK_TYPE_BOX)

static guint progressed_signal, ended_signal;

static void
on_progress (gint64 done, gint64 total, gpointer data)
{
  const Watch *watch = data;

  if (total > 0)
    gtk_progress_bar_set_fraction (watch->bar->progress_bar, (double) done / total);
  else
    gtk_progress_bar_pulse (watch->bar->progress_bar);
  g_signal_emit (watch->bar, progressed_signal, 0, watch->data);
}

static void
on_ended (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autofree Watch *watch = data;
  LmpJobBar *self = watch->bar;
  g_autoptr (GError) error = NULL;

  g_clear_weak_pointer (&watch->bar);
  lmp_worker_finish (result, &error);
  if (self != NULL) {
    g_clear_object (&self->cancellable);
    gtk_widget_hide (GTK_WIDGET (self));
    g_signal_emit (self, ended_signal, 0, watch->data, error);
  }
  g_application_release (g_application_get_default ());
}

void
lmp_job_bar_run (LmpJobBar *self, LmpJobFunc job, gpointer data, GDestroyNotify free_data)
{
  g_return_if_fail (self->cancellable == NULL);

  Watch *watch = g_new0 (Watch, 1);
  g_set_weak_pointer (&watch->bar, self);
  watch->data = data;
  self->cancellable = g_cancellable_new ();
  gtk_progress_bar_set_fraction (self->progress_bar, 0);
  gtk_widget_show (GTK_WIDGET (self));
  g_application_hold (g_application_get_default ());
  lmp_worker_run (job, data, free_data, self->cancellable, on_progress, on_ended, watch);
}

void
lmp_job_bar_stop (LmpJobBar *self)
{
  g_cancellable_cancel (self->cancellable);
}

static void
lmp_job_bar_dispose (GObject *object)
{
  lmp_job_bar_stop (LMP_JOB_BAR (object));
  g_clear_object (&LMP_JOB_BAR (object)->cancellable);
  G_OBJECT_CLASS (lmp_job_bar_parent_class)->dispose (object);
}

static void
lmp_job_bar_class_init (LmpJobBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = lmp_job_bar_dispose;
  progressed_signal = g_signal_new ("progressed", LMP_TYPE_JOB_BAR, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  ended_signal = g_signal_new ("ended", LMP_TYPE_JOB_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_POINTER);

  gtk_widget_class_set_template_from_resource (widget_class, LMP_TUNE_RESOURCE ("job-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, LmpJobBar, progress_bar);
  gtk_widget_class_bind_template_callback (widget_class, lmp_job_bar_stop);
}

static void
lmp_job_bar_init (LmpJobBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
