#include "core/annotation/trim.h"

#include "core/annotation/annotation-private.h"

/* Stores a box that is interpolated from marks which are about to go. */
static void
pin (LmpAnnotation *self, guint id, gint64 frame)
{
  LmpMark mark = lmp_track_get (lmp_annotation_find_track (self, id), frame);

  if (mark.kind == LMP_MARK_INTERPOLATED) {
    mark.kind = LMP_MARK_PLACED;
    lmp_annotation_set_mark (self, id, &mark);
  }
}

static void
trim_track (LmpAnnotation *self, guint id, gint64 first, gint64 last)
{
  pin (self, id, first);
  pin (self, id, last);
  lmp_annotation_clear (self, id, 0, first - 1, LMP_MARKS_ANY);
  lmp_annotation_clear (self, id, last + 1, LMP_LAST_FRAME, LMP_MARKS_ANY);
  if (lmp_track_find (lmp_annotation_find_track (self, id), 0, 1, ~LMP_MARKS (LMP_MARK_ABSENT)) ==
      NULL)
    lmp_annotation_remove_track (self, id);
}

/* @otherwise for an element that is on no frame. */
static gint64
get_frame (const LmpElement *element, gint64 otherwise)
{
  const char *text = lmp_element_get (element, "frame", NULL);

  return text != NULL ? g_ascii_strtoll (text, NULL, 10) : otherwise;
}

static gboolean
is_outside (const LmpElement *shape)
{
  return g_str_equal (lmp_element_get (shape, "outside", "0"), "1");
}

/* Adds a copy of @shape to @track, as a keyframe on @frame. */
static LmpElement *
add_keyframe (LmpElement *track, const LmpElement *shape, gint64 frame)
{
  g_autofree char *number = g_strdup_printf ("%" G_GINT64_FORMAT, frame);
  LmpElement *copy = lmp_element_copy (shape);

  lmp_element_set (copy, "frame", number);
  lmp_element_set (copy, "keyframe", "1");
  g_ptr_array_add (track->children, copy);
  return copy;
}

/* A shape of a CVAT track holds until the next, and CVAT reads only keyframes. So the shapes on the
 * two ends become keyframes, and the track is closed after @last. NULL if no shape is left. */
static LmpElement *
trim_kept_track (const LmpElement *track, gint64 first, gint64 last, gint64 frames)
{
  g_autoptr (LmpElement) part = lmp_element_copy (track);
  gboolean has_shape = FALSE;

  g_ptr_array_set_size (part->children, 0);
  for (guint i = 0; i < track->children->len; i++) {
    const LmpElement *shape = lmp_element_get_child (track, i);
    gint64 start = get_frame (shape, -1), next = frames;

    if (i + 1 < track->children->len)
      next = get_frame (lmp_element_get_child (track, i + 1), frames);
    if (start > last || (start >= 0 && next <= first) ||
        (start >= 0 && !has_shape && is_outside (shape)))
      continue;
    if (start < 0 || (has_shape && (next <= last || is_outside (shape))))
      g_ptr_array_add (part->children, lmp_element_ref (shape));
    else
      add_keyframe (part, shape, MAX (start, first));
    has_shape |= start >= 0;
    if (start >= 0 && next > last && last + 1 < frames && !is_outside (shape))
      lmp_element_set (add_keyframe (part, shape, last + 1), "outside", "1");
  }
  return has_shape ? g_steal_pointer (&part) : NULL;
}

static void
trim_kept (LmpAnnotation *self, gint64 first, gint64 last)
{
  g_autoptr (LmpElement) before = self->kept;

  self->kept = lmp_element_new (before->name, NULL, NULL);
  for (guint i = 0; i < before->children->len; i++) {
    const LmpElement *element = lmp_element_get_child (before, i);
    gint64 frame = get_frame (element, first);

    if (lmp_element_is (element, "track")) {
      g_autoptr (LmpElement) part = trim_kept_track (element, first, last, self->clip->frames);

      if (part != NULL)
        lmp_annotation_keep (self, part);
    } else if (frame >= first && frame <= last) {
      lmp_annotation_keep (self, element);
    }
  }
}

void
lmp_annotation_trim (LmpAnnotation *self, gint64 first, gint64 last)
{
  for (guint i = lmp_annotation_count_tracks (self); i-- > 0;)
    trim_track (self, lmp_annotation_get_track (self, i)->id, first, last);
  trim_kept (self, first, last);
}
