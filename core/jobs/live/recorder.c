#include "core/jobs/live/recorder.h"

#include "core/annotation/project/project.h"
#include "core/jobs/annotation/thumbnail.h"
#include "core/media/write/encoder.h"

#define MOST_QUEUED 16       /* frames */
#define SHORTEST_FRAME 0.002 /* seconds; containers count in milliseconds */
#define LONGEST_GUESS 3.0    /* seconds without a result across which boxes are interpolated */
#define USUAL_RATE 30
#define SAVE_INTERVAL G_TIME_SPAN_SECOND
#define SECOND_THUMBNAIL 4                      /* its frame; each further one is twice as far in */
#define QUIET_INTERVAL (G_TIME_SPAN_SECOND / 2) /* with no frame for so long, it saves at once */

struct LmpRecorder {
  char *path, *project_path;
  double rate;
  GThread *thread;

  /* The thread's. */
  LmpEncoder *encoder;
  LmpProject *project;
  GArray *thumbnails;
  gint64 encoded;    /* frames */
  gboolean is_whole; /* the video is closed, with every frame */

  GMutex lock; /* guards all below */
  GCond changed;
  GQueue queued;   /* LmpFrame */
  GArray *numbers; /* gint64, for each frame of the video: the source's number for it */
  GArray *times;   /* double, likewise: seconds from the video's start */
  double start;    /* the source's time of the video's start */
  int width, height;
  LmpAnnotation *annotation;
  GArray *last_results; /* LmpResult, on the frame below */
  gint64 last_index;
  gboolean unsaved, finishing;
  GError *error;
};

/* NULL if nothing has changed since the last call. */
static LmpAnnotation *
copy_changes (LmpRecorder *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  guint frames = self->times->len;

  if (!self->unsaved && !self->is_whole)
    return NULL;

  double span = g_array_index (self->times, double, frames - 1);
  g_autoptr (LmpClip) clip = lmp_clip_new (self->path, frames, self->width, self->height,
                                           frames > 1 ? (frames - 1) / span : USUAL_RATE);
  clip->times = g_memdup2 (self->times->data, frames * sizeof (double));
  clip->unfinished = !self->is_whole;
  g_array_append_vals (clip->thumbnails, self->thumbnails->data, self->thumbnails->len);
  lmp_annotation_set_clip (self->annotation, clip);
  self->unsaved = FALSE;
  return lmp_annotation_copy (self->annotation);
}

static gboolean
save_project (LmpRecorder *self, GError **error)
{
  g_autoptr (LmpAnnotation) annotation = copy_changes (self);

  if (annotation == NULL)
    return TRUE;
  if (self->project != NULL)
    return lmp_project_save (self->project, annotation, error);
  self->project = lmp_project_create (self->project_path, annotation, error);
  return self->project != NULL;
}

/* The project comes first, so that there is no video without one, however soon the disk is full. */
static gboolean
encode (LmpRecorder *self, LmpFrame *frame, GError **error)
{
  LmpEncoderOptions options = { .rate = self->rate, .live = TRUE };
  gint64 number = self->encoded++;

  if (number == 0 || (number >= SECOND_THUMBNAIL && (number & (number - 1)) == 0)) {
    LmpThumbnail thumbnail = lmp_thumbnail_take (frame, number);

    g_array_append_val (self->thumbnails, thumbnail);
  }
  if (number == 0 && save_project (self, error))
    self->encoder = lmp_encoder_new (self->path, &options, error);
  return self->encoder != NULL &&
         lmp_encoder_write (self->encoder, frame, frame->time - self->start, error);
}

/* NULL after a quiet while, and at the end. */
static LmpFrame *
take_frame (LmpRecorder *self, gboolean *finished)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  gint64 deadline = g_get_monotonic_time () + QUIET_INTERVAL;

  while (g_queue_is_empty (&self->queued) && !self->finishing)
    if (!g_cond_wait_until (&self->changed, &self->lock, deadline))
      break;
  *finished = self->finishing && g_queue_is_empty (&self->queued);
  g_cond_broadcast (&self->changed);
  return g_queue_pop_head (&self->queued);
}

static gboolean
record (LmpRecorder *self, GError **error)
{
  gint64 next_save = g_get_monotonic_time () + SAVE_INTERVAL;

  for (gboolean finished = FALSE; !finished;) {
    g_autoptr (LmpFrame) frame = take_frame (self, &finished);

    if (frame != NULL && !encode (self, frame, error))
      return FALSE;
    if (frame == NULL || g_get_monotonic_time () >= next_save) {
      next_save = g_get_monotonic_time () + SAVE_INTERVAL;
      if (!save_project (self, error))
        return FALSE;
    }
  }
  return TRUE;
}

static gpointer
run (gpointer data)
{
  LmpRecorder *self = data;
  GError *error = NULL;

  /* If one file fails, the other is still completed. */
  gboolean recorded = record (self, &error);
  if (self->encoder != NULL) {
    self->is_whole = lmp_encoder_finish (self->encoder, NULL, recorded ? &error : NULL) && recorded;
    save_project (self, error == NULL ? &error : NULL);
  }

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  self->error = error;
  g_cond_broadcast (&self->changed);
  return NULL;
}

LmpRecorder *
lmp_recorder_new (const char *path, double rate, GError **error)
{
  if (!lmp_encoder_check_path (path, error))
    return NULL;

  LmpRecorder *self = g_new0 (LmpRecorder, 1);
  g_autoptr (LmpClip) clip = lmp_clip_new (path, 0, 0, 0, USUAL_RATE);
  self->path = g_strdup (path);
  self->project_path = lmp_project_locate (path);
  self->thumbnails = g_array_new (FALSE, FALSE, sizeof (LmpThumbnail));
  self->rate = rate;
  self->numbers = g_array_new (FALSE, FALSE, sizeof (gint64));
  self->times = g_array_new (FALSE, FALSE, sizeof (double));
  self->annotation = lmp_annotation_new (clip);
  self->last_results = g_array_new (FALSE, FALSE, sizeof (LmpResult));
  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
  self->thread = g_thread_new ("limpet-record", run, self);
  return self;
}

char *
lmp_recorder_finish (LmpRecorder *self, GError **error)
{
  char *project_path = NULL;

  g_mutex_lock (&self->lock);
  self->finishing = TRUE;
  g_cond_broadcast (&self->changed);
  g_mutex_unlock (&self->lock);
  g_thread_join (self->thread);

  if (self->error != NULL)
    g_propagate_error (error, self->error);
  else if (self->project != NULL)
    project_path = g_steal_pointer (&self->project_path);

  g_clear_pointer (&self->project, lmp_project_free);
  g_clear_pointer (&self->encoder, lmp_encoder_free);
  g_queue_clear_full (&self->queued, (GDestroyNotify) lmp_frame_unref);
  g_array_unref (self->thumbnails);
  g_array_unref (self->numbers);
  g_array_unref (self->times);
  g_array_unref (self->last_results);
  lmp_annotation_free (self->annotation);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->changed);
  g_free (self->project_path);
  g_free (self->path);
  g_free (self);
  return project_path;
}

void
lmp_recorder_add_frame (LmpFrame *frame, gboolean may_wait, gpointer self)
{
  LmpRecorder *recorder = self;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&recorder->lock);
  GArray *times = recorder->times;

  while (may_wait && recorder->error == NULL && recorder->queued.length >= MOST_QUEUED)
    g_cond_wait (&recorder->changed, &recorder->lock);
  if (recorder->queued.length >= MOST_QUEUED)
    return;

  if (times->len == 0) {
    recorder->start = frame->time;
    recorder->width = frame->width;
    recorder->height = frame->height;
  }
  double time = frame->time - recorder->start;
  if (times->len > 0 && time < g_array_index (times, double, times->len - 1) + SHORTEST_FRAME)
    return;

  g_array_append_val (times, time);
  g_array_append_val (recorder->numbers, frame->number);
  g_queue_push_tail (&recorder->queued, lmp_frame_ref (frame));
  recorder->unsaved = TRUE;
  g_cond_broadcast (&recorder->changed);
}

/* Which frame of the video @frame is, or -1 if it was not recorded. It is among the last. */
static gint64
find_frame (const LmpRecorder *self, const LmpFrame *frame)
{
  gint64 index = (gint64) self->numbers->len - 1;

  while (index >= 0 && g_array_index (self->numbers, gint64, index) > frame->number)
    index--;
  return index >= 0 && g_array_index (self->numbers, gint64, index) == frame->number ? index : -1;
}

/* The encoder stretches every frame to the size of the first. */
static LmpBox
fit_box (const LmpRecorder *self, const LmpFrame *frame, const LmpBox *box)
{
  double x = (double) self->width / frame->width, y = (double) self->height / frame->height;
  LmpBox fitted = { box->x * x, box->y * y, box->w * x, box->h * y };

  return lmp_box_clip (&fitted, self->width, self->height);
}

/* Nothing is known of the frames of a long pause, so no box is made up for them. */
static void
mark_pause (LmpRecorder *self, gint64 index)
{
  const double *times = (const double *) self->times->data;

  if (index - self->last_index < 2 || times[index] - times[self->last_index] <= LONGEST_GUESS)
    return;
  for (guint i = 0; i < self->last_results->len; i++) {
    LmpMark absent = { self->last_index + 1, LMP_MARK_ABSENT };
    lmp_annotation_set_mark (self->annotation, g_array_index (self->last_results, LmpResult, i).id,
                             &absent);
  }
}

gboolean
lmp_recorder_add_results (LmpRecorder *self, const LmpUpdate *update)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  gint64 index = find_frame (self, update->frame);

  if (index < 0)
    return self->error == NULL;

  mark_pause (self, index);
  g_array_set_size (self->last_results, 0);
  for (guint i = 0; i < update->results->len; i++) {
    LmpResult result = g_array_index (update->results, LmpResult, i);
    result.box = fit_box (self, update->frame, &result.box);
    lmp_annotation_record (self->annotation, index, &result);
    g_array_append_val (self->last_results, result);
  }
  self->last_index = index;
  self->unsaved = TRUE;
  return self->error == NULL;
}

void
lmp_recorder_add_box (LmpRecorder *self, const LmpFrame *frame, guint id, const LmpBox *box)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  gint64 index = find_frame (self, frame);

  if (index >= 0) {
    LmpBox fitted = fit_box (self, frame, box);
    lmp_annotation_place (self->annotation, id, index, &fitted);
    self->unsaved = TRUE;
  }
}
