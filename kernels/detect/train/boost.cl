/* One round of Gentle AdaBoost in three launches: weigh the examples, find each feature's best
 * split, and adopt the best of those. */
#include "kernels/detect/train/levels.cl"
#include "kernels/detect/train/types.h"
#include "kernels/group.cl"

#define MAX_MARGIN 60.0f
/* An example that weighs less than this share of the mean is left out of the round. */
#define LIGHTEST 0.1f

float8
raw_weights (global const float8 *scores, global const char8 *labels, int block)
{
  float8 margin = scores[block] * convert_float8 (labels[block]);
  return exp (-min (max (margin, -MAX_MARGIN), MAX_MARGIN));
}

/* One task. Lists the examples that matter, with half of all weight for each class. Labels are 1,
 * -1, or 0 for an example that takes no part. */
GROUP_KERNEL void
weigh_examples (int count, global const float8 *scores, global const char8 *labels,
                global LmpWeighed *list, global int *list_length)
{
  local float4 scratch[GROUP_SIZE];
  local int listed;
  float8 positive = 0, negative = 0;

  if (LANE == 0)
    listed = 0;
  GROUP_FOR (block, count / LMP_BLOCK) {
    float8 weight = raw_weights (scores, labels, block);
    int8 label = convert_int8 (labels[block]);

    positive += label > 0 ? weight : 0.0f;
    negative += label < 0 ? weight : 0.0f;
  }

  float4 totals = group_sum4 ((float4) (sum8 (positive), sum8 (negative), 0, 0), scratch);
  GROUP_FOR (block, count / LMP_BLOCK) {
    int8 label = convert_int8 (labels[block]);
    float8 share =
        raw_weights (scores, labels, block) / (label > 0 ? (float8) totals.x : (float8) totals.y);
    int weights[LMP_BLOCK];

    vstore8 ((convert_int8 (label != 0 ? share * (WEIGHT_SUM / 2) : 0.0f) & ~1) - (label < 0), 0,
             weights);
    for (int i = 0; i < LMP_BLOCK; i++)
      if (weights[i] > LIGHTEST * WEIGHT_SUM / count)
        list[atomic_inc (&listed)] = (LmpWeighed){ block * LMP_BLOCK + i, weights[i] };
  }
  GROUP_SYNC ();
  if (LANE == 0)
    *list_length = listed;
}

/* @counts holds the weight of the positives and of the negatives at each level. */
LmpSplit
split_levels (local const int *counts)
{
  int2 all = 0, left = 0, best_left = 0;
  LmpSplit best = { .gain = -1 };

  for (int level = 0; level < LMP_HAAR_LEVELS; level++)
    all += vload2 (level, counts);
  for (int level = 1; level < LMP_HAAR_LEVELS; level++) {
    left += vload2 (level - 1, counts);

    float gain = split_gain (convert_float2 (left), convert_float2 (all - left));
    if (gain > best.gain) {
      best.gain = gain;
      best.level = level;
      best_left = left;
    }
  }
  vstore2 (split_leaves (convert_float2 (best_left), convert_float2 (all - best_left)), 0,
           best.leaves);
  return best;
}

/* A code goes right if positives weigh more there, so one that was never seen goes left. */
LmpSplit
split_codes (local const int *counts)
{
  int2 left = 0, right = 0;
  LmpSplit split = { 0 };

  for (int code = 0; code < LMP_LBP_CODES; code++) {
    int2 weights = vload2 (code, counts);

    if (weights.x > weights.y) {
      right += weights;
    } else {
      left += weights;
      split.codes[code / 32] |= 1u << code % 32;
    }
  }
  split.gain = split_gain (convert_float2 (left), convert_float2 (right));
  vstore2 (split_leaves (convert_float2 (left), convert_float2 (right)), 0, split.leaves);
  return split;
}

/* Tasks: the features from @first on. */
GROUP_KERNEL void
split_features (LmpExampleLayout layout, global const uchar *levels, int first,
                global const LmpWeighed *list, global const int *list_length,
                global LmpSplit *splits)
{
  local int counts[2 * LMP_LBP_CODES];
  global const uchar *own = levels + (size_t) (first + TASK (0)) * layout.count;
  int length = *list_length;

  GROUP_FOR (i, 2 * LMP_LBP_CODES)
    counts[i] = 0;
  GROUP_SYNC ();
  GROUP_FOR (i, length) {
    LmpWeighed example = list[i];
    GROUP_ADD (counts + 2 * own[example.index] + (example.weight & 1), example.weight);
  }
  GROUP_SYNC ();
  if (LANE == 0)
    splits[TASK (0)] = layout.is_lbp ? split_codes (counts) : split_levels (counts);
}

/* One task. Makes node @number of the best of @draws splits, and adds its leaves to the scores. */
GROUP_KERNEL void
adopt_stump (LmpExampleLayout layout, global const uchar *levels, global const LmpPoolFeature *pool,
             int first, global const LmpSplit *splits, int draws, global LmpTreeNode *nodes,
             int number, global float *scores)
{
  local float4 scratch[GROUP_SIZE];
  float gain = -1;
  int best = 0;

  GROUP_FOR (i, draws) {
    if (splits[i].gain > gain) {
      gain = splits[i].gain;
      best = i;
    }
  }
  group_max (gain, &best, scratch);

  global const LmpSplit *split = splits + best;
  global const uchar *own = levels + (size_t) (first + best) * layout.count;
  GROUP_FOR (i, layout.count) {
    bool left =
        layout.is_lbp ? split->codes[own[i] / 32] >> own[i] % 32 & 1 : own[i] < split->level;
    scores[i] += split->leaves[left ? LMP_LEFT : LMP_RIGHT];
  }
  if (LANE != 0)
    return;

  const LmpPoolFeature feature = pool[first + best];
  const uint8_t *cell = feature.rectangles[0];
  global LmpTreeNode *node = nodes + number;

  *node = (LmpTreeNode){ .leaves = { split->leaves[LMP_LEFT], split->leaves[LMP_RIGHT] } };
  if (layout.is_lbp) {
    node->rects[0] = (LmpRect){ cell[0], cell[1], cell[2], cell[3], 0 };
    vstore8 (vload8 (0, split->codes), 0, node->codes);
  } else {
    set_haar_test (node, &feature, contrast_of (split->level, LMP_HAAR_LEVELS), layout.width,
                   layout.height);
  }
}
