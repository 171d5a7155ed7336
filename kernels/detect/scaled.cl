/* The scan that scales the features. The whole source is one tile, with one plane more. */
#include "kernels/detect/tile.cl"

/* A large window's squares overflow 32 bits. The sum of their high bytes tells how often. */
#define PLANE_HIGH_BYTES LMP_PLANES

kernel void
sum_source_rows (LmpLevel level, global const uchar *grey, global uint *planes)
{
  const LmpTileLayout *layout = &level.layout;
  int y = get_global_id (0);
  Tile whole = { .planes = planes };
  uint sum = 0, squares = 0, high_bytes = 0;

  if (y >= level.height)
    return;

  global const uchar *source = grey + level.source + y * level.source_stride;
  global uchar *pixels = tile_pixels (layout, &whole) + y * layout->stride;
  global uint *row = planes + (y + 1) * layout->stride;
  for (int x = 0; x <= level.width; x++) {
    uint pixel = x < level.width ? source[x] : 0;

    pixels[x] = pixel;
    row[LMP_PLANE_SUMS * layout->plane + x] = sum;
    row[LMP_PLANE_SQUARES * layout->plane + x] = squares;
    row[PLANE_HIGH_BYTES * layout->plane + x] = high_bytes;
    sum += pixel;
    squares += pixel * pixel;
    high_bytes += pixel * pixel >> 8;
  }
}

/* A task for each of the three upright planes, and a fourth for the tilted one. */
GROUP_KERNEL void
sum_source_columns (LmpLevel level, global uint *planes)
{
  const LmpTileLayout *layout = &level.layout;
  bool tilted = TASK (0) == 3;
  global uint *plane = planes + (TASK (0) == 2 ? PLANE_HIGH_BYTES : TASK (0)) * layout->plane;
  Tile whole = { .runs = level.width / LMP_RUN + 1, .planes = planes };

  GROUP_FOR (x, tilted ? 0 : level.width + 1) {
    plane[x] = 0;
    sum_column (plane + x, layout->stride, level.height);
  }
  sum_tilted (layout, &whole, tilted ? level.height : 0);
}

INLINE float
find_wide_inverse (const LmpLevel *level, global const uint *window)
{
  int4 corners = inner_corners (&level->recipe);
  ulong high = (ulong) sum_rect (window + PLANE_HIGH_BYTES * level->layout.plane, corners) << 8;
  uint low = sum_rect (window + LMP_PLANE_SQUARES * level->layout.plane, corners) - (uint) high;

  return find_inverse (level->recipe.inner_area, sum_rect (window, corners), high + low);
}

/* An item for each window. */
kernel void
scan_scaled (global const LmpLevel *levels, int level_count, int windows,
             global const LmpStage *stages, global const BakedNode *baked,
             global const uint *planes, int with_margins, global float *scores,
             global uchar *depths)
{
  int at = get_global_id (0), found = 0;

  if (at >= windows)
    return;
  FIND_LEVEL (found, levels, level_count, offset, at);

  const LmpLevel level = levels[found];
  const LmpRecipe *recipe = &level.recipe;
  int column = (at - level.offset) % level.columns, row = (at - level.offset) / level.columns;
  global const uint *window =
      planes + ((level.top + row) * level.layout.stride + column) * level.step;
  float inverse = recipe->is_lbp ? 0 : find_wide_inverse (&level, window), score = -INFINITY;
  int depth = inverse <= level.max_inverse ? 0 : LMP_DEPTH_FLAT;

  for (long sum = 0; depth < recipe->stages; depth++) {
    LmpStage stage = stages[recipe->first_stage + depth];
    long bar = stage_bar (stage);

    sum = (recipe->carries_sum ? sum : 0) + sum_leaves (recipe, baked + recipe->first_baked,
                                                        stage.first, stage.first + stage.count, 1,
                                                        window, inverse);
    if (sum < bar) {
      score = with_margins ? from_sum (sum - bar) : -INFINITY;
      break;
    }
    score = from_sum (sum);
  }
  scores[at] = score;
  depths[at] = depth;
}
