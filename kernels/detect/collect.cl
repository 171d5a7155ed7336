/* Reads the scanner's maps: the hits, the count of each depth, and how far windows got where. */
#include "kernels/detect/hits.h"
#include "kernels/detect/judge.cl"

/* Where the window at @place of @grid has its corner. */
int2
locate_window (const LmpGrid *grid, int2 place)
{
  return convert_int2 (
      rint (convert_float2 ((place + (int2) (0, grid->top)) * grid->step) * grid->scale));
}

bool
holds_depth (global const uchar *depths, int count, uchar depth)
{
  char16 found = 0;
  int i = 0;

  for (; i + 16 <= count; i += 16)
    found |= LOAD_RUN (global, uchar, 16, depths + i) == depth;
  for (; i < count; i++)
    found.s0 |= depths[i] == depth;
  return (as_long2 (found).x | as_long2 (found).y) != 0;
}

/* An item for each row of windows. It lists the hits that are neither skipped nor masked. With
 * @tally, it also marks those that are in @depths, and counts the windows of each depth.
 * @mask starts at the region's corner, and is not used if @mask_stride is 0. */
kernel void
collect_hits (global const LmpGrid *grids, int grid_count, int rows, int stages,
              global uchar *depths, global const float *scores, global const uchar *mask,
              int mask_offset, int mask_stride, int tally, global uint *tallies,
              global LmpHitCounts *counts, global LmpHit *hits, int capacity)
{
  int number = get_global_id (0), found = 0;

  if (number >= rows)
    return;
  FIND_LEVEL (found, grids, grid_count, first_row, number);

  const LmpGrid grid = grids[found];
  int row = number - grid.first_row, first = grid.offset + row * grid.columns;
  if (!tally && !holds_depth (depths + first, grid.columns, stages))
    return;

  ushort seen[LMP_DEPTHS];
  for (int depth = 0; tally && depth < LMP_DEPTHS; depth++)
    seen[depth] = 0;

  bool skipped = false;
  for (int column = 0; column < grid.columns; column++) {
    int depth = skipped ? LMP_DEPTH_SKIPPED : depths[first + column];

    skipped = grid.skips & (depth == 0);
    if (!tally && depth != stages)
      continue;

    int2 corner = locate_window (&grid, (int2) (column, row));
    int2 centre = corner + (int2) (grid.box_width, grid.box_height) / 2;
    if (mask_stride > 0 && mask[mask_offset + centre.y * mask_stride + centre.x] == 0)
      depth = LMP_DEPTH_MASKED;
    if (depth == stages) {
      int at = atomic_inc (&counts->raw);

      if (at < capacity)
        hits[at] = (LmpHit){ corner.x,        corner.y, grid.box_width,
                             grid.box_height, 1,        scores[first + column] };
    }
    if (tally) {
      depths[first + column] = depth;
      seen[depth]++;
    }
  }
  for (int depth = 0; tally && depth < LMP_DEPTHS; depth++)
    if (seen[depth] > 0)
      atomic_add (&tallies[depth], seen[depth]);
}

/* An item for each cell of the frame. It keeps the most stages, plus one, that a window centred on
 * the cell has passed. The region has its corner at @left, @top. */
kernel void
map_depths (global const LmpGrid *grids, int grid_count, global const uchar *depths, int left,
            int top, int cell, int width, int height, global uchar *map)
{
  int x = get_global_id (0), y = get_global_id (1);

  if (x >= width || y >= height)
    return;

  float2 centre = convert_float2 ((int2) (x, y) * cell - (int2) (left, top)) + 0.25f;
  int best = map[y * width + x];
  for (global const LmpGrid *grid = grids; grid < grids + grid_count; grid++) {
    float pitch = 1 / (grid->step * grid->scale);
    int column = (int) floor ((centre.x - grid->box_width / 2) * pitch + 0.5f);
    int row = (int) floor ((centre.y - grid->box_height / 2) * pitch + 0.5f) - grid->top;

    if (column >= 0 && column < grid->columns && row >= 0 && row < grid->rows) {
      int depth = depths[grid->offset + row * grid->columns + column];
      best = max (best, depth <= LMP_MAX_STAGES ? depth + 1 : 0);
    }
  }
  map[y * width + x] = best;
}
