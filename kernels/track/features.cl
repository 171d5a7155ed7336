/* Histograms of oriented gradients, after Felzenszwalb, with soft bins and a few colour channels:
 * 16 signed directions, 8 unsigned ones, 6 hues, brightness and texture. */
#include "kernels/track/sample.cl"

#define COS_22 0.92387953f /* of 22.5 degrees, the angle between bins */
#define SIN_22 0.38268343f
#define ROOT_HALF 0.70710678f
#define BIN_COSINES ((float8) (1, COS_22, ROOT_HALF, SIN_22, 0, -SIN_22, -ROOT_HALF, -COS_22))
#define BIN_SINES ((float8) (0, SIN_22, ROOT_HALF, COS_22, 1, COS_22, ROOT_HALF, SIN_22))
#define TENT ((float8) (1, 3, 5, 7, 7, 5, 3, 1) / 8)

typedef struct {
  float8 forward, backward; /* the directions of BIN_COSINES, and their opposites */
  float8 red, green, blue;  /* for each column */
} CellSums;

INLINE int8
channel (uint8 pixels, int index)
{
  return as_int8 ((pixels >> (8 * index)) & 255);
}

/* A gradient counts in the bins within 22.5 degrees of it, by how far its cosine tops theirs. */
INLINE void
add_gradient (CellSums *sums, float dx, float dy, float least)
{
  float8 along = BIN_COSINES * dx + BIN_SINES * dy;

  sums->forward += max (along - least, 0.0f);
  sums->backward -= min (along + least, 0.0f);
}

/* Eight pixels, weighted across their cell. Each takes the colour channel that changes most. */
INLINE CellSums
sum_row (global const uint *row, int side)
{
  uint8 left = LOAD_RUN (global, uint, 8, row - 1), right = LOAD_RUN (global, uint, 8, row + 1),
        here = LOAD_RUN (global, uint, 8, row);
  uint8 up = LOAD_RUN (global, uint, 8, row - side), down = LOAD_RUN (global, uint, 8, row + side);
  float8 dx = 0, dy = 0, strength = 0;

#pragma unroll
  for (int c = 0; c < 3; c++) {
    float8 x = convert_float8 (channel (right, c) - channel (left, c));
    float8 y = convert_float8 (channel (down, c) - channel (up, c));
    float8 square = x * x + y * y;

    dx = square > strength ? x : dx;
    dy = square > strength ? y : dy;
    strength = max (square, strength);
  }
  dx *= TENT;
  dy *= TENT;

  float8 least = sqrt (strength) * (TENT * COS_22);
  CellSums sums = { (float8) 0, (float8) 0, convert_float8 (channel (here, 0)),
                    convert_float8 (channel (here, 1)), convert_float8 (channel (here, 2)) };
  add_gradient (&sums, dx.s0, dy.s0, least.s0);
  add_gradient (&sums, dx.s1, dy.s1, least.s1);
  add_gradient (&sums, dx.s2, dy.s2, least.s2);
  add_gradient (&sums, dx.s3, dy.s3, least.s3);
  add_gradient (&sums, dx.s4, dy.s4, least.s4);
  add_gradient (&sums, dx.s5, dy.s5, least.s5);
  add_gradient (&sums, dx.s6, dy.s6, least.s6);
  add_gradient (&sums, dx.s7, dy.s7, least.s7);
  return sums;
}

INLINE void
add_row (CellSums *sums, const CellSums *row, float weight)
{
  sums->forward += weight * row->forward;
  sums->backward += weight * row->backward;
  sums->red += weight * row->red;
  sums->green += weight * row->green;
  sums->blue += weight * row->blue;
}

INLINE void
store_cell (global LmpCell *cell, const CellSums *sums)
{
  float8 both = sums->forward + sums->backward;

  RUN8 (global, cell->directions, 0) = sums->forward;
  RUN8 (global, cell->directions, 1) = sums->backward;
  cell->red = sum8 (sums->red * TENT) / 16;
  cell->green = sum8 (sums->green * TENT) / 16;
  cell->blue = sum8 (sums->blue * TENT) / 16;
  cell->energy = sum8 (both * both);
}

/* Bins @count cells down from (@x, @top). Each pixel row serves the cells above and below it. */
void
bin_column (global const uint *picture, int grid, int x, int top, int count, global LmpCell *cells)
{
  const CellSums nothing = { (float8) 0, (float8) 0, (float8) 0, (float8) 0, (float8) 0 };
  int side = LMP_SIDE (grid);
  CellSums upper = nothing;

  for (int y = top; y <= top + count; y++) {
    CellSums lower = nothing;

    for (int i = 0; i < 4; i++) {
      CellSums row = sum_row (picture + (4 * y + 2 + i) * side + 4 * x + 2, side);
      float share = (2 * i + 1) / 8.0f;

      add_row (&upper, &row, 1 - share);
      add_row (&lower, &row, share);
    }
    if (y > top)
      store_cell (cells + (y - 1) * grid + x, &upper);
    upper = lower;
  }
}

/* Bins @rows rows of cells from @top on: whole columns on a CPU, single cells on a GPU. */
void
bin_rows (global const uint *picture, int grid, int top, int rows, global LmpCell *cells)
{
  int run = GROUP_SIZE == 1 ? rows : 1;

  GROUP_FOR (i, grid * rows / run)
    bin_column (picture, grid, i % grid, top + i / grid, run, cells);
}

/* One over the gradient strength of each of the four blocks of 2 by 2 cells that hold a cell. */
INLINE float4
block_norms (global const LmpCell *cells, int grid, int x, int y)
{
  int left = max (x - 1, 0), right = min (x + 1, grid - 1);
  global const LmpCell *above = cells + max (y - 1, 0) * grid, *row = cells + y * grid;
  global const LmpCell *below = cells + min (y + 1, grid - 1) * grid;
  float4 corners =
      (float4) (above[left].energy, above[right].energy, below[left].energy, below[right].energy);
  float4 beside = (float2) (row[left].energy, row[right].energy).xyxy;
  float4 over = (float2) (above[x].energy, below[x].energy).xxyy;

  /* The floor is about the energy of sensor noise, which would otherwise count as texture. */
  return 1 / sqrt (corners + beside + over + row[x].energy + 4.0f);
}

INLINE float8
normalise (float8 bins, float4 norms)
{
  return 0.5f * (min (bins * norms.x, 0.2f) + min (bins * norms.y, 0.2f) +
                 min (bins * norms.z, 0.2f) + min (bins * norms.w, 0.2f));
}

INLINE float8
colour_channels (global const LmpCell *cell, float texture)
{
  const float8 cosines = (float8) (1, 0.5f, -0.5f, -1, -0.5f, 0.5f, 0, 0);
  const float8 sines = (float8) (0, 1, 1, 0, -1, -1, 0, 0) * 0.8660254f;
  float grey = (cell->red + cell->green + cell->blue) / 3;
  float a = cell->red - (cell->green + cell->blue) / 2, b = 0.8660254f * (cell->green - cell->blue);
  float chroma = sqrt (a * a + b * b);
  /* A hue counts fully once its chroma is well above a share of the brightness. */
  float8 channels = max (cosines * a + sines * b - 0.3f * chroma, 0.0f) *
                    (LMP_HUE_GAIN / (chroma + 0.2f * grey + 10));

  channels.s6 = (grey / 255 - 0.5f) * LMP_GREY_GAIN;
  channels.s7 = texture * LMP_TEXTURE_GAIN;
  return channels;
}

/* Channels 16 * @part to 16 * @part + 15 of a cell. */
INLINE float16
cell_features (global const LmpCell *cells, int grid, int x, int y, int part)
{
  global const LmpCell *cell = cells + y * grid + x;
  float8 forward = RUN8 (global, cell->directions, 0),
         backward = RUN8 (global, cell->directions, 1);
  float4 norms = block_norms (cells, grid, x, y);

  if (part == 0)
    return (float16) (normalise (forward, norms), normalise (backward, norms));

  float8 both = normalise (forward + backward, norms);
  return (float16) (both, colour_channels (cell, sum8 (both)));
}

/* Tasks: bands of rows, by regions. */
GROUP_KERNEL void
bin_regions (global const uint *pixels, int first, global LmpCell *cells)
{
  int index = first + TASK (1), rows = LMP_GRID / get_num_groups (0);

  bin_rows (pixels + index * LMP_REGION_PIXELS, LMP_GRID, TASK (0) * rows, rows,
            cells + index * LMP_GRID_CELLS);
}
