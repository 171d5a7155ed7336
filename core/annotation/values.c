/* The values that tracks have for their attributes. */
#include "core/annotation/annotation-private.h"
#include "core/base/input.h"

static gint64
get_first_frame (const LmpTrack *track)
{
  const LmpMark *first = lmp_track_find (track, 0, 1, LMP_MARKS_WITH_BOX);

  return first != NULL ? first->frame : 0;
}

static const LmpSeries *
find_values (const LmpTrack *track, const char *name)
{
  return lmp_track_find_series (track, LMP_SERIES_ATTRIBUTE, name);
}

static void
store (LmpTrack *track, const char *name, gint64 first, gint64 last, const char *value)
{
  lmp_track_set_series (track, LMP_SERIES_ATTRIBUTE, name, first, last, value);
}

/* Stores as @attribute what @series holds from frame @first to frame @last, and @otherwise where it
 * holds nothing. Both are nullable. A fixed attribute takes the value on frame @sample. */
static void
transfer (LmpTrack *track, const LmpAttribute *attribute, const LmpSeries *series,
          const char *otherwise, gint64 first, gint64 last, gint64 sample)
{
  if (g_strcmp0 (otherwise, attribute->default_value) == 0)
    otherwise = NULL;
  if (!attribute->changes) {
    const char *value = lmp_series_get (series, sample);

    store (track, attribute->name, 0, LMP_LAST_FRAME,
           lmp_attribute_fit (attribute, value != NULL ? value : otherwise));
    return;
  }
  for (gint64 end; first <= last; first = end + 1) {
    const char *value = lmp_series_get (series, first);

    end = MIN (lmp_series_find_end (series, first), last);
    store (track, attribute->name, first, end,
           lmp_attribute_fit (attribute, value != NULL ? value : otherwise));
  }
}

/* Turns the values called @name into values of @attribute, or with NULL drops them. */
static void
convert (LmpTrack *track, const char *name, const char *old_default, const LmpAttribute *attribute)
{
  const LmpSeries *found = find_values (track, name);
  g_autoptr (LmpSeries) series = found != NULL ? lmp_series_ref (found) : NULL;

  store (track, name, 0, LMP_LAST_FRAME, NULL);
  if (attribute != NULL)
    transfer (track, attribute, series, old_default, 0, LMP_LAST_FRAME, get_first_frame (track));
}

static void
convert_class (LmpAnnotation *self, guint class_index, const LmpAttribute *old,
               const LmpAttribute *attribute)
{
  for (guint i = 0; i < self->tracks->len; i++) {
    const LmpTrack *track = self->tracks->pdata[i];

    if (track->class_index == class_index)
      convert (lmp_annotation_edit_track (self, track->id), old->name, old->default_value,
               attribute);
  }
  lmp_kept_change_attribute (self, self->classes->pdata[class_index], old->name, attribute);
}

gboolean
lmp_annotation_change_attribute (LmpAnnotation *self, guint class_index, guint index,
                                 const LmpAttribute *attribute)
{
  g_autoptr (GPtrArray) before = g_ptr_array_ref (self->attributes->pdata[class_index]);

  g_return_val_if_fail (index < before->len, FALSE);
  if (!lmp_annotation_declare (self, class_index, index, attribute))
    return FALSE;
  convert_class (self, class_index, before->pdata[index],
                 lmp_annotation_get_attribute (self, class_index, index));
  return TRUE;
}

void
lmp_annotation_remove_attribute (LmpAnnotation *self, guint class_index, guint index)
{
  g_return_if_fail (index < lmp_annotation_count_attributes (self, class_index));
  convert_class (self, class_index, lmp_annotation_get_attribute (self, class_index, index), NULL);
  lmp_annotation_declare (self, class_index, index, NULL);
}

void
lmp_annotation_fit_values (const LmpAnnotation *self, LmpTrack *track)
{
  for (guint i = lmp_track_count_series (track); i-- > 0;) {
    g_autoptr (LmpSeries) series = lmp_series_ref (lmp_track_get_series (track, i));

    if (series->kind == LMP_SERIES_ATTRIBUTE)
      convert (track, series->name, NULL,
               lmp_annotation_look_up_attribute (self, track->class_index, series->name));
  }
}

void
lmp_annotation_copy_values (const LmpAnnotation *self, LmpTrack *track, const LmpAnnotation *other,
                            const LmpTrack *source, gint64 first, gint64 last, gboolean fixed_too)
{
  for (guint i = 0; i < lmp_annotation_count_attributes (self, track->class_index); i++) {
    const LmpAttribute *attribute = lmp_annotation_get_attribute (self, track->class_index, i);
    const LmpAttribute *theirs =
        lmp_annotation_look_up_attribute (other, source->class_index, attribute->name);
    gboolean is_open = fixed_too && find_values (track, attribute->name) == NULL;

    if (theirs != NULL && (attribute->changes || is_open))
      transfer (track, attribute, find_values (source, attribute->name), theirs->default_value,
                first, last, get_first_frame (source));
  }
}

const char *
lmp_annotation_get_value (const LmpAnnotation *self, const LmpTrack *track, const char *name,
                          gint64 frame)
{
  const char *value = lmp_series_get (find_values (track, name), frame);

  if (value != NULL)
    return value;
  const LmpAttribute *attribute = lmp_annotation_look_up_attribute (self, track->class_index, name);
  return attribute != NULL ? attribute->default_value : NULL;
}

gboolean
lmp_annotation_set_value (LmpAnnotation *self, guint id, const char *name, gint64 frame,
                          const char *value)
{
  LmpTrack *track = lmp_annotation_edit_track (self, id);
  const LmpAttribute *attribute =
      track != NULL ? lmp_annotation_look_up_attribute (self, track->class_index, name) : NULL;

  if (attribute == NULL || !lmp_attribute_accepts (attribute, value))
    return FALSE;
  gint64 start = get_first_frame (track);
  gint64 last = lmp_series_find_end (find_values (track, name), MAX (frame, start));
  store (track, name, attribute->changes && frame > start ? frame : 0, last,
         lmp_attribute_fit (attribute, value));
  return TRUE;
}

gint64
lmp_track_find_value_change (const LmpTrack *self, const char *name, gint64 frame, int direction)
{
  const LmpSeries *series = find_values (self, name);
  gint64 found = direction > 0 ? lmp_series_find_end (series, frame) + 1
                               : lmp_series_find_start (series, frame - 1);

  return found > 0 && found <= LMP_LAST_FRAME ? found : -1;
}

gboolean
lmp_annotation_take_value (LmpAnnotation *self, guint id, const char *name, gint64 frame,
                           const char *value)
{
  LmpTrack *track = lmp_annotation_edit_track (self, id);
  g_autofree char *clean = lmp_input_make_line (name);

  if (track == NULL || !lmp_annotation_admit_value (self, track->class_index, clean, value))
    return FALSE;

  guint index = lmp_annotation_find_attribute (self, track->class_index, clean);
  const LmpAttribute *attribute = lmp_annotation_get_attribute (self, track->class_index, index);
  const LmpSeries *series = find_values (track, clean);
  const LmpMark *start = lmp_track_find (track, 0, 1, LMP_MARKS_WITH_BOX);
  gboolean is_first = start != NULL && frame <= start->frame
                          ? TRUE
                          : series == NULL && (start == NULL || !attribute->changes);

  value = lmp_attribute_fit (attribute, value);
  if (!is_first && g_strcmp0 (lmp_series_get (series, frame), value) != 0)
    lmp_annotation_let_change (self, track->class_index, index);
  store (track, clean, is_first ? 0 : frame, LMP_LAST_FRAME, value);
  return TRUE;
}
