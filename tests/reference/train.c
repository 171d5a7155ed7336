#include "tests/reference/train.h"

#include <math.h>

#define KNEE 0.3
#define SMEAR_TAPS 4
#define LIGHTEST 0.1
#define PRIOR 0.001

static double
sample (const LmpFrame *grey, double x, double y)
{
  double across = CLAMP (x - 0.5, 0, grey->width - 1), down = CLAMP (y - 0.5, 0, grey->height - 1);
  double sum = 0;

  for (int row = down; row <= MIN ((int) down + 1, grey->height - 1); row++)
    for (int column = across; column <= MIN ((int) across + 1, grey->width - 1); column++)
      sum += grey->planes[0][row * grey->strides[0] + column] * (1 - fabs (across - column)) *
             (1 - fabs (down - row));
  return sum;
}

guint8 *
reference_cut (const LmpFrame *grey, const LmpCut *cut, int width, int height)
{
  guint8 *pixels = g_new (guint8, width * height);

  for (int i = 0; i < width * height; i++) {
    int row = i / width;
    double u = (i % width + 0.5) / width - 0.5, v = (row + 0.5) / height - 0.5, at[2], sum = 0;
    gboolean hidden = u * cut->cover[0] + v * cut->cover[1] > 1 || cut->rim * (u * u + v * v) > 1;

    for (int tap = 0; tap < SMEAR_TAPS; tap++) {
      for (int axis = 0; axis < 2; axis++)
        at[axis] = cut->centre[axis] + u * cut->across[axis] + v * cut->down[axis] +
                   (hidden ? cut->elsewhere[axis] : 0) +
                   ((tap + 0.5) / SMEAR_TAPS - 0.5) * cut->smear[axis];
      sum += sample (grey, at[0], at[1]);
    }
    pixels[i] = fmin (round (sum / SMEAR_TAPS * (1 + u * cut->light[0] + v * cut->light[1])), 255);
  }
  return pixels;
}

static double
sum_powers (const guint8 *pixels, int stride, int left, int top, int w, int h, int power)
{
  double sum = 0;

  for (int y = top; y < top + h; y++)
    for (int x = left; x < left + w; x++)
      sum += pow (pixels[y * stride + x], power);
  return sum;
}

static int
find_code (const guint8 *pixels, int stride, const guint8 *cell)
{
  static const int clockwise[8][2] = { { 0, 0 }, { 1, 0 }, { 2, 0 }, { 2, 1 },
                                       { 2, 2 }, { 1, 2 }, { 0, 2 }, { 0, 1 } };
  int w = cell[2], h = cell[3], code = 0;
  double centre = sum_powers (pixels, stride, cell[0] + w, cell[1] + h, w, h, 1);

  for (int i = 0; i < 8; i++)
    code = 2 * code + (sum_powers (pixels, stride, cell[0] + clockwise[i][0] * w,
                                   cell[1] + clockwise[i][1] * h, w, h, 1) >= centre);
  return code;
}

double
reference_level (const LmpExampleLayout *layout, const guint8 *pixels,
                 const LmpPoolFeature *feature)
{
  const guint8 *whole = feature->rectangles[0];
  int stride = layout->width, w = layout->width - 2, h = layout->height - 2;
  double value = 0;

  if (layout->is_lbp)
    return find_code (pixels, stride, whole);
  for (int i = 0; i < 3; i++) {
    const guint8 *r = feature->rectangles[i];
    value +=
        (i == 0 ? -1 : feature->weight) * sum_powers (pixels, stride, r[0], r[1], r[2], r[3], 1);
  }

  double mean = sum_powers (pixels, stride, 1, 1, w, h, 1) / (w * h);
  double deviation = sqrt (sum_powers (pixels, stride, 1, 1, w, h, 2) / (w * h) - mean * mean);
  double contrast = value / (deviation * whole[2] * whole[3]);
  return LMP_HAAR_LEVELS / 2.0 * (1 + contrast / (fabs (contrast) + KNEE));
}

/* Signed by the label. Each class has half of a sum of 1, less those that weigh next to nothing. */
static double *
weigh (int count, const gint8 *labels, const double *scores)
{
  double *weights = g_new (double, count), totals[3] = { 0 };

  for (int i = 0; i < count; i++)
    totals[labels[i] + 1] += exp (-labels[i] * scores[i]);
  for (int i = 0; i < count; i++) {
    double weight = exp (-labels[i] * scores[i]) / totals[labels[i] + 1] / 2;
    weights[i] = weight > LIGHTEST / count ? labels[i] * weight : 0;
  }
  return weights;
}

/* Which levels go right: those from @first on for Haar, and the mostly positive codes for LBP. */
static void
choose_sides (const LmpExampleLayout *layout, const guint8 *row, const double *weights, int first,
              gboolean sides[LMP_LBP_CODES])
{
  double balance[LMP_LBP_CODES] = { 0 };

  for (int i = 0; i < layout->count; i++)
    balance[row[i]] += weights[i];
  for (int level = 0; level < LMP_LBP_CODES; level++)
    sides[level] = layout->is_lbp ? balance[level] > 1e-8 : level >= first;
}

static double
fit_means (int count, const guint8 *row, const double *weights, const gboolean *sides,
           double means[2])
{
  double sums[2] = { 0 }, totals[2] = { PRIOR, PRIOR };

  for (int i = 0; i < count; i++) {
    sums[sides[row[i]]] += weights[i];
    totals[sides[row[i]]] += fabs (weights[i]);
  }
  means[0] = sums[0] / totals[0];
  means[1] = sums[1] / totals[1];
  return sums[0] * means[0] + sums[1] * means[1];
}

int
reference_boost (const LmpExampleLayout *layout, const guint8 *levels, int features,
                 const gint8 *labels, double *scores, double leaves[2])
{
  g_autofree double *weights = weigh (layout->count, labels, scores);
  int splits = layout->is_lbp ? 1 : LMP_HAAR_LEVELS - 1, best = 0;
  gboolean sides[LMP_LBP_CODES], best_sides[LMP_LBP_CODES] = { 0 };
  double most = -1, means[2];

  for (int i = 0; i < features * splits; i++) {
    const guint8 *row = levels + i / splits * layout->count;

    choose_sides (layout, row, weights, i % splits + 1, sides);
    double gain = fit_means (layout->count, row, weights, sides, means);
    if (gain > most + 1e-7) {
      most = gain;
      best = i / splits;
      leaves[0] = means[0] / 2;
      leaves[1] = means[1] / 2;
      memcpy (best_sides, sides, sizeof sides);
    }
  }
  for (int i = 0; i < layout->count; i++)
    scores[i] += leaves[best_sides[levels[best * layout->count + i]]];
  return best;
}
