#include "core/detect/scanner.h"

#include <float.h>
#include <math.h>

#include "kernels/detect/plan.h"

#define PROGRAM "detect/scan.cl"
#define SCALED_PROGRAM "detect/scaled.cl"

/* A CPU's tile, in pixels less the window: its planes stay in the second-level cache. */
#define CPU_TILE_WIDTH 256
#define CPU_TILE_HEIGHT 128
#define GPU_TILE_SIDE 64
#define GPU_TILE_COLUMNS 32
/* Workers for each compute unit. PoCL hands a thread several at once, so it needs spare ones. */
#define CPU_WORKERS 4
#define GPU_WORKERS 8
#define MAX_SCRATCH (256 << 20)
#define ITEM_GROUP 64

static int
divide_up (int count, int unit)
{
  return (count + unit - 1) / unit;
}

static int
round_up (int count, int unit)
{
  return divide_up (count, unit) * unit;
}

/* Leaves room, so that frames of slightly varying work do not each allocate. */
static void
reserve (LmpQueue *queue, LmpBuffer *buffer, gsize size)
{
  if (buffer->mem == NULL || size > buffer->size)
    lmp_buffer_reserve (queue, buffer, size + size / 2);
}

static void
send (LmpQueue *queue, LmpBuffer *buffer, GArray *array)
{
  gsize size = (gsize) array->len * g_array_get_element_size (array);

  reserve (queue, buffer, size);
  lmp_buffer_write (queue, buffer, 0, array->data, size);
}

/* The largest float for which area x inverse < 1 / floor holds in double precision. */
static float
find_max_inverse (int area, float floor)
{
  if (floor <= 0)
    return FLT_MAX;

  double bound = 1.0 / floor;
  float inverse = nextafterf (fmin (bound / area, FLT_MAX), FLT_MAX);
  while (inverse > 0 && !((double) area * inverse < bound))
    inverse = nextafterf (inverse, 0);
  return inverse;
}

static LmpRecipe
make_recipe (const LmpBankSlot *slot, float scale)
{
  const LmpCascade *cascade = slot->cascade;

  return (LmpRecipe){
    .is_lbp = cascade->kind == LMP_CASCADE_LBP,
    .has_tilted = cascade->has_tilted,
    .has_trees = cascade->n_trees < cascade->n_nodes,
    .carries_sum = cascade->carries_sum,
    .first_stage = slot->first_stage,
    .stages = cascade->n_stages,
    .first_node = slot->first_node,
    .nodes = cascade->n_nodes,
    .scale = scale,
    .width = lrintf (cascade->width * scale),
    .height = lrintf (cascade->height * scale),
  };
}

static int
offset_in (const LmpTileLayout *layout, int x, int y)
{
  return y * layout->stride + x % layout->phases * layout->phase_length + x / layout->phases;
}

static void
place_inner (LmpLevel *level, const LmpCascade *cascade)
{
  LmpRecipe *recipe = &level->recipe;
  int rim = lrintf (recipe->scale);
  int width = MIN (lrintf ((cascade->width - 2) * recipe->scale), recipe->width - rim);
  int height = MIN (lrintf ((cascade->height - 2) * recipe->scale), recipe->height - rim);

  for (int i = 0; i < 4; i++)
    recipe->inner[i] = offset_in (&level->layout, rim + i % 2 * width, rim + i / 2 * height);
  recipe->inner_area = width * height;
  recipe->area_ratio = (float) recipe->inner_area / ((cascade->width - 2) * (cascade->height - 2));
}

static LmpTileLayout
make_layout (const LmpRecipe *recipe, int phases, int entries, int pixel_rows)
{
  /* Tilted sums read one entry further. */
  int length = round_up (entries, LMP_RUN) + (recipe->has_tilted ? LMP_RUN : 0);

  /* The sums have a row of zeros on top, and are added up in runs of rows. */
  return (LmpTileLayout){ phases, length, phases * length,
                          phases * length * (round_up (pixel_rows, LMP_RUN) + 1) };
}

static void
cut_into_tiles (LmpLevel *level, gboolean gpu_form)
{
  int step = level->step;

  if (gpu_form) {
    level->tile_columns = round_up (MIN (GPU_TILE_SIDE / step, GPU_TILE_COLUMNS), LMP_RUN);
    level->tile_rows = MIN (GPU_TILE_SIDE / step, LMP_GPU_TILE_WINDOWS / level->tile_columns);
  } else {
    level->tile_columns = round_up (CPU_TILE_WIDTH / step, LMP_RUN);
    level->tile_rows = CPU_TILE_HEIGHT / step;
  }
  level->tiles_across = divide_up (level->columns, level->tile_columns);
  level->layout =
      make_layout (&level->recipe, step, level->tile_columns + level->recipe.width / step,
                   (level->tile_rows - 1) * step + level->recipe.height);
}

/* Where sample @index falls, when samples @ratio apart cover the pixels from @start on. */
static LmpTap
make_tap (int index, double start, double ratio, int pixels)
{
  double at = start + (ratio * (index + 0.5) - 0.5);

  if (!(at > 0))
    return (LmpTap){ 0, 0 };
  if (at >= pixels - 1)
    return (LmpTap){ pixels - 1, 0 };
  return (LmpTap){ (int) at, lrint ((at - (int) at) * (1 << LMP_TAP_BITS)) };
}

/* @source is in the level's source pixels. Column taps are dealt into phases, as a tile is. */
static void
add_taps (GArray *taps, LmpLevel *level, const LmpBox *source)
{
  int step = level->step, rows = (level->rows - 1) * step + level->recipe.height;
  /* Dividing twice rounds as OpenCV does. */
  double across = 1 / (level->width / source->w), down = 1 / (level->height / source->h);

  level->taps_per_phase = round_up (level->columns + level->recipe.width / step, LMP_RUN);
  level->column_taps = taps->len;
  level->row_taps = taps->len + step * level->taps_per_phase;
  g_array_set_size (taps, level->row_taps + rows);

  LmpTap *tap = &g_array_index (taps, LmpTap, level->column_taps);
  for (int phase = 0; phase < step; phase++)
    for (int i = 0; i < level->taps_per_phase; i++)
      *tap++ = make_tap (i * step + phase, source->x, across, level->source_width);
  for (int y = 0; y < rows; y++)
    *tap++ = make_tap (level->top * step + y, source->y, down, level->source_height);
}

/* Returns the area's source in the pixels that it chose. */
static LmpBox
choose_source (LmpLevel *level, const LmpScanArea *area, const LmpPyramid *pyramid)
{
  const LmpBox *box = &area->source;
  double ratio = fmin (box->w / area->width, box->h / area->height);
  int n = 0;

  if (area->sampling != LMP_SAMPLE_OCTAVE) {
    level->source_stride = pyramid->octaves[0].stride;
    level->source = (int) box->y * level->source_stride + (int) box->x;
    level->source_width = box->w;
    level->source_height = box->h;
    return (LmpBox){ 0, 0, box->w, box->h };
  }

  while (n + 1 < pyramid->count && ratio >= 2 << n)
    n++;
  level->source = pyramid->octaves[n].offset;
  level->source_stride = pyramid->octaves[n].stride;
  level->source_width = pyramid->octaves[n].width;
  level->source_height = pyramid->octaves[n].height;
  return (LmpBox){ ldexp (box->x, -n), ldexp (box->y, -n), ldexp (box->w, -n), ldexp (box->h, -n) };
}

static int
count_windows (int pixels, int window, int step, int first, int most)
{
  int count = pixels < window ? 0 : MAX ((pixels - window) / step + 1 - first, 0);

  return most > 0 ? MIN (count, most) : count;
}

/* Levels that agree in cascade, scale and layout share their baked nodes. */
static void
share_baking (const LmpScanner *self, LmpLevel *level, int *baked)
{
  for (guint i = self->levels->len; i > 0; i--) {
    const LmpLevel *other = &g_array_index (self->levels, LmpLevel, i - 1);

    if (other->recipe.first_node == level->recipe.first_node &&
        other->recipe.scale == level->recipe.scale && other->step == level->step) {
      level->recipe.first_baked = other->recipe.first_baked;
      return;
    }
  }
  level->bakes = TRUE;
  level->recipe.first_baked = *baked;
  *baked += level->recipe.nodes;
}

static void
add_level (LmpScanner *self, LmpScanArea *area, const LmpBankSlot *slot, const LmpPyramid *pyramid,
           gboolean gpu_form, int *baked)
{
  LmpLevel level = {
    .recipe = make_recipe (slot, self->scales_features ? area->feature_scale : 1),
    .step = area->step,
    .top = area->top,
    .skips = area->skips,
    .offset = self->windows,
    .first_tile = self->tiles,
    .averaged = area->sampling == LMP_SAMPLE_AREA,
    .width = area->width,
    .height = area->height,
  };

  level.columns = count_windows (area->width, level.recipe.width, area->step, 0, area->max_columns);
  level.rows =
      count_windows (area->height, level.recipe.height, area->step, area->top, area->max_rows);
  if (level.columns == 0 || level.rows == 0)
    level.columns = level.rows = 0;
  area->columns = level.columns;
  area->rows = level.rows;
  area->offset = level.offset;
  if (level.rows == 0)
    return;

  LmpBox source = choose_source (&level, area, pyramid);
  if (self->scales_features) {
    level.layout = make_layout (&level.recipe, 1, area->width + 1, area->height);
  } else {
    cut_into_tiles (&level, gpu_form);
    self->tiles += level.tiles_across * divide_up (level.rows, level.tile_rows);
    if (!level.averaged)
      add_taps (self->taps, &level, &source);
  }
  place_inner (&level, slot->cascade);
  level.max_inverse = find_max_inverse (level.recipe.inner_area, area->floor);
  share_baking (self, &level, baked);

  self->windows += level.columns * level.rows;
  self->worker_scratch = MAX (self->worker_scratch, LMP_PLANES * level.layout.plane);
  g_array_append_val (self->levels, level);
}

static LmpRange
range_of_tasks (const LmpQueue *queue, gsize tasks)
{
  LmpRange range = lmp_range_tasks (queue, tasks, 1, 1);

  range.group_size[0] = MIN (range.group_size[0], LMP_MAX_SCAN_GROUP);
  return range;
}

static void
reserve_scratch (LmpScanner *self, LmpQueue *queue)
{
  gsize each = MAX (self->worker_scratch, 1) * sizeof (cl_uint);
  gsize units = lmp_queue_get_device (queue)->compute_units, workers = CPU_WORKERS * units;

  if (self->scales_features) {
    lmp_buffer_reserve (queue, &self->scratch, each + each / LMP_PLANES);
    return;
  }
  if (lmp_queue_is_gpu_form (queue))
    workers = CLAMP ((gsize) self->tiles, 1, GPU_WORKERS * units);
  self->workers = CLAMP (MAX_SCRATCH / each, 1, workers);
  reserve (queue, &self->scratch, self->workers * each);
}

void
lmp_scanner_plan (LmpScanner *self, LmpQueue *queue, const LmpBank *bank, const LmpImage *image,
                  LmpScanArea *areas, guint n_areas)
{
  int baked = 0;

  if (self->levels == NULL) {
    self->levels = g_array_new (FALSE, FALSE, sizeof (LmpLevel));
    self->taps = g_array_new (FALSE, FALSE, sizeof (LmpTap));
  }
  g_array_set_size (self->levels, 0);
  g_array_set_size (self->taps, 0);
  self->windows = self->tiles = self->worker_scratch = 0;
  self->scales_features = n_areas > 0 && areas[0].sampling == LMP_SAMPLE_NONE;
  for (guint i = 0; i < n_areas; i++)
    add_level (self, &areas[i], lmp_bank_get_slot (bank, areas[i].slot), &image->pyramid,
               lmp_queue_is_gpu_form (queue), &baked);

  reserve (queue, &self->scores, self->windows * sizeof (cl_float));
  reserve (queue, &self->depths, round_up (self->windows, sizeof (cl_uchar16)));
  reserve (queue, &self->baked, (gsize) baked * LMP_BAKED_NODE_SIZE);
  reserve (queue, &self->next_tile, sizeof (cl_int));
  reserve_scratch (self, queue);
  send (queue, &self->level_buffer, self->levels);
  send (queue, &self->tap_buffer, self->taps);
  LMP_LAUNCH (queue, PROGRAM, "bake_cascades", range_of_tasks (queue, self->levels->len),
              LMP_BUFFER (&self->level_buffer), LMP_BUFFER (&bank->nodes),
              LMP_BUFFER (&self->baked));
}

void
lmp_scanner_integrate (LmpScanner *self, LmpQueue *queue, const LmpImage *image)
{
  g_return_if_fail (self->scales_features && self->levels->len > 0);

  const LmpLevel *level = &g_array_index (self->levels, LmpLevel, 0);
  LMP_LAUNCH (queue, SCALED_PROGRAM, "sum_source_rows",
              lmp_range_items (level->height, 1, ITEM_GROUP, 1), LMP_STRUCT (level),
              LMP_BUFFER (&image->grey), LMP_BUFFER (&self->scratch));
  LMP_LAUNCH (queue, SCALED_PROGRAM, "sum_source_columns",
              lmp_range_tasks (queue, level->recipe.has_tilted ? 4 : 3, 1, 1), LMP_STRUCT (level),
              LMP_BUFFER (&self->scratch));
}

void
lmp_scanner_run (LmpScanner *self, LmpQueue *queue, const LmpBank *bank, const LmpImage *image)
{
  if (self->windows == 0)
    return;
  if (self->scales_features) {
    LMP_LAUNCH (
        queue, SCALED_PROGRAM, "scan_scaled", lmp_range_items (self->windows, 1, ITEM_GROUP, 1),
        LMP_BUFFER (&self->level_buffer), LMP_INT (self->levels->len), LMP_INT (self->windows),
        LMP_BUFFER (&bank->stages), LMP_BUFFER (&self->baked), LMP_BUFFER (&self->scratch),
        LMP_INT (self->with_margins), LMP_BUFFER (&self->scores), LMP_BUFFER (&self->depths));
    return;
  }
  lmp_buffer_zero (queue, &self->next_tile, 0, sizeof (cl_int));
  LMP_LAUNCH (queue, PROGRAM, "scan_tiles", range_of_tasks (queue, self->workers),
              LMP_BUFFER (&self->level_buffer), LMP_INT (self->levels->len), LMP_INT (self->tiles),
              LMP_BUFFER (&self->next_tile), LMP_BUFFER (&image->grey),
              LMP_BUFFER (&self->tap_buffer), LMP_BUFFER (&bank->stages), LMP_BUFFER (&self->baked),
              LMP_BUFFER (&self->scratch), LMP_INT (self->worker_scratch),
              LMP_INT (self->with_margins), LMP_BUFFER (&self->scores), LMP_BUFFER (&self->depths));
}

void
lmp_scanner_scan (LmpScanner *self, LmpQueue *queue, const LmpBank *bank, const LmpImage *image,
                  LmpScanArea *areas, guint n_areas)
{
  lmp_scanner_plan (self, queue, bank, image, areas, n_areas);
  lmp_scanner_run (self, queue, bank, image);
}

LmpFrame *
lmp_scanner_read_window (LmpScanner *self, LmpQueue *queue, const LmpBank *bank,
                         const LmpImage *image, const LmpScanArea *area, int column, int row,
                         GError **error)
{
  LmpScanArea strip = *area;

  strip.top += row;
  strip.max_rows = 1;
  strip.max_columns = column + 1;
  lmp_scanner_plan (self, queue, bank, image, &strip, 1);
  if (!lmp_queue_finish (queue, error))
    return NULL;

  /* One worker gets the last tile alone, so that its planes still hold that tile afterwards. */
  LmpLevel *level = &g_array_index (self->levels, LmpLevel, 0);
  level->first_tile = 1 - self->tiles;
  self->tiles = self->workers = 1;
  send (queue, &self->level_buffer, self->levels);
  lmp_scanner_run (self, queue, bank, image);

  gsize size = (gsize) level->layout.stride * level->recipe.height;
  g_autofree guint8 *tile = g_malloc (size);
  lmp_buffer_read (queue, &self->scratch, sizeof (cl_uint) * LMP_PLANE_PIXELS * level->layout.plane,
                   tile, size);
  if (!lmp_queue_finish (queue, error))
    return NULL;

  LmpFrame *window = lmp_frame_new (LMP_PIXELS_GREY, level->recipe.width, level->recipe.height);
  int left = column % level->tile_columns * level->step;
  for (int y = 0; y < window->height; y++)
    for (int x = 0; x < window->width; x++)
      window->planes[0][y * window->strides[0] + x] = tile[offset_in (&level->layout, left + x, y)];
  return window;
}

void
lmp_scanner_clear (LmpScanner *self)
{
  LmpBuffer *buffers[] = { &self->scores, &self->depths,  &self->level_buffer, &self->tap_buffer,
                           &self->baked,  &self->scratch, &self->next_tile };

  for (guint i = 0; i < G_N_ELEMENTS (buffers); i++)
    lmp_buffer_clear (buffers[i]);
  g_clear_pointer (&self->levels, g_array_unref);
  g_clear_pointer (&self->taps, g_array_unref);
}
