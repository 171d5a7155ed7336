#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/detect/detector-private.h"

/* The windows in a batch. */
#define CPU_BUDGET 4e6
#define GPU_BUDGET 16e6
#define ITEM_GROUP 64
/* Indices of hits must fit 32 bits with room to spare. */
#define MAX_HITS (1 << 27)

void
lmp_detection_free (LmpDetection *self)
{
  g_clear_pointer (&self->hits, g_array_unref);
  g_clear_pointer (&self->raw, g_array_unref);
  g_clear_pointer (&self->map, lmp_frame_unref);
  g_free (self);
}

LmpDetector *
lmp_detector_new (LmpQueue *queue, LmpCascade *cascade)
{
  LmpDetector *self = g_new0 (LmpDetector, 1);

  self->queue = queue;
  self->cascade = lmp_cascade_ref (cascade);
  self->areas = g_array_new (FALSE, FALSE, sizeof (LmpScanArea));
  self->grids = g_array_new (FALSE, FALSE, sizeof (LmpGrid));
  lmp_bank_add (&self->bank, queue, cascade);
  lmp_buffer_reserve (queue, &self->tallies, LMP_DEPTHS * sizeof (cl_uint));
  return self;
}

static void
drop_plan (LmpDetector *self)
{
  g_clear_pointer (&self->scales, g_array_unref);
  g_clear_pointer (&self->batches, g_array_unref);
  lmp_image_clear (&self->mask);
  self->loaded = NULL;
}

void
lmp_detector_free (LmpDetector *self)
{
  lmp_queue_finish (self->queue, NULL);
  drop_plan (self);
  lmp_buffer_clear (&self->map);
  lmp_buffer_clear (&self->tallies);
  lmp_buffer_clear (&self->grid_buffer);
  g_array_unref (self->grids);
  g_array_unref (self->areas);
  lmp_image_clear (&self->image);
  lmp_grouper_clear (&self->grouper);
  lmp_scanner_clear (&self->scanner);
  lmp_bank_clear (&self->bank);
  lmp_cascade_unref (self->cascade);
  g_free (self);
}

/* Planning */

/* Uploads the mask, and leaves out the rows of windows above and below all that it lets through. */
static gboolean
apply_mask (LmpDetector *self, GArray *scales, GError **error)
{
  LmpFrame *mask = self->options.mask;
  int top = mask->height, bottom = -1;

  lmp_image_upload (&self->mask, self->queue, mask, LMP_IMAGE_GREY);

  gsize stride = self->mask.pyramid.octaves[0].stride;
  g_autofree guint8 *grey = g_malloc (stride * mask->height), *black = g_malloc0 (mask->width);
  lmp_buffer_read (self->queue, &self->mask.grey, 0, grey, stride * mask->height);
  if (!lmp_queue_finish (self->queue, error))
    return FALSE;
  for (int y = 0; y < mask->height; y++) {
    if (memcmp (grey + y * stride, black, mask->width) != 0) {
      top = MIN (top, y);
      bottom = y;
    }
  }
  for (guint i = scales->len; i > 0; i--) {
    LmpScale *scale = &g_array_index (scales, LmpScale, i - 1);

    if (!lmp_scale_keep_rows (scale, floor (lmp_scale_find_row (scale, top - self->region.y - 1)),
                              ceil (lmp_scale_find_row (scale, bottom - self->region.y + 2))))
      g_array_remove_index (scales, i - 1);
  }
  return TRUE;
}

static gboolean
make_plan (LmpDetector *self, GError **error)
{
  drop_plan (self);
  if (!lmp_detect_options_fit (&self->options, self->width, self->height, &self->region, error))
    return FALSE;
  self->scales = lmp_scales_list (self->cascade, &self->options, &self->region);

  g_autoptr (GArray) wanted = g_array_copy (self->scales);
  if (self->options.mask != NULL && !apply_mask (self, wanted, error))
    return FALSE;
  self->batches = lmp_scales_batch (
      wanted, self->cascade, lmp_queue_get_device (self->queue)->is_gpu ? GPU_BUDGET : CPU_BUDGET,
      self->options.largest_only);
  return TRUE;
}

gboolean
lmp_detector_prepare (LmpDetector *self, LmpFrame *frame, const LmpDetectOptions *options,
                      GError **error)
{
  if (!lmp_detect_options_check (options, error))
    return FALSE;

  gboolean alike = self->batches != NULL && frame->width == self->width &&
                   frame->height == self->height &&
                   lmp_detect_options_scan_alike (options, &self->options);
  self->options = *options;
  self->width = frame->width;
  self->height = frame->height;
  if (!alike && !make_plan (self, error))
    return FALSE;
  lmp_image_upload (&self->image, self->queue, frame, LMP_IMAGE_GREY);
  self->integrated = FALSE;
  lmp_queue_set_stage (self->queue, "scan");
  lmp_grouper_reset (&self->grouper, self->queue);
  return TRUE;
}

/* One batch */

static void
load_batch (LmpDetector *self, const LmpScale *parts, guint count)
{
  g_array_set_size (self->areas, 0);
  for (guint i = 0; i < count; i++)
    g_array_append_val (self->areas, parts[i].area);
  lmp_scanner_plan (&self->scanner, self->queue, &self->bank, &self->image,
                    (LmpScanArea *) self->areas->data, count);

  g_array_set_size (self->grids, 0);
  self->rows = 0;
  for (guint i = 0; i < count; i++) {
    const LmpScanArea *area = &g_array_index (self->areas, LmpScanArea, i);
    LmpGrid grid = parts[i].grid;

    grid.offset = area->offset;
    grid.columns = area->columns;
    grid.rows = area->rows;
    grid.first_row = self->rows;
    self->rows += area->rows;
    g_array_append_val (self->grids, grid);
  }
  lmp_buffer_reserve (self->queue, &self->grid_buffer, count * sizeof (LmpGrid));
  lmp_buffer_write (self->queue, &self->grid_buffer, 0, self->grids->data,
                    count * sizeof (LmpGrid));
  self->loaded = parts;
}

void
lmp_detector_scan (LmpDetector *self, const LmpScale *parts, guint count)
{
  lmp_queue_set_stage (self->queue, "scan");
  if (self->loaded != parts)
    load_batch (self, parts, count);
  if (self->options.scaling == LMP_SCALING_FEATURES && !self->integrated)
    lmp_scanner_integrate (&self->scanner, self->queue, &self->image);
  self->integrated = TRUE;
  lmp_scanner_run (&self->scanner, self->queue, &self->bank, &self->image);
}

/* The first arguments of both kernels below. */
#define WINDOW_ARGS(self, mask, stride)                                                            \
  LMP_BUFFER (&(self)->grid_buffer), LMP_INT ((self)->grids->len),                                 \
      LMP_BUFFER (&(self)->scanner.depths), LMP_BUFFER (&(mask)->grey),                            \
      LMP_INT ((self)->region.y *(stride) + (self)->region.x), LMP_INT (stride)

void
lmp_detector_collect (LmpDetector *self, gboolean tally)
{
  const LmpImage *mask = self->options.mask != NULL ? &self->mask : &self->image;
  int stride = self->options.mask != NULL ? mask->pyramid.octaves[0].stride : 0;
  int windows = self->scanner.windows;

  lmp_queue_set_stage (self->queue, "collect");
  LMP_LAUNCH (self->queue, LMP_GATHER_PROGRAM, "collect_hits",
              lmp_range_items (windows / LMP_COLLECTED_RUN + 1, 1, ITEM_GROUP, 1),
              WINDOW_ARGS (self, mask, stride), LMP_INT (windows),
              LMP_INT (self->cascade->n_stages), LMP_BUFFER (&self->scanner.scores),
              LMP_BUFFER (&self->grouper.outcome), LMP_BUFFER (&self->grouper.hits),
              LMP_INT (self->grouper.capacity));
  if (!tally)
    return;
  lmp_buffer_zero (self->queue, &self->tallies, 0, self->tallies.size);
  LMP_LAUNCH (self->queue, LMP_GATHER_PROGRAM, "mark_depths",
              lmp_range_items (self->rows, 1, ITEM_GROUP, 1), WINDOW_ARGS (self, mask, stride),
              LMP_INT (self->rows), LMP_BUFFER (&self->tallies));
}

void
lmp_detector_scan_alone (LmpDetector *self, const LmpScale *part)
{
  self->loaded = NULL;
  lmp_detector_scan (self, part, 1);
  self->loaded = NULL;
  lmp_detector_collect (self, TRUE);
}

static void
start_map (LmpDetector *self, LmpDetection *detection)
{
  int cell = self->options.step == 1 ? 1 : 2;

  detection->map_cell = cell;
  detection->map = lmp_frame_new (LMP_PIXELS_GREY, (self->width + cell - 1) / cell,
                                  (self->height + cell - 1) / cell);

  gsize size = lmp_frame_get_plane_size (detection->map, 0);
  lmp_buffer_reserve (self->queue, &self->map, size);
  lmp_buffer_zero (self->queue, &self->map, 0, size);
}

static void
add_to_map (LmpDetector *self, const LmpDetection *detection)
{
  const LmpFrame *map = detection->map;

  LMP_LAUNCH (self->queue, LMP_GATHER_PROGRAM, "map_depths",
              lmp_range_items (map->width, map->height, ITEM_GROUP, 1),
              LMP_BUFFER (&self->grid_buffer), LMP_INT (self->grids->len),
              LMP_BUFFER (&self->scanner.depths), LMP_INT (self->region.x),
              LMP_INT (self->region.y), LMP_INT (detection->map_cell), LMP_INT (map->width),
              LMP_INT (map->height), LMP_BUFFER (&self->map));
}

static void
add_tallies (LmpDetection *detection, const guint32 *tallies)
{
  gint64 left = 0;

  for (int depth = detection->n_stages; depth >= 0; depth--) {
    left += tallies[depth];
    detection->left[depth] += left;
  }
  detection->flat += tallies[LMP_DEPTH_FLAT];
  detection->skipped += tallies[LMP_DEPTH_SKIPPED];
  detection->windows = detection->left[0] + detection->flat + detection->skipped;
}

static void
group (LmpDetector *self, int min_neighbors, double tolerance, GCancellable *cancellable)
{
  /* Rounding can make a window a pixel larger than the region. */
  if (min_neighbors > 0)
    lmp_grouper_group (&self->grouper, self->queue, min_neighbors, tolerance,
                       self->width + self->height + 2, cancellable);
}

/* Adds the scanned batch's hits to the @before that are listed, and groups them all if asked. Where
 * the list overflows, it grows and they are collected again. */
static gboolean
gather (LmpDetector *self, int before, gboolean grouping, LmpDetectParts parts,
        LmpDetection *detection, GCancellable *cancellable, GError **error)
{
  gboolean tally = (parts & (LMP_DETECT_COUNTS | LMP_DETECT_MAP)) != 0;
  LmpGrouper *grouper = &self->grouper;
  guint32 tallies[LMP_DEPTHS] = { 0 };

  lmp_detector_collect (self, tally);
  if (parts & LMP_DETECT_COUNTS)
    lmp_buffer_read (self->queue, &self->tallies, 0, tallies, sizeof tallies);
  if (parts & LMP_DETECT_MAP)
    add_to_map (self, detection);
  for (;;) {
    if (grouping)
      group (self, self->options.min_neighbors, self->options.tolerance, cancellable);
    if (!lmp_grouper_wait (grouper, self->queue, cancellable, error))
      return FALSE;

    int count = grouper->read.counts.raw;
    if (count <= grouper->capacity)
      break;
    if (count > MAX_HITS) {
      g_set_error (
          error, LMP_ERROR, LMP_ERROR_FAILED,
          _ ("The cascade passes more than %d windows: raise the scale factor or the step"),
          MAX_HITS);
      return FALSE;
    }
    lmp_grouper_grow (grouper, self->queue, count + count / 2, before);
    lmp_detector_collect (self, FALSE);
  }
  add_tallies (detection, tallies);
  return TRUE;
}

/* The results */

static int
compare_hits (gconstpointer first, gconstpointer second)
{
  const LmpHit *a = first, *b = second;
  const int apart[] = { a->y - b->y, a->x - b->x, a->w - b->w, a->h - b->h,
                        a->neighbors - b->neighbors };

  for (guint i = 0; i < G_N_ELEMENTS (apart); i++)
    if (apart[i] != 0)
      return apart[i];
  return (a->score > b->score) - (a->score < b->score);
}

static void
keep_largest (GArray *hits)
{
  LmpHit *all = (LmpHit *) hits->data;

  for (guint i = 1; i < hits->len; i++) {
    int larger = all[i].w * all[i].h - all[0].w * all[0].h;

    if (larger > 0 || (larger == 0 && all[i].score > all[0].score))
      all[0] = all[i];
  }
  g_array_set_size (hits, MIN (hits->len, 1));
}

static GArray *
fetch (LmpDetector *self, gboolean grouped, gboolean largest_only, GError **error)
{
  GArray *hits = lmp_grouper_fetch (&self->grouper, self->queue, grouped, error);

  if (hits == NULL)
    return NULL;
  for (guint i = 0; i < hits->len; i++) {
    LmpHit *hit = &g_array_index (hits, LmpHit, i);

    hit->w = MIN (hit->w, self->region.w - hit->x);
    hit->h = MIN (hit->h, self->region.h - hit->y);
    hit->x += self->region.x;
    hit->y += self->region.y;
  }
  g_array_sort (hits, compare_hits);
  if (largest_only)
    keep_largest (hits);
  return hits;
}

static gboolean
scan_batches (LmpDetector *self, LmpDetectParts parts, LmpDetection *detection,
              GCancellable *cancellable, GError **error)
{
  const LmpHitCounts *counts = &self->grouper.read.counts;
  guint count = self->batches->len;

  if (count == 0)
    return lmp_grouper_wait (&self->grouper, self->queue, cancellable, error);
  for (guint first = 0, i = 0; i < count; i++) {
    const LmpScale *last = &g_array_index (self->batches, LmpScale, i);
    gboolean may_stop = self->options.largest_only && last->ends_scale;

    if (!last->ends_batch)
      continue;
    lmp_detector_scan (self, last - (i - first), i - first + 1);
    if (!gather (self, first > 0 ? counts->raw : 0, may_stop || i + 1 == count, parts, detection,
                 cancellable, error))
      return FALSE;
    if (may_stop && (self->options.min_neighbors > 0 ? counts->results : counts->raw) > 0)
      break;
    first = i + 1;
  }
  return TRUE;
}

LmpDetection *
lmp_detector_run (LmpDetector *self, LmpFrame *frame, const LmpDetectOptions *options,
                  LmpDetectParts parts, GCancellable *cancellable, GError **error)
{
  g_autoptr (LmpDetection) detection = g_new0 (LmpDetection, 1);

  detection->n_stages = self->cascade->n_stages;
  self->scanner.with_margins = FALSE;
  if (!lmp_detector_prepare (self, frame, options, error))
    return NULL;
  if (parts & LMP_DETECT_MAP)
    start_map (self, detection);
  if (!scan_batches (self, parts, detection, cancellable, error))
    return NULL;

  if (parts & LMP_DETECT_MAP) {
    lmp_buffer_read (self->queue, &self->map, 0, detection->map->planes[0],
                     lmp_frame_get_plane_size (detection->map, 0));
    if (!lmp_queue_finish (self->queue, error))
      return NULL;
  }
  if (parts & LMP_DETECT_RAW) {
    detection->raw = fetch (self, FALSE, FALSE, error);
    if (detection->raw == NULL)
      return NULL;
  }
  detection->hits = fetch (self, options->min_neighbors > 0, options->largest_only, error);
  return detection->hits != NULL ? g_steal_pointer (&detection) : NULL;
}

gboolean
lmp_detector_warm_up (LmpDetector *self, const LmpDetectOptions *options, LmpDetectParts parts,
                      GError **error)
{
  g_autoptr (LmpFrame) blank =
      lmp_frame_new (LMP_PIXELS_GREY, self->cascade->width, self->cascade->height);
  LmpDetectOptions plain = lmp_detect_options_default ();

  plain.scaling = options->scaling;
  g_autoptr (LmpDetection) detection = lmp_detector_run (self, blank, &plain, parts, NULL, error);
  return detection != NULL;
}

GArray *
lmp_detector_regroup (LmpDetector *self, int min_neighbors, double tolerance,
                      GCancellable *cancellable, GError **error)
{
  LmpDetectOptions options = self->options;

  options.min_neighbors = min_neighbors;
  options.tolerance = tolerance;
  if (!lmp_detect_options_check (&options, error))
    return NULL;
  group (self, min_neighbors, tolerance, cancellable);
  if (!lmp_grouper_wait (&self->grouper, self->queue, cancellable, error))
    return NULL;
  return fetch (self, min_neighbors > 0, options.largest_only, error);
}
