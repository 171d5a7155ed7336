/* The colour model: histograms of the object and its surroundings, and the mask that parts them. */
#include "kernels/track/filter.cl"

#define FULL_WEIGHT 15 /* of a pixel in the object's histogram */

INLINE int
colour_bin (uint pixel)
{
  return (pixel >> 4 & 0xf) | (pixel >> 8 & 0xf0) | (pixel >> 12 & 0xf00);
}

/* Means over @size rows of @from, written turned over so that a second call does the other axis.
 * Row y of the result is centred half a row before row y of @from, as the response is. */
void
average_columns (global const float *from, float size, global float *to)
{
  int reach = (int) (size / 2) + 1;

  GROUP_FOR (i, LMP_GRID_CELLS / 8) {
    int x = i % (LMP_GRID / 8) * 8, y = i / (LMP_GRID / 8);
    float8 sum = 0;
    float means[8];

    for (int row = max (y - reach, 0); row < min (y + reach, LMP_GRID); row++)
      sum += coverage (row - y + 0.5f, size) * RUN8 (global, from + row * LMP_GRID + x, 0);
    vstore8 (sum / size, 0, means);
    for (int j = 0; j < 8; j++)
      to[(x + j) * LMP_GRID + y] = means[j];
  }
  GROUP_SYNC ();
}

/* Tasks: regions. */
GROUP_KERNEL void
map_colours (global const LmpRegion *regions, int first, global const LmpColourModel *colours,
             global const uint *pixels, global LmpMaps *all_maps)
{
  int index = first + TASK (0);
  LmpRegion region = regions[index];
  global const float *likelihood = colours[region.slot].likelihood;
  global LmpMaps *maps = all_maps + index;

  GROUP_FOR (i, LMP_GRID_CELLS) {
    global const uint *cell = pixels + index * LMP_REGION_PIXELS +
                              (i / LMP_GRID * 4 + 4) * LMP_REGION_SIDE + i % LMP_GRID * 4 + 4;

    /* Four of the cell's pixels, one from each of its rows and columns. */
    maps->likelihood[i] =
        (likelihood[colour_bin (cell[1])] + likelihood[colour_bin (cell[LMP_REGION_SIDE + 3])] +
         likelihood[colour_bin (cell[2 * LMP_REGION_SIDE])] +
         likelihood[colour_bin (cell[3 * LMP_REGION_SIDE + 2])]) /
        4;
  }
  GROUP_SYNC ();
  average_columns (maps->likelihood, region.cells_h, maps->work[0]);
  average_columns (maps->work[0], region.cells_w, maps->density);
}

/* The region's pixel at @u, @v, which run from -0.5 to 0.5 across the update's box. */
INLINE uint
pixel_at (global const uint *pixels, const LmpModelUpdate *update, float u, float v)
{
  int x = (int) (LMP_REGION_SIDE / 2 + 4 * (update->x + u * update->cells_w));
  int y = (int) (LMP_REGION_SIDE / 2 + 4 * (update->y + v * update->cells_h));

  return pixels[clamp (y, 0, LMP_REGION_SIDE - 1) * LMP_REGION_SIDE +
                clamp (x, 0, LMP_REGION_SIDE - 1)];
}

/* Integers, so that the order of adding does not matter: the object low, its surroundings high. */
void
count_colours (global const uint *pixels, const LmpModelUpdate *update, global const float *mask,
               local uint *counts)
{
  const int side = 72; /* points across; the box takes 32 of them */

  GROUP_FOR (i, LMP_COLOUR_BINS)
    counts[i] = 0;
  GROUP_SYNC ();
  GROUP_FOR (i, side * side) {
    float u = (i % side - side / 2 + 0.5f) / 32, v = (i / side - side / 2 + 0.5f) / 32;
    bool in_box = fabs (u) < 0.5f && fabs (v) < 0.5f;
    float centrality = max (1 - 3 * (u * u + v * v), 0.0f);

    GROUP_ADD (counts + colour_bin (pixel_at (pixels, update, u, v)),
               in_box ? (uint) (FULL_WEIGHT * centrality * mask_at (mask, u, v) + 0.5f) : 1 << 16);
  }
  GROUP_SYNC ();
}

/* Tasks: updates. */
GROUP_KERNEL void
learn_colours (global const LmpModelUpdate *updates, global const uint *pixels,
               global const LmpMask *masks, global LmpColourModel *colours)
{
  local uint counts[LMP_COLOUR_BINS];
  local float4 scratch[GROUP_SIZE];
  LmpModelUpdate update = updates[TASK (0)];
  global LmpColourModel *model = colours + update.slot;
  uint8 packed = 0;

  if (update.colour_rate == 0)
    return;
  count_colours (pixels + update.region * LMP_REGION_PIXELS, &update, masks[update.slot].shares,
                 counts);
  GROUP_FOR (i, LMP_COLOUR_BINS / 8)
    packed += LOAD_RUN (local, uint, 8, counts + 8 * i);

  float4 totals = group_sum4 ((float4) (sum8 (convert_float8 (packed & 0xffff)),
                                        sum8 (convert_float8 (packed >> 16)), 0, 0),
                              scratch);
  float2 gain = update.colour_rate / max (totals.xy, 1.0f);
  GROUP_FOR (i, LMP_COLOUR_BINS / 8) {
    int8 count = as_int8 (LOAD_RUN (local, uint, 8, counts + 8 * i));
    /* The tiny addend keeps fading bins from becoming denormal, which is slow. */
    float8 object = (1 - update.colour_rate) * RUN8 (global, model->object, i) +
                    gain.x * convert_float8 (count & 0xffff) + 1e-12f;
    float8 surround = (1 - update.colour_rate) * RUN8 (global, model->surround, i) +
                      gain.y * convert_float8 (count >> 16) + 1e-12f;

    RUN8 (global, model->object, i) = object;
    RUN8 (global, model->surround, i) = surround;
    /* A colour seen in neither leans towards the background. */
    RUN8 (global, model->likelihood, i) = (object + 0.3e-4f) / (object + surround + 1e-4f);
  }
}
