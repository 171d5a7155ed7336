#include "core/jobs/faces/trails.h"

#include <math.h>

#include "core/track/tracker.h"

/* The tracker starts from a sure detection if there is one so many seconds from the piece's end. */
#define RUN_UP 0.5
/* After so many seconds on someone else's face, the followed one is taken to be behind it. */
#define LONGEST_ECLIPSE 0.5

typedef struct {
  LmpFacePiece *piece;
  const LmpMark *start;
  guint id;        /* of its target */
  gint64 eclipsed; /* for how many frames it has been on someone else */
} Run;

/* One pass through the video, which as many runs in its direction share as the tracker holds. */
typedef struct {
  const LmpFaceSearch *search;
  LmpTracker *tracker;
  int direction;
  GArray *runs; /* by their starts, in the direction */
  guint started;
  GPtrArray *running;
  GArray *postponed; /* the runs that found the tracker full, in the same order */
} Sweep;

#define RUN(sweep, i) (&g_array_index ((sweep)->runs, Run, i))

static const LmpMark *
choose_start (const Sweep *self, const LmpFacePiece *piece)
{
  gint64 run_up = MIN (lmp_face_search_count_frames (self->search, RUN_UP), piece->marks->len);

  for (gint64 inwards = 0; inwards < run_up; inwards++) {
    const LmpMark *mark = lmp_face_piece_get_mark (piece, self->direction, inwards);

    if (mark->kind == LMP_MARK_TRACKED)
      return mark;
  }
  return lmp_face_piece_get_mark (piece, self->direction, 0);
}

static int
compare_starts (gconstpointer a, gconstpointer b, gpointer direction)
{
  gint64 first = ((const Run *) a)->start->frame, second = ((const Run *) b)->start->frame;

  return ((first > second) - (first < second)) * *(int *) direction;
}

static void
plan (Sweep *self, GPtrArray *pieces)
{
  for (guint i = 0; i < pieces->len; i++) {
    LmpFacePiece *piece = pieces->pdata[i];
    gint64 end = lmp_face_piece_get_mark (piece, self->direction, 0)->frame;
    Run run = { piece, choose_start (self, piece) };

    if (piece->best >= LMP_SURE_FACE &&
        lmp_face_search_in_shot (self->search, end, end + self->direction))
      g_array_append_val (self->runs, run);
  }
  g_array_sort_with_data (self->runs, compare_starts, &self->direction);
}

/* The sure piece, other than @own, whose face the head at @mark has come upon; or NULL. */
static LmpFacePiece *
find_met (const GPtrArray *pieces, const LmpFacePiece *own, const LmpMark *mark)
{
  LmpFacePiece *met = NULL;
  double most = 0;

  for (guint i = 0; i < pieces->len; i++) {
    LmpFacePiece *piece = pieces->pdata[i];
    const LmpMark *there = lmp_face_piece_find_mark (piece, mark->frame);
    if (there == NULL || piece == own || piece->best < LMP_SURE_FACE)
      continue;

    double match = lmp_faces_match (&there->box, &mark->box);
    if (match > most) {
      most = match;
      met = piece;
    }
  }
  return met;
}

static void
join (LmpFacePiece *from, LmpFacePiece *to, int direction)
{
  LmpFaceEnd *out = lmp_face_piece_get_end (from, direction);
  LmpFaceEnd *in = lmp_face_piece_get_end (to, -direction);

  to->reach = fmax (to->reach, from->reach);
  if (out->neighbour == NULL && in->neighbour == NULL) {
    out->neighbour = to;
    in->neighbour = from;
  }
}

/* Adds the tracker's box on @frame to the trail. FALSE if the run is over. */
static gboolean
advance (const Sweep *self, const GPtrArray *pieces, Run *run, const LmpFrame *frame)
{
  const LmpResult *result = lmp_results_find (lmp_tracker_get_results (self->tracker), run->id);
  LmpFacePiece *piece = run->piece;
  gint64 end = lmp_face_piece_get_mark (piece, self->direction, 0)->frame;

  if (result == NULL || result->state == LMP_STATE_LOST)
    return FALSE;

  /* In a turn the tracker's box tends to shrink onto what it still recognises. */
  LmpMark mark = { frame->number, LMP_MARK_DOUBTFUL,
                   .box = lmp_faces_grow_to_head (&result->box, &run->start->box) };
  LmpFacePiece *met = find_met (pieces, piece, &mark);
  g_array_append_val (lmp_face_piece_get_end (piece, self->direction)->trail, mark);
  /* A face that was seen together with the followed one is someone else's. */
  if (met != NULL &&
      (lmp_face_piece_get_mark (met, -self->direction, 0)->frame - end) * self->direction > 0) {
    join (piece, met, self->direction);
    return FALSE;
  }
  run->eclipsed = met != NULL ? run->eclipsed + 1 : 0;
  return run->eclipsed < lmp_face_search_count_frames (self->search, LONGEST_ECLIPSE) &&
         !lmp_face_search_is_known (self->search, frame, &mark.box) &&
         lmp_face_search_in_shot (self->search, end, mark.frame + self->direction) &&
         (mark.frame - end) * self->direction <
             lmp_face_search_count_frames (self->search, piece->reach);
}

/* A face that is too small for the tracker gets no trail. */
static gboolean
start_runs (Sweep *self, const LmpFrame *frame, GError **error)
{
  for (;
       self->started < self->runs->len && RUN (self, self->started)->start->frame == frame->number;
       self->started++) {
    Run *run = RUN (self, self->started);
    LmpBox head = lmp_faces_grow_to_head (&run->start->box, &run->start->box);

    if (!lmp_tracker_check_box (&head, frame->width, frame->height, NULL))
      continue;
    if (self->running->len == LMP_MAX_TARGETS) {
      g_array_append_vals (self->postponed, run, 1);
      continue;
    }
    run->id = lmp_tracker_next_id (self->tracker);
    if (!lmp_tracker_place (self->tracker, run->id, &head, error))
      return FALSE;
    g_ptr_array_add (self->running, run);
  }
  return TRUE;
}

static gboolean
visit (Sweep *self, const GPtrArray *pieces, gint64 number, GError **error)
{
  g_autoptr (LmpFrame) frame =
      lmp_video_read (self->search->video, number, self->search->job->cancellable, error);

  if (frame == NULL ||
      !(self->running->len > 0 ? lmp_tracker_step : lmp_tracker_jump) (self->tracker, frame, error))
    return FALSE;
  for (guint i = self->running->len; i-- > 0;) {
    Run *run = self->running->pdata[i];

    if (!advance (self, pieces, run, frame)) {
      lmp_tracker_remove (self->tracker, run->id);
      g_ptr_array_remove_index (self->running, i);
    }
  }
  return start_runs (self, frame, error);
}

static gboolean
pass (Sweep *self, const GPtrArray *pieces, gboolean reports, GError **error)
{
  const LmpFaceSearch *search = self->search;
  gint64 frames = lmp_video_get_info (search->video)->frames, number = 0;

  while (self->running->len > 0 || self->started < self->runs->len) {
    number =
        self->running->len > 0 ? number + self->direction : RUN (self, self->started)->start->frame;
    if (g_cancellable_set_error_if_cancelled (search->job->cancellable, error) ||
        !visit (self, pieces, number, error))
      return FALSE;
    if (reports)
      lmp_face_search_report (search,
                              self->direction > 0 ? LMP_FACES_FORWARDS : LMP_FACES_BACKWARDS,
                              self->direction > 0 ? number : frames - number);
  }
  return TRUE;
}

/* A crowd takes several passes. Only the first reports, so that progress never goes back. */
static gboolean
sweep (const LmpFaceSearch *search, LmpTracker *tracker, GPtrArray *pieces, int direction,
       GError **error)
{
  g_autoptr (GArray) runs = g_array_new (FALSE, FALSE, sizeof (Run));
  g_autoptr (GArray) postponed = g_array_new (FALSE, FALSE, sizeof (Run));
  g_autoptr (GPtrArray) running = g_ptr_array_new ();
  Sweep self = { search, tracker, direction, runs, .running = running, .postponed = postponed };

  plan (&self, pieces);
  for (gboolean is_first = TRUE; runs->len > 0; is_first = FALSE) {
    if (!pass (&self, pieces, is_first, error))
      return FALSE;
    g_array_append_vals (g_array_set_size (runs, 0), postponed->data, postponed->len);
    g_array_set_size (postponed, 0);
    self.started = 0;
  }
  return TRUE;
}

gboolean
lmp_faces_follow_trails (const LmpFaceSearch *search, GPtrArray *pieces, GError **error)
{
  LmpTrackerSettings settings = lmp_tracker_settings_default ();
  g_autoptr (LmpTracker) tracker = lmp_tracker_new (search->queue, &settings);

  /* The face cascade would look for a lost face among everyone else's. */
  lmp_tracker_set_stock_cascade (tracker, LMP_STOCK_NONE, NULL);
  return sweep (search, tracker, pieces, 1, error) && sweep (search, tracker, pieces, -1, error);
}
