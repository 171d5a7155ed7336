#include "core/annotation/series.h"

#include <string.h>

#define CHANGE(series, index) (&g_array_index ((series)->changes, LmpChange, index))

static void
clear_change (gpointer change)
{
  g_clear_pointer (&((LmpChange *) change)->value, g_ref_string_release);
}

static LmpSeries *
new_series (LmpSeriesKind kind, const char *name)
{
  LmpSeries *self = g_new (LmpSeries, 1);

  *self = (LmpSeries){ .kind = kind,
                       .name = g_strdup (name),
                       .changes = g_array_new (FALSE, FALSE, sizeof (LmpChange)) };
  g_array_set_clear_func (self->changes, clear_change);
  g_atomic_ref_count_init (&self->references);
  return self;
}

LmpSeries *
lmp_series_ref (const LmpSeries *self)
{
  g_atomic_ref_count_inc (&((LmpSeries *) self)->references);
  return (LmpSeries *) self;
}

void
lmp_series_unref (LmpSeries *self)
{
  if (!g_atomic_ref_count_dec (&self->references))
    return;
  g_array_unref (self->changes);
  g_free (self->name);
  g_free (self);
}

static LmpSeries *
unshare_series (LmpSeries *self)
{
  if (g_atomic_ref_count_compare (&self->references, 1))
    return self;

  LmpSeries *copy = new_series (self->kind, self->name);
  g_array_append_vals (copy->changes, self->changes->data, self->changes->len);
  for (guint i = 0; i < copy->changes->len; i++) {
    if (CHANGE (copy, i)->value != NULL)
      g_ref_string_acquire (CHANGE (copy, i)->value);
  }
  lmp_series_unref (self);
  return copy;
}

/* How many changes there are up to and on @frame. */
static guint
count_until (const LmpSeries *self, gint64 frame)
{
  guint low = 0, high = self != NULL ? self->changes->len : 0;

  while (low < high) {
    guint middle = (low + high) / 2;
    if (CHANGE (self, middle)->frame <= frame)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

const char *
lmp_series_get (const LmpSeries *self, gint64 frame)
{
  guint count = count_until (self, frame);

  return self != NULL && count > 0 ? CHANGE (self, count - 1)->value : NULL;
}

gint64
lmp_series_find_end (const LmpSeries *self, gint64 frame)
{
  guint count = count_until (self, frame);

  return self != NULL && count < self->changes->len ? CHANGE (self, count)->frame - 1
                                                    : LMP_LAST_FRAME;
}

gint64
lmp_series_find_start (const LmpSeries *self, gint64 frame)
{
  guint count = count_until (self, frame);

  return self != NULL && count > 0 ? CHANGE (self, count - 1)->frame : 0;
}

guint
lmp_track_count_series (const LmpTrack *self)
{
  return self->series != NULL ? self->series->len : 0;
}

const LmpSeries *
lmp_track_get_series (const LmpTrack *self, guint index)
{
  return self->series->pdata[index];
}

/* Whether the track has such a series. @index is where it is, or where it belongs. */
static gboolean
search (const LmpTrack *self, LmpSeriesKind kind, const char *name, guint *index)
{
  guint low = 0, high = lmp_track_count_series (self);

  while (low < high) {
    *index = (low + high) / 2;

    const LmpSeries *series = lmp_track_get_series (self, *index);
    int order =
        series->kind != kind ? (int) series->kind - (int) kind : strcmp (series->name, name);
    if (order == 0)
      return TRUE;
    if (order < 0)
      low = *index + 1;
    else
      high = *index;
  }
  *index = low;
  return FALSE;
}

const LmpSeries *
lmp_track_find_series (const LmpTrack *self, LmpSeriesKind kind, const char *name)
{
  guint index;

  return search (self, kind, name, &index) ? lmp_track_get_series (self, index) : NULL;
}

static void
set_stretch (LmpSeries *self, gint64 first, gint64 last, const char *value)
{
  const char *before = lmp_series_get (self, first - 1), *after = lmp_series_get (self, last + 1);
  guint from = count_until (self, first - 1), to = count_until (self, last + 1), count = 0;
  LmpChange fresh[2];

  if (g_strcmp0 (before, value) != 0)
    fresh[count++] = (LmpChange){ first, value != NULL ? g_ref_string_new (value) : NULL };
  if (last < LMP_LAST_FRAME && g_strcmp0 (value, after) != 0)
    fresh[count++] =
        (LmpChange){ last + 1, after != NULL ? g_ref_string_acquire ((char *) after) : NULL };
  if (to > from)
    g_array_remove_range (self->changes, from, to - from);
  g_array_insert_vals (self->changes, from, fresh, count);
}

void
lmp_track_set_series (LmpTrack *self, LmpSeriesKind kind, const char *name, gint64 first,
                      gint64 last, const char *value)
{
  guint index;
  const LmpSeries *old = search (self, kind, name, &index) ? self->series->pdata[index] : NULL;

  first = MAX (first, 0);
  last = MIN (last, LMP_LAST_FRAME);
  if (first > last || (g_strcmp0 (lmp_series_get (old, first), value) == 0 &&
                       lmp_series_find_end (old, first) >= last))
    return;
  if (self->series == NULL)
    self->series = g_ptr_array_new_with_free_func ((GDestroyNotify) lmp_series_unref);
  if (old == NULL)
    g_ptr_array_insert (self->series, index, new_series (kind, name));

  LmpSeries *series = self->series->pdata[index] = unshare_series (self->series->pdata[index]);
  set_stretch (series, first, last, value);
  if (series->changes->len == 0)
    g_ptr_array_remove_index (self->series, index);
}
