#include "tests/reference/appearance.h"

#include <complex.h>
#include <math.h>

static void
add_pixel (const guint8 *pixel, int stride, double weight, LmpCell *cell)
{
  double dx = 0, dy = 0;

  for (int c = 0; c < 3; c++) {
    double x = pixel[c + 4] - pixel[c - 4], y = pixel[c + stride] - pixel[c - stride];
    if (x * x + y * y > dx * dx + dy * dy) {
      dx = x;
      dy = y;
    }
  }
  for (int bin = 0; bin < 16; bin++)
    cell->directions[bin] +=
        weight * hypot (dx, dy) * fmax (cos (atan2 (dy, dx) - bin * G_PI / 8) - cos (G_PI / 8), 0);
  cell->red += weight * pixel[0] / 16;
  cell->green += weight * pixel[1] / 16;
  cell->blue += weight * pixel[2] / 16;
}

void
ref_bin (const guint8 *pixels, int grid, LmpCell *cells)
{
  int side = LMP_SIDE (grid);

  for (int i = 0; i < grid * grid; i++) {
    LmpCell *cell = &cells[i];

    *cell = (LmpCell){ 0 };
    for (int y = 0; y < 8; y++)
      for (int x = 0; x < 8; x++)
        add_pixel (pixels + 4 * ((i / grid * 4 + 2 + y) * side + i % grid * 4 + 2 + x), 4 * side,
                   (1 - fabs (x - 3.5) / 4) * (1 - fabs (y - 3.5) / 4), cell);
    for (int bin = 0; bin < 8; bin++)
      cell->energy += powf (cell->directions[bin] + cell->directions[bin + 8], 2);
  }
}

static void
add_colours (const LmpCell *cell, float *out)
{
  double grey = (cell->red + cell->green + cell->blue) / 3;
  double complex hue =
      cell->red + cell->green * cexp (2 * G_PI * I / 3) + cell->blue * cexp (-2 * G_PI * I / 3);

  for (int i = 0; i < 6; i++)
    out[24 + i] = LMP_HUE_GAIN * cabs (hue) * fmax (cos (carg (hue) - i * G_PI / 3) - 0.3, 0) /
                  (cabs (hue) + 0.2 * grey + 10);
  out[30] = LMP_GREY_GAIN * (grey / 255 - 0.5);
  for (int i = 16; i < 24; i++)
    out[31] += LMP_TEXTURE_GAIN * out[i];
}

void
ref_features (const LmpCell *cells, int grid, float *features)
{
  memset (features, 0, sizeof (float) * LMP_CHANNELS * grid * grid);
  for (int i = 0; i < grid * grid; i++) {
    const float *bins = cells[i].directions;
    float *out = features + i * LMP_CHANNELS;

    for (int block = 0; block < 4; block++) {
      int x = i % grid, y = i / grid;
      int other_x = CLAMP (x + block % 2 * 2 - 1, 0, grid - 1),
          other_y = CLAMP (y + block / 2 * 2 - 1, 0, grid - 1);
      double norm =
          sqrt (4.0 + cells[i].energy + cells[y * grid + other_x].energy +
                cells[other_y * grid + x].energy + cells[other_y * grid + other_x].energy);

      for (int c = 0; c < 24; c++)
        out[c] += fmin ((c < 16 ? bins[c] : bins[c - 16] + bins[c - 8]) / norm, 0.2) / 2;
    }
    add_colours (&cells[i], out);
  }
}

void
ref_describe (const guint8 *pixels, float *descriptor)
{
  LmpCell cells[LMP_PATCH_CELLS];
  double mean = 0, squares = 0;

  ref_bin (pixels, LMP_PATCH_GRID, cells);
  ref_features (cells, LMP_PATCH_GRID, descriptor);
  for (int i = 0; i < LMP_DESCRIPTOR; i++)
    mean += descriptor[i] / LMP_DESCRIPTOR;
  for (int i = 0; i < LMP_DESCRIPTOR; i++)
    squares += pow (descriptor[i] - mean, 2);
  for (int i = 0; i < LMP_DESCRIPTOR; i++)
    descriptor[i] = (descriptor[i] - mean) / sqrt (fmax (squares, 1e-3));
}

void
ref_match (const LmpSampleStore *store, const float *descriptor, LmpMeasurement *measurement)
{
  measurement->positive = measurement->early = measurement->negative = 0.5f;
  measurement->nearest_positive = measurement->nearest_negative = -1;
  for (int i = 0; i < LMP_SAMPLES; i++) {
    int kind = store->kinds[i];
    double ncc = 0;

    for (int j = 0; j < LMP_DESCRIPTOR; j++)
      ncc += descriptor[j] * store->descriptors[i][j] / LMP_SAMPLE_UNIT;

    float similarity = fmin ((ncc + 1) / 2, 1);
    if (kind == LMP_KIND_EARLY)
      measurement->early = fmaxf (measurement->early, similarity);
    if ((kind == LMP_KIND_EARLY || kind == LMP_KIND_LATE) && similarity > measurement->positive) {
      measurement->positive = similarity;
      measurement->nearest_positive = i;
    }
    if (kind == LMP_KIND_NEGATIVE && similarity > measurement->negative) {
      measurement->negative = similarity;
      measurement->nearest_negative = i;
    }
  }
}

static double
omega_of (int k)
{
  return 2 * G_PI * (k + 1) / LMP_STEPS;
}

/* Frequency @k + 1 of one feature along the patches, windowed and less its mean. */
static double complex
transform_feature (const float *patches, int feature, int k)
{
  double complex sum = 0, wave_sum = 0;
  double mean = 0;

  for (int step = -LMP_REACH; step <= LMP_REACH; step++) {
    double window = 0.5 + 0.5 * cos (G_PI * step / (LMP_REACH + 1));
    double value = patches[(step + LMP_REACH) * LMP_DESCRIPTOR + feature];

    mean += window * value / (LMP_REACH + 1);
    sum += window * value * cexp (-I * omega_of (k) * step);
    wave_sum += window * cexp (-I * omega_of (k) * step);
  }
  return sum - mean * wave_sum;
}

void
ref_learn_shape (LmpShapeFilter *filter, const float *patches, double step, double rate)
{
  for (int k = 0; k < LMP_REACH; k++) {
    double energy = 0;

    for (int i = 0; i < LMP_DESCRIPTOR; i++) {
      double complex value = transform_feature (patches, i, k) * cexp (I * omega_of (k) * step);

      filter->real[k][i] += rate * (creal (value) - filter->real[k][i]);
      filter->imaginary[k][i] += rate * (cimag (value) - filter->imaginary[k][i]);
      energy += pow (cabs (value), 2);
    }
    filter->energy[k] += rate * (energy - filter->energy[k]);
  }
}

double
ref_estimate_shape (const LmpShapeFilter *filter, const float *patches)
{
  double complex spectrum[LMP_REACH] = { 0 };
  double best = 0, best_step = 0;

  for (int k = 0; k < LMP_REACH; k++) {
    for (int i = 0; i < LMP_DESCRIPTOR; i++)
      spectrum[k] +=
          (filter->real[k][i] - I * filter->imaginary[k][i]) * transform_feature (patches, i, k);
    spectrum[k] *= exp (-pow (LMP_SHAPE_LABEL_WIDTH * omega_of (k), 2) / 2) /
                   (filter->energy[k] + LMP_SHAPE_REGULARISATION);
  }
  for (int i = -100 * (LMP_REACH - 1); i <= 100 * (LMP_REACH - 1); i++) {
    double height = 0;

    for (int k = 0; k < LMP_REACH; k++)
      height += creal (spectrum[k] * cexp (I * omega_of (k) * i / 100));
    if (height > best) {
      best = height;
      best_step = i / 100.0;
    }
  }
  return best_step;
}
