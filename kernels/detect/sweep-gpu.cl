/* Judges a tile's windows on a GPU, stage by stage. The survivors are packed into a list after each
 * stage, and once they are few, several lanes share each window's trees. */
#include "kernels/detect/tile.cl"

#define MAX_SHARES 32 /* of one window */
#define COLUMN_BITS 5 /* a window is known by its row and its column */
#define COLUMN_OF(window) ((window) & ((1 << COLUMN_BITS) - 1))
#define ROW_OF(window) ((window) >> COLUMN_BITS)

typedef struct {
  int tile;
  int counts[LMP_MAX_STAGES + 1];                    /* the windows that come to each stage */
  uint rejects[LMP_GPU_TILE_WINDOWS >> COLUMN_BITS]; /* of the first stage: a bit a column */
  ushort lists[2][LMP_GPU_TILE_WINDOWS];
  float inverses[LMP_GPU_TILE_WINDOWS];
  long shares[GROUP_SIZE];
} Shared;

INLINE global const uint *
find_window (const LmpLevel *level, const Tile *tile, int window)
{
  return tile->planes + ROW_OF (window) * level->step * level->layout.stride + COLUMN_OF (window);
}

INLINE void
record (const LmpLevel *level, int window, float score, int depth, global float *scores,
        global uchar *depths)
{
  int at = ROW_OF (window) * level->columns + COLUMN_OF (window);

  scores[at] = score;
  depths[at] = depth;
}

INLINE void
list_windows (const LmpLevel *level, const Tile *tile, global float *scores, global uchar *depths,
              local Shared *shared)
{
  const LmpRecipe *recipe = &level->recipe;

  GROUP_FOR (window, tile->rows << COLUMN_BITS) {
    global const uint *sums = find_window (level, tile, window);
    float inverse = 0;

    if (COLUMN_OF (window) >= tile->columns)
      continue;
    if (!recipe->is_lbp)
      inverse = find_inverse (
          recipe->inner_area, sum_rect (sums, inner_corners (recipe)),
          sum_rect (sums + LMP_PLANE_SQUARES * level->layout.plane, inner_corners (recipe)));
    shared->inverses[window] = inverse;
    if (inverse <= level->max_inverse)
      shared->lists[0][atomic_inc (&shared->counts[0])] = window;
    else
      record (level, window, -INFINITY, LMP_DEPTH_FLAT, scores, depths);
  }
}

INLINE void
settle (const LmpLevel *level, int stage, int window, long sum, long bar, bool with_margins,
        global float *scores, global uchar *depths, local Shared *shared)
{
  if (sum < bar && stage == 0)
    atomic_or (&shared->rejects[ROW_OF (window)], 1u << COLUMN_OF (window));
  if (sum < bar)
    record (level, window, with_margins ? from_sum (sum - bar) : -INFINITY, stage, scores, depths);
  else if (stage + 1 == level->recipe.stages)
    record (level, window, from_sum (sum), stage + 1, scores, depths);
  else
    shared->lists[(stage + 1) & 1][atomic_inc (&shared->counts[stage + 1])] = window;
}

/* Whether an odd run of first-stage rejects leads up to @window, and starts inside the tile. */
INLINE bool
is_surely_skipped (int window, local const Shared *shared)
{
  int column = COLUMN_OF (window);
  int run = clz (~(shared->rejects[ROW_OF (window)] << (31 - column) << 1));

  return run < column && run % 2 == 1;
}

/* As sum_leaves(). For Haar stumps the next node is fetched while this one is judged. */
INLINE long
sum_share (const LmpRecipe *recipe, global const BakedNode *nodes, int first, int end, int stride,
           global const uint *window, float inverse)
{
  if (recipe->is_lbp || recipe->has_trees || first >= end)
    return sum_leaves (recipe, nodes, first, end, stride, window, inverse);

  HaarHead head = nodes[first].as.haar.head;
  long sum = 0;
  for (int i = first; i < end; i += stride) {
    HaarHead next = nodes[min (i + stride, end - 1)].as.haar.head;
    long2 leaves = *(global const long2 *) nodes[i].leaves;

    sum += haar_goes_left (&nodes[i], head, window, inverse) ? leaves.x : leaves.y;
    head = next;
  }
  return sum;
}

/* @scores and @depths start at the tile's first window. */
INLINE void
sweep_tile (const LmpLevel *level, const Tile *tile, global const LmpStage *stages,
            global const BakedNode *nodes, bool with_margins, global float *scores,
            global uchar *depths, local Shared *shared)
{
  const LmpRecipe *recipe = &level->recipe;

  GROUP_FOR (i, recipe->stages + 1)
    shared->counts[i] = 0;
  GROUP_FOR (row, tile->rows)
    shared->rejects[row] = 0;
  GROUP_SYNC ();
  list_windows (level, tile, scores, depths, shared);
  GROUP_SYNC ();

  for (int n = 0; shared->counts[n] > 0; n++) {
    LmpStage stage = stages[n];
    local const ushort *list = shared->lists[n & 1];
    int count = shared->counts[n], shares = clamp (GROUP_SIZE / count, 1, MAX_SHARES);
    /* Judging a carried sum's earlier trees again spares the memory to keep it. */
    int first = recipe->carries_sum ? 0 : stage.first;
    long bar = stage_bar (stage);

    GROUP_FOR (i, count * shares) {
      int share = shares > 1 ? i / count : 0, window = list[i - share * count];
      bool dropped = n == 1 && level->skips && is_surely_skipped (window, shared);
      long sum = dropped
                     ? (share == 0) * (bar - 1)
                     : sum_share (recipe, nodes, first + share, stage.first + stage.count, shares,
                                  find_window (level, tile, window), shared->inverses[window]);

      if (shares > 1)
        shared->shares[i] = sum;
      else
        settle (level, n, window, sum, bar, with_margins, scores, depths, shared);
    }
    GROUP_SYNC ();
    GROUP_FOR (i, shares > 1 ? count : 0) {
      long sum = 0;

      for (int share = 0; share < shares; share++)
        sum += shared->shares[share * count + i];
      settle (level, n, list[i], sum, bar, with_margins, scores, depths, shared);
    }
    GROUP_SYNC ();
  }
}
