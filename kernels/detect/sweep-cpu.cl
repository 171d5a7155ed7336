/* Judges a tile's windows on a CPU: eight neighbours at a time, for as long as one is left. */
#include "kernels/detect/tile.cl"

#ifdef __AVX__
#define ANY(mask) (__builtin_ia32_movmskps256 (as_float8 (mask)) != 0)
#else
#define ANY(mask) any (mask)
#endif

/* Sums of eight windows, in the order that widens a mask cheaply: 0, 1, 4, 5 and 2, 3, 6, 7. */
typedef struct {
  long4 low, high;
} Sums;

INLINE void
add_either (Sums *sums, int8 mask, long if_set, long if_clear)
{
  sums->low += as_long4 (mask.s00114455) ? (long4) if_set : (long4) if_clear;
  sums->high += as_long4 (mask.s22336677) ? (long4) if_set : (long4) if_clear;
}

INLINE long8
unpack_sums (Sums sums)
{
  return (long8) (sums.low.lo, sums.high.lo, sums.low.hi, sums.high.hi);
}

INLINE int8
sums_reach (Sums sums, long bar)
{
  int16 both = (int16) (as_int8 (sums.low >= bar), as_int8 (sums.high >= bar));
  return both.s028a46ce;
}

INLINE uint8
sum_rect8 (global const uint *window, global const int4 *rect)
{
  global const int *corners = (global const int *) rect;

  return load_sums (window + corners[0]) - load_sums (window + corners[1]) -
         load_sums (window + corners[2]) + load_sums (window + corners[3]);
}

INLINE int8
haar_goes_left8 (global const BakedNode *node, global const uint *window, float8 inverse)
{
  global const HaarHead *head = &node->as.haar.head;
  global const float *weights = (global const float *) &head->weights;
  float8 value = weights[0] * convert_float8 (as_int8 (sum_rect8 (window, &head->first))) +
                 weights[1] * convert_float8 (as_int8 (sum_rect8 (window, &head->second)));

  if (node->rects == 3)
    value += weights[2] * convert_float8 (as_int8 (sum_rect8 (window, &node->as.haar.third)));
  return value * inverse < weights[3];
}

typedef struct {
  uint8 left, middle, right;
} Cells;

INLINE Cells
sum_cells8 (global const uint *row, global const int *columns)
{
  uint8 a = load_sums (row + columns[0]), b = load_sums (row + columns[1]);
  uint8 c = load_sums (row + columns[2]), d = load_sums (row + columns[3]);

  return (Cells){ b - a, c - b, d - c };
}

INLINE int8
lbp_goes_left8 (global const BakedNode *node, global const uint *window)
{
  global const int *columns = (global const int *) &node->as.lbp.columns;
  global const int *rows = (global const int *) &node->as.lbp.rows;
  global const uint *codes = node->as.lbp.codes;
  Cells a = sum_cells8 (window + rows[0], columns), b = sum_cells8 (window + rows[1], columns);
  Cells c = sum_cells8 (window + rows[2], columns), d = sum_cells8 (window + rows[3], columns);
  int8 centre = as_int8 (c.middle - b.middle);

#define DARKER(lower, upper, cell) (as_int8 (lower.cell - upper.cell) < centre)
#define PICK(mask, set, clear) ((mask) ? (uint8) (clear) : (uint8) (set))
  /* A darker cell leaves its bit of the code clear. The top three bits pick the word. */
  int8 bit7 = DARKER (b, a, left), bit6 = DARKER (b, a, middle), bit5 = DARKER (b, a, right);
  uint8 word =
      PICK (bit7, PICK (bit6, PICK (bit5, codes[7], codes[6]), PICK (bit5, codes[5], codes[4])),
            PICK (bit6, PICK (bit5, codes[3], codes[2]), PICK (bit5, codes[1], codes[0])));
  /* 31 less the other five, which moves the code's bit into the sign. The last is taken from a
   * difference, since Oclgrind gets a vector's comparison & 1 wrong. */
  int8 shift = (DARKER (c, b, right) & 16) | (DARKER (d, c, right) & 8) |
               (DARKER (d, c, middle) & 4) | (DARKER (d, c, left) & 2) |
               as_int8 ((c.left - b.left - as_uint8 (centre)) >> 31);
  return as_int8 (word << as_uint8 (shift)) < 0;
}

INLINE void
add_stage8 (bool is_lbp, bool has_trees, global const BakedNode *node, int count,
            global const uint *window, float8 inverse, Sums *sums)
{
  int8 place = 0;

  for (global const BakedNode *end = node + count; node < end; node++) {
    int8 left = is_lbp ? lbp_goes_left8 (node, window) : haar_goes_left8 (node, window, inverse);

    if (!has_trees) {
      add_either (sums, left, node->leaves[LMP_LEFT], node->leaves[LMP_RIGHT]);
      continue;
    }

    /* Every node is judged, and counts for the windows that came to it. */
    if (node->place == 0)
      place = 0;
    int8 here = place == node->place;
    add_either (sums, here, node->leaves[LMP_RIGHT], 0);
    add_either (sums, here & left, node->leaves[LMP_LEFT] - node->leaves[LMP_RIGHT], 0);
    place =
        here ? (left ? (int8) node->children[LMP_LEFT] : (int8) node->children[LMP_RIGHT]) : place;
  }
}

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

INLINE float8
find_inverse8 (const LmpLevel *level, global const uint *window)
{
  global const uint *squares = window + LMP_PLANE_SQUARES * level->layout.plane;
  const int *at = level->recipe.inner;
#define INNER(plane)                                                                               \
  (load_sums (plane + at[0]) - load_sums (plane + at[1]) - load_sums (plane + at[2]) +             \
   load_sums (plane + at[3]))
#ifdef cl_khr_fp64
  double8 sum = convert_double8 (as_int8 (INNER (window)));

  return convert_float8 (
      1 / sqrt (level->recipe.inner_area * convert_double8 (INNER (squares)) - sum * sum));
#else
  int4 corners = inner_corners (&level->recipe);
  float each[LMP_RUN];

  for (int i = 0; i < LMP_RUN; i++)
    each[i] = find_inverse (level->recipe.inner_area, sum_rect (window + i, corners),
                            sum_rect (squares + i, corners));
  return vload8 (0, each);
#endif
}

/* Judges the first @count of eight windows. The kind of cascade is a constant in each copy. */
INLINE void
judge_run (bool is_lbp, bool has_trees, const LmpLevel *level, global const LmpStage *stages,
           const long *bars, global const BakedNode *nodes, global const uint *window, int count,
           bool with_margins, global float *scores, global uchar *depths)
{
  float8 inverse = is_lbp ? 0 : find_inverse8 (level, window), score = -INFINITY;
  int8 alive = ((int8) (0, 1, 2, 3, 4, 5, 6, 7) < count) & (inverse <= level->max_inverse);
  int8 depth = ~alive & LMP_DEPTH_FLAT;
  Sums sums = { 0, 0 };

  for (int i = 0; i < level->recipe.stages && ANY (alive); i++) {
    if (!level->recipe.carries_sum)
      sums = (Sums){ 0, 0 };
    add_stage8 (is_lbp, has_trees, nodes + stages[i].first, stages[i].count, window, inverse,
                &sums);
    if (with_margins)
      score = alive ? convert_float8 (unpack_sums (sums) - bars[i]) / SUM_ONE : score;
    alive &= sums_reach (sums, bars[i]);
    depth -= alive;
  }
  if (ANY (alive))
    score = alive ? convert_float8 (unpack_sums (sums)) / SUM_ONE : score;

  if (count >= LMP_RUN) {
    UNALIGNED (global, float8, scores) = score;
    UNALIGNED (global, uchar8, depths) = convert_uchar8 (depth);
    return;
  }
  for (int i = 0; i < count; i++) {
    scores[i] = score[i];
    depths[i] = depth[i];
  }
}

INLINE void
sweep_kind (bool is_lbp, bool has_trees, const LmpLevel *level, const Tile *tile,
            global const LmpStage *stages, global const BakedNode *nodes, bool with_margins,
            global float *scores, global uchar *depths)
{
  long bars[LMP_MAX_STAGES];

  for (int i = 0; i < level->recipe.stages; i++)
    bars[i] = stage_bar (stages[i]);
  for (int row = 0; row < tile->rows; row++) {
    global const uint *windows = tile->planes + row * level->step * level->layout.stride;

    for (int i = 0; i < tile->columns; i += LMP_RUN)
      judge_run (is_lbp, has_trees, level, stages, bars, nodes, windows + i, tile->columns - i,
                 with_margins, scores + row * level->columns + i,
                 depths + row * level->columns + i);
  }
}

typedef struct {
  int tile;
} Shared;

/* @scores and @depths start at the tile's first window. */
INLINE void
sweep_tile (const LmpLevel *level, const Tile *tile, global const LmpStage *stages,
            global const BakedNode *nodes, bool with_margins, global float *scores,
            global uchar *depths, local Shared *shared)
{
  if (level->recipe.has_trees)
    sweep_kind (level->recipe.is_lbp, true, level, tile, stages, nodes, with_margins, scores,
                depths);
  else if (level->recipe.is_lbp)
    sweep_kind (true, false, level, tile, stages, nodes, with_margins, scores, depths);
  else
    sweep_kind (false, false, level, tile, stages, nodes, with_margins, scores, depths);
}
