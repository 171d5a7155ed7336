#include "core/jobs/annotation/crops.h"

/* The likeliest mistake of @track whose worst frame is one of @crop's, or else any that reaches
 * into them. It sets @crop's is_worst. */
static gint64
find_listed (const LmpTrack *track, LmpCrop *crop, const GArray *items)
{
  gint64 found = -1;

  for (guint i = 0; i < items->len; i++) {
    const LmpReviewItem *item = &g_array_index (items, LmpReviewItem, i);

    if (item->id != track->id || item->to < crop->first || item->from > crop->last)
      continue;
    crop->is_worst = item->worst >= crop->first && item->worst <= crop->last;
    if (crop->is_worst)
      return item->worst;
    if (found < 0)
      found = (MAX (item->from, crop->first) + MIN (item->to, crop->last)) / 2;
  }
  return found;
}

/* Higher for a box that says more about how the track is doing. */
static double
rate (const LmpMark *mark, gint64 middle)
{
  if (!lmp_mark_has_box (mark))
    return 0;
  if (mark->kind == LMP_MARK_DOUBTFUL)
    return 4 - mark->confidence;
  return (mark->kind == LMP_MARK_PLACED) + 1.0 / (1 + ABS (mark->frame - middle));
}

static LmpMark
find_telling (const LmpTrack *track, const LmpCrop *crop)
{
  gint64 middle = (crop->first + crop->last) / 2;
  LmpMark best = lmp_track_get (track, middle);
  LmpMarkIter iter = lmp_track_iterate (track, crop->first);

  for (const LmpMark *mark;
       (mark = lmp_mark_iter_next (&iter)) != NULL && mark->frame <= crop->last;) {
    if (rate (mark, middle) > rate (&best, middle))
      best = *mark;
  }
  return best;
}

GArray *
lmp_crops_choose (const LmpTrack *track, gint64 first, gint64 last, guint count,
                  const GArray *items)
{
  GArray *crops = g_array_new (FALSE, FALSE, sizeof (LmpCrop));
  gint64 from, to;

  if (!lmp_track_get_span (track, &from, &to))
    return crops;
  from = MAX (from, first);

  gint64 length = MIN (to, last) - from + 1, parts = MIN ((gint64) count, length);
  for (gint64 i = 0; i < parts; i++) {
    LmpCrop crop = { from + i * length / parts, from + (i + 1) * length / parts - 1 };
    gint64 listed = find_listed (track, &crop, items);

    crop.is_listed = listed >= 0;
    crop.mark = crop.is_listed ? lmp_track_get (track, listed) : find_telling (track, &crop);
    g_array_append_val (crops, crop);
  }
  return crops;
}
