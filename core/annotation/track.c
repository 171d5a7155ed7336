#include <math.h>
#include <string.h>

#include "core/annotation/series.h"
#include "core/annotation/track-private.h"

#define PAGE(track, index) ((LmpPage *) g_ptr_array_index ((track)->pages, index))

static gsize
page_size (guint room)
{
  return sizeof (LmpPage) + room * sizeof (LmpMark);
}

static gpointer
ref_page (gconstpointer data, gpointer unused)
{
  LmpPage *page = (LmpPage *) data;

  g_atomic_ref_count_inc (&page->references);
  return page;
}

static void
unref_page (gpointer data)
{
  LmpPage *page = data;

  if (g_atomic_ref_count_dec (&page->references))
    g_free (page);
}

static LmpPage *
new_page (gint64 start, guint room)
{
  LmpPage *page = g_malloc (page_size (room));

  *page = (LmpPage){ .start = start, .room = room };
  g_atomic_ref_count_init (&page->references);
  return page;
}

/* The page at @index, unshared and with room for one more mark. */
static LmpPage *
edit_page (LmpTrack *self, guint index)
{
  LmpPage *old = PAGE (self, index);
  gboolean full = old->count == old->room && old->room < LMP_PAGE_FRAMES;

  if (!full && g_atomic_ref_count_compare (&old->references, 1))
    return old;
  LmpPage *page = new_page (old->start, full ? 2 * old->room : old->room);
  page->count = old->count;
  memcpy (page->marks, old->marks, old->count * sizeof (LmpMark));
  unref_page (old);
  self->pages->pdata[index] = page;
  return page;
}

/* The index of the first page that ends after @frame. */
static guint
search_pages (const LmpTrack *self, gint64 frame)
{
  guint low = 0, high = self->pages->len;

  while (low < high) {
    guint middle = (low + high) / 2;
    if (PAGE (self, middle)->start + LMP_PAGE_FRAMES <= frame)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

/* The index of the first mark on or after @frame. */
static guint
search_marks (const LmpPage *page, gint64 frame)
{
  guint low = 0, high = page->count;

  while (low < high) {
    guint middle = (low + high) / 2;
    if (page->marks[middle].frame < frame)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

LmpTrack *
lmp_track_new (guint id)
{
  LmpTrack *self = g_new0 (LmpTrack, 1);

  self->id = id;
  self->name = g_strdup ("");
  self->pages = g_ptr_array_new_with_free_func (unref_page);
  g_atomic_ref_count_init (&self->references);
  return self;
}

LmpTrack *
lmp_track_ref (LmpTrack *self)
{
  g_atomic_ref_count_inc (&self->references);
  return self;
}

void
lmp_track_unref (LmpTrack *self)
{
  if (!g_atomic_ref_count_dec (&self->references))
    return;
  g_ptr_array_unref (self->pages);
  g_clear_pointer (&self->series, g_ptr_array_unref);
  g_free (self->name);
  g_free (self);
}

static gpointer
ref_series (gconstpointer series, gpointer unused)
{
  return lmp_series_ref (series);
}

LmpTrack *
lmp_track_unshare (LmpTrack *self)
{
  if (g_atomic_ref_count_compare (&self->references, 1))
    return self;

  LmpTrack *copy = g_new (LmpTrack, 1);
  *copy = (LmpTrack){ self->id,          g_strdup (self->name),
                      self->class_index, self->left_visible,
                      self->turns,       .pages = g_ptr_array_copy (self->pages, ref_page, NULL) };
  if (self->series != NULL)
    copy->series = g_ptr_array_copy (self->series, ref_series, NULL);
  g_atomic_ref_count_init (&copy->references);
  lmp_track_unref (self);
  return copy;
}

gboolean
lmp_tracks_search (const GPtrArray *tracks, guint id, guint *index)
{
  LmpTrack *const *all = (LmpTrack *const *) tracks->pdata;
  guint low = 0, high = tracks->len;

  while (low < high) {
    guint middle = (low + high) / 2;
    if (all[middle]->id < id)
      low = middle + 1;
    else
      high = middle;
  }
  *index = low;
  return low < tracks->len && all[low]->id == id;
}

LmpTrack *
lmp_tracks_edit (GPtrArray *tracks, guint id)
{
  guint index;

  if (!lmp_tracks_search (tracks, id, &index))
    return NULL;
  tracks->pdata[index] = lmp_track_unshare (tracks->pdata[index]);
  return tracks->pdata[index];
}

void
lmp_track_set (LmpTrack *self, const LmpMark *mark)
{
  LmpMark value = *mark; /* It may lie in a page that is about to move. */
  gint64 start = value.frame - value.frame % LMP_PAGE_FRAMES;
  guint index = search_pages (self, value.frame);

  if (index == self->pages->len || PAGE (self, index)->start != start)
    g_ptr_array_insert (self->pages, index, new_page (start, 1));

  LmpPage *page = edit_page (self, index);
  guint at = search_marks (page, value.frame);
  if (at == page->count || page->marks[at].frame != value.frame) {
    memmove (&page->marks[at + 1], &page->marks[at], (page->count - at) * sizeof (LmpMark));
    page->count++;
  }
  page->marks[at] = value;
}

void
lmp_track_clear (LmpTrack *self, gint64 first, gint64 last, guint kinds)
{
  guint index = search_pages (self, first);

  while (index < self->pages->len && PAGE (self, index)->start <= last) {
    LmpPage *page = edit_page (self, index);
    guint kept = 0;

    for (guint i = 0; i < page->count; i++) {
      const LmpMark *mark = &page->marks[i];
      if (mark->frame < first || mark->frame > last || (LMP_MARKS (mark->kind) & kinds) == 0)
        page->marks[kept++] = *mark;
    }
    page->count = kept;
    if (kept == 0)
      g_ptr_array_remove_index (self->pages, index);
    else
      index++;
  }
}

gboolean
lmp_track_shares_page (const LmpTrack *self, const LmpPage *page)
{
  guint index = search_pages (self, page->start);

  return index < self->pages->len && PAGE (self, index) == page;
}

gint64
lmp_track_count_marks (const LmpTrack *self)
{
  gint64 count = 0;

  for (guint i = 0; i < self->pages->len; i++)
    count += PAGE (self, i)->count;
  return count;
}

LmpMarkIter
lmp_track_iterate (const LmpTrack *self, gint64 frame)
{
  LmpMarkIter iter = { self, search_pages (self, frame), 0 };

  if (iter.page < self->pages->len)
    iter.index = search_marks (PAGE (self, iter.page), frame);
  return iter;
}

const LmpMark *
lmp_mark_iter_next (LmpMarkIter *iter)
{
  for (; iter->page < iter->track->pages->len; iter->page++, iter->index = 0) {
    const LmpPage *page = PAGE (iter->track, iter->page);
    if (iter->index < page->count)
      return &page->marks[iter->index++];
  }
  return NULL;
}

static const LmpMark *
iter_previous (LmpMarkIter *iter)
{
  if (iter->index == 0) {
    if (iter->page == 0)
      return NULL;
    iter->page--;
    iter->index = PAGE (iter->track, iter->page)->count;
  }
  return &PAGE (iter->track, iter->page)->marks[--iter->index];
}

const LmpMark *
lmp_track_find (const LmpTrack *self, gint64 frame, int direction, guint kinds)
{
  LmpMarkIter iter = lmp_track_iterate (self, direction > 0 ? frame : frame + 1);
  const LmpMark *mark;

  do
    mark = direction > 0 ? lmp_mark_iter_next (&iter) : iter_previous (&iter);
  while (mark != NULL && (LMP_MARKS (mark->kind) & kinds) == 0);
  return mark;
}

const LmpMark *
lmp_track_find_nearest_box (const LmpTrack *self, gint64 frame)
{
  const LmpMark *before = lmp_track_find (self, frame, -1, LMP_MARKS_WITH_BOX);
  const LmpMark *after = lmp_track_find (self, frame, 1, LMP_MARKS_WITH_BOX);

  if (before == NULL || after == NULL)
    return before != NULL ? before : after;
  return frame - before->frame <= after->frame - frame ? before : after;
}

gint64
lmp_track_find_stretch (const LmpTrack *self, gint64 frame, int direction, LmpMarkKind kind)
{
  const LmpMark *mark;

  while ((mark = lmp_track_find (self, frame + direction, direction, LMP_MARKS (kind))) != NULL) {
    frame = mark->frame;
    if (kind == LMP_MARK_PLACED || lmp_track_get (self, frame - 1).kind != kind)
      return frame;
  }
  return -1;
}

LmpMarkKind
lmp_mark_kind_for_state (LmpState state)
{
  static const LmpMarkKind kinds[] = {
    [LMP_STATE_TRACKED] = LMP_MARK_TRACKED,
    [LMP_STATE_DOUBTFUL] = LMP_MARK_DOUBTFUL,
    [LMP_STATE_LOST] = LMP_MARK_LOST,
  };

  return kinds[state];
}

LmpMarkKind
lmp_mark_kind_parse_state (const char *name)
{
  for (LmpState state = LMP_STATE_TRACKED; state <= LMP_STATE_LOST; state++) {
    if (g_ascii_strcasecmp (name, lmp_state_to_string (state)) == 0)
      return lmp_mark_kind_for_state (state);
  }
  return LMP_MARK_NONE;
}

LmpMark
lmp_mark_interpolate (const LmpMark *before, const LmpMark *after, gint64 frame)
{
  const LmpBox *a = &before->box, *b = &after->box;
  double t = (double) (frame - before->frame) / (after->frame - before->frame);
  double turn = after->angle - before->angle;

  return (LmpMark){
    .frame = frame,
    .kind = LMP_MARK_INTERPOLATED,
    .occluded = before->occluded,
    .box = { a->x + t * (b->x - a->x), a->y + t * (b->y - a->y), a->w + t * (b->w - a->w),
             a->h + t * (b->h - a->h) },
    .confidence = MIN (before->confidence, after->confidence),
    .angle = before->angle + (turn != 0 ? t * remainder (turn, 360) : 0),
    .covered = before->covered + (float) t * (after->covered - before->covered),
  };
}

LmpMark
lmp_track_get (const LmpTrack *self, gint64 frame)
{
  LmpMarkIter forwards = lmp_track_iterate (self, frame), backwards = forwards;
  const LmpMark *after = lmp_mark_iter_next (&forwards);

  if (after != NULL && after->frame == frame)
    return *after;

  const LmpMark *before = iter_previous (&backwards);
  if (before != NULL && before->kind == LMP_MARK_ABSENT)
    return (LmpMark){ frame, LMP_MARK_ABSENT };
  if (before != NULL && after != NULL && lmp_mark_has_box (before) && lmp_mark_has_box (after))
    return lmp_mark_interpolate (before, after, frame);
  return (LmpMark){ frame, LMP_MARK_NONE };
}

gboolean
lmp_track_get_span (const LmpTrack *self, gint64 *first, gint64 *last)
{
  const LmpMark *start = lmp_track_find (self, 0, 1, LMP_MARKS_WITH_BOX);

  if (start == NULL)
    return FALSE;
  *first = start->frame;
  *last = lmp_track_find (self, LMP_LAST_FRAME, -1, LMP_MARKS_WITH_BOX)->frame;
  return TRUE;
}
