#include "core/annotation/annotation.h"

#include "core/annotation/track-private.h"
#include "core/base/input.h"

/* Untranslated, since it ends up in datasets. */
#define DEFAULT_CLASS "object"

#define TRACK(annotation, index) ((LmpTrack *) g_ptr_array_index ((annotation)->tracks, index))

struct LmpAnnotation {
  LmpClip *clip;
  GPtrArray *classes; /* of GRefString */
  GPtrArray *tracks;
};

LmpAnnotation *
lmp_annotation_new (const LmpClip *clip)
{
  LmpAnnotation *self = g_new (LmpAnnotation, 1);

  self->clip = lmp_clip_ref (clip);
  self->classes = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ref_string_release);
  self->tracks = g_ptr_array_new_with_free_func ((GDestroyNotify) lmp_track_unref);
  return self;
}

LmpAnnotation *
lmp_annotation_copy (const LmpAnnotation *self)
{
  LmpAnnotation *copy = lmp_annotation_new (self->clip);

  for (guint i = 0; i < self->classes->len; i++)
    g_ptr_array_add (copy->classes, g_ref_string_acquire (self->classes->pdata[i]));
  for (guint i = 0; i < self->tracks->len; i++)
    g_ptr_array_add (copy->tracks, lmp_track_ref (TRACK (self, i)));
  return copy;
}

void
lmp_annotation_free (LmpAnnotation *self)
{
  lmp_clip_unref (self->clip);
  g_ptr_array_unref (self->classes);
  g_ptr_array_unref (self->tracks);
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

/* Whether there is a track @id. @index is where it is, or where it belongs. */
static gboolean
search_tracks (const LmpAnnotation *self, guint id, guint *index)
{
  guint low = 0, high = self->tracks->len;

  while (low < high) {
    guint middle = (low + high) / 2;
    if (TRACK (self, middle)->id < id)
      low = middle + 1;
    else
      high = middle;
  }
  *index = low;
  return low < self->tracks->len && TRACK (self, low)->id == id;
}

const LmpTrack *
lmp_annotation_find_track (const LmpAnnotation *self, guint id)
{
  guint index;

  return search_tracks (self, id, &index) ? TRACK (self, index) : NULL;
}

static LmpTrack *
edit_track (LmpAnnotation *self, guint id)
{
  guint index;

  if (!search_tracks (self, id, &index))
    return NULL;
  self->tracks->pdata[index] = lmp_track_unshare (TRACK (self, index));
  return TRACK (self, index);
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
  return self->classes->len - 1;
}

gboolean
lmp_annotation_rename_class (LmpAnnotation *self, guint index, const char *name)
{
  g_autofree char *clean = lmp_input_make_line (name);
  int holder = lmp_annotation_find_class (self, clean);

  if (*clean == '\0' || (holder >= 0 && holder != (int) index))
    return FALSE;
  g_ref_string_release (self->classes->pdata[index]);
  self->classes->pdata[index] = g_ref_string_new (clean);
  return TRUE;
}

void
lmp_annotation_move_class (LmpAnnotation *self, guint from, guint to)
{
  g_ptr_array_insert (self->classes, to, g_ptr_array_steal_index (self->classes, from));
  for (guint i = 0; i < self->tracks->len; i++) {
    guint old = TRACK (self, i)->class_index, closed_up = old - (old > from);
    lmp_annotation_set_class (self, TRACK (self, i)->id,
                              old == from ? to : closed_up + (closed_up >= to));
  }
}

gboolean
lmp_annotation_remove_class (LmpAnnotation *self, guint index)
{
  if (self->classes->len == 1)
    return FALSE;
  g_ptr_array_remove_index (self->classes, index);
  for (guint i = 0; i < self->tracks->len; i++) {
    guint old = TRACK (self, i)->class_index;
    lmp_annotation_set_class (self, TRACK (self, i)->id, old == index ? 0 : old - (old > index));
  }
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

  if (search_tracks (self, id, &index))
    return;
  if (self->classes->len == 0)
    lmp_annotation_add_class (self, DEFAULT_CLASS);
  g_ptr_array_insert (self->tracks, index, lmp_track_new (id));
}

void
lmp_annotation_remove_track (LmpAnnotation *self, guint id)
{
  guint index;

  if (search_tracks (self, id, &index))
    g_ptr_array_remove_index (self->tracks, index);
}

void
lmp_annotation_set_name (LmpAnnotation *self, guint id, const char *name)
{
  LmpTrack *track = edit_track (self, id);

  if (track != NULL) {
    g_autofree char *earlier = track->name;
    track->name = lmp_input_make_line (name);
  }
}

void
lmp_annotation_leave_visible (LmpAnnotation *self, guint id, gboolean visible)
{
  LmpTrack *track = edit_track (self, id);

  if (track != NULL)
    track->left_visible = visible;
}

void
lmp_annotation_set_class (LmpAnnotation *self, guint id, guint class_index)
{
  g_return_if_fail (class_index < self->classes->len);
  LmpTrack *track = edit_track (self, id);

  if (track != NULL)
    track->class_index = class_index;
}

void
lmp_annotation_set_mark (LmpAnnotation *self, guint id, const LmpMark *mark)
{
  g_return_if_fail (mark->frame >= 0 && mark->frame <= LMP_LAST_FRAME);
  g_return_if_fail (mark->kind != LMP_MARK_NONE && mark->kind != LMP_MARK_INTERPOLATED);

  LmpTrack *track = edit_track (self, id);
  if (track == NULL) {
    lmp_annotation_add_track (self, id);
    track = edit_track (self, id);
  }
  lmp_track_set (track, mark);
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
  gboolean occluded = get_mark (self, id, frame).occluded;

  lmp_annotation_set_mark (self, id, &(LmpMark){ frame, LMP_MARK_PLACED, occluded, *box, 1 });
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
  }
  /* The rest of an absence stands until the tracker gets there. */
  if (old.kind == LMP_MARK_ABSENT && frame + 1 < self->clip->frames &&
      get_mark (self, result->id, frame + 1).kind == LMP_MARK_ABSENT)
    lmp_annotation_set_mark (self, result->id, &(LmpMark){ frame + 1, LMP_MARK_ABSENT });
  lmp_annotation_set_mark (self, result->id, &mark);
  if (result->turns)
    edit_track (self, result->id)->turns = TRUE;
}

void
lmp_annotation_clear (LmpAnnotation *self, guint id, gint64 first, gint64 last, guint kinds)
{
  LmpTrack *track = edit_track (self, id);

  if (track != NULL)
    lmp_track_clear (track, first, last, kinds);
}
