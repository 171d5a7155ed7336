#include "core/jobs/worker.h"

#define PROGRESS_INTERVAL_MS 50

typedef struct {
  LmpJobFunc job;
  gpointer job_data;
  GDestroyNotify free_job_data;
  LmpProgressFunc progress;
  GAsyncReadyCallback callback;
  gpointer user_data;
  GCancellable *cancellable; /* the task's */
  GSource *reporter;

  GMutex lock; /* guards the three below */
  gint64 done, total;
  gboolean changed;
} Worker;

static void
note_progress (gint64 done, gint64 total, gpointer data)
{
  Worker *worker = data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&worker->lock);

  worker->done = done;
  worker->total = total;
  worker->changed = TRUE;
}

static gboolean
report_progress (gpointer data)
{
  Worker *worker = data;

  g_mutex_lock (&worker->lock);
  gint64 done = worker->done, total = worker->total;
  gboolean changed = worker->changed;
  worker->changed = FALSE;
  g_mutex_unlock (&worker->lock);

  if (changed && worker->progress != NULL && !g_cancellable_is_cancelled (worker->cancellable))
    worker->progress (done, total, worker->user_data);
  return G_SOURCE_CONTINUE;
}

static void
work (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Worker *worker = data;
  GError *error = NULL;

  worker->job (worker->job_data, note_progress, worker, cancellable, &error);
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

/* The job's data is freed here, since the task itself may end on either thread. */
static void
conclude (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Worker *worker = data;

  g_source_destroy (worker->reporter);
  g_source_unref (worker->reporter);
  if (worker->callback != NULL)
    worker->callback (source, result, worker->user_data);
  if (worker->free_job_data != NULL)
    worker->free_job_data (worker->job_data);
  g_mutex_clear (&worker->lock);
}

void
lmp_worker_run (LmpJobFunc job, gpointer job_data, GDestroyNotify free_job_data,
                GCancellable *cancellable, LmpProgressFunc progress, GAsyncReadyCallback callback,
                gpointer user_data)
{
  Worker *worker = g_new (Worker, 1);
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, conclude, worker);

  *worker =
      (Worker){ job,      job_data,  free_job_data, progress,
                callback, user_data, cancellable,   g_timeout_source_new (PROGRESS_INTERVAL_MS) };
  g_mutex_init (&worker->lock);
  g_source_set_callback (worker->reporter, report_progress, worker, NULL);
  g_source_attach (worker->reporter, g_task_get_context (task));
  /* A job that is stopped may still succeed with what it has. */
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, worker, NULL);
  g_task_run_in_thread (task, work);
}

gboolean
lmp_worker_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

gpointer
lmp_worker_get_data (GAsyncResult *result)
{
  const Worker *worker = g_task_get_task_data (G_TASK (result));

  return worker->job_data;
}
