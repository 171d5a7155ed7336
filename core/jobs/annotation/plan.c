#include "core/jobs/annotation/plan.h"

#define MAX_RUN_UP 100 /* frames */

#define SURE (LMP_MARKS (LMP_MARK_PLACED) | LMP_MARKS (LMP_MARK_TRACKED))
#define WORKED_ON (SURE | LMP_MARKS (LMP_MARK_DOUBTFUL) | LMP_MARKS (LMP_MARK_LOST))

static gboolean
is_unsure (const LmpMark *mark)
{
  return mark->kind == LMP_MARK_DOUBTFUL || mark->kind == LMP_MARK_LOST;
}

/* The box to start from, if the result has one. The tracker believes whatever it is given, so a
 * track that is in doubt takes a run-up: from a hand-placed box, or else from its last sure one. */
static LmpMark
find_start (const LmpTrack *track, gint64 frame, int direction)
{
  static const guint choices[] = { LMP_MARKS (LMP_MARK_PLACED), SURE };
  LmpMark here = lmp_track_get (track, frame);

  for (guint i = 0; is_unsure (&here) && i < G_N_ELEMENTS (choices); i++) {
    const LmpMark *start = lmp_track_find (track, frame, -direction, choices[i]);
    if (start != NULL && ABS (frame - start->frame) <= MAX_RUN_UP)
      return *start;
  }
  return here;
}

/* The furthest frame in @direction that a run may change. */
static gint64
get_end (const LmpAnnotation *annotation, int direction, const LmpRunLimits *limits)
{
  if (limits != NULL)
    return direction > 0 ? limits->last : limits->first;
  return direction > 0 ? lmp_annotation_get_clip (annotation)->frames - 1 : 0;
}

static gboolean
can_track (const LmpAnnotation *annotation, const LmpMark *mark)
{
  const LmpClip *clip = lmp_annotation_get_clip (annotation);

  return lmp_mark_has_box (mark) &&
         lmp_tracker_check_box (&mark->box, clip->width, clip->height, NULL);
}

GArray *
lmp_run_plan_choose_tracks (const LmpAnnotation *annotation, gint64 frame, int direction,
                            guint selected, const LmpRunLimits *limits)
{
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (guint));
  gboolean has_room = (get_end (annotation, direction, limits) - frame) * direction > 0;
  guint count = has_room ? lmp_annotation_count_tracks (annotation) : 0;

  for (guint i = 0; i < count && ids->len < LMP_MAX_TARGETS; i++) {
    const LmpTrack *track = lmp_annotation_get_track (annotation, i);
    if (limits != NULL && limits->is_locked (limits->user_data, track->id))
      continue;
    if (track->id != selected && lmp_track_get (track, frame + direction).kind != LMP_MARK_NONE)
      continue;

    /* The selected box goes even if it is too small, so that the tracker says why it fails. */
    LmpMark start = find_start (track, frame, direction);
    if (can_track (annotation, &start) || (track->id == selected && lmp_mark_has_box (&start)))
      g_array_append_val (ids, track->id);
  }
  return ids;
}

/* An absence that begins right at @frame is what the user is asking to fill. */
static gint64
find_last (const LmpTrack *track, gint64 frame, int direction, gint64 end)
{
  gboolean in_first_absence = TRUE;
  gint64 last = frame;
  LmpMarkKind kind = LMP_MARK_NONE;

  for (gint64 next = frame + direction; (end - next) * direction >= 0; next += direction) {
    LmpMarkKind next_kind = lmp_track_get (track, next).kind;

    in_first_absence = in_first_absence && next_kind == LMP_MARK_ABSENT;
    if ((next_kind == LMP_MARK_ABSENT && !in_first_absence) ||
        (kind == LMP_MARK_PLACED && (LMP_MARKS (next_kind) & WORKED_ON) != 0))
      break;
    if (next_kind != LMP_MARK_PLACED)
      last = next;
    kind = next_kind;
  }
  return last;
}

static void
add_placement (GArray *placements, const LmpTrack *track, const LmpMark *mark)
{
  g_array_append_vals (
      placements,
      &(LmpPlacement){ mark->frame, track->id, mark->box, (float) mark->angle, track->turns }, 1);
}

/* Every hand-placed box, and the box that the track has where the run, or its own part, begins. */
static void
add_placements (const LmpRunPlan *self, const LmpAnnotation *annotation, const LmpTrack *track)
{
  GArray *placements = (GArray *) self->request.placements;
  LmpMark start = find_start (track, self->frame, self->direction);
  LmpMark early = lmp_track_get (track, self->request.from);
  LmpMarkIter iter = lmp_track_iterate (track, 0);

  for (const LmpMark *mark; (mark = lmp_mark_iter_next (&iter)) != NULL;) {
    if (mark->kind == LMP_MARK_PLACED)
      add_placement (placements, track, mark);
  }
  if (start.kind != LMP_MARK_PLACED)
    add_placement (placements, track, &start);
  if (early.frame != start.frame && early.kind == LMP_MARK_TRACKED &&
      can_track (annotation, &early))
    add_placement (placements, track, &early);
}

LmpRunPlan *
lmp_run_plan_new (const LmpAnnotation *annotation, gint64 frame, int direction, guint selected,
                  const LmpRunLimits *limits)
{
  g_autoptr (GArray) ids =
      lmp_run_plan_choose_tracks (annotation, frame, direction, selected, limits);
  gint64 start = get_end (annotation, -direction, limits),
         end = get_end (annotation, direction, limits);
  g_autoptr (LmpRunPlan) self = g_new (LmpRunPlan, 1);
  gint64 behind = 0, ahead = 0;

  *self = (LmpRunPlan){ frame,
                        direction,
                        g_array_new (FALSE, FALSE, sizeof (LmpLeg)),
                        { .placements = g_array_new (FALSE, FALSE, sizeof (LmpPlacement)) },
                        (start - frame) * direction > 0 ? start : frame + direction };
  for (guint i = 0; i < ids->len; i++) {
    const LmpTrack *track = lmp_annotation_find_track (annotation, g_array_index (ids, guint, i));
    LmpMark here = lmp_track_get (track, frame);
    LmpLeg leg = { track->id, find_last (track, frame, direction, end), !is_unsure (&here) };

    if ((leg.last - self->first) * direction >= 0) {
      g_array_append_val (self->legs, leg);
      behind = MAX (behind, ABS (frame - find_start (track, frame, direction).frame));
      ahead = MAX (ahead, ABS (leg.last - frame));
    }
  }
  self->request.from = frame - direction * behind;
  self->request.to = frame + direction * ahead;
  for (guint i = 0; i < self->legs->len; i++) {
    guint id = g_array_index (self->legs, LmpLeg, i).id;
    add_placements (self, annotation, lmp_annotation_find_track (annotation, id));
  }
  return self->legs->len > 0 ? g_steal_pointer (&self) : NULL;
}

void
lmp_run_plan_free (LmpRunPlan *self)
{
  g_array_unref ((GArray *) self->request.placements);
  g_array_unref (self->legs);
  g_free (self);
}

LmpLeg *
lmp_run_plan_find_leg (const LmpRunPlan *self, const LmpFinding *finding)
{
  if ((finding->frame - self->first) * self->direction < 0)
    return NULL;
  for (guint i = 0; i < self->legs->len; i++) {
    LmpLeg *leg = &g_array_index (self->legs, LmpLeg, i);
    if (leg->id == finding->result.id)
      return (leg->last - finding->frame) * self->direction >= 0 ? leg : NULL;
  }
  return NULL;
}

void
lmp_run_plan_drop (LmpRunPlan *self, guint id)
{
  for (guint i = self->legs->len; i-- > 0;) {
    if (g_array_index (self->legs, LmpLeg, i).id == id)
      g_array_remove_index (self->legs, i);
  }
}
