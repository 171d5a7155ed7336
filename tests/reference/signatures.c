#include "tests/reference/signatures.h"

#include <math.h>

#define MARGIN 4
#define INNER (LMP_PATCH_SIDE - 2 * MARGIN)

static double
tent (double distance)
{
  return fmax (1 - fabs (distance), 0);
}

static double
place_tint (int difference)
{
  return fmin (fmax (difference / LMP_TINT_STEP + 1.5, 0), 3);
}

void
ref_describe_colours (const guint8 *pixels, float *colours)
{
  double counts[LMP_PALETTE] = { 0 }, total = 0;

  for (int i = 0; i < INNER * INNER; i++) {
    int x = i % INNER, y = i / INNER, band = y * LMP_BANDS / INNER;
    const guint8 *pixel = pixels + 4 * ((y + MARGIN) * LMP_PATCH_SIDE + x + MARGIN);

    for (int bin = 0; bin < LMP_BRIGHTNESSES * LMP_TINTS; bin++) {
      int brightness = bin / LMP_TINTS, red = bin % LMP_TINTS / 4, blue = bin % 4;
      double weight = pow (tent ((2 * x + 1.0) / INNER - 1), 2) *
                      tent (sqrt (pixel[3] / 255.0) * (LMP_BRIGHTNESSES - 1) - brightness) *
                      tent (place_tint (pixel[0] - pixel[1]) - red) *
                      tent (place_tint (pixel[2] - pixel[3]) - blue);

      counts[band * LMP_BRIGHTNESSES * LMP_TINTS + bin] += weight;
      total += weight;
    }
  }
  for (int i = 0; i < LMP_PALETTE; i++)
    colours[i] = sqrt (counts[i] / total);
}

/* How much of pixel @at lies in cell @cell, along a side of @length pixels. */
static double
share_in_cell (int at, int cell, int length)
{
  double step = (double) length / LMP_MINIATURE_SIDE;

  return fmax (fmin (at + 1, (cell + 1) * step) - fmax (at, cell * step), 0) / step;
}

void
ref_make_miniature (const guint8 *pixels, int width, int height, float *miniature)
{
  for (int i = 0; i < LMP_MINIATURE_PIXELS; i++) {
    double mean = 0;

    for (int y = 0; y < height; y++) {
      double down = share_in_cell (y, i / LMP_MINIATURE_SIDE, height);

      for (int x = 0; x < width && down > 0; x++)
        mean += down * share_in_cell (x, i % LMP_MINIATURE_SIDE, width) *
                pixels[4 * (y * width + x) + 3];
    }
    miniature[i] = mean - 128;
  }
}

LmpShiftMatch
ref_match_shift (const float *before, const float *now, int dx, int dy)
{
  double n = 0, sum_a = 0, sum_b = 0, squares = 0, products = 0, changed = 0;

  for (int y = LMP_SHIFT_REACH; y < LMP_MINIATURE_SIDE - LMP_SHIFT_REACH; y++) {
    for (int x = LMP_SHIFT_REACH; x < LMP_MINIATURE_SIDE - LMP_SHIFT_REACH; x++) {
      double a = before[y * LMP_MINIATURE_SIDE + x],
             b = now[(y + dy) * LMP_MINIATURE_SIDE + x + dx];

      n++;
      sum_a += a;
      sum_b += b;
      squares += a * a + b * b;
      products += a * b;
      changed += fabs (a - b) > LMP_SCENE_CHANGE;
    }
  }

  double covariance = (products - sum_a * sum_b / n) / n;
  double variances = (squares - (sum_a * sum_a + sum_b * sum_b) / n) / n;
  return (LmpShiftMatch){ 2 * (covariance + LMP_SCENE_NOISE) / (variances + 2 * LMP_SCENE_NOISE),
                          changed / n };
}
