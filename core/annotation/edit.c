#include "core/annotation/edit.h"

#include "core/annotation/annotation-private.h"
#include "core/annotation/interpolated.h"
#include "core/annotation/reviewed.h"

#define KEYS LMP_MARKS (LMP_MARK_PLACED)

static void
store_absent (LmpAnnotation *self, guint id, gint64 frame)
{
  if (frame < lmp_annotation_get_clip (self)->frames)
    lmp_annotation_set_mark (self, id, &(LmpMark){ frame, LMP_MARK_ABSENT });
}

/* Stores what the track implies on @frame, so that it no longer depends on its neighbours. */
static void
pin (LmpAnnotation *self, guint id, gint64 frame)
{
  LmpMark mark = lmp_track_get (lmp_annotation_find_track (self, id), frame);

  if (mark.kind == LMP_MARK_INTERPOLATED)
    lmp_annotation_place (self, id, frame, &mark.box);
  else if (mark.kind == LMP_MARK_ABSENT)
    store_absent (self, id, frame);
}

/* Removes @frame and all after it. No box that is added later is interpolated from the stump. */
static void
cut (LmpAnnotation *self, guint id, gint64 frame)
{
  pin (self, id, frame - 1);
  lmp_annotation_clear (self, id, frame, LMP_LAST_FRAME, LMP_MARKS_ANY);

  const LmpTrack *track = lmp_annotation_find_track (self, id);
  const LmpMark *last = lmp_track_find (track, frame, -1, LMP_MARKS_ANY);
  if (last != NULL && lmp_mark_has_box (last))
    store_absent (self, id, last->frame + 1);
}

static void
copy_marks (LmpAnnotation *self, guint id, const LmpTrack *source, gint64 frame)
{
  LmpMarkIter iter = lmp_track_iterate (source, frame);

  for (const LmpMark *mark; (mark = lmp_mark_iter_next (&iter)) != NULL;)
    lmp_annotation_set_mark (self, id, mark);
}

static void
copy_series (LmpTrack *track, const LmpSeries *series, LmpSeriesKind kind, const char *name,
             gint64 first, gint64 last)
{
  for (gint64 end; first <= last; first = end + 1) {
    end = MIN (lmp_series_find_end (series, first), last);
    lmp_track_set_series (track, kind, name, first, end, lmp_series_get (series, first));
  }
}

/* What goes with the boxes from frame @first to frame @last: layers, values that change, and
 * the choice to interpolate. */
static void
copy_changing (LmpAnnotation *self, guint id, const LmpAnnotation *other, const LmpTrack *source,
               gint64 first, gint64 last)
{
  LmpTrack *track = lmp_annotation_edit_track (self, id);

  lmp_annotation_copy_values (self, track, other, source, first, last, FALSE);
  copy_series (track, lmp_track_find_series (source, LMP_SERIES_DETAIL, LMP_DETAIL_LAYER),
               LMP_SERIES_DETAIL, LMP_DETAIL_LAYER, first, last);
  copy_series (track, lmp_track_find_series (source, LMP_SERIES_INTERPOLATED, ""),
               LMP_SERIES_INTERPOLATED, "", first, last);
}

/* What holds for all of @source, where the track @id has nothing of its own. */
static void
copy_fixed (LmpAnnotation *self, guint id, const LmpAnnotation *other, const LmpTrack *source)
{
  LmpTrack *track = lmp_annotation_edit_track (self, id);

  track->turns |= source->turns;
  lmp_annotation_copy_values (self, track, other, source, 0, -1, TRUE);
  for (guint i = 0; i < lmp_track_count_series (source); i++) {
    const LmpSeries *series = lmp_track_get_series (source, i);

    if (series->kind == LMP_SERIES_DETAIL && !g_str_equal (series->name, LMP_DETAIL_LAYER) &&
        lmp_track_find_series (track, series->kind, series->name) == NULL)
      copy_series (track, series, series->kind, series->name, 0, LMP_LAST_FRAME);
  }
}

gboolean
lmp_track_can_split (const LmpTrack *track, gint64 frame)
{
  gint64 first, last;

  return lmp_track_get_span (track, &first, &last) && first < frame && frame <= last;
}

guint
lmp_annotation_split (LmpAnnotation *self, guint id, gint64 frame)
{
  guint new_id = lmp_annotation_next_id (self);
  g_autoptr (LmpAnnotation) before = lmp_annotation_copy (self);
  const LmpTrack *whole = lmp_annotation_find_track (before, id);

  lmp_annotation_add_track (self, new_id);
  lmp_annotation_set_class (self, new_id, whole->class_index);
  copy_fixed (self, new_id, before, whole);
  copy_changing (self, new_id, before, whole, 0, LMP_LAST_FRAME);
  lmp_annotation_set_detail (self, new_id, LMP_DETAIL_ID, 0, NULL);
  lmp_annotation_swap (self, id, new_id, frame);
  lmp_track_inherit_reviewed (lmp_annotation_edit_track (self, new_id), whole);
  return new_id;
}

void
lmp_annotation_swap (LmpAnnotation *self, guint id, guint other, gint64 frame)
{
  pin (self, id, frame);
  pin (self, other, frame);

  g_autoptr (LmpAnnotation) before = lmp_annotation_copy (self);
  cut (self, id, frame);
  cut (self, other, frame);
  copy_marks (self, id, lmp_annotation_find_track (before, other), frame);
  copy_marks (self, other, lmp_annotation_find_track (before, id), frame);
  copy_changing (self, id, before, lmp_annotation_find_track (before, other), frame,
                 LMP_LAST_FRAME);
  copy_changing (self, other, before, lmp_annotation_find_track (before, id), frame,
                 LMP_LAST_FRAME);
}

/* Which of two tracks has the better claim to @frame, and with what. */
static const LmpTrack *
choose (const LmpTrack *a, const LmpTrack *b, gint64 frame, LmpMark *mark)
{
  static const int claims[] = {
    [LMP_MARK_NONE] = 0,         [LMP_MARK_ABSENT] = 1,   [LMP_MARK_LOST] = 2,
    [LMP_MARK_INTERPOLATED] = 3, [LMP_MARK_DOUBTFUL] = 4, [LMP_MARK_TRACKED] = 5,
    [LMP_MARK_PLACED] = 6,
  };
  LmpMark of_a = lmp_track_get (a, frame), of_b = lmp_track_get (b, frame);
  gboolean b_wins = claims[of_b.kind] > claims[of_a.kind];

  *mark = b_wins ? of_b : of_a;
  return b_wins ? b : a;
}

/* Widens the frames from @first to @last to hold every mark of @track. */
static void
take_in_marks (const LmpTrack *track, gint64 *first, gint64 *last)
{
  const LmpMark *start = lmp_track_find (track, 0, 1, LMP_MARKS_ANY);

  if (start != NULL) {
    *first = MIN (*first, start->frame);
    *last = MAX (*last, lmp_track_find (track, LMP_LAST_FRAME, -1, LMP_MARKS_ANY)->frame);
  }
}

/* From frame @first to frame @last, the track that @a has become takes the changing values of
 * whichever of @a and @b gave the box, or else the box before. */
static void
merge_changing (LmpAnnotation *self, const LmpAnnotation *before, const LmpTrack *a,
                const LmpTrack *b, gint64 first, gint64 last)
{
  const LmpTrack *holder = NULL;
  gint64 since = 0;
  LmpMark mark;

  for (gint64 frame = first; frame <= last; frame++) {
    const LmpTrack *source = choose (a, b, frame, &mark);

    if (!lmp_mark_has_box (&mark) || source == holder)
      continue;
    if (holder == b)
      copy_changing (self, a->id, before, b, since, frame - 1);
    since = holder != NULL ? frame : 0;
    holder = source;
  }
  if (holder == b)
    copy_changing (self, a->id, before, b, since, LMP_LAST_FRAME);
}

void
lmp_annotation_merge (LmpAnnotation *self, guint id, guint other)
{
  g_autoptr (LmpAnnotation) before = lmp_annotation_copy (self);
  const LmpTrack *a = lmp_annotation_find_track (before, id);
  const LmpTrack *b = lmp_annotation_find_track (before, other);
  gint64 first = LMP_LAST_FRAME, last = -1;
  LmpMark previous = { 0 }, mark, next;

  take_in_marks (a, &first, &last);
  take_in_marks (b, &first, &last);
  lmp_annotation_remove_track (self, other);
  lmp_annotation_clear (self, id, first, last, LMP_MARKS_ANY);
  if (*a->name == '\0')
    lmp_annotation_set_name (self, id, b->name);
  lmp_annotation_leave_visible (self, id, a->left_visible && b->left_visible);

  const LmpTrack *previous_source = NULL, *source = choose (a, b, first, &mark);
  for (gint64 frame = first; frame <= last; frame++) {
    const LmpTrack *next_source = choose (a, b, frame + 1, &next);

    if (mark.kind == LMP_MARK_INTERPOLATED && (source != previous_source || source != next_source))
      mark =
          (LmpMark){ frame, LMP_MARK_PLACED, mark.occluded, mark.box, 1, mark.angle, mark.covered };
    if (mark.kind == LMP_MARK_NONE && lmp_mark_has_box (&previous))
      mark.kind = LMP_MARK_ABSENT;
    if (mark.kind != LMP_MARK_NONE && mark.kind != LMP_MARK_INTERPOLATED &&
        (mark.kind != LMP_MARK_ABSENT || previous.kind != LMP_MARK_ABSENT))
      lmp_annotation_set_mark (self, id, &mark);
    previous = mark;
    previous_source = source;
    mark = next;
    source = next_source;
  }
  copy_fixed (self, id, before, b);
  merge_changing (self, before, a, b, first, last);
  lmp_track_inherit_reviewed (lmp_annotation_edit_track (self, id), a);
  lmp_track_inherit_reviewed (lmp_annotation_edit_track (self, id), b);
}

void
lmp_annotation_end (LmpAnnotation *self, guint id, gint64 frame)
{
  const LmpTrack *track = lmp_annotation_find_track (self, id);
  const LmpMark *last = lmp_track_find (track, frame, -1, LMP_MARKS_WITH_BOX);
  LmpMark here = lmp_track_get (track, frame);

  /* Lost frames at the end were no loss: the object had gone. */
  cut (self, id, (lmp_mark_has_box (&here) || last == NULL ? frame : last->frame) + 1);
}

void
lmp_annotation_begin (LmpAnnotation *self, guint id, gint64 frame)
{
  pin (self, id, frame);
  lmp_annotation_clear (self, id, 0, frame - 1, LMP_MARKS_ANY);
}

/* The last frame before the first hand-placed box after @frame. */
static gint64
end_of_stretch (const LmpTrack *track, gint64 frame)
{
  const LmpMark *key = lmp_track_find (track, frame + 1, 1, KEYS);

  return key != NULL ? key->frame - 1 : LMP_LAST_FRAME;
}

void
lmp_annotation_set_absent (LmpAnnotation *self, guint id, gint64 frame)
{
  gint64 last = end_of_stretch (lmp_annotation_find_track (self, id), frame);

  pin (self, id, frame - 1);
  lmp_annotation_clear (self, id, frame, last, LMP_MARKS_ANY);
  store_absent (self, id, frame);
}

void
lmp_annotation_set_occluded (LmpAnnotation *self, guint id, gint64 frame, gboolean occluded)
{
  pin (self, id, frame);

  g_autoptr (LmpAnnotation) before = lmp_annotation_copy (self);
  const LmpTrack *track = lmp_annotation_find_track (before, id);
  gint64 last = end_of_stretch (track, frame);
  LmpMarkIter iter = lmp_track_iterate (track, frame);
  for (const LmpMark *old; (old = lmp_mark_iter_next (&iter)) != NULL && old->frame <= last;) {
    LmpMark mark = *old;
    mark.occluded = occluded && lmp_mark_has_box (old);
    if (mark.occluded != old->occluded)
      mark.covered = 0;
    lmp_annotation_set_mark (self, id, &mark);
  }
}

gboolean
lmp_track_get_keys_around (const LmpTrack *track, gint64 frame, gint64 *before, gint64 *after)
{
  /* On a hand-placed box, it is the stretch that leads up to it, if there is one. */
  const LmpMark *start = lmp_track_find (track, frame - 1, -1, KEYS);

  if (start == NULL)
    start = lmp_track_find (track, frame, -1, KEYS);
  const LmpMark *end = start != NULL ? lmp_track_find (track, start->frame + 1, 1, KEYS) : NULL;
  if (end == NULL)
    return FALSE;
  *before = start->frame;
  *after = end->frame;
  return TRUE;
}

void
lmp_annotation_interpolate (LmpAnnotation *self, guint id, gint64 frame)
{
  gint64 before, after;

  if (!lmp_track_get_keys_around (lmp_annotation_find_track (self, id), frame, &before, &after))
    return;
  lmp_annotation_clear (self, id, before + 1, after - 1, LMP_MARKS_ANY);
  /* With its ends, so that two such stretches become one if the box between them is deleted. */
  lmp_annotation_keep_interpolated (self, id, before, after, TRUE);
}

void
lmp_annotation_delete_box (LmpAnnotation *self, guint id, gint64 frame)
{
  if (lmp_track_get (lmp_annotation_find_track (self, id), frame).kind == LMP_MARK_PLACED) {
    lmp_annotation_clear (self, id, frame, frame, LMP_MARKS_ANY);
    return;
  }
  pin (self, id, frame - 1);
  pin (self, id, frame + 1);
  store_absent (self, id, frame);
}

void
lmp_annotation_keep_class (LmpAnnotation *self, guint index)
{
  for (guint i = lmp_annotation_count_tracks (self); i-- > 0;) {
    const LmpTrack *track = lmp_annotation_get_track (self, i);

    if (track->class_index != index)
      lmp_annotation_remove_track (self, track->id);
  }
  lmp_annotation_drop_kept_shapes (self, lmp_annotation_get_class (self, index));
  lmp_annotation_move_class (self, index, 0);
  while (lmp_annotation_remove_class (self, lmp_annotation_count_classes (self) - 1))
    continue;
}

void
lmp_annotation_unite_classes (LmpAnnotation *self, const char *name)
{
  lmp_annotation_move_class (self, lmp_annotation_add_class (self, name), 0);

  g_autoptr (LmpAnnotation) before = lmp_annotation_copy (self);
  for (guint i = 1; i < lmp_annotation_count_classes (before); i++)
    lmp_annotation_adopt_attributes (self, 0, before, i);
  while (lmp_annotation_remove_class (self, lmp_annotation_count_classes (self) - 1))
    continue;
}

/* 0 for no group. */
static gint64
parse_group (const char *text)
{
  gint64 group;

  return text != NULL && g_ascii_string_to_signed (text, 10, 0, G_MAXINT32, &group, NULL) ? group
                                                                                          : 0;
}

static gint64
find_highest_group (const LmpAnnotation *self)
{
  gint64 highest = 0;

  for (guint i = 0; i < self->tracks->len; i++)
    highest = MAX (
        highest, parse_group (lmp_track_get_detail (self->tracks->pdata[i], LMP_DETAIL_GROUP, 0)));
  for (guint i = 0; i < self->kept->children->len; i++)
    highest = MAX (highest, parse_group (lmp_element_get (lmp_element_get_child (self->kept, i),
                                                          LMP_DETAIL_GROUP, NULL)));
  return highest;
}

/* NULL if @text (nullable) stays as it is. */
static char *
raise_group (const char *text, gint64 by)
{
  gint64 group = parse_group (text);

  return group > 0 && by > 0 ? g_strdup_printf ("%" G_GINT64_FORMAT, group + by) : NULL;
}

static void
append_kept (LmpAnnotation *self, const LmpElement *kept, gint64 highest_group)
{
  for (guint i = 0; i < kept->children->len; i++) {
    g_autoptr (LmpElement) element = lmp_element_copy (lmp_element_get_child (kept, i));
    g_autofree char *group =
        raise_group (lmp_element_get (element, LMP_DETAIL_GROUP, NULL), highest_group);

    if (group != NULL)
      lmp_element_set (element, LMP_DETAIL_GROUP, group);
    lmp_annotation_keep (self, element);
  }
}

void
lmp_annotation_append (LmpAnnotation *self, const LmpAnnotation *other)
{
  gint64 highest_group = find_highest_group (self);
  guint count = lmp_annotation_count_tracks (other);
  gboolean clash = FALSE;

  for (guint i = 0; i < lmp_annotation_count_classes (other); i++)
    lmp_annotation_adopt_attributes (
        self, lmp_annotation_add_class (self, lmp_annotation_get_class (other, i)), other, i);
  append_kept (self, other->kept, highest_group);
  if (self->calibration.metres == 0 && !self->calibration.has_origin &&
      self->calibration.capture_rate == 0)
    self->calibration = other->calibration;
  for (guint i = 0; i < count; i++)
    clash |= lmp_annotation_find_track (self, lmp_annotation_get_track (other, i)->id) != NULL;

  for (guint i = 0; i < count; i++) {
    const LmpTrack *track = lmp_annotation_get_track (other, i);
    const char *class_name = lmp_annotation_get_class (other, track->class_index);
    guint id = clash ? lmp_annotation_next_id (self) : track->id;

    lmp_annotation_add_track (self, id);
    lmp_annotation_set_name (self, id, track->name);
    lmp_annotation_set_class (self, id, lmp_annotation_find_class (self, class_name));
    lmp_annotation_leave_visible (self, id, track->left_visible);
    copy_marks (self, id, track, 0);
    copy_fixed (self, id, other, track);
    copy_changing (self, id, other, track, 0, LMP_LAST_FRAME);
    lmp_track_inherit_reviewed (lmp_annotation_edit_track (self, id), track);

    g_autofree char *group =
        raise_group (lmp_track_get_detail (track, LMP_DETAIL_GROUP, 0), highest_group);
    if (group != NULL)
      lmp_annotation_set_detail (self, id, LMP_DETAIL_GROUP, 0, group);
  }
}
