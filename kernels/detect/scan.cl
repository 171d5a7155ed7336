/* The whole scan in one launch. Each task is a worker with planes of its own: it takes the next
 * tile of any level, samples it, sums it and judges its windows, all within the cache. */
#include "kernels/detect/plan.h"

#if GROUP_SIZE > LMP_MAX_SCAN_GROUP
#undef GROUP_SIZE
#define GROUP_SIZE LMP_MAX_SCAN_GROUP
#endif

#include "kernels/detect/bake.cl"
#include "kernels/detect/tile.cl"
#ifdef FORM_GPU
#include "kernels/detect/sweep-gpu.cl"
#else
#include "kernels/detect/sweep-cpu.cl"
#endif

INLINE Tile
place_tile (const LmpLevel *level, int number, global uint *planes)
{
  Tile tile = {
    .column = number % level->tiles_across * level->tile_columns,
    .row = number / level->tiles_across * level->tile_rows,
    .planes = planes,
  };

  tile.columns = min (level->tile_columns, level->columns - tile.column);
  tile.rows = min (level->tile_rows, level->rows - tile.row);
  tile.runs = (tile.columns + level->recipe.width / level->step + LMP_RUN - 1) / LMP_RUN;
  tile.pixel_rows = (tile.rows - 1) * level->step + level->recipe.height;
  return tile;
}

/* From the last tile back: the small levels hold the most windows that go far. */
INLINE int
take_tile (int tiles, global int *taken, local Shared *shared)
{
  GROUP_SYNC ();
  if (LANE == 0)
    shared->tile = tiles - 1 - atomic_inc (taken);
  GROUP_SYNC ();
  return shared->tile;
}

GROUP_KERNEL void
scan_tiles (global const LmpLevel *restrict levels, int level_count, int tiles, global int *taken,
            global const uchar *restrict grey, global const LmpTap *restrict taps,
            global const LmpStage *restrict stages, global const BakedNode *restrict baked,
            global uint *restrict scratch, int worker_scratch, int with_margins,
            global float *restrict scores, global uchar *restrict depths)
{
  local Shared shared;

  for (int number; (number = take_tile (tiles, taken, &shared)) >= 0;) {
    int found = 0;
    FIND_LEVEL (found, levels, level_count, first_tile, number);

    const LmpLevel level = levels[found];
    Tile tile = place_tile (&level, number - level.first_tile, scratch + TASK (0) * worker_scratch);
    int first = level.offset + tile.row * level.columns + tile.column;

    if (level.averaged)
      average_tile (&level, &tile, grey);
    else
      sample_tile (&level, &tile, grey, taps);
    GROUP_SYNC ();
    sum_upright (&level, &tile);
    GROUP_SYNC ();
    sum_tilted (&level.layout, &tile, level.recipe.has_tilted ? tile.pixel_rows : 0);
    sweep_tile (&level, &tile, stages + level.recipe.first_stage, baked + level.recipe.first_baked,
                with_margins, scores + first, depths + first, &shared);
  }
}
