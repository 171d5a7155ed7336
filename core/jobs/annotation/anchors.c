#include "core/jobs/annotation/anchors.h"

#define PLACED LMP_MARKS (LMP_MARK_PLACED)
#define SURE (PLACED | LMP_MARKS (LMP_MARK_TRACKED))
#define ABSENT LMP_MARKS (LMP_MARK_ABSENT)

const LmpMark *
lmp_anchor_find (const LmpTrack *track, gint64 frame, int direction)
{
  return lmp_track_find (track, frame + direction, direction, SURE);
}

static void
keep (LmpAnnotation *annotation, guint id, LmpMark mark)
{
  lmp_annotation_place_turned (annotation, id, mark.frame, &mark.box, mark.angle);
}

gboolean
lmp_anchor_beside (LmpAnnotation *annotation, guint id, gint64 frame)
{
  gboolean changed = FALSE;

  for (int direction = -1; direction <= 1; direction += 2) {
    const LmpTrack *track = lmp_annotation_find_track (annotation, id);
    const LmpMark *next = lmp_track_find (track, frame + direction, direction, SURE | ABSENT);

    if (lmp_track_get (track, frame).kind == LMP_MARK_PLACED && next != NULL &&
        next->kind == LMP_MARK_TRACKED && next->frame != frame + direction &&
        lmp_track_find (track, frame + direction, direction, PLACED) == NULL) {
      keep (annotation, id, *next);
      changed = TRUE;
    }
  }
  return changed;
}

void
lmp_anchor_around (LmpAnnotation *annotation, guint id, gint64 frame)
{
  const LmpTrack *track = lmp_annotation_find_track (annotation, id);
  LmpMark before = *lmp_anchor_find (track, frame, -1), after = *lmp_anchor_find (track, frame, 1);

  keep (annotation, id, before);
  keep (annotation, id, after);
  lmp_annotation_clear (annotation, id, before.frame + 1, after.frame - 1, ABSENT);
}
