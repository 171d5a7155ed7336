#include "core/jobs/fill/blend.h"

#include <math.h>

/* Overlaps of the two runs' boxes. */
#define SAME_OBJECT 0.25
#define SAME_BOX 0.5
#define NO_DISPUTE 0.7
/* A box that overlaps another track's by this is probably on that track's object. */
#define TAKEN 0.6

/* The share of a run's miss at its goal that is taken for drift, and spread over the run. */
#define DRIFT 0.6
/* A tracker's sizes waver more than its places do. So each side moves by this share towards the
 * size that a steady change between the hand-placed boxes gives, but by no more than a small
 * factor. */
#define SIZE_PULL 0.35
#define MOST_SIZE_PULL 1.08
/* The weight of the nearer run falls from this, at its own end, to a half in the middle. */
#define NEAR_WEIGHT 0.65

/* What a frame of the path costs. */
#define SKIP_COST 0.8
#define DOUBT_COST 0.15
#define ASTRAY_COST 0.15 /* the run never meets the other again */
#define TAKEN_COST 0.3
#define OLD_COST 0.3
/* A step costs this for each box size that it moves. Along one run, the first part is free. */
#define JUMP_COST 4
#define FREE_STEP 0.7
/* A step may come from any of this many candidates, or from the best before them. */
#define REACH 200

#define FROM_RUN(direction) (1u << (direction))
#define FROM_BOTH (FROM_RUN (LMP_RUN_FORWARD) | FROM_RUN (LMP_RUN_BACKWARD))
#define FROM_TRACK FROM_RUN (LMP_N_RUNS)

typedef struct {
  LmpMark mark;
  guint sources;
  double cost;    /* its own; after the search, that of the cheapest path to it */
  guint previous; /* on that path */
} Candidate;

typedef struct {
  const LmpRuns *runs;
  const LmpAnnotation *annotation;
  const LmpClip *clip;
  gint64 last;              /* the index of the second hand-placed box */
  LmpMark ends[LMP_N_RUNS]; /* where each run starts */
  /* The furthest index on each run's way at which it agrees with the other. */
  gint64 confirmed[LMP_N_RUNS];
  GArray *candidates, *neighbours;
} Blend;

/* A hand-placed box as the tracker would report it. */
static LmpMark
fit_into_frame (const LmpMark *mark, const Blend *self)
{
  LmpMark fitted = *mark;
  LmpBox inside = lmp_box_clip (&mark->box, self->clip->width, self->clip->height);

  if (!self->runs->turns && inside.w >= 1 && inside.h >= 1)
    fitted.box = inside;
  return fitted;
}

static const LmpMark *
get_mark (const Blend *self, LmpRunDirection direction, gint64 index)
{
  gboolean is_start = index == (direction == LMP_RUN_FORWARD ? 0 : self->last);

  return is_start ? &self->ends[direction] : &self->runs->marks[direction][index];
}

static double
measure_overlap (const LmpMark *a, const LmpMark *b)
{
  LmpBox first = lmp_mark_get_hull (a), second = lmp_mark_get_hull (b);

  return lmp_mark_has_box (a) && lmp_mark_has_box (b) ? lmp_box_overlap (&first, &second) : 0;
}

static double
measure_agreement (const Blend *self, gint64 index)
{
  return measure_overlap (get_mark (self, LMP_RUN_FORWARD, index),
                          get_mark (self, LMP_RUN_BACKWARD, index));
}

static void
find_confirmed (Blend *self)
{
  self->confirmed[LMP_RUN_FORWARD] = 0;
  self->confirmed[LMP_RUN_BACKWARD] = self->last;
  for (gint64 i = 0; i <= self->last; i++) {
    if (measure_agreement (self, i) > SAME_OBJECT) {
      self->confirmed[LMP_RUN_FORWARD] = i;
      self->confirmed[LMP_RUN_BACKWARD] = MIN (self->confirmed[LMP_RUN_BACKWARD], i);
    }
  }
}

/* Changes @mark by @share of the change from @from to @to. */
static void
shift (LmpMark *mark, const LmpMark *from, const LmpMark *to, double share)
{
  const LmpBox *a = &from->box, *b = &to->box;

  mark->box = lmp_box_around (
      lmp_box_centre_x (&mark->box) + share * (lmp_box_centre_x (b) - lmp_box_centre_x (a)),
      lmp_box_centre_y (&mark->box) + share * (lmp_box_centre_y (b) - lmp_box_centre_y (a)),
      mark->box.w * pow (MAX (b->w, 1) / MAX (a->w, 1), share),
      mark->box.h * pow (MAX (b->h, 1) / MAX (a->h, 1), share));
  mark->angle += share * remainder (to->angle - from->angle, 360);
}

static double
pull_side (double side, double steady)
{
  return side * CLAMP (pow (MAX (steady, 1) / MAX (side, 1), SIZE_PULL), 1 / MOST_SIZE_PULL,
                       MOST_SIZE_PULL);
}

/* The run's box, less its drift if it arrives at its goal, and with a steadier size. */
static LmpMark
get_corrected (const Blend *self, LmpRunDirection direction, gint64 index)
{
  gint64 goal = direction == LMP_RUN_FORWARD ? self->last : 0;
  LmpMark mark = *get_mark (self, direction, index);

  if (self->confirmed[direction] == goal)
    shift (&mark, get_mark (self, direction, goal), &self->ends[!direction],
           DRIFT * (1 - (double) ABS (goal - index) / self->last));

  LmpBox steady = lmp_box_mix (&self->ends[LMP_RUN_FORWARD].box, &self->ends[LMP_RUN_BACKWARD].box,
                               (double) index / self->last);
  mark.box = lmp_box_around (lmp_box_centre_x (&mark.box), lmp_box_centre_y (&mark.box),
                             pull_side (mark.box.w, steady.w), pull_side (mark.box.h, steady.h));
  return mark;
}

static void
add_candidate (Blend *self, const LmpMark *mark, guint sources, double cost)
{
  g_array_append_vals (self->candidates, &(Candidate){ *mark, sources, cost }, 1);
}

static void
add_mix (Blend *self, gint64 index, double agreement)
{
  LmpMark forward = get_corrected (self, LMP_RUN_FORWARD, index), mix = forward;
  LmpMark backward = get_corrected (self, LMP_RUN_BACKWARD, index);
  gboolean is_sure = forward.kind == LMP_MARK_TRACKED || backward.kind == LMP_MARK_TRACKED;

  shift (&mix, &forward, &backward, 1 - NEAR_WEIGHT + (2 * NEAR_WEIGHT - 1) * index / self->last);
  mix = fit_into_frame (&mix, self);
  mix.kind = is_sure && agreement > SAME_BOX ? LMP_MARK_TRACKED : LMP_MARK_DOUBTFUL;
  mix.confidence = (forward.confidence + backward.confidence) / 2;
  mix.dispute = (float) MAX (0, 1 - agreement / NO_DISPUTE);
  add_candidate (self, &mix, FROM_BOTH, 0);
}

static gboolean
is_taken (const Blend *self, const LmpMark *mark)
{
  lmp_annotation_list (self->annotation, mark->frame,
                       LMP_MARKS (LMP_MARK_PLACED) | LMP_MARKS (LMP_MARK_TRACKED),
                       self->neighbours);
  for (guint i = 0; i < self->neighbours->len; i++) {
    const LmpTrackMark *other = &g_array_index (self->neighbours, LmpTrackMark, i);

    if (other->track->id != self->runs->id && measure_overlap (mark, &other->mark) > TAKEN)
      return TRUE;
  }
  return FALSE;
}

/* A box that only one run has is sure if that run is, the other claims nothing for sure, and the
 * two meet again further on. */
static void
add_lone_box (Blend *self, LmpRunDirection direction, gint64 index)
{
  const LmpMark *other = get_mark (self, !direction, index);
  gboolean is_confirmed = direction == LMP_RUN_FORWARD ? index < self->confirmed[direction]
                                                       : index > self->confirmed[direction];

  if (!lmp_mark_has_box (get_mark (self, direction, index)))
    return;

  LmpMark corrected = get_corrected (self, direction, index);
  LmpMark mark = fit_into_frame (&corrected, self);
  double cost = DOUBT_COST * (mark.kind == LMP_MARK_DOUBTFUL) + ASTRAY_COST * !is_confirmed +
                TAKEN_COST * is_taken (self, &mark);

  mark.dispute = (lmp_mark_has_box (other) ? 0.6F : 0.3F) + (is_confirmed ? 0 : 0.4F);
  if (!is_confirmed || other->kind == LMP_MARK_TRACKED)
    mark.kind = LMP_MARK_DOUBTFUL;
  add_candidate (self, &mark, FROM_RUN (direction), cost);
}

/* The box that the track has counts where no run has found the same. */
static void
add_old_box (Blend *self, const LmpMark *old, guint first_new)
{
  if (old->kind != LMP_MARK_TRACKED && old->kind != LMP_MARK_DOUBTFUL)
    return;
  for (guint i = first_new; i < self->candidates->len; i++) {
    if (measure_overlap (old, &g_array_index (self->candidates, Candidate, i).mark) > SAME_BOX)
      return;
  }
  add_candidate (self, old, FROM_TRACK, OLD_COST + DOUBT_COST * (old->kind == LMP_MARK_DOUBTFUL));
}

static void
list_candidates (Blend *self)
{
  const LmpTrack *track = lmp_annotation_find_track (self->annotation, self->runs->id);

  add_candidate (self, &self->ends[LMP_RUN_FORWARD], FROM_BOTH, 0);
  for (gint64 i = 1; i < self->last; i++) {
    LmpMark old = lmp_track_get (track, self->runs->before.frame + i);
    double agreement = measure_agreement (self, i);
    guint first_new = self->candidates->len;

    if (old.kind == LMP_MARK_ABSENT && !self->runs->was_left_out)
      continue;
    if (agreement > SAME_OBJECT) {
      add_mix (self, i, agreement);
    } else {
      add_lone_box (self, LMP_RUN_FORWARD, i);
      add_lone_box (self, LMP_RUN_BACKWARD, i);
    }
    add_old_box (self, &old, first_new);
  }
  add_candidate (self, &self->ends[LMP_RUN_BACKWARD], FROM_BOTH, 0);
}

/* An object strays like a random walk, so a jump costs less the more frames it has. */
static double
get_step_cost (const Candidate *from, const Candidate *to)
{
  double frames = (double) (to->mark.frame - from->mark.frame);
  double distance = lmp_box_distance (&from->mark.box, &to->mark.box) / sqrt (frames);

  if (frames == 1 && (from->sources & to->sources) != 0)
    distance = MAX (distance - FREE_STEP, 0);
  return SKIP_COST * (frames - 1) + JUMP_COST * distance;
}

static void
search (Candidate *candidates, guint count)
{
  guint best_far = 0;

  for (guint i = 1; i < count; i++) {
    Candidate *to = &candidates[i];
    guint first = i > REACH ? i - REACH : 0;

    if (candidates[first].cost - candidates[best_far].cost <
        SKIP_COST * (candidates[first].mark.frame - candidates[best_far].mark.frame))
      best_far = first;

    double least = candidates[best_far].cost + get_step_cost (&candidates[best_far], to);
    to->previous = best_far;
    for (guint j = i; j-- > first;) {
      const Candidate *from = &candidates[j];
      gint64 skipped = to->mark.frame - from->mark.frame - 1;

      if (skipped < 0 || from->cost + SKIP_COST * skipped >= least)
        continue;

      double cost = from->cost + get_step_cost (from, to);
      if (cost < least) {
        least = cost;
        to->previous = j;
      }
    }
    to->cost += least;
  }
}

LmpMark *
lmp_runs_blend (const LmpRuns *runs, const LmpAnnotation *annotation)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  g_autoptr (GArray) neighbours = g_array_new (FALSE, FALSE, sizeof (LmpTrackMark));
  Blend self = { runs,
                 annotation,
                 lmp_annotation_get_clip (annotation),
                 lmp_runs_count_frames (runs) - 1,
                 .candidates = candidates,
                 .neighbours = neighbours };
  LmpMark *path = g_new0 (LmpMark, self.last + 1);

  self.ends[LMP_RUN_FORWARD] = fit_into_frame (&runs->before, &self);
  self.ends[LMP_RUN_BACKWARD] = fit_into_frame (&runs->after, &self);
  find_confirmed (&self);
  list_candidates (&self);
  search (&g_array_index (candidates, Candidate, 0), candidates->len);
  for (guint i = candidates->len - 1; i > 0;) {
    const Candidate *step = &g_array_index (candidates, Candidate, i);

    path[step->mark.frame - runs->before.frame] = step->mark;
    i = step->previous;
  }
  return path;
}
