/* Judges one window, with a cascade that has been baked into offsets. */
#include "kernels/detect/plan.h"
#include "kernels/group.cl"
#include "kernels/runs.cl"

#pragma OPENCL FP_CONTRACT OFF

#define SUM_ONE 0x1p40f

/* What every Haar node needs. A rectangle's sum is that of its corners x - y - z + w. */
typedef struct {
  int4 first, second;
  float4 weights; /* the last is the threshold */
} HaarHead;

/* LMP_BAKED_NODE_SIZE bytes. Offsets count entries from the window's corner. */
typedef struct {
  union {
    struct {
      HaarHead head;
      int4 third;
    } haar;
    struct {
      int4 columns, rows;
      uint codes[8];
    } lbp;
  } as;
  long leaves[2]; /* 0 for a side with a child */
  int children[2];
  int place;
  int rects;
} BakedNode;

/* A leaf or a threshold as a multiple of 2^-40, rounded up. */
INLINE long
to_sum (float value)
{
  return (long) ceil (clamp (value, -LMP_MAX_SUM, LMP_MAX_SUM) * SUM_ONE);
}

INLINE float
from_sum (long sum)
{
  return (float) sum * (1 / SUM_ONE);
}

/* The least sum that passes. */
INLINE long
stage_bar (LmpStage stage)
{
  return to_sum (stage.threshold - LMP_STAGE_SLACK);
}

/* 1 / sqrt (@n), rounded as in double precision but without its use: Newton's steps, with the
 * residual worked out to twice the precision. */
INLINE float
inverse_root (long n)
{
  float high = (float) n, low = (float) (n - (long) high), root = rsqrt (high);

  if (n <= 0)
    return INFINITY;
  for (int i = 0; i < 2; i++) {
    float square = root * root, lost = fma (root, root, -square);
    root = fma (0.5f * root, fma (-high, square, 1) - (high * lost + low * square), root);
  }
  return root;
}

INLINE uint
sum_rect (global const uint *window, int4 corners)
{
  return window[corners.x] - window[corners.y] - window[corners.z] + window[corners.w];
}

INLINE int4
inner_corners (const LmpRecipe *recipe)
{
  return (int4) (recipe->inner[0], recipe->inner[1], recipe->inner[2], recipe->inner[3]);
}

INLINE float
find_inverse (int area, long sum, long squares)
{
  return inverse_root (area * squares - sum * sum);
}

INLINE bool
haar_goes_left (global const BakedNode *node, HaarHead head, global const uint *window,
                float inverse)
{
  float value = head.weights.x * (int) sum_rect (window, head.first) +
                head.weights.y * (int) sum_rect (window, head.second);

  if (head.weights.z != 0)
    value += head.weights.z * (int) sum_rect (window, node->as.haar.third);
  return value * inverse < head.weights.w;
}

/* The sums of three cells side by side, from the top of the plane down to @row. */
INLINE uint3
sum_cells (global const uint *row, int4 columns)
{
  uint4 at = (uint4) (row[columns.x], row[columns.y], row[columns.z], row[columns.w]);
  return at.yzw - at.xyz;
}

INLINE bool
lbp_goes_left (global const BakedNode *node, global const uint *window)
{
  int4 columns = node->as.lbp.columns, rows = node->as.lbp.rows;
  uint3 a = sum_cells (window + rows.x, columns), b = sum_cells (window + rows.y, columns);
  uint3 c = sum_cells (window + rows.z, columns), d = sum_cells (window + rows.w, columns);
  uint3 upper = b - a, middle = c - b, lower = d - c;
  int3 bits = ((upper >= middle.y) & (int3) (128, 64, 32)) |
              ((middle >= middle.y) & (int3) (1, 0, 16)) | ((lower >= middle.y) & (int3) (2, 4, 8));
  int code = bits.x | bits.y | bits.z;

  return node->as.lbp.codes[code >> 5] >> (code & 31) & 1;
}

INLINE int
choose_side (const LmpRecipe *recipe, global const BakedNode *node, global const uint *window,
             float inverse)
{
  bool left = recipe->is_lbp ? lbp_goes_left (node, window)
                             : haar_goes_left (node, node->as.haar.head, window, inverse);

  return left ? LMP_LEFT : LMP_RIGHT;
}

/* The leaves reached in the trees whose roots are among nodes @first, @first + @stride and so on.
 */
INLINE long
sum_leaves (const LmpRecipe *recipe, global const BakedNode *nodes, int first, int end, int stride,
            global const uint *window, float inverse)
{
  long sum = 0;

  if (!recipe->has_trees) {
    for (int i = first; i < end; i += stride)
      sum += nodes[i].leaves[choose_side (recipe, &nodes[i], window, inverse)];
    return sum;
  }
  for (int root = first; root < end; root += stride) {
    int place = 0;

    if (nodes[root].place != 0)
      continue;
    do {
      global const BakedNode *node = &nodes[root + place];
      int side = choose_side (recipe, node, window, inverse);

      sum += node->leaves[side];
      place = node->children[side];
    } while (place != 0);
  }
  return sum;
}

/* The last level whose @field is at most @value. */
#define FIND_LEVEL(found, levels, count, field, value)                                             \
  for (int rest = (count); rest > 1; rest -= rest / 2)                                             \
  (found) += (levels)[(found) + rest / 2].field <= (value) ? rest / 2 : 0
