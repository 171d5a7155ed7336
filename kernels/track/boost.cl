/* Learns a target's Haar cascade on the device: Gentle AdaBoost over stored feature levels. */
#include "kernels/detect/train/levels.cl"
#include "kernels/track/boost.h"
#include "kernels/track/sample.cl"

#define MAX_INTEGRAL 1024 /* entries, for any window of about LMP_WINDOW_AREA */

INLINE int
sum_rectangle (local const int *integral, int stride, global const uint8_t *r)
{
  local const int *corner = integral + r[1] * stride + r[0];
  return corner[0] - corner[r[2]] - corner[r[3] * stride] + corner[r[3] * stride + r[2]];
}

/* Fills the integral image of an example's window, and returns its standard deviation. */
float
integrate_window (global const uint *colour, const LmpPyramid *pyramid, const LmpExample *example,
                  local int *integral, local float4 *scratch)
{
  int width = example->width, height = example->height, stride = width + 1, runs = (width + 7) / 8;
  float2 size = (float2) (width, height),
         step = (float2) (example->window.w, example->window.h) / size;
  Sampler sampler =
      make_sampler (pyramid, choose_octave (pyramid, step * 0.8f), example->window, step, size);
  float4 sums = 0;

  GROUP_FOR (i, runs * height) {
    int left = i % runs * 8, y = i / runs;
    uint pixels[8];

    vstore8 (sample_run (colour, &sampler, left, y) >> 24, 0, pixels);
    for (int x = left; x < min (left + 8, width); x++) {
      float grey = pixels[x - left] - 128.0f;

      integral[(y + 1) * stride + x + 1] = pixels[x - left];
      if (x > 0 && y > 0 && x < width - 1 && y < height - 1)
        sums.xyz += (float3) (grey, grey * grey, 1);
    }
  }
  sums = group_sum4 (sums, scratch);
  GROUP_FOR (y, height) {
    local int *row = integral + (y + 1) * stride;

    row[0] = 0;
    for (int x = 1; x <= width; x++)
      row[x] += row[x - 1];
  }
  GROUP_SYNC ();
  GROUP_FOR (x, stride) {
    integral[x] = 0;
    for (int y = 1; y <= height; y++)
      integral[y * stride + x] += integral[(y - 1) * stride + x];
  }
  GROUP_SYNC ();
  return sqrt (max (sums.y / sums.z - sums.x * sums.x / (sums.z * sums.z), 1.0f));
}

/* Tasks: examples. */
GROUP_KERNEL void
add_examples (global const uint *colour, LmpPyramid pyramid, global const LmpExample *examples,
              global LmpBoostModel *models)
{
  local float4 scratch[GROUP_SIZE];
  local int integral[MAX_INTEGRAL];
  LmpExample example = examples[TASK (0)];
  global LmpBoostModel *model = models + example.slot;
  float deviation = integrate_window (colour, &pyramid, &example, integral, scratch), score = 0;

  GROUP_FOR (i, LMP_POOL) {
    global const LmpPoolFeature *feature = model->pool + i;
    int stride = example.width + 1;
    int value = feature->weight * (sum_rectangle (integral, stride, feature->rectangles[1]) +
                                   sum_rectangle (integral, stride, feature->rectangles[2])) -
                sum_rectangle (integral, stride, feature->rectangles[0]);
    float contrast = value / (deviation * feature->rectangles[0][2] * feature->rectangles[0][3]);

    model->levels[i][example.index] = (int) LEVEL_OF (contrast, LMP_LEVELS);
  }
  GROUP_SYNC ();
  GROUP_FOR (i, example.stumps) {
    LmpStump stump = model->stumps[i];
    score += model->levels[stump.feature][example.index] < stump.level ? stump.left : stump.right;
  }
  score = group_sum (score, scratch);
  if (LANE == 0)
    model->scores[example.index] = score;
}

int
draw_feature (uint seed, int stump, int draw)
{
  uint h = (seed + stump * LMP_POOL_DRAWS + draw) * 0x9e3779b1u;

  h = (h ^ h >> 15) * 0x85ebca6bu;
  return (h ^ h >> 13) % LMP_POOL;
}

/* exp (-label x score), with both classes starting equal. */
INLINE float8
weigh_run (global const float *scores, const LmpBoostRequest *job, int run)
{
  bool positive = 8 * run < LMP_BOOST_POSITIVES;
  float8 margin = RUN8 (global, scores, run) * (positive ? -1.0f : 1.0f);
  float8 weight =
      exp (min (max (margin, -60.0f), 60.0f)) / (positive ? job->positives : job->negatives);

  return RAMP8 + 8 * run <
                 (float) (positive ? job->positives : LMP_BOOST_POSITIVES + job->negatives)
             ? weight
             : 0.0f;
}

void
weigh_examples (global const float *scores, const LmpBoostRequest *job, local int *weights,
                local float4 *scratch)
{
  float8 sum = 0;

  GROUP_FOR (run, LMP_BOOST_TRAINED / 8) {
    float8 weight = weigh_run (scores, job, run);

    vstore8 (as_int8 (weight), run, weights);
    sum += weight;
  }

  float total = group_sum (sum8 (sum), scratch);
  GROUP_FOR (run, LMP_BOOST_TRAINED / 8)
    vstore8 (convert_int8 (as_float8 (vload8 (run, weights)) / total * WEIGHT_SUM), run, weights);
}

/* For each drawn feature, the weight at each level: the positives', then the negatives'. */
void
count_levels (global const LmpBoostModel *model, const LmpBoostRequest *job, int stump,
              local const int *weights, local int *counts)
{
  global const uint8_t *levels[LMP_POOL_DRAWS];

  for (int draw = 0; draw < LMP_POOL_DRAWS; draw++)
    levels[draw] = model->levels[draw_feature (job->seed, stump, draw)];
  GROUP_FOR (i, LMP_POOL_DRAWS * 2 * LMP_LEVELS)
    counts[i] = 0;
  GROUP_SYNC ();
  GROUP_FOR (i, LMP_BOOST_TRAINED) {
    local int *own = counts + (i < LMP_BOOST_POSITIVES ? 0 : LMP_LEVELS);
    int weight = weights[i];

    /* Most examples soon weigh next to nothing. */
    if (weight < (int) (WEIGHT_SUM / 50000))
      continue;
#pragma unroll
    for (int draw = 0; draw < LMP_POOL_DRAWS; draw++)
      GROUP_ADD (own + draw * 2 * LMP_LEVELS + levels[draw][i] % LMP_LEVELS, weight);
  }
  GROUP_SYNC ();
}

/* The weights of the positives and negatives at levels @from to @to - 1. */
INLINE float2
weigh_levels (local const int *counts, int from, int to)
{
  int2 sum = 0;

  for (int level = from; level < to; level++)
    sum += (int2) (counts[level], counts[LMP_LEVELS + level]);
  return convert_float2 (sum);
}

LmpStump
choose_stump (local const int *counts, uint seed, int stump, local float4 *scratch)
{
  float best = -1;
  int index = 1;

  GROUP_FOR (draw, LMP_POOL_DRAWS) {
    local const int *own = counts + draw * 2 * LMP_LEVELS;
    float2 all = weigh_levels (own, 0, LMP_LEVELS), left = 0;

    for (int level = 1; level < LMP_LEVELS; level++) {
      left += weigh_levels (own, level - 1, level);

      float gain = split_gain (left, all - left);
      if (gain > best) {
        best = gain;
        index = draw * LMP_LEVELS + level;
      }
    }
  }
  group_max (best, &index, scratch);

  local const int *own = counts + index / LMP_LEVELS * 2 * LMP_LEVELS;
  int level = index % LMP_LEVELS;
  float2 leaves =
      split_leaves (weigh_levels (own, 0, level), weigh_levels (own, level, LMP_LEVELS));

  return (LmpStump){ draw_feature (seed, stump, index / LMP_LEVELS), level, leaves.x, leaves.y };
}

/* The score that a set share of the held-out windows reach, which is what the stage lets pass. */
float
find_threshold (global const float *held_out, int stage, local float4 *scratch)
{
  const int survivors[LMP_STAGES - 1] = LMP_SURVIVORS;
  float threshold = -INFINITY;
  int unused = 0;

  GROUP_FOR (i, LMP_BOOST_HELD_OUT) {
    float8 reaching = 0;

    for (int run = 0; run < LMP_BOOST_HELD_OUT / 8; run++)
      reaching += RUN8 (global, held_out, run) >= held_out[i] ? 1.0f : 0.0f;
    if (sum8 (reaching) >= survivors[stage])
      threshold = max (threshold, held_out[i]);
  }
  return group_max (threshold, &unused, scratch);
}

void
publish (global const LmpBoostModel *model, const LmpBoostRequest *job, global LmpStage *stages,
         global LmpTreeNode *nodes)
{
  GROUP_FOR (i, LMP_STUMPS) {
    LmpStump stump = model->stumps[i];
    LmpPoolFeature feature = model->pool[stump.feature];
    global LmpTreeNode *node = nodes + job->first_node + i;

    set_haar_test (node, &feature, contrast_of (stump.level, LMP_LEVELS), job->width, job->height);
    node->leaves[LMP_LEFT] = stump.left;
    node->leaves[LMP_RIGHT] = stump.right;
  }
  /* The last stage passes all: its scores rank the windows. */
  GROUP_FOR (i, LMP_STAGES)
    stages[job->first_stage + i].threshold =
        i < LMP_STAGES - 1 ? model->thresholds[i] : -LMP_STUMPS;
}

/* Tasks: requests. */
GROUP_KERNEL void
train_stumps (global const LmpBoostRequest *jobs, global LmpBoostModel *models,
              global LmpStage *stages, global LmpTreeNode *nodes)
{
  local float4 scratch[GROUP_SIZE];
  local int weights[LMP_BOOST_TRAINED], counts[LMP_POOL_DRAWS * 2 * LMP_LEVELS];
  LmpBoostRequest job = jobs[TASK (0)];
  global LmpBoostModel *model = models + job.slot;

  GROUP_FOR (i, job.from == 0 ? LMP_BOOST_EXAMPLES : 0)
    model->scores[i] = 0;
  for (int n = job.from; n < job.to; n++) {
    GROUP_SYNC ();
    weigh_examples (model->scores, &job, weights, scratch);
    count_levels (model, &job, n, weights, counts);

    LmpStump stump = choose_stump (counts, job.seed, n, scratch);
    GROUP_FOR (run, LMP_BOOST_EXAMPLES / 8) {
      int8 levels = convert_int8 (((global uchar8 *) model->levels[stump.feature])[run]);
      RUN8 (global, model->scores, run) +=
          (levels < stump.level ? (float8) stump.left : (float8) stump.right);
    }
    GROUP_SYNC ();

    int stage = 29 - clz (n + 1);
    bool ends_stage = popcount (n + 1) == 1 && stage >= 0 && stage < LMP_STAGES - 1;
    float threshold =
        ends_stage ? find_threshold (model->scores + LMP_BOOST_TRAINED, stage, scratch) : 0;
    if (LANE == 0) {
      model->stumps[n] = stump;
      if (ends_stage)
        model->thresholds[stage] = threshold;
    }
  }
  GROUP_SYNC ();
  if (job.to == LMP_STUMPS)
    publish (model, &job, stages, nodes);
}
