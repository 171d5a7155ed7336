#include "core/jobs/tuning/inside.h"

void
lmp_inside_reuse (LmpInside *self, const LmpInside *earlier)
{
  self->level = earlier->level;
  if (earlier->levels != NULL)
    self->levels = g_array_ref (earlier->levels);
  if (earlier->map != NULL)
    self->map = lmp_frame_ref (earlier->map);
}

void
lmp_inside_clear (LmpInside *self)
{
  g_clear_pointer (&self->window, lmp_grey_window_unref);
  g_clear_pointer (&self->levels, g_array_unref);
  g_clear_pointer (&self->map, lmp_frame_unref);
}

const LmpPyramidLevel *
lmp_inside_get_level (const LmpInside *self)
{
  if (self->levels == NULL || self->level < 0)
    return NULL;
  return &g_array_index (self->levels, LmpPyramidLevel, self->level);
}

int
lmp_inside_find_next_level (const LmpInside *self, int level, int direction)
{
  for (level += direction; level >= 0 && level < (int) self->levels->len; level += direction)
    if (g_array_index (self->levels, LmpPyramidLevel, level).windows > 0)
      return level;
  return -1;
}

/* The level with the most hits, or else the middle one. */
static int
find_telling_level (const GArray *levels)
{
  const LmpPyramidLevel *all = (const LmpPyramidLevel *) levels->data;
  guint best = levels->len / 2;

  for (guint i = 0; i < levels->len; i++)
    if (all[i].hits > all[best].hits)
      best = i;
  return best;
}

static int
choose_level (const LmpInside *self, const LmpWindowVerdict *verdict, int wish)
{
  if (wish < 0)
    wish = verdict->fate >= LMP_FATE_SKIPPED ? verdict->level : find_telling_level (self->levels);
  wish = MIN (wish, (int) self->levels->len);

  int level = lmp_inside_find_next_level (self, wish - 1, 1);
  return level >= 0 ? level : lmp_inside_find_next_level (self, wish, -1);
}

static gboolean
read_window (LmpInside *self, const LmpInsideScan *scan, const LmpWindowVerdict *verdict,
             GError **error)
{
  float feature_scale;
  g_autoptr (LmpFrame) pixels = lmp_detector_read_window (
      scan->detector, scan->frame, scan->options, verdict, &feature_scale, error);

  if (pixels != NULL)
    self->window = lmp_grey_window_new (scan->cascade, pixels, feature_scale);
  return pixels != NULL;
}

gboolean
lmp_inside_look (LmpInside *self, const LmpInsideScan *scan, const LmpWindowVerdict *verdict,
                 const LmpInsideQuestion *question, GCancellable *cancellable, GError **error)
{
  if (verdict->fate >= LMP_FATE_SKIPPED && !read_window (self, scan, verdict, error))
    return FALSE;
  if (question->parts == 0)
    return TRUE;
  if (self->levels == NULL)
    self->levels = lmp_detector_list_levels (scan->detector, scan->frame, scan->options,
                                             scan->detection, cancellable, error);
  if (self->levels == NULL)
    return FALSE;

  int level = choose_level (self, verdict, question->level);
  if (level != self->level)
    g_clear_pointer (&self->map, lmp_frame_unref);
  self->level = level;
  if (!(question->parts & LMP_INSIDE_MAP) || level < 0 || self->map != NULL)
    return TRUE;
  self->map = lmp_detector_map_level (scan->detector, scan->frame, scan->options, level,
                                      cancellable, error);
  return self->map != NULL;
}
