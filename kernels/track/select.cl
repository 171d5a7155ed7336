/* Picks the best few windows of a scan. Ties go to the earlier window, so the choice is the same
 * on every run. */
#include "kernels/group.cl"
#include "kernels/track/boost.h"

#define SAME_OBJECT 0.35f /* windows that overlap more than this are one candidate */

/* A tile's best window: its centre, its score, and the index of its map. */
INLINE float4
best_in_tile (global const float *scores, const LmpScoreMap *map, int map_index, int left, int top)
{
  int right = min (left + LMP_TILE_WIDTH, map->columns),
      bottom = min (top + LMP_TILE_HEIGHT, map->rows);
  float4 best = (float4) (0, 0, -INFINITY, map_index);

  for (int y = top; y < bottom; y++) {
    global const float *row = scores + map->offset + y * map->columns;

    if (right - left == LMP_TILE_WIDTH && !any (vload8 (0, row + left) > best.z))
      continue;
    for (int x = left; x < right; x++)
      if (row[x] > best.z)
        best.xyz =
            (float3) (map->first.x + x * map->step_x, map->first.y + y * map->step_y, row[x]);
  }
  return best;
}

INLINE LmpPose
tile_pose (float4 tile, global const LmpScoreMap *maps)
{
  LmpPose pose = maps[(int) tile.w].first;

  pose.x = tile.x;
  pose.y = tile.y;
  return pose;
}

INLINE bool
is_same_object (LmpPose a, LmpPose b)
{
  float w = min (min (a.w, b.w), (a.w + b.w) / 2 - fabs (a.x - b.x));
  float h = min (min (a.h, b.h), (a.h + b.h) / 2 - fabs (a.y - b.y));

  return w > 0 && h > 0 && w * h > SAME_OBJECT * (a.w * a.h + b.w * b.h - w * h);
}

/* Tasks: shortlists. Measurements for which no window is left get the slot -1. */
GROUP_KERNEL void
shortlist_windows (global const LmpShortlist *lists, global const LmpScoreMap *maps,
                   global const float *scores, global float4 *all_tiles,
                   global LmpMeasurement *measurements)
{
  local float4 scratch[GROUP_SIZE];
  LmpShortlist list = lists[TASK (0)];
  global float4 *tiles = all_tiles + list.first_tile;
  LmpPose taken = { 0, 0, 1, 1, 0 };

  for (int m = list.first_map; m < list.first_map + list.maps; m++) {
    LmpScoreMap map = maps[m];
    int across = (map.columns + LMP_TILE_WIDTH - 1) / LMP_TILE_WIDTH;

    GROUP_FOR (i, across * ((map.rows + LMP_TILE_HEIGHT - 1) / LMP_TILE_HEIGHT))
      all_tiles[map.first_tile + i] =
          best_in_tile (scores, &map, m, i % across * LMP_TILE_WIDTH, i / across * LMP_TILE_HEIGHT);
  }

  for (int n = 0; n < list.count; n++) {
    float best = -INFINITY;
    int index = 0;

    GROUP_SYNC ();
    GROUP_FOR (i, list.tiles) {
      if (tiles[i].z == -INFINITY)
        continue;
      if (n > 0 && is_same_object (tile_pose (tiles[i], maps), taken)) {
        tiles[i].z = -INFINITY;
      } else if (tiles[i].z > best) {
        best = tiles[i].z;
        index = i;
      }
    }
    best = group_max (best, &index, scratch);
    if (best > -INFINITY)
      taken = tile_pose (tiles[index], maps);
    if (LANE == 0)
      measurements[list.first_measurement + n] = (LmpMeasurement){
        .slot = best > -INFINITY ? list.slot : -1,
        .pose = { taken.x, taken.y, taken.w * (1 + list.wider), taken.h * (1 + list.taller),
                  list.angle },
        .strength = best,
      };
  }
}
