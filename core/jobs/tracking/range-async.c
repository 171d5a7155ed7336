/* Runs lmp_range_track() on a worker, and hands its results to the main loop in batches. */
#include "core/jobs/tracking/range.h"

typedef struct {
  LmpVideo *video;
  LmpRangeRequest request;
  char *device;
  LmpTrackerSettings settings;
  LmpProgressFunc progress; /* the worker's */
  gpointer progress_data;

  GCancellable *cancellable;
  LmpFindingsFunc found;
  GAsyncReadyCallback callback;
  gpointer user_data;

  GMutex lock;
  GArray *findings; /* not yet handed over */
  gint64 done, last;
} Job;

static void
free_job (gpointer data)
{
  Job *job = data;

  if (job->request.placements != NULL)
    g_array_unref ((GArray *) job->request.placements);
  g_clear_pointer (&job->video, lmp_video_free);
  g_clear_object (&job->cancellable);
  g_array_unref (job->findings);
  g_mutex_clear (&job->lock);
  g_free (job->device);
  g_free (job);
}

static gboolean
collect (const LmpFrame *frame, const GArray *results, gpointer data, GError **error)
{
  Job *job = data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&job->lock);

  for (guint i = 0; i < results->len; i++) {
    LmpFinding finding = { frame->number, g_array_index (results, LmpResult, i) };
    g_array_append_val (job->findings, finding);
  }
  job->last = frame->number;
  job->done++;
  return TRUE;
}

static void
wake_main_loop (gint64 done, gint64 total, gpointer data)
{
  Job *job = data;

  job->progress (done, total, job->progress_data);
}

static gboolean
run (gpointer data, LmpProgressFunc progress, gpointer progress_data, GCancellable *cancellable,
     GError **error)
{
  Job *job = data;
  g_autoptr (LmpVideo) video = g_steal_pointer (&job->video);
  g_autoptr (LmpQueue) queue = lmp_queue_open (job->device, LMP_QUEUE_DEFAULT, error);
  if (queue == NULL)
    return FALSE;

  g_autoptr (LmpMulti) multi = lmp_multi_new (queue, &job->settings);
  job->progress = progress;
  job->progress_data = progress_data;
  return lmp_range_track (multi, video, &job->request, collect, wake_main_loop, job, cancellable,
                          error);
}

static void
hand_over (Job *job)
{
  g_mutex_lock (&job->lock);
  g_autoptr (GArray) findings = job->findings;
  gint64 done = job->done;
  job->findings = g_array_new (FALSE, FALSE, sizeof (LmpFinding));
  g_mutex_unlock (&job->lock);

  if (!g_cancellable_is_cancelled (job->cancellable))
    job->found (findings, done, ABS (job->request.to - job->request.from) + 1, job->user_data);
}

static void
on_progress (gint64 done, gint64 total, gpointer job)
{
  hand_over (job);
}

static void
on_done (GObject *source, GAsyncResult *result, gpointer data)
{
  Job *job = data;

  hand_over (job);
  job->callback (source, result, job->user_data);
}

void
lmp_range_track_async (LmpVideo *video, const LmpRangeRequest *request, const char *device,
                       const LmpTrackerSettings *settings, GCancellable *cancellable,
                       LmpFindingsFunc found, GAsyncReadyCallback callback, gpointer user_data)
{
  Job *job = g_new (Job, 1);

  *job = (Job){
    .video = lmp_video_copy (video),
    .request = *request,
    .device = g_strdup (device),
    .settings = settings != NULL ? *settings : lmp_tracker_settings_default (),
    .found = found,
    .callback = callback,
    .user_data = user_data,
    .findings = g_array_new (FALSE, FALSE, sizeof (LmpFinding)),
    .last = -1,
  };
  if (request->placements != NULL)
    job->request.placements = g_array_copy ((GArray *) request->placements);
  g_set_object (&job->cancellable, cancellable);
  g_mutex_init (&job->lock);
  lmp_worker_run (run, job, free_job, cancellable, on_progress, on_done, job);
}

gboolean
lmp_range_track_finish (GAsyncResult *result, gint64 *last, GError **error)
{
  const Job *job = lmp_worker_get_data (result);

  if (last != NULL)
    *last = job->last;
  return lmp_worker_finish (result, error);
}
