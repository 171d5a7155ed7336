/* Gentle AdaBoost over stored feature levels: what the trainer and the tracker's learner share. */
#ifndef LMP_TRAIN_LEVELS_CL
#define LMP_TRAIN_LEVELS_CL

#include "kernels/detect/layout.h"
#include "kernels/detect/train/pool.h"
#include "kernels/group.cl"

#define KNEE 0.3f         /* the contrast, in standard deviations, halfway to the last level */
#define WEIGHT_SUM 1e9f   /* weights are integers, so that the order of adding does not matter */
#define LEAF_UNIT 4096.0f /* leaves are multiples of its inverse, so that their sums are exact */

/* One of @count levels, as a real number. They are finest around 0, where most values lie, and
 * reach any value. A macro, since it takes scalars and vectors. */
#define LEVEL_OF(contrast, count)                                                                  \
  min ((count) / 2 * (1 + (contrast) / (fabs (contrast) + KNEE)), (count) -1.0f)

/* The lowest contrast of @level, which is above 0. */
INLINE float
contrast_of (int level, int count)
{
  float share = 2.0f * level / count - 1;
  return KNEE * share / (1 - fabs (share));
}

/* The weighted mean of the labels on one side of a split, from the weights of its positives and its
 * negatives. */
INLINE float
mean_label (float2 side)
{
  return (side.x - side.y) / (side.x + side.y + WEIGHT_SUM / 1000);
}

/* How much a split lowers the weighted squared error. */
INLINE float
split_gain (float2 left, float2 right)
{
  return (left.x - left.y) * mean_label (left) + (right.x - right.y) * mean_label (right);
}

/* Halved leaves learn more slowly, and generalise better. */
INLINE float2
split_leaves (float2 left, float2 right)
{
  return rint ((float2) (mean_label (left), mean_label (right)) * (LEAF_UNIT / 2)) / LEAF_UNIT;
}

/* Gives @node the rectangles of a Haar @feature, and the threshold that stands for @contrast in a
 * window of @width by @height. */
void
set_haar_test (global LmpTreeNode *node, const LmpPoolFeature *feature, float contrast, int width,
               int height)
{
  for (int r = 0; r < 3; r++) {
    const uint8_t *place = feature->rectangles[r];
    int weight = place[2] > 0 ? feature->weight : 0;

    node->rects[r] = (LmpRect){ place[0], place[1], place[2], place[3], r == 0 ? -1 : weight };
  }
  node->threshold = contrast * feature->rectangles[0][2] * feature->rectangles[0][3] /
                    ((width - 2) * (height - 2));
}

#endif
