#include "tests/reference/boosting.h"

#include <math.h>

#include "core/track/pose.h"

static double
sum_powers (const RefPicture *window, const guint8 *rectangle, int power)
{
  double sum = 0;

  for (int y = rectangle[1]; y < rectangle[1] + rectangle[3]; y++)
    for (int x = rectangle[0]; x < rectangle[0] + rectangle[2]; x++)
      sum += pow (window->pixels[4 * (y * window->width + x) + 3], power);
  return sum;
}

double
ref_feature_level (const RefPicture *window, const LmpPoolFeature *feature)
{
  const guint8 inner[4] = { 1, 1, window->width - 2, window->height - 2 };
  double area = inner[2] * inner[3], mean = sum_powers (window, inner, 1) / area;
  double deviation = sqrt (fmax (sum_powers (window, inner, 2) / area - mean * mean, 1));
  double marked = sum_powers (window, feature->rectangles[1], 1) +
                  sum_powers (window, feature->rectangles[2], 1);
  double contrast = (feature->weight * marked - sum_powers (window, feature->rectangles[0], 1)) /
                    (deviation * feature->rectangles[0][2] * feature->rectangles[0][3]);

  return LMP_LEVELS / 2.0 * (1 + contrast / (fabs (contrast) + 0.3));
}

static double
weight_of (const LmpBoostRequest *job, const float *scores, int i)
{
  if (i < job->positives)
    return expf (-scores[i]) / job->positives;
  return i >= LMP_BOOST_POSITIVES && i < LMP_BOOST_POSITIVES + job->negatives
             ? expf (scores[i]) / job->negatives
             : 0;
}

double
ref_stump_gain (const LmpBoostModel *model, const LmpBoostRequest *job, const float *scores,
                LmpStump *stump)
{
  double total = 0, mass[2] = { 0 }, labels[2] = { 0 };

  for (int i = 0; i < LMP_BOOST_TRAINED; i++)
    total += weight_of (job, scores, i);
  for (int i = 0; i < LMP_BOOST_TRAINED; i++) {
    int side = model->levels[stump->feature][i] >= stump->level;
    double weight = weight_of (job, scores, i) / total;

    if (weight >= 1 / 50000.0) {
      mass[side] += weight;
      labels[side] += i < LMP_BOOST_POSITIVES ? weight : -weight;
    }
  }
  stump->left = labels[0] / (mass[0] + 1e-3) / 2;
  stump->right = labels[1] / (mass[1] + 1e-3) / 2;
  return 2 * (labels[0] * stump->left + labels[1] * stump->right);
}

double
ref_best_gain (const LmpBoostModel *model, const LmpBoostRequest *job, const float *scores, int n)
{
  double best = 0;

  for (guint32 draw = 0; draw < LMP_POOL_DRAWS; draw++) {
    guint32 hash = (job->seed + n * LMP_POOL_DRAWS + draw) * 0x9e3779b1U;

    hash = (hash ^ hash >> 15) * 0x85ebca6bU;
    for (int level = 1; level < LMP_LEVELS; level++)
      best = fmax (best, ref_stump_gain (model, job, scores,
                                         &(LmpStump){ (hash ^ hash >> 13) % LMP_POOL, level }));
  }
  return best;
}

void
ref_add_stump (const LmpBoostModel *model, const LmpStump *stump, float *scores)
{
  for (int i = 0; i < LMP_BOOST_EXAMPLES; i++)
    scores[i] += model->levels[stump->feature][i] < stump->level ? stump->left : stump->right;
}

static int
compare_falling (const void *a, const void *b)
{
  return (*(const float *) a < *(const float *) b) - (*(const float *) a > *(const float *) b);
}

float
ref_stage_threshold (const float *scores, int stage)
{
  static const int survivors[] = LMP_SURVIVORS;
  float sorted[LMP_BOOST_HELD_OUT];

  memcpy (sorted, scores + LMP_BOOST_TRAINED, sizeof sorted);
  qsort (sorted, LMP_BOOST_HELD_OUT, sizeof *sorted, compare_falling);
  return sorted[survivors[stage] - 1];
}

static gboolean
is_best_of_tile (const LmpScoreMap *map, const float *scores, int column, int row)
{
  int left = column - column % LMP_TILE_WIDTH, top = row - row % LMP_TILE_HEIGHT;

  for (int y = top; y < MIN (top + LMP_TILE_HEIGHT, map->rows); y++)
    for (int x = left; x < MIN (left + LMP_TILE_WIDTH, map->columns); x++)
      if (scores[y * map->columns + x] > scores[row * map->columns + column])
        return FALSE;
  return TRUE;
}

static void
improve (const LmpScoreMap *map, const float *scores, LmpMeasurement *measurements, int n, int slot)
{
  for (int i = 0; i < map->columns * map->rows; i++) {
    int column = i % map->columns, row = i / map->columns;
    LmpPose pose = { map->first.x + column * map->step_x, map->first.y + row * map->step_y,
                     map->first.w, map->first.h };
    gboolean free =
        scores[i] > measurements[n].strength && is_best_of_tile (map, scores, column, row);

    for (int earlier = 0; earlier < n && free; earlier++)
      free = lmp_pose_overlap (&pose, &measurements[earlier].pose) <= 0.35;
    if (free)
      measurements[n] = (LmpMeasurement){ slot, pose, scores[i] };
  }
}

void
ref_shortlist (const LmpShortlist *list, const LmpScoreMap *maps, const float *scores,
               LmpMeasurement *measurements)
{
  for (int n = 0; n < list->count; n++) {
    measurements[n] = (LmpMeasurement){ .slot = -1, .strength = -INFINITY };
    for (int m = list->first_map; m < list->first_map + list->maps; m++)
      improve (&maps[m], scores + maps[m].offset, measurements, n, list->slot);
  }
}
