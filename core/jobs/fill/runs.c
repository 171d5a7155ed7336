/* Runs the tracker through the stretches, once in each direction. Stretches that overlap in time
 * share a pass and a tracker, which keeps their targets apart. A target goes on from one stretch of
 * its track into the next, with what it has learned. */
#include "core/jobs/fill/runs.h"

#include "core/jobs/tracking/range.h"

#define EXAMPLES 2 /* earlier hand-placed boxes that a pass is offered for each target */

/* Stretches that reach every frame from @first to @last. */
typedef struct {
  GPtrArray *runs; /* of LmpRuns */
  gint64 first, last;
} Batch;

typedef struct {
  const LmpAnnotation *annotation;
  LmpVideo *video;
  LmpQueue *queue;
  const LmpTrackerSettings *settings;
  GCancellable *cancellable;
  LmpProgressFunc progress;
  gpointer progress_data;
  gint64 done, total;
} Job;

typedef struct {
  Job *job;
  LmpRunDirection direction;
  LmpMulti *multi;
  GPtrArray *waiting; /* of LmpRuns, the next to start last */
  GHashTable *active; /* the LmpRuns of each id */
} Pass;

static const LmpMark *
get_start (const LmpRuns *runs, LmpRunDirection direction)
{
  return direction == LMP_RUN_FORWARD ? &runs->before : &runs->after;
}

static const LmpMark *
get_goal (const LmpRuns *runs, LmpRunDirection direction)
{
  return direction == LMP_RUN_FORWARD ? &runs->after : &runs->before;
}

static gboolean
record (const LmpFrame *frame, const GArray *results, gpointer data, GError **error)
{
  Pass *pass = data;

  for (guint i = 0; i < results->len; i++) {
    const LmpResult *result = &g_array_index (results, LmpResult, i);
    LmpRuns *runs = g_hash_table_lookup (pass->active, GUINT_TO_POINTER (result->id));

    if (runs != NULL)
      runs->marks[pass->direction][frame->number - runs->before.frame] =
          (LmpMark){ frame->number, lmp_mark_kind_for_state (result->state), .box = result->box,
                     .confidence = result->confidence, .angle = result->angle };
  }
  return TRUE;
}

/* Starts the stretches that begin on @frame, and drops the targets that have no further one. */
static gboolean
hand_over (const LmpFrame *frame, const GArray *results, gpointer data, GError **error)
{
  Pass *pass = data;
  Job *job = pass->job;
  GHashTableIter iter;
  LmpRuns *runs;

  while (pass->waiting->len > 0 &&
         get_start (pass->waiting->pdata[pass->waiting->len - 1], pass->direction)->frame ==
             frame->number) {
    runs = g_ptr_array_steal_index (pass->waiting, pass->waiting->len - 1);
    g_hash_table_insert (pass->active, GUINT_TO_POINTER (runs->id), runs);
  }
  g_hash_table_iter_init (&iter, pass->active);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &runs)) {
    if (get_goal (runs, pass->direction)->frame == frame->number) {
      lmp_multi_remove (pass->multi, runs->id);
      g_hash_table_iter_remove (&iter);
    }
  }
  if (job->progress != NULL)
    job->progress (++job->done, job->total, job->progress_data);
  return TRUE;
}

/* A box that is too small for the tracker is left out, so that its run finds nothing. */
static gboolean
add_placement (GArray *placements, const LmpClip *clip, const LmpRuns *runs, const LmpMark *mark)
{
  LmpPlacement placement = { mark->frame, runs->id, mark->box, (float) mark->angle, runs->turns };

  if (!lmp_tracker_check_box (&mark->box, clip->width, clip->height, NULL))
    return FALSE;
  g_array_append_val (placements, placement);
  return TRUE;
}

static GArray *
list_placements (const Pass *pass, gint64 from)
{
  const LmpAnnotation *annotation = pass->job->annotation;
  const LmpClip *clip = lmp_annotation_get_clip (annotation);
  GArray *placements = g_array_new (FALSE, FALSE, sizeof (LmpPlacement));
  int back = pass->direction == LMP_RUN_FORWARD ? -1 : 1;

  for (guint i = 0; i < pass->waiting->len; i++) {
    const LmpRuns *runs = pass->waiting->pdata[i];
    const LmpTrack *track = lmp_annotation_find_track (annotation, runs->id);
    const LmpMark *mark = get_start (runs, pass->direction);

    if (!add_placement (placements, clip, runs, mark) || mark->frame != from)
      continue;
    for (int n = 0; n < EXAMPLES; n++) {
      mark = lmp_track_find (track, mark->frame + back, back, LMP_MARKS (LMP_MARK_PLACED));
      if (mark == NULL || mark->frame >= clip->frames)
        break;
      add_placement (placements, clip, runs, mark);
    }
  }
  return placements;
}

static int
compare_starts (gconstpointer a, gconstpointer b, gpointer data)
{
  const Pass *pass = data;
  gint64 first = get_start (*(LmpRuns *const *) a, pass->direction)->frame;
  gint64 second = get_start (*(LmpRuns *const *) b, pass->direction)->frame;
  int order = (first > second) - (first < second);

  return pass->direction == LMP_RUN_FORWARD ? -order : order;
}

static gboolean
run_pass (Job *job, const Batch *batch, LmpRunDirection direction, GError **error)
{
  g_autoptr (LmpMulti) multi = lmp_multi_new (job->queue, job->settings);
  g_autoptr (GPtrArray) waiting = g_ptr_array_copy (batch->runs, NULL, NULL);
  g_autoptr (GHashTable) active = g_hash_table_new (NULL, NULL);
  Pass pass = { job, direction, multi, waiting, active };
  gint64 from = direction == LMP_RUN_FORWARD ? batch->first : batch->last;

  g_ptr_array_sort_with_data (waiting, compare_starts, &pass);

  g_autoptr (GArray) placements = list_placements (&pass, from);
  LmpRangeRequest request = { from, batch->first + batch->last - from, placements,
                              .uncorrected = record };
  return lmp_range_track (multi, job->video, &request, hand_over, NULL, &pass, job->cancellable,
                          error);
}

static void
clear_batch (gpointer batch)
{
  g_ptr_array_unref (((Batch *) batch)->runs);
}

/* @all is in the order of the first frames. A stretch that would give a batch more targets than a
 * tracker can have begins the next. */
static GArray *
make_batches (GArray *all)
{
  GArray *batches = g_array_new (FALSE, FALSE, sizeof (Batch));
  g_autoptr (GHashTable) ids = g_hash_table_new (NULL, NULL);
  Batch *batch = NULL;

  g_array_set_clear_func (batches, clear_batch);
  for (guint i = 0; i < all->len; i++) {
    LmpRuns *runs = &g_array_index (all, LmpRuns, i);

    g_hash_table_add (ids, GUINT_TO_POINTER (runs->id));
    if (batch == NULL || runs->before.frame > batch->last ||
        g_hash_table_size (ids) > LMP_MAX_TARGETS) {
      g_array_append_vals (batches, &(Batch){ g_ptr_array_new (), runs->before.frame }, 1);
      batch = &g_array_index (batches, Batch, batches->len - 1);
      g_hash_table_remove_all (ids);
      g_hash_table_add (ids, GUINT_TO_POINTER (runs->id));
    }
    g_ptr_array_add (batch->runs, runs);
    batch->last = MAX (batch->last, runs->after.frame);
  }
  return batches;
}

static void
clear_runs (gpointer data)
{
  LmpRuns *runs = data;

  for (int direction = 0; direction < LMP_N_RUNS; direction++)
    g_free (runs->marks[direction]);
}

static int
compare_first_frames (gconstpointer a, gconstpointer b)
{
  const LmpRuns *first = a, *second = b;

  return (first->before.frame > second->before.frame) -
         (first->before.frame < second->before.frame);
}

static LmpFill *
prepare (const LmpAnnotation *annotation, const GArray *stretches)
{
  LmpFill *self = g_new (LmpFill, 1);

  self->runs = g_array_new (FALSE, FALSE, sizeof (LmpRuns));
  g_array_set_clear_func (self->runs, clear_runs);
  for (guint i = 0; i < stretches->len; i++) {
    const LmpFillStretch *stretch = &g_array_index (stretches, LmpFillStretch, i);
    const LmpTrack *track = lmp_annotation_find_track (annotation, stretch->id);

    if (track == NULL || stretch->after >= lmp_annotation_get_clip (annotation)->frames)
      continue;

    LmpRuns runs = { track->id, lmp_track_get (track, stretch->before),
                     lmp_track_get (track, stretch->after), .was_left_out = stretch->was_left_out };
    runs.turns = track->turns || runs.before.angle != 0 || runs.after.angle != 0;
    for (int direction = 0; direction < LMP_N_RUNS; direction++)
      runs.marks[direction] = g_new0 (LmpMark, lmp_runs_count_frames (&runs));
    g_array_append_val (self->runs, runs);
  }
  g_array_sort (self->runs, compare_first_frames);
  return self;
}

LmpFill *
lmp_fill_run (const LmpAnnotation *annotation, LmpVideo *video, const LmpFillRequest *request,
              LmpProgressFunc progress, gpointer progress_data, GCancellable *cancellable,
              GError **error)
{
  g_autoptr (LmpQueue) queue = lmp_queue_open (request->device, LMP_QUEUE_DEFAULT, error);
  if (queue == NULL)
    return NULL;

  g_autoptr (LmpFill) self = prepare (annotation, request->stretches);
  g_autoptr (GArray) batches = make_batches (self->runs);
  Job job = { annotation, video, queue, &request->settings, cancellable, progress, progress_data };

  for (guint i = 0; i < batches->len; i++) {
    const Batch *batch = &g_array_index (batches, Batch, i);
    job.total += LMP_N_RUNS * (batch->last - batch->first + 1);
  }
  for (guint i = 0; i < batches->len; i++) {
    const Batch *batch = &g_array_index (batches, Batch, i);

    if (!run_pass (&job, batch, LMP_RUN_FORWARD, error) ||
        !run_pass (&job, batch, LMP_RUN_BACKWARD, error))
      return NULL;
  }
  return g_steal_pointer (&self);
}

void
lmp_fill_free (LmpFill *self)
{
  g_array_unref (self->runs);
  g_free (self);
}
