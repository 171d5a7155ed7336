#include "core/annotation/interpolated.h"

#include "core/annotation/annotation-private.h"

void
lmp_annotation_keep_interpolated (LmpAnnotation *self, guint id, gint64 first, gint64 last,
                                  gboolean keep)
{
  LmpTrack *track = lmp_annotation_edit_track (self, id);

  if (track != NULL)
    lmp_track_set_series (track, LMP_SERIES_INTERPOLATED, "", first, last, keep ? "true" : NULL);
}

gboolean
lmp_track_keeps_interpolated (const LmpTrack *self, gint64 before, gint64 after)
{
  const LmpSeries *series = lmp_track_find_series (self, LMP_SERIES_INTERPOLATED, "");

  if (lmp_series_get (series, before + 1) == NULL ||
      lmp_series_find_end (series, before + 1) < after - 1)
    return FALSE;

  const LmpMark *next = lmp_track_find (self, before + 1, 1, LMP_MARKS_WITH_BOX);
  return next == NULL || next->frame >= after;
}
