#include "core/jobs/worker.h"

#define PROGRESS_INTERVAL_MS 50

typedef struct {
  LmpJobFunc job;
  gpointer job_data;
  GDestroyNotify free_job_data;
  LmpProgressFunc progress;
  gpointer user_data;
  GTask *task;
  GThread *thread;
  GSource *reporter;
  GError *error;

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

  if (changed && worker->progress != NULL &&
      !g_cancellable_is_cancelled (g_task_get_cancellable (worker->task)))
    worker->progress (done, total, worker->user_data);
  return G_SOURCE_CONTINUE;
}

static gboolean
conclude (gpointer data)
{
  Worker *worker = data;

  g_thread_join (worker->thread);
  g_source_destroy (worker->reporter);
  g_source_unref (worker->reporter);
  if (worker->error != NULL)
    g_task_return_error (worker->task, worker->error);
  else
    g_task_return_boolean (worker->task, TRUE);
  g_object_unref (worker->task);
  return G_SOURCE_REMOVE;
}

static gpointer
work (gpointer data)
{
  Worker *worker = data;
  g_autoptr (GSource) idle = g_idle_source_new ();

  worker->job (worker->job_data, note_progress, worker, g_task_get_cancellable (worker->task),
               &worker->error);
  g_source_set_priority (idle, G_PRIORITY_DEFAULT);
  g_source_set_callback (idle, conclude, worker, NULL);
  g_source_attach (idle, g_task_get_context (worker->task));
  return NULL;
}

static void
worker_free (gpointer data)
{
  Worker *worker = data;

  if (worker->free_job_data != NULL)
    worker->free_job_data (worker->job_data);
  g_mutex_clear (&worker->lock);
  g_free (worker);
}

void
lmp_worker_run (LmpJobFunc job, gpointer job_data, GDestroyNotify free_job_data,
                GCancellable *cancellable, LmpProgressFunc progress, GAsyncReadyCallback callback,
                gpointer user_data)
{
  Worker *worker = g_new (Worker, 1);

  *worker = (Worker){ job, job_data, free_job_data, progress, user_data };
  g_mutex_init (&worker->lock);
  worker->task = g_task_new (NULL, cancellable, callback, user_data);
  /* A job that is stopped may still succeed with what it has. */
  g_task_set_check_cancellable (worker->task, FALSE);
  g_task_set_task_data (worker->task, worker, worker_free);
  worker->reporter = g_timeout_source_new (PROGRESS_INTERVAL_MS);
  g_source_set_callback (worker->reporter, report_progress, worker, NULL);
  g_source_attach (worker->reporter, g_task_get_context (worker->task));
  worker->thread = g_thread_new ("limpet-job", work, worker);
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
