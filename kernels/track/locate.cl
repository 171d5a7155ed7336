/* Finds the target in a region's maps: the filter's peak between cells, refined by mean shift. */
#include "kernels/track/colour.cl"

#define NEWTON_STEPS 2
#define MEAN_SHIFT_STEPS 6

INLINE float2
cell_offset (int index)
{
  return (float2) (index % LMP_GRID, index / LMP_GRID) - LMP_GRID / 2;
}

/* The cell where response, colour and a prior on movement agree best. */
int
choose_cell (global const LmpMaps *maps, float colour_share, float reach, local float4 *scratch)
{
  float best = -INFINITY, falloff = 0.5f / (reach * reach);
  int index = 0;

  GROUP_FOR (i, LMP_GRID_CELLS) {
    float2 offset = cell_offset (i);
    float score = (1 - colour_share) * maps->response[i] + colour_share * maps->density[i];

    score /= 1 + falloff * (offset.x * offset.x + offset.y * offset.y);
    if (score > best) {
      best = score;
      index = i;
    }
  }
  group_max (best, &index, scratch);
  return index;
}

/* The response at @at, summed from its spectrum. @slopes gets its first derivatives in x and y, and
 * then its second. */
float
respond_at (global const LmpMaps *maps, float2 at, float4 *slopes, local float *waves,
            local float4 *scratch)
{
  local float *cosines = waves, *sines = waves + 2 * LMP_GRID, *omegas = waves + 4 * LMP_GRID;
  float4 sums = 0;
  float value = 0;

  GROUP_FOR (i, 2 * LMP_GRID) {
    float omega = 2 * M_PI_F * frequency (i % LMP_GRID) / LMP_GRID;
    float phase = omega * ((i < LMP_GRID ? at.x : at.y) + LMP_GRID / 2);

    cosines[i] = cos (phase);
    sines[i] = sin (phase);
    omegas[i] = omega;
  }
  GROUP_SYNC ();
  GROUP_FOR (i, LMP_GRID_CELLS / 8) {
    int run = i % (LMP_GRID / 8), y = LMP_GRID + i / (LMP_GRID / 8);
    float8 c = LOAD_RUN (local, float, 8, cosines + 8 * run) * cosines[y] -
               LOAD_RUN (local, float, 8, sines + 8 * run) * sines[y];
    float8 s = LOAD_RUN (local, float, 8, sines + 8 * run) * cosines[y] +
               LOAD_RUN (local, float, 8, cosines + 8 * run) * sines[y];
    float8 re = RUN8 (global, maps->real, i) * c - RUN8 (global, maps->imaginary, i) * s;
    float8 im = RUN8 (global, maps->real, i) * s + RUN8 (global, maps->imaginary, i) * c;
    float8 omega = LOAD_RUN (local, float, 8, omegas + 8 * run);
    float height = sum8 (re);

    value += height;
    sums -= (float4) (sum8 (im * omega), sum8 (im) * omegas[y], sum8 (re * omega * omega),
                      height * omegas[y] * omegas[y]);
  }
  *slopes = group_sum4 (sums, scratch);
  return group_sum (value, scratch);
}

/* Moves @at to the nearby peak by Newton's method, and returns the peak's height. */
float
climb (global const LmpMaps *maps, float2 *at, local float *waves, local float4 *scratch)
{
  float height = 0;

  for (int i = 0; i < NEWTON_STEPS; i++) {
    float4 slopes;
    height = respond_at (maps, *at, &slopes, waves, scratch);

    float2 step = clamp (slopes.xy / max (-slopes.zw, 1e-4f), -0.5f, 0.5f);
    height += dot (step, slopes.xy) / 2;
    *at += step;
  }
  return height;
}

/* The highest of the nine cells of @map around @at. */
float
highest_near (global const float *map, float2 at)
{
  int2 cell = clamp (convert_int2 (at + (LMP_GRID / 2 + 0.5f)), (int2) 1, (int2) (LMP_GRID - 2));
  float best = -INFINITY;

  for (int i = 0; i < 9; i++)
    best = max (best, map[(cell.y + i / 3 - 1) * LMP_GRID + cell.x + i % 3 - 1]);
  return best;
}

/* The cells within @radius of @at: the first column and row, and how many of each. */
int4
cells_near (float2 at, float2 radius)
{
  int2 low = clamp (convert_int2 (at + CENTRE - radius), (int2) 0, (int2) LMP_GRID);
  int2 high = clamp (convert_int2 (at + CENTRE + radius) + 2, (int2) 0, (int2) LMP_GRID);

  return (int4) (low, high - low);
}

/* Mean shift from @at. A cell weighs what its colour speaks for the object more than for the
 * background, as in ASMS (Vojir et al. 2014), so background inside the window does not pull. */
float2
shift_window (global const LmpMaps *maps, float2 at, float2 radius, float2 *spread,
              local float4 *scratch)
{
  for (int step = 0; step < MEAN_SHIFT_STEPS; step++) {
    int4 near = cells_near (at, radius);
    float4 moments = 0;
    float mass = 0;

    GROUP_FOR (i, near.z * near.w) {
      int2 cell = near.xy + (int2) (i % near.z, i / near.z);
      float2 offset = (convert_float2 (cell) - CENTRE - at) / radius;
      float likelihood = maps->likelihood[cell.y * LMP_GRID + cell.x];
      float weight = max (2 * likelihood - 1, 0.0f) *
                     min (max (3 * (1 - offset.x * offset.x - offset.y * offset.y), 0.0f), 1.0f);

      mass += weight;
      moments += weight * (float4) (offset, offset * offset);
    }
    moments = group_sum4 (moments, scratch) / (group_sum (mass, scratch) + 0.1f);
    at += moments.xy * radius;
    *spread = sqrt (max (moments.zw - moments.xy * moments.xy, 0.0f)) * radius;
  }
  return at;
}

/* The mean likelihood in the box at @at, and in the ring out to twice its size. */
float2
measure_colour (global const LmpMaps *maps, float2 at, float2 size, local float4 *scratch)
{
  int4 near = cells_near (at, size);
  float4 sums = 0;

  GROUP_FOR (i, near.z * near.w) {
    int2 cell = near.xy + (int2) (i % near.z, i / near.z);
    float2 offset = convert_float2 (cell) - CENTRE - at;
    float inside = coverage (offset.x, size.x) * coverage (offset.y, size.y);
    float2 weights =
        (float2) (inside,
                  coverage (offset.x, 2 * size.x) * coverage (offset.y, 2 * size.y) - inside);

    sums += (float4) (weights * maps->likelihood[cell.y * LMP_GRID + cell.x], weights);
  }
  sums = group_sum4 (sums, scratch);
  return sums.xy / max (sums.zw, 1.0f);
}

/* Tasks: regions. */
GROUP_KERNEL void
locate_targets (global const LmpRegion *regions, int first, global const LmpMaps *all_maps,
                global LmpMeasurement *measurements)
{
  local float4 scratch[GROUP_SIZE];
  local float waves[6 * LMP_GRID];
  LmpRegion region = regions[first + TASK (0)];
  global const LmpMaps *maps = all_maps + first + TASK (0);
  float2 size = (float2) (region.cells_w, region.cells_h), spread;
  float2 peak = cell_offset (choose_cell (maps, region.has_response ? region.colour_share : 1,
                                          max (region.reach, 1e-3f), scratch));
  float height = climb (maps, &peak, waves, scratch);

  peak = region.reach > 0 ? peak : 0;

  float2 mode = shift_window (maps, peak, size * LMP_MODE_WINDOW / 2, &spread, scratch);
  float2 found = region.has_response || region.reach == 0 ? peak : mode;
  float2 colour = measure_colour (maps, found, size, scratch);

  if (LANE == 0) {
    LmpPose pose = region.pose;
    float2 move = found * (float2) (pose.w, pose.h) / size;

    pose.x += cos (pose.angle) * move.x - sin (pose.angle) * move.y;
    pose.y += sin (pose.angle) * move.x + cos (pose.angle) * move.y;
    measurements[region.measurement] = (LmpMeasurement){
      .slot = region.slot,
      .pose = pose,
      .peak = height,
      .peak_x = found.x,
      .peak_y = found.y,
      .lasting = highest_near (maps->lasting, peak),
      .mode_x = mode.x,
      .mode_y = mode.y,
      .spread_x = 2 * spread.x / size.x,
      .spread_y = 2 * spread.y / size.y,
      .inside = colour.x,
      .outside = colour.y,
    };
  }
}
