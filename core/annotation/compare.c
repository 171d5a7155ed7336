#include "core/annotation/compare.h"

#include "core/annotation/series.h"

static gboolean
marks_are_equal (const LmpTrack *a, const LmpTrack *b)
{
  LmpMarkIter of_a = lmp_track_iterate (a, 0), of_b = lmp_track_iterate (b, 0);

  for (const LmpMark *mark; (mark = lmp_mark_iter_next (&of_a)) != NULL;) {
    const LmpMark *twin = lmp_mark_iter_next (&of_b);

    if (twin == NULL || mark->frame != twin->frame || mark->kind != twin->kind ||
        mark->occluded != twin->occluded || mark->angle != twin->angle ||
        !lmp_box_equal (&mark->box, &twin->box))
      return FALSE;
  }
  return lmp_mark_iter_next (&of_b) == NULL;
}

/* Whether @b has each value that @a has, on the frames where those change. */
static gboolean
has_values_of (const LmpTrack *b, const LmpTrack *a)
{
  for (guint i = 0; i < lmp_track_count_series (a); i++) {
    const LmpSeries *series = lmp_track_get_series (a, i);
    const LmpSeries *twin = lmp_track_find_series (b, series->kind, series->name);

    for (guint c = 0; c < series->changes->len; c++) {
      const LmpChange *change = &g_array_index (series->changes, LmpChange, c);

      if (g_strcmp0 (change->value, lmp_series_get (twin, change->frame)) != 0)
        return FALSE;
    }
  }
  return TRUE;
}

gboolean
lmp_annotation_has_same_track (const LmpAnnotation *self, const LmpAnnotation *other, guint id)
{
  const LmpTrack *a = lmp_annotation_find_track (self, id);
  const LmpTrack *b = lmp_annotation_find_track (other, id);

  if (a == NULL || b == NULL || a == b)
    return a != NULL && b != NULL;
  return g_str_equal (a->name, b->name) && a->turns == b->turns &&
         a->left_visible == b->left_visible &&
         (a->class_index == b->class_index ||
          g_str_equal (lmp_annotation_get_class (self, a->class_index),
                       lmp_annotation_get_class (other, b->class_index))) &&
         marks_are_equal (a, b) && has_values_of (a, b) && has_values_of (b, a);
}
