#include "core/annotation/second-pass.h"

#include <math.h>

#include "core/annotation/reviewed.h"

#define SAME_BOX 0.5 /* overlap */
/* A way to a hand-placed box is measured in steady frames, up to this many. */
#define LONGEST_WAY 1000
#define DOUBT_LENGTH 4
#define JUMP_LENGTH 600 /* for a step of a whole box size; it grows with the square */

gboolean
lmp_mark_confirms (const LmpMark *old, const LmpMark *found)
{
  return old->kind == LMP_MARK_TRACKED && found->kind == LMP_MARK_DOUBTFUL &&
         lmp_box_overlap (&old->box, &found->box) > SAME_BOX;
}

/* Follows the track's boxes from @start in @direction. A way that has a frame without a found box
 * is as long as can be. */
static double
measure_way (const LmpTrack *track, const LmpMark *start, int direction)
{
  LmpMark mark = *start;
  double length = 0;

  while (mark.kind != LMP_MARK_PLACED && length < LONGEST_WAY) {
    LmpMark next = lmp_track_get (track, mark.frame + direction);

    if (!lmp_mark_has_box (&next) || next.kind == LMP_MARK_INTERPOLATED)
      return LONGEST_WAY;
    length += 1 + DOUBT_LENGTH * (mark.kind == LMP_MARK_DOUBTFUL) +
              JUMP_LENGTH * pow (lmp_box_distance (&mark.box, &next.box), 2);
    mark = next;
  }
  return MIN (length, LONGEST_WAY);
}

static gboolean
is_better (const LmpTrack *track, const LmpMark *old, const LmpMark *found, int direction)
{
  if (lmp_mark_has_box (old) && lmp_track_is_reviewed (track, old->frame))
    return TRUE;
  if (!lmp_mark_has_box (found) ||
      (old->kind != LMP_MARK_TRACKED && old->kind != LMP_MARK_DOUBTFUL))
    return FALSE;

  /* The old box must go on from where the run has come. One that a correction has just shown to be
   * on the wrong object does not. */
  LmpMark behind = lmp_track_get (track, old->frame - direction);
  if (lmp_mark_confirms (old, found) ||
      (old->kind == LMP_MARK_TRACKED && found->kind == LMP_MARK_DOUBTFUL &&
       lmp_mark_has_box (&behind) && lmp_box_overlap (&behind.box, &old->box) > SAME_BOX))
    return TRUE;

  double ahead = measure_way (track, old, direction);
  return ahead < LONGEST_WAY && ahead < measure_way (track, found, -direction);
}

void
lmp_annotation_record_better (LmpAnnotation *self, gint64 frame, int direction,
                              const LmpResult *result)
{
  const LmpTrack *track = lmp_annotation_find_track (self, result->id);
  LmpMark old = track != NULL ? lmp_track_get (track, frame) : (LmpMark){ frame };
  LmpMark found = { frame, lmp_mark_kind_for_state (result->state), .box = result->box };

  if (!is_better (track, &old, &found, direction))
    lmp_annotation_record (self, frame, result);
}
