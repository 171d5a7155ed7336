/* Writes filled stretches into an annotation. */
#include "core/annotation/reviewed.h"
#include "core/annotation/second-pass.h"
#include "core/jobs/fill/blend.h"

static gboolean
is_still_there (const LmpTrack *track, const LmpMark *key)
{
  LmpMark now = lmp_track_get (track, key->frame);

  return now.kind == LMP_MARK_PLACED && lmp_box_equal (&now.box, &key->box) &&
         now.angle == key->angle;
}

static gboolean
is_current (const LmpRuns *runs, const LmpTrack *track)
{
  return track != NULL && is_still_there (track, &runs->before) &&
         is_still_there (track, &runs->after) &&
         lmp_track_find (track, runs->before.frame + 1, 1, LMP_MARKS (LMP_MARK_PLACED))->frame ==
             runs->after.frame;
}

/* Interpolation cannot reach up to an absence, and does not keep what is said of a single frame. */
static gboolean
can_interpolate (const LmpRuns *runs, const LmpTrack *track, const LmpMark *path, gint64 first,
                 gint64 *end)
{
  gboolean can = TRUE;

  for (*end = first; path[*end].kind == LMP_MARK_NONE; ++*end) {
    LmpMark old = lmp_track_get (track, runs->before.frame + *end);

    can =
        can && !lmp_track_is_reviewed (track, old.frame) &&
        (old.kind == LMP_MARK_ABSENT ? runs->was_left_out : old.occluded == runs->before.occluded);
  }
  return can;
}

/* Whether @track has a reviewed box on @frame. An interpolated one is stored, since it would move
 * with its new neighbours. */
static gboolean
keep_reviewed (LmpAnnotation *annotation, const LmpTrack *track, gint64 frame)
{
  LmpMark old = lmp_track_get (track, frame);

  if (!lmp_track_is_reviewed (track, frame) || !lmp_mark_has_box (&old))
    return FALSE;
  if (old.kind == LMP_MARK_INTERPOLATED) {
    old.kind = LMP_MARK_TRACKED;
    lmp_annotation_set_mark (annotation, track->id, &old);
    lmp_annotation_set_reviewed (annotation, track->id, frame, frame, TRUE);
  }
  return TRUE;
}

static void
write_box (LmpAnnotation *annotation, const LmpRuns *runs, const LmpTrack *track, LmpMark mark)
{
  LmpMark old = lmp_track_get (track, mark.frame);

  if (keep_reviewed (annotation, track, mark.frame) || lmp_mark_confirms (&old, &mark))
    return;
  mark.occluded = old.occluded;
  mark.covered = old.covered;
  lmp_annotation_set_mark (annotation, runs->id, &mark);
}

/* @track is as it was before. */
static void
write_stretch (LmpAnnotation *annotation, const LmpRuns *runs, const LmpTrack *track)
{
  g_autofree LmpMark *path = lmp_runs_blend (runs, annotation);
  gint64 start = runs->before.frame;

  for (gint64 i = 1, end; i < lmp_runs_count_frames (runs) - 1; i = end) {
    if (path[i].kind != LMP_MARK_NONE) {
      write_box (annotation, runs, track, path[i]);
      end = i + 1;
    } else if (can_interpolate (runs, track, path, i, &end)) {
      lmp_annotation_clear (annotation, runs->id, start + i, start + end - 1, LMP_MARKS_ANY);
    } else {
      for (gint64 skipped = i; skipped < end; skipped++)
        keep_reviewed (annotation, track, start + skipped);
    }
  }
}

guint
lmp_fill_apply (const LmpFill *self, LmpAnnotation *annotation)
{
  g_autoptr (LmpAnnotation) before = lmp_annotation_copy (annotation);
  guint count = 0;

  for (guint i = 0; i < self->runs->len; i++) {
    const LmpRuns *runs = &g_array_index (self->runs, LmpRuns, i);
    const LmpTrack *track = lmp_annotation_find_track (before, runs->id);

    if (is_current (runs, track)) {
      write_stretch (annotation, runs, track);
      count++;
    }
  }
  return count;
}
