#include "core/annotation/annotation.h"

#include <math.h>

#include "core/annotation/annotation-private.h"
#include "core/base/input.h"

/* Untranslated, since it ends up in datasets. */
#define DEFAULT_CLASS "object"

#define TRACK(annotation, index) ((LmpTrack *) g_ptr_array_index ((annotation)->tracks, index))

/* With no kept elements and no workspace yet. */
static LmpAnnotation *
allocate (const LmpClip *clip)
{
  LmpAnnotation *self = g_new0 (LmpAnnotation, 1);

  self->clip = lmp_clip_ref (clip);
  self->classes = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ref_string_release);
  self->tracks = g_ptr_array_new_with_free_func ((GDestroyNotify) lmp_track_unref);
  self->attributes = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  return self;
}

LmpAnnotation *
lmp_annotation_new (const LmpClip *clip)
{
  LmpAnnotation *self = allocate (clip);

  self->kept = lmp_element_new ("annotations", NULL, NULL);
  self->workspace = lmp_workspace_new (&(LmpWorkspace){ .in = -1, .out = -1 });
  return self;
}

LmpAnnotation *
lmp_annotation_copy (const LmpAnnotation *self)
{
  LmpAnnotation *copy = allocate (self->clip);

  copy->kept = lmp_element_ref (self->kept);
  copy->workspace = g_atomic_rc_box_acquire (self->workspace);
  copy->calibration = self->calibration;
  for (guint i = 0; i < self->classes->len; i++) {
    g_ptr_array_add (copy->classes, g_ref_string_acquire (self->classes->pdata[i]));
    g_ptr_array_add (copy->attributes, g_ptr_array_ref (self->attributes->pdata[i]));
  }
  for (guint i = 0; i < self->tracks->len; i++)
    g_ptr_array_add (copy->tracks, lmp_track_ref (TRACK (self, i)));
  return copy;
}

void
lmp_annotation_free (LmpAnnotation *self)
{
  lmp_clip_unref (self->clip);
  g_ptr_array_unref (self->classes);
  g_ptr_array_unref (self->attributes);
  g_ptr_array_unref (self->tracks);
  lmp_element_unref (self->kept);
  lmp_workspace_release (self->workspace);
  g_free (self);
}

const LmpClip *
lmp_annotation_get_clip (const LmpAnnotation *self)
{
  return self->clip;
}

void
lmp_annotation_set_clip (LmpAnnotation *self, const LmpClip *clip)
{
  g_autoptr (LmpClip) earlier = self->clip;

  self->clip = lmp_clip_ref (clip);
}

const LmpCalibration *
lmp_annotation_get_calibration (const LmpAnnotation *self)
{
  return &self->calibration;
}

void
lmp_annotation_set_calibration (LmpAnnotation *self, const LmpCalibration *calibration)
{
  const LmpCalibration *c = calibration;

  g_return_if_fail (isfinite (c->x1) && isfinite (c->y1) && isfinite (c->x2) && isfinite (c->y2));
  g_return_if_fail (isfinite (c->origin_x) && isfinite (c->origin_y) && isfinite (c->axis_angle));
  g_return_if_fail (isfinite (c->metres) && isfinite (c->capture_rate));
  g_return_if_fail (c->metres >= 0 && c->capture_rate >= 0 && c->smoothing >= 0);
  self->calibration = *c;
}

guint
lmp_annotation_count_tracks (const LmpAnnotation *self)
{
  return self->tracks->len;
}

const LmpTrack *
lmp_annotation_get_track (const LmpAnnotation *self, guint index)
{
  return TRACK (self, index);
}

const LmpTrack *
lmp_annotation_find_track (const LmpAnnotation *self, guint id)
{
  guint index;

  return lmp_tracks_search (self->tracks, id, &index) ? TRACK (self, index) : NULL;
}

gboolean
lmp_annotation_shares_tracks (const LmpAnnotation *self, const LmpAnnotation *other)
{
  for (guint i = 0; i < MIN (self->tracks->len, other->tracks->len); i++) {
    if (self->tracks->pdata[i] != other->tracks->pdata[i])
      return FALSE;
  }
  return self->tracks->len == other->tracks->len;
}

char *
lmp_annotation_describe_track (const LmpAnnotation *self, const LmpTrack *track)
{
  if (*track->name != '\0')
    return g_strdup (track->name);
  return g_strdup_printf ("%s %u", lmp_annotation_get_class (self, track->class_index), track->id);
}

gboolean
lmp_annotation_get_span (const LmpAnnotation *self, gint64 *first, gint64 *last)
{
  *first = LMP_LAST_FRAME;
  *last = -1;
  for (guint i = 0; i < self->tracks->len; i++) {
    gint64 from, to;
    if (lmp_track_get_span (TRACK (self, i), &from, &to)) {
      *first = MIN (*first, from);
      *last = MAX (*last, to);
    }
  }
  return *last >= 0;
}

void
lmp_annotation_list (const LmpAnnotation *self, gint64 frame, guint kinds, GArray *marks)
{
  g_array_set_size (marks, 0);
  for (guint i = 0; i < self->tracks->len; i++) {
    LmpTrackMark entry = { TRACK (self, i), lmp_track_get (TRACK (self, i), frame), i };
    if (LMP_MARKS (entry.mark.kind) & kinds)
      g_array_append_val (marks, entry);
  }
}

guint
lmp_annotation_count_classes (const LmpAnnotation *self)
{
  return self->classes->len;
}

const char *
lmp_annotation_get_class (const LmpAnnotation *self, guint index)
{
  return self->classes->pdata[index];
}

int
lmp_annotation_find_class (const LmpAnnotation *self, const char *name)
{
  g_autofree char *clean = lmp_input_make_line (name);
  guint index;

  return g_ptr_array_find_with_equal_func (self->classes, clean, g_str_equal, &index) ? (int) index
                                                                                      : -1;
}

guint
lmp_annotation_add_class (LmpAnnotation *self, const char *name)
{
  g_autofree char *clean = lmp_input_make_line (name);
  const char *wanted = *clean != '\0' ? clean : DEFAULT_CLASS;
  int index = lmp_annotation_find_class (self, wanted);

  if (index >= 0)
    return index;
  g_ptr_array_add (self->classes, g_ref_string_new (wanted));
  g_ptr_array_add (self->attributes, g_ptr_array_new ());
  return self->classes->len - 1;
}

gboolean
lmp_annotation_rename_class (LmpAnnotation *self, guint index, const char *name)
{
  g_autofree char *clean = lmp_input_make_line (name);
  int holder = lmp_annotation_find_class (self, clean);

  if (*clean == '\0' || (holder >= 0 && holder != (int) index))
    return FALSE;
  lmp_kept_rename_label (self, self->classes->pdata[index], clean);
  g_ref_string_release (self->classes->pdata[index]);
  self->classes->pdata[index] = g_ref_string_new (clean);
  return TRUE;
}

/* The class of the track at @index has got another place. */
static void
follow_class (LmpAnnotation *self, guint index, guint class_index)
{
  if (TRACK (self, index)->class_index != class_index)
    lmp_annotation_edit_track (self, TRACK (self, index)->id)->class_index = class_index;
}

void
lmp_annotation_move_class (LmpAnnotation *self, guint from, guint to)
{
  g_ptr_array_insert (self->classes, to, g_ptr_array_steal_index (self->classes, from));
  g_ptr_array_insert (self->attributes, to, g_ptr_array_steal_index (self->attributes, from));
  for (guint i = 0; i < self->tracks->len; i++) {
    guint old = TRACK (self, i)->class_index, closed_up = old - (old > from);
    follow_class (self, i, old == from ? to : closed_up + (closed_up >= to));
  }
}

gboolean
lmp_annotation_remove_class (LmpAnnotation *self, guint index)
{
  if (self->classes->len == 1)
    return FALSE;
  for (guint i = 0; i < self->tracks->len; i++) {
    if (TRACK (self, i)->class_index == index)
      lmp_annotation_set_class (self, TRACK (self, i)->id, index == 0 ? 1 : 0);
    follow_class (self, i, TRACK (self, i)->class_index - (TRACK (self, i)->class_index > index));
  }
  g_ptr_array_remove_index (self->classes, index);
  g_ptr_array_remove_index (self->attributes, index);
  return TRUE;
}

guint
lmp_annotation_next_id (const LmpAnnotation *self)
{
  guint count = self->tracks->len, highest = count > 0 ? TRACK (self, count - 1)->id : 0;
  guint taken = 0;

  if (highest < LMP_MAX_TRACK_ID)
    return highest + 1;
  while (TRACK (self, taken)->id == taken + 1)
    taken++;
  return taken + 1;
}

void
lmp_annotation_add_track (LmpAnnotation *self, guint id)
{
  guint index;

  if (lmp_tracks_search (self->tracks, id, &index))
    return;
  if (self->classes->len == 0)
    lmp_annotation_add_class (self, DEFAULT_CLASS);
  g_ptr_array_insert (self->tracks, index, lmp_track_new (id));
}

void
lmp_annotation_remove_track (LmpAnnotation *self, guint id)
{
  guint index;

  if (lmp_tracks_search (self->tracks, id, &index))
    g_ptr_array_remove_index (self->tracks, index);
}

void
lmp_annotation_set_name (LmpAnnotation *self, guint id, const char *name)
{
  LmpTrack *track = lmp_annotation_edit_track (self, id);

  if (track != NULL) {
    g_autofree char *earlier = track->name;
    track->name = lmp_input_make_line (name);
  }
}

void
lmp_annotation_leave_visible (LmpAnnotation *self, guint id, gboolean visible)
{
  LmpTrack *track = lmp_annotation_edit_track (self, id);

  if (track != NULL)
    track->left_visible = visible;
}

void
lmp_annotation_set_turns (LmpAnnotation *self, guint id, gboolean turns)
{
  LmpTrack *track = lmp_annotation_edit_track (self, id);

  if (track != NULL)
    track->turns = turns != FALSE;
}

void
lmp_annotation_set_class (LmpAnnotation *self, guint id, guint class_index)
{
  g_return_if_fail (class_index < self->classes->len);
  LmpTrack *track = lmp_annotation_edit_track (self, id);

  if (track != NULL && track->class_index != class_index) {
    track->class_index = class_index;
    lmp_annotation_fit_values (self, track);
  }
}

/* The track @id as it is now, if a change of its boxes can take a review away; else NULL. */
static LmpTrack *
hold_if_reviewed (const LmpAnnotation *self, guint id)
{
  const LmpTrack *track = lmp_annotation_find_track (self, id);

  return track != NULL && lmp_track_has_reviewed (track) ? lmp_track_ref ((LmpTrack *) track)
                                                         : NULL;
}

void
lmp_annotation_set_mark (LmpAnnotation *self, guint id, const LmpMark *mark)
{
  g_return_if_fail (mark->frame >= 0 && mark->frame <= LMP_LAST_FRAME);
  g_return_if_fail (mark->kind != LMP_MARK_NONE && mark->kind != LMP_MARK_INTERPOLATED);

  gint64 frame = mark->frame;
  g_autoptr (LmpTrack) before = hold_if_reviewed (self, id);
  LmpTrack *track = lmp_annotation_edit_track (self, id);
  if (track == NULL) {
    lmp_annotation_add_track (self, id);
    track = lmp_annotation_edit_track (self, id);
  }
  lmp_track_set (track, mark);
  if (before != NULL)
    lmp_track_revise_reviewed (track, before, frame, frame);
}

static LmpMark
get_mark (const LmpAnnotation *self, guint id, gint64 frame)
{
  const LmpTrack *track = lmp_annotation_find_track (self, id);

  return track != NULL ? lmp_track_get (track, frame) : (LmpMark){ frame };
}

void
lmp_annotation_place (LmpAnnotation *self, guint id, gint64 frame, const LmpBox *box)
{
  const LmpTrack *track = lmp_annotation_find_track (self, id);
  LmpMark old = get_mark (self, id, frame);
  const LmpMark *model =
      track == NULL || lmp_mark_has_box (&old) ? &old : lmp_track_find_nearest_box (track, frame);

  lmp_annotation_place_turned (self, id, frame, box, model != NULL ? model->angle : 0);
}

void
lmp_annotation_place_turned (LmpAnnotation *self, guint id, gint64 frame, const LmpBox *box,
                             double degrees)
{
  LmpMark old = get_mark (self, id, frame);

  lmp_annotation_set_mark (
      self, id, &(LmpMark){ frame, LMP_MARK_PLACED, old.occluded, *box, 1, degrees, old.covered });
}

void
lmp_annotation_record (LmpAnnotation *self, gint64 frame, const LmpResult *result)
{
  LmpMark old = get_mark (self, result->id, frame);
  LmpMark mark = { frame, lmp_mark_kind_for_state (result->state),
                   .confidence = result->confidence };

  if (old.kind == LMP_MARK_PLACED || (lmp_mark_has_box (&old) && !lmp_mark_has_box (&mark)))
    return;
  if (result->class_name != NULL && lmp_annotation_find_track (self, result->id) == NULL) {
    guint class_index = lmp_annotation_add_class (self, result->class_name);

    lmp_annotation_add_track (self, result->id);
    lmp_annotation_set_class (self, result->id, class_index);
  }
  if (lmp_mark_has_box (&mark)) {
    mark.box = result->box;
    mark.angle = result->angle;
    mark.occluded = old.occluded;
    mark.covered = old.covered;
  }
  /* The rest of an absence stands until the tracker gets there. */
  if (old.kind == LMP_MARK_ABSENT && frame + 1 < self->clip->frames &&
      get_mark (self, result->id, frame + 1).kind == LMP_MARK_ABSENT)
    lmp_annotation_set_mark (self, result->id, &(LmpMark){ frame + 1, LMP_MARK_ABSENT });
  lmp_annotation_set_mark (self, result->id, &mark);
  if (result->turns)
    lmp_annotation_set_turns (self, result->id, TRUE);
}

void
lmp_annotation_clear (LmpAnnotation *self, guint id, gint64 first, gint64 last, guint kinds)
{
  g_autoptr (LmpTrack) before = hold_if_reviewed (self, id);
  LmpTrack *track = lmp_annotation_edit_track (self, id);

  if (track != NULL)
    lmp_track_clear (track, first, last, kinds);
  if (before != NULL)
    lmp_track_revise_reviewed (track, before, first, last);
}
