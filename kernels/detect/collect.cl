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

/* @mask_offset is that of the region's corner. There is no mask if @mask_stride is 0. */
bool
is_masked (const LmpGrid *grid, int2 place, global const uchar *mask, int mask_offset,
           int mask_stride)
{
  int2 centre = locate_window (grid, place) + (int2) (grid->box_width, grid->box_height) / 2;

  return mask_stride > 0 && mask[mask_offset + centre.y * mask_stride + centre.x] == 0;
}

/* A window is skipped if an odd number of first-stage rejects lead up to it without a break. */
bool
is_skipped (global const uchar *depth, int column)
{
  int run = 0;

  while (run < column && depth[-1 - run] == 0)
    run++;
  return run % 2 == 1;
}

/* An item for each LMP_COLLECTED_RUN windows. It lists the hits that are neither skipped nor
 * masked, whether or not they have been marked so. */
kernel void
collect_hits (global const LmpGrid *grids, int grid_count, global const uchar *depths,
              global const uchar *mask, int mask_offset, int mask_stride, int windows, int stages,
              global const float *scores, global LmpHitCounts *counts, global LmpHit *hits,
              int capacity)
{
  int first = get_global_id (0) * LMP_COLLECTED_RUN;

  if (first >= windows)
    return;

  long2 any_hit = as_long2 (*(global const uchar16 *) (depths + first) == (uchar) stages);
  if ((any_hit.x | any_hit.y) == 0)
    return;
  for (int i = first; i < min (first + LMP_COLLECTED_RUN, windows); i++) {
    int found = 0;

    if (depths[i] != stages)
      continue;
    FIND_LEVEL (found, grids, grid_count, offset, i);

    const LmpGrid grid = grids[found];
    int2 place = (int2) ((i - grid.offset) % grid.columns, (i - grid.offset) / grid.columns);
    if ((grid.skips && is_skipped (depths + i, place.x)) ||
        is_masked (&grid, place, mask, mask_offset, mask_stride))
      continue;

    int2 corner = locate_window (&grid, place);
    int at = atomic_inc (&counts->raw);
    if (at < capacity)
      hits[at] = (LmpHit){ corner.x, corner.y, grid.box_width, grid.box_height, 1, scores[i] };
  }
}

/* An item for each row of windows. It marks those that are skipped or masked, and counts the
 * windows of each depth. */
kernel void
mark_depths (global const LmpGrid *grids, int grid_count, global uchar *depths,
             global const uchar *mask, int mask_offset, int mask_stride, int rows,
             global uint *tallies)
{
  int number = get_global_id (0), found = 0;
  ushort seen[LMP_DEPTHS] = { 0 };
  bool skipped = false;

  if (number >= rows)
    return;
  FIND_LEVEL (found, grids, grid_count, first_row, number);

  const LmpGrid grid = grids[found];
  int2 place = (int2) (0, number - grid.first_row);
  global uchar *row = depths + grid.offset + place.y * grid.columns;
  for (; place.x < grid.columns; place.x++) {
    int depth = skipped ? LMP_DEPTH_SKIPPED : row[place.x];

    skipped = grid.skips & (depth == 0);
    if (mask_stride > 0 && is_masked (&grid, place, mask, mask_offset, mask_stride))
      depth = LMP_DEPTH_MASKED;
    row[place.x] = depth;
    seen[depth]++;
  }
  for (int depth = 0; depth < LMP_DEPTHS; depth++)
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
