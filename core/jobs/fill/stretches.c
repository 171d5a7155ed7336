/* Where a track can be filled, and where it needs another box. */
#include "core/annotation/reviewed.h"
#include "core/jobs/fill/fill.h"

#define PLACED LMP_MARKS (LMP_MARK_PLACED)
/* One more box is offered for doubts that add up to this many wholly unknown frames. */
#define LEAST_NEED 3
#define DOUBTFUL_NEED 0.4

static gboolean
is_absent_throughout (const LmpTrack *track, gint64 before, gint64 after)
{
  const LmpMark *next = lmp_track_find (track, before + 1, 1, ~LMP_MARKS (LMP_MARK_ABSENT));

  return next->frame == after && lmp_track_get (track, before + 1).kind == LMP_MARK_ABSENT;
}

/* Whether the track is a set of key frames: it has only hand-placed boxes, and is absent on every
 * frame between them. */
static gboolean
is_sparse (const LmpTrack *track)
{
  LmpMarkIter iter = lmp_track_iterate (track, 0);
  const LmpMark *last = NULL;

  for (const LmpMark *mark; (mark = lmp_mark_iter_next (&iter)) != NULL;) {
    if (mark->kind == LMP_MARK_ABSENT)
      continue;
    if (mark->kind != LMP_MARK_PLACED)
      return FALSE;
    /* A video's last frame may lie right after a key frame. */
    if (last != NULL && !is_absent_throughout (track, last->frame, mark->frame) &&
        (mark->frame > last->frame + 1 ||
         lmp_track_find (track, mark->frame + 1, 1, PLACED) != NULL))
      return FALSE;
    last = mark;
  }
  return TRUE;
}

static void
list_stretches (const LmpTrack *track, gint64 first, gint64 last, GArray *stretches)
{
  const LmpMark *before = first > 0 ? lmp_track_find (track, first - 1, -1, PLACED) : NULL;
  gint64 begins, ends;

  if (!lmp_track_get_span (track, &begins, &ends))
    return;

  gboolean fills_absences = first <= begins && last >= ends && is_sparse (track);
  if (before == NULL)
    before = lmp_track_find (track, first, 1, PLACED);
  for (const LmpMark *after; before != NULL && before->frame <= last; before = after) {
    after = lmp_track_find (track, before->frame + 1, 1, PLACED);
    if (after != NULL && after->frame > before->frame + 1 &&
        (fills_absences || !is_absent_throughout (track, before->frame, after->frame)))
      g_array_append_vals (
          stretches, &(LmpFillStretch){ track->id, before->frame, after->frame, fills_absences },
          1);
  }
}

GArray *
lmp_fill_list_stretches (const LmpAnnotation *annotation, guint id, gint64 first, gint64 last)
{
  GArray *stretches = g_array_new (FALSE, FALSE, sizeof (LmpFillStretch));

  for (guint i = 0; i < lmp_annotation_count_tracks (annotation); i++) {
    const LmpTrack *track = lmp_annotation_get_track (annotation, i);

    if (id == 0 || track->id == id)
      list_stretches (track, first, last, stretches);
  }
  return stretches;
}

/* How little is known of a frame, from 0 to 1. */
static double
measure_need (const LmpTrack *track, gint64 frame)
{
  LmpMark mark = lmp_track_get (track, frame);
  double need = mark.kind == LMP_MARK_LOST || mark.kind == LMP_MARK_INTERPOLATED ? 1
                : mark.kind == LMP_MARK_DOUBTFUL ? MAX (mark.dispute, DOUBTFUL_NEED)
                                                 : 0;

  return need > 0 && !lmp_track_is_reviewed (track, frame) ? need : 0;
}

/* A box in the middle of the worst run of doubts lets the tracker into it from both sides. */
gint64
lmp_fill_suggest_frame (const LmpTrack *track)
{
  gint64 first, last, start = -1, best = -1;
  double sum = 0, most = LEAST_NEED;

  if (track == NULL || !lmp_track_get_span (track, &first, &last))
    return -1;
  for (gint64 frame = first; frame <= last; frame++) {
    double need = measure_need (track, frame);

    start = sum > 0 ? start : frame;
    sum = need > 0 ? sum + need : 0;
    if (sum > most) {
      most = sum;
      best = (start + frame) / 2;
    }
  }
  return best;
}
