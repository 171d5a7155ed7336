/* A tile is a block of a level's windows with the pixels that they cover. Its integral images start
 * afresh at its corner, which changes no rectangle's sum. */
#include "kernels/detect/judge.cl"
#include "kernels/group.cl"

typedef struct {
  int column, row;   /* its first window in the level's grid */
  int columns, rows; /* of windows */
  int runs;          /* in use, in each phase of a row */
  int pixel_rows;
  global uint *planes;
} Tile;

#ifdef FORM_GPU
#define SAMPLED_BAND 4 /* rows that a lane samples with one load of its taps */
#else
#define SAMPLED_BAND 32
#endif

INLINE global uchar *
tile_pixels (const LmpTileLayout *layout, const Tile *tile)
{
  return (global uchar *) (tile->planes + LMP_PLANE_PIXELS * layout->plane);
}

INLINE uint8
load_sums (global const uint *first)
{
  return LOAD_RUN (global, uint, 8, first);
}

INLINE ushort
load_pair (global const uchar *pixels)
{
  return pixels[0] | pixels[1] << 8;
}

INLINE uint8
blend_pairs (global const uchar *row, uint8 at, ushort8 weights)
{
  ushort8 pairs =
      (ushort8) (load_pair (row + at.s0), load_pair (row + at.s1), load_pair (row + at.s2),
                 load_pair (row + at.s3), load_pair (row + at.s4), load_pair (row + at.s5),
                 load_pair (row + at.s6), load_pair (row + at.s7));

  return convert_uint8 ((pairs & (ushort) 255) * ((ushort) (1 << LMP_TAP_BITS) - weights) +
                        (pairs >> (ushort) 8) * weights);
}

INLINE void
sample_tile (const LmpLevel *level, const Tile *tile, global const uchar *grey,
             global const LmpTap *taps)
{
  const LmpTileLayout *layout = &level->layout;
  global const LmpTap *row_taps = taps + level->row_taps + tile->row * level->step;
  int across = tile->runs * layout->phases;

  GROUP_FOR (i, across * ((tile->pixel_rows + SAMPLED_BAND - 1) / SAMPLED_BAND)) {
    int top = i / across * SAMPLED_BAND, phase = i % across / tile->runs;
    int entry = i % tile->runs * LMP_RUN;
    ushort16 columns =
        LOAD_RUN (global, ushort, 16,
                  taps + level->column_taps + entry + phase * level->taps_per_phase + tile->column);
    uint8 at = convert_uint8 (columns.even);
    global uchar *out = tile_pixels (layout, tile) + phase * layout->phase_length + entry;

    for (int y = top; y < min (top + SAMPLED_BAND, tile->pixel_rows); y++) {
      uint weight = row_taps[y].weight;
      global const uchar *upper = grey + level->source + row_taps[y].index * level->source_stride;
      global const uchar *lower = upper + (weight > 0 ? level->source_stride : 0);
      uint8 sum = blend_pairs (upper, at, columns.odd) * ((1 << LMP_TAP_BITS) - weight) +
                  blend_pairs (lower, at, columns.odd) * weight;

      *(global uchar8 *) (out + y * layout->stride) =
          convert_uchar8 ((sum + (1 << (2 * LMP_TAP_BITS - 1))) >> 2 * LMP_TAP_BITS);
    }
  }
}

/* Lengths are counted in parts: a source pixel has as many as the level has pixels, and a pixel of
 * the level as many as the source has. So all is exact. */
uchar
average_pixel (const LmpLevel *level, global const uchar *grey, int x, int y)
{
  int left = x * level->source_width, right = left + level->source_width;
  int top = y * level->source_height, bottom = top + level->source_height;
  int first = left / level->width, last = (right - 1) / level->width;
  long whole = (long) level->source_width * level->source_height, total = whole / 2;

  for (int row = top / level->height; row * level->height < bottom; row++) {
    global const uchar *pixels = grey + level->source + row * level->source_stride;
    int sum = 0;

    for (int i = first; i <= last; i++)
      sum += pixels[i];
    sum = sum * level->width - pixels[first] * (left - first * level->width) -
          pixels[last] * ((last + 1) * level->width - right);
    total +=
        (long) sum * (min (bottom, (row + 1) * level->height) - max (top, row * level->height));
  }
  return total / whole;
}

INLINE void
average_tile (const LmpLevel *level, const Tile *tile, global const uchar *grey)
{
  const LmpTileLayout *layout = &level->layout;
  int step = level->step, width = (tile->columns - 1) * step + level->recipe.width;
  global uchar *pixels = tile_pixels (layout, tile);

  GROUP_FOR (i, width * tile->pixel_rows) {
    int x = i % width, y = i / width;

    pixels[y * layout->stride + x % step * layout->phase_length + x / step] =
        average_pixel (level, grey, tile->column * step + x, (level->top + tile->row) * step + y);
  }
}

/* For each entry, the sum of those before it. */
INLINE uint8
sum_before (uint8 v)
{
  const uint4 none = 0;

  v = (uint8) (0, v.s012, v.s3456);
  v += (uint8) (0, v.s012, 0, v.s456);
  v += (uint8) (none.lo, v.s01, none.lo, v.s45);
  return v + (uint8) (none, v.s3333);
}

INLINE uint8
load_run (global const uchar *pixels, bool squared)
{
  ushort8 run = convert_ushort8 (*(global const uchar8 *) pixels);
  return convert_uint8 (squared ? run * run : run);
}

/* Makes row @y + 1 of @plane from row @y of the pixels. A lone lane adds the row above at once. */
INLINE void
sum_row (const LmpTileLayout *layout, int phases, const Tile *tile, int plane, int y)
{
  bool squared = plane == LMP_PLANE_SQUARES;
  global const uchar *pixels = tile_pixels (layout, tile) + y * layout->stride;
  global uint *above = tile->planes + plane * layout->plane + y * layout->stride;
  uint8 carry = 0;

  for (int entry = 0; entry < tile->runs * LMP_RUN; entry += LMP_RUN) {
    uint8 total = 0;

    for (int phase = 0; phase < phases; phase++)
      total += load_run (pixels + phase * layout->phase_length + entry, squared);

    uint8 sum = sum_before (total), before = carry;
    carry += (sum + total).s77777777;
    sum += before;
    for (int phase = 0; phase < phases; phase++) {
      int at = phase * layout->phase_length + entry;
      uint8 run = load_run (pixels + at, squared);

      *(global uint8 *) (above + layout->stride + at) =
          GROUP_SIZE == 1 ? sum + *(global uint8 *) (above + at) : sum;
      sum += run;
    }
  }
}

/* Adds up rows 1 to @rows of one column, in runs so that the loads overlap. */
INLINE void
sum_column (global uint *column, int stride, int rows)
{
  uint sum = 0;

  for (int y = 0; y < rows; y += LMP_RUN) {
    uint run[LMP_RUN];

    for (int i = 0; i < LMP_RUN; i++)
      run[i] = column[(y + i + 1) * stride];
    for (int i = 0; i < LMP_RUN; i++)
      column[(y + i + 1) * stride] = sum += run[i];
  }
}

INLINE void
sum_upright (const LmpLevel *level, const Tile *tile)
{
  const LmpTileLayout *layout = &level->layout;
  int planes = level->recipe.is_lbp ? 1 : 2;

  for (int plane = 0; plane < planes; plane++)
    GROUP_FOR (i, layout->stride)
      tile->planes[plane * layout->plane + i] = 0;

#if GROUP_SIZE == 1
  /* The usual steps get loops of a known length. */
  for (int y = 0; y < tile->pixel_rows; y++) {
    if (layout->phases == 1)
      sum_row (layout, 1, tile, LMP_PLANE_SUMS, y);
    else if (layout->phases == 2)
      sum_row (layout, 2, tile, LMP_PLANE_SUMS, y);
    else
      sum_row (layout, layout->phases, tile, LMP_PLANE_SUMS, y);
    if (planes == 1)
      continue;
    if (layout->phases == 1)
      sum_row (layout, 1, tile, LMP_PLANE_SQUARES, y);
    else if (layout->phases == 2)
      sum_row (layout, 2, tile, LMP_PLANE_SQUARES, y);
    else
      sum_row (layout, layout->phases, tile, LMP_PLANE_SQUARES, y);
  }
#else
  GROUP_FOR (i, planes * tile->pixel_rows)
    sum_row (layout, layout->phases, tile, i % planes, i / planes);
  GROUP_SYNC ();
  GROUP_FOR (i, planes * layout->stride)
    sum_column (tile->planes + i / layout->stride * layout->plane + i % layout->stride,
                layout->stride, tile->pixel_rows);
#endif
}

/* T (x, y) = T (x - 1, y - 1) + T (x + 1, y - 1) - T (x, y - 2) + the pixels (x - 1, y - 1) and
 * (x - 1, y - 2). Whatever the first two rows and the outer columns hold cancels in every tilted
 * rectangle's sum, so they need no care. It makes @rows rows below the first. */
INLINE void
sum_tilted (const LmpTileLayout *layout, const Tile *tile, int rows)
{
  global uint *plane = tile->planes + LMP_PLANE_TILTED * layout->plane;
  global const uchar *pixels = tile_pixels (layout, tile);
  int stride = layout->stride, length = layout->phase_length;

  for (int y = 2; y <= rows; y++) {
    for (int phase = 0; phase < layout->phases; phase++) {
      int left = phase > 0 ? -length : stride - length - 1;
      int right = phase < layout->phases - 1 ? length : length - stride + 1;

      GROUP_FOR (run, tile->runs) {
        int above = (y - 1) * stride + phase * length + run * LMP_RUN;

        *(global uint8 *) (plane + above + stride) =
            load_sums (plane + above + left) + load_sums (plane + above + right) -
            *(global uint8 *) (plane + above - stride) +
            convert_uint8 (LOAD_RUN (global, uchar, 8, pixels + above + left)) +
            convert_uint8 (LOAD_RUN (global, uchar, 8, pixels + above - stride + left));
      }
    }
    GROUP_SYNC ();
  }
}
