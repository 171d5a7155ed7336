#include "core/detect/inspect.h"

#include <math.h>

#include "core/detect/detector-private.h"

LmpBox
lmp_pyramid_level_locate (const LmpPyramidLevel *self, int column, int row)
{
  return lmp_grid_locate (&self->grid, &self->region, column, row);
}

static float
get_factor (const LmpScale *scale)
{
  return scale->area.sampling == LMP_SAMPLE_NONE ? scale->area.feature_scale : scale->grid.scale;
}

static float
get_feature_scale (const LmpScale *scale)
{
  return scale->area.sampling == LMP_SAMPLE_NONE ? scale->area.feature_scale : 1;
}

/* The index of the scale that @part was cut from. */
static int
find_level (const LmpDetector *self, const LmpScale *part)
{
  int level = 0;

  while (get_factor (&g_array_index (self->scales, LmpScale, level)) != get_factor (part))
    level++;
  return level;
}

static LmpPyramidLevel
describe_level (const LmpDetector *self, const LmpScale *scale)
{
  return (LmpPyramidLevel){
    .region = self->region,
    .factor = get_factor (scale),
    .width = scale->area.width,
    .height = scale->area.height,
    .window_width = lrintf (self->cascade->width * get_feature_scale (scale)),
    .window_height = lrintf (self->cascade->height * get_feature_scale (scale)),
    .columns = scale->area.max_columns,
    .rows = scale->area.max_rows,
    .grid = scale->grid,
  };
}

static gboolean
prepare (LmpDetector *self, LmpFrame *frame, const LmpDetectOptions *options, GError **error)
{
  return lmp_detector_prepare (self, frame, options, error) &&
         lmp_queue_finish (self->queue, error);
}

GArray *
lmp_detector_list_levels (LmpDetector *self, LmpFrame *frame, const LmpDetectOptions *options,
                          const LmpDetection *detection, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) levels = g_array_new (FALSE, FALSE, sizeof (LmpPyramidLevel));
  gint64 windows = 0;

  if (!prepare (self, frame, options, error))
    return NULL;
  for (guint i = 0; i < self->scales->len; i++) {
    LmpPyramidLevel level = describe_level (self, &g_array_index (self->scales, LmpScale, i));
    g_array_append_val (levels, level);
  }

  /* A scan for the largest object ends early, which its count of windows tells. */
  for (guint i = 0; i < self->batches->len && windows < detection->windows; i++) {
    const LmpScale *part = &g_array_index (self->batches, LmpScale, i);
    LmpPyramidLevel *level = &g_array_index (levels, LmpPyramidLevel, find_level (self, part));
    guint32 tallies[LMP_DEPTHS] = { 0 };

    if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return NULL;
    lmp_detector_scan_alone (self, part);
    lmp_buffer_read (self->queue, &self->tallies, 0, tallies, sizeof tallies);
    if (!lmp_queue_finish (self->queue, error))
      return NULL;

    gint64 unmasked = (gint64) self->scanner.windows - tallies[LMP_DEPTH_MASKED];
    level->hits += tallies[self->cascade->n_stages];
    level->windows += unmasked;
    windows += unmasked;
  }
  return g_steal_pointer (&levels);
}

LmpFrame *
lmp_detector_map_level (LmpDetector *self, LmpFrame *frame, const LmpDetectOptions *options,
                        int level, GCancellable *cancellable, GError **error)
{
  if (!prepare (self, frame, options, error))
    return NULL;
  g_return_val_if_fail (level >= 0 && level < (int) self->scales->len, NULL);

  const LmpScale *scale = &g_array_index (self->scales, LmpScale, level);
  g_autoptr (LmpFrame) map =
      lmp_frame_new (LMP_PIXELS_GREY, scale->area.max_columns, scale->area.max_rows);

  memset (map->planes[0], LMP_DEPTH_MASKED, lmp_frame_get_plane_size (map, 0));
  for (guint i = 0; i < self->batches->len; i++) {
    const LmpScale *part = &g_array_index (self->batches, LmpScale, i);

    if (get_factor (part) != get_factor (scale))
      continue;
    if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return NULL;
    lmp_detector_scan_alone (self, part);
    lmp_buffer_read (self->queue, &self->scanner.depths, 0,
                     map->planes[0] + (gsize) part->area.top * map->width, self->scanner.windows);
    if (!lmp_queue_finish (self->queue, error))
      return NULL;
  }
  return g_steal_pointer (&map);
}

/* With scaled features, a window is a piece of the grey frame. */
static LmpFrame *
crop_grey (LmpDetector *self, const LmpBox *box, GError **error)
{
  g_autoptr (LmpFrame) crop = lmp_frame_new (LMP_PIXELS_GREY, box->w, box->h);
  gsize stride = self->image.pyramid.octaves[0].stride;

  for (int y = 0; y < crop->height; y++)
    lmp_buffer_read (self->queue, &self->image.grey, ((gsize) box->y + y) * stride + (gsize) box->x,
                     crop->planes[0] + (gsize) y * crop->strides[0], crop->width);
  return lmp_queue_finish (self->queue, error) ? g_steal_pointer (&crop) : NULL;
}

LmpFrame *
lmp_detector_read_window (LmpDetector *self, LmpFrame *frame, const LmpDetectOptions *options,
                          const LmpWindowVerdict *verdict, float *feature_scale, GError **error)
{
  g_return_val_if_fail (verdict->fate >= LMP_FATE_SKIPPED, NULL);
  if (!prepare (self, frame, options, error))
    return NULL;

  LmpScale part = g_array_index (self->scales, LmpScale, verdict->level);
  *feature_scale = get_feature_scale (&part);
  if (part.area.sampling == LMP_SAMPLE_NONE)
    return crop_grey (self, &verdict->window, error);

  self->loaded = NULL;
  return lmp_scanner_read_window (&self->scanner, self->queue, &self->bank, &self->image,
                                  &part.area, verdict->column, verdict->row, error);
}
