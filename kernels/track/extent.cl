/* How far the target's colours reach on each side: the box around mean shift's blob. */
#include "kernels/group.cl"
#include "kernels/track/types.h"

#define SHARPNESS 5
/* A line of cells belongs to the blob if it is this full, as a share of the fullest. */
#define SOLID 0.3f

/* From 0 for a colour of the background to 1 for one of the target. */
INLINE float
ownership (global const float *likelihood, int x, int y, float threshold)
{
  return min (max (0.5f + SHARPNESS * (likelihood[y * LMP_GRID + x] - threshold), 0.0f), 1.0f);
}

/* The part of the cell @offset from a centre that lies within @radius of it. */
INLINE float
within (float offset, float radius)
{
  return min (max (radius + 0.5f - fabs (offset), 0.0f), 1.0f);
}

/* Walks along @profile from @start, for at most @reach cells. A gap ends the blob. */
float
find_edge (local const float *profile, float start, int direction, float reach, float ground)
{
  int cell = clamp ((int) (start + 0.5f), 0, LMP_GRID - 1);
  float fullest = 1e-3f, belonging = 1, edge = cell + 0.5f * direction;

  for (int i = max (cell - (int) (reach / 2), 0); i <= min (cell + (int) (reach / 2), LMP_GRID - 1);
       i++)
    fullest = max (fullest, profile[i] - ground);
  for (int i = 1; i <= reach; i++) {
    int at = cell + i * direction;
    float fullness = at >= 0 && at < LMP_GRID ? (profile[at] - ground) / (SOLID * fullest) : 0;

    belonging = min (belonging + 0.2f, min (max (fullness, 0.0f), 1.0f));
    edge += belonging * direction;
  }
  return edge;
}

/* Tasks: regions. A cell is the target's if its likelihood is above the box's mean, or above
 * @ceiling in a box that the target fills. */
GROUP_KERNEL void
measure_extents (global const LmpRegion *regions, int first, global const LmpMaps *maps,
                 float ceiling, global LmpMeasurement *measurements)
{
  local float4 scratch[GROUP_SIZE];
  local float profiles[2 * LMP_GRID];
  LmpRegion region = regions[first + TASK (0)];
  global const float *likelihood = maps[first + TASK (0)].likelihood;
  global LmpMeasurement *measurement = measurements + region.measurement;
  float2 size = (float2) (region.cells_w, region.cells_h);
  float2 mode = (float2) (measurement->mode_x, measurement->mode_y) + (LMP_GRID - 1) / 2.0f;
  float2 peak = (float2) (measurement->peak_x, measurement->peak_y) + (LMP_GRID - 1) / 2.0f;
  float threshold = clamp (measurement->inside + 0.05f, 0.5f, max (ceiling, 0.5f));
  float4 sums = 0;

  /* The mean of each column and then of each row, over a little more than the box. */
  GROUP_FOR (i, 2 * LMP_GRID) {
    bool is_row = i >= LMP_GRID;
    float middle = is_row ? mode.x : mode.y, radius = 0.6f * (is_row ? size.x : size.y), sum = 0;

    for (int j = max ((int) (middle - radius), 0); j < min ((int) (middle + radius) + 2, LMP_GRID);
         j++)
      sum += within (j - middle, radius) *
             ownership (likelihood, is_row ? j : i, is_row ? i - LMP_GRID : j, threshold);
    profiles[i] = sum / (2 * radius);

    /* The lines through the middle of the blob, and those well clear of it. */
    float along = is_row ? i - LMP_GRID - mode.y : i - mode.x, side = is_row ? size.y : size.x;
    float2 weights = (float2) (within (along, 0.3f * side),
                               within (along, 1.4f * side) - within (along, 0.9f * side));
    sums += (float4) (weights * profiles[i], weights);
  }
  GROUP_SYNC ();
  sums = group_sum4 (sums, scratch);

  float2 means = sums.xy / max (sums.zw, 1.0f);
  GROUP_FOR (i, 4) {
    bool is_row = i % 2 == 1;
    float side = is_row ? size.y : size.x;
    float edge = find_edge (profiles + is_row * LMP_GRID, is_row ? mode.y : mode.x, i < 2 ? -1 : 1,
                            side, means.y);

    measurement->extent[i] = (edge - (is_row ? peak.y : peak.x)) / side;
  }
  if (LANE == 0)
    measurement->extent_contrast = (means.x - means.y) / (means.x + means.y + 0.05f);
}
