#include "core/annotation/reviewed.h"

#include <math.h>

#include "core/annotation/annotation-private.h"

/* Storing an interpolated box moves its neighbours by a rounding error. */
#define UNSEEN 1e-6

static const LmpSeries *
get_series (const LmpTrack *self)
{
  return lmp_track_find_series (self, LMP_SERIES_REVIEWED, "");
}

static void
set_reviewed (LmpTrack *self, gint64 first, gint64 last, gboolean reviewed)
{
  lmp_track_set_series (self, LMP_SERIES_REVIEWED, "", first, last, reviewed ? "true" : NULL);
}

void
lmp_annotation_set_reviewed (LmpAnnotation *self, guint id, gint64 first, gint64 last,
                             gboolean reviewed)
{
  LmpTrack *track = lmp_annotation_edit_track (self, id);

  if (track != NULL)
    set_reviewed (track, first, last, reviewed);
}

gboolean
lmp_track_is_reviewed (const LmpTrack *self, gint64 frame)
{
  return lmp_series_get (get_series (self), frame) != NULL;
}

GArray *
lmp_track_list_reviewed (const LmpTrack *self)
{
  GArray *stretches = g_array_new (FALSE, FALSE, sizeof (LmpStretch));
  const LmpSeries *series = get_series (self);

  for (gint64 first = 0, last; first <= LMP_LAST_FRAME; first = last + 1) {
    last = lmp_series_find_end (series, first);
    if (lmp_series_get (series, first) != NULL)
      g_array_append_vals (stretches, &(LmpStretch){ first, last }, 1);
  }
  return stretches;
}

gboolean
lmp_track_has_reviewed (const LmpTrack *self)
{
  return get_series (self) != NULL;
}

static gboolean
look_alike (const LmpTrack *one, const LmpTrack *other, gint64 frame)
{
  LmpMark a = lmp_track_get (one, frame), b = lmp_track_get (other, frame);

  if (!lmp_mark_has_box (&a) || !lmp_mark_has_box (&b))
    return lmp_mark_has_box (&a) == lmp_mark_has_box (&b);
  return fabs (a.box.x - b.box.x) < UNSEEN && fabs (a.box.y - b.box.y) < UNSEEN &&
         fabs (a.box.w - b.box.w) < UNSEEN && fabs (a.box.h - b.box.h) < UNSEEN &&
         fabs (remainder (a.angle - b.angle, 360)) < UNSEEN;
}

/* Widens the frames from @first to @last by those that are interpolated from them in @track. */
static void
take_in_interpolated (const LmpTrack *track, gint64 first, gint64 last, LmpStretch *reach)
{
  const LmpMark *before = lmp_track_find (track, first - 1, -1, LMP_MARKS_ANY);
  const LmpMark *after = lmp_track_find (track, last + 1, 1, LMP_MARKS_ANY);

  *reach = (LmpStretch){ before != NULL && lmp_mark_has_box (before) ? before->frame + 1 : first,
                         after != NULL && lmp_mark_has_box (after) ? after->frame - 1 : last };
}

/* The last frame on which either track has a mark. */
static gint64
find_last_mark (const LmpTrack *one, const LmpTrack *other)
{
  const LmpMark *a = lmp_track_find (one, LMP_LAST_FRAME, -1, LMP_MARKS_ANY);
  const LmpMark *b = lmp_track_find (other, LMP_LAST_FRAME, -1, LMP_MARKS_ANY);

  return MAX (a != NULL ? a->frame : -1, b != NULL ? b->frame : -1);
}

void
lmp_track_revise_reviewed (LmpTrack *self, const LmpTrack *before, gint64 first, gint64 last)
{
  const LmpSeries *series = get_series (before);
  LmpStretch reach;

  take_in_interpolated (self, first, MIN (last, LMP_LAST_FRAME), &reach);
  reach.last = MIN (reach.last, find_last_mark (self, before));
  for (gint64 frame = MAX (reach.first, 0); frame <= reach.last; frame++) {
    if (lmp_series_get (series, frame) == NULL)
      frame = lmp_series_find_end (series, frame);
    else if (!look_alike (self, before, frame))
      set_reviewed (self, frame, frame, FALSE);
  }
}

void
lmp_track_inherit_reviewed (LmpTrack *self, const LmpTrack *source)
{
  const LmpSeries *series = get_series (source);
  gint64 first, last;

  if (!lmp_track_get_span (self, &first, &last))
    return;
  for (gint64 frame = first; frame <= last; frame++) {
    if (lmp_series_get (series, frame) == NULL)
      frame = lmp_series_find_end (series, frame);
    else if (look_alike (self, source, frame))
      set_reviewed (self, frame, frame, TRUE);
  }
}
