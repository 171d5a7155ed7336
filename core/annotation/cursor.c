#include "core/annotation/cursor.h"

/* A track, with the frames of its first and last marks. */
typedef struct {
  const LmpTrack *track;
  guint index;
  gint64 first, last;
} Extent;

struct LmpCursor {
  GArray *extents; /* by their first frames */
  guint begun;     /* how many of them begin up to the frame */
  GArray *current; /* of Extent: those of them that reach the frame, by id */
  gint64 frame;
  gint64 absent_from; /* the first frame from which some track is absent to the end */
  GArray *marks;
};

static int
compare_starts (gconstpointer a, gconstpointer b)
{
  gint64 first = ((const Extent *) a)->first, second = ((const Extent *) b)->first;

  return (first > second) - (first < second);
}

LmpCursor *
lmp_cursor_new (const LmpAnnotation *annotation)
{
  LmpCursor *self = g_new0 (LmpCursor, 1);

  self->extents = g_array_new (FALSE, FALSE, sizeof (Extent));
  self->current = g_array_new (FALSE, FALSE, sizeof (Extent));
  self->marks = g_array_new (FALSE, FALSE, sizeof (LmpTrackMark));
  self->absent_from = G_MAXINT64;
  for (guint i = 0; i < lmp_annotation_count_tracks (annotation); i++) {
    const LmpTrack *track = lmp_annotation_get_track (annotation, i);
    const LmpMark *first = lmp_track_find (track, 0, 1, LMP_MARKS_ANY);
    const LmpMark *last = lmp_track_find (track, LMP_LAST_FRAME, -1, LMP_MARKS_ANY);

    if (first == NULL)
      continue;
    g_array_append_vals (self->extents, &(Extent){ track, i, first->frame, last->frame }, 1);
    if (last->kind == LMP_MARK_ABSENT)
      self->absent_from = MIN (self->absent_from, last->frame);
  }
  g_array_sort (self->extents, compare_starts);
  return self;
}

void
lmp_cursor_free (LmpCursor *self)
{
  g_array_unref (self->extents);
  g_array_unref (self->current);
  g_array_unref (self->marks);
  g_free (self);
}

static void
move_to (LmpCursor *self, gint64 frame)
{
  guint kept = 0;

  if (frame < self->frame)
    self->begun = 0;
  for (guint i = 0; frame >= self->frame && i < self->current->len; i++) {
    if (g_array_index (self->current, Extent, i).last >= frame)
      g_array_index (self->current, Extent, kept++) = g_array_index (self->current, Extent, i);
  }
  g_array_set_size (self->current, kept);
  self->frame = frame;

  for (; self->begun < self->extents->len; self->begun++) {
    const Extent *extent = &g_array_index (self->extents, Extent, self->begun);
    guint place = self->current->len;

    if (extent->first > frame)
      break;
    if (extent->last < frame)
      continue;
    while (place > 0 && g_array_index (self->current, Extent, place - 1).index > extent->index)
      place--;
    g_array_insert_vals (self->current, place, extent, 1);
  }
}

GArray *
lmp_cursor_list (LmpCursor *self, gint64 frame, guint kinds)
{
  move_to (self, frame);
  g_array_set_size (self->marks, 0);
  for (guint i = 0; i < self->current->len; i++) {
    const Extent *extent = &g_array_index (self->current, Extent, i);
    LmpTrackMark entry = { extent->track, lmp_track_get (extent->track, frame), extent->index };

    if (LMP_MARKS (entry.mark.kind) & kinds)
      g_array_append_val (self->marks, entry);
  }
  return self->marks;
}

GArray *
lmp_cursor_list_upright (LmpCursor *self, gint64 frame, guint kinds)
{
  GArray *marks = lmp_cursor_list (self, frame, kinds);

  for (guint i = 0; i < marks->len; i++) {
    LmpMark *mark = &g_array_index (marks, LmpTrackMark, i).mark;

    mark->box = lmp_mark_get_hull (mark);
    mark->angle = 0;
  }
  return marks;
}

gboolean
lmp_cursor_covers (LmpCursor *self, gint64 frame)
{
  return frame >= self->absent_from ||
         lmp_cursor_list (self, frame, LMP_MARKS_WITH_BOX | LMP_MARKS (LMP_MARK_ABSENT))->len > 0;
}
