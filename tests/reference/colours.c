#include "tests/reference/colours.h"

#include <math.h>

#include "tests/reference/correlation.h"
#include "tests/reference/smooth.h"

#define N LMP_GRID
#define MIDDLE ((N - 1) / 2.0)

static int
bin_of (int red, int green, int blue)
{
  return red / 16 + green / 16 * 16 + blue / 16 * 256;
}

static int
bin_at (const guint8 *pixel)
{
  return bin_of (pixel[0], pixel[1], pixel[2]);
}

/* The sum of the likelihoods in a box around @x, @y from the middle, and in @area its size. */
static double
sum_box (const LmpMaps *maps, double x, double y, double w, double h, double *area)
{
  double sum = 0;

  *area = 0;
  for (int row = 0; row < N; row++) {
    double down = ref_coverage (row - MIDDLE - y, h);

    for (int column = 0; column < N && down > 0; column++) {
      double weight = down * ref_coverage (column - MIDDLE - x, w);

      sum += weight * maps->likelihood[row * N + column];
      *area += weight;
    }
  }
  return sum;
}

void
ref_map_colours (const LmpColourModel *model, const guint8 *pixels, const LmpRegion *region,
                 LmpMaps *maps)
{
  static const int columns[4] = { 1, 3, 0, 2 };
  double area;

  for (int i = 0; i < LMP_GRID_CELLS; i++) {
    maps->likelihood[i] = 0;
    for (int row = 0; row < 4; row++)
      maps->likelihood[i] +=
          model->likelihood[bin_at (pixels + 4 * ((i / N * 4 + 4 + row) * LMP_REGION_SIDE +
                                                  i % N * 4 + 4 + columns[row]))] /
          4;
  }
  for (int y = 0; y < N; y++)
    for (int x = 0; x < N; x++)
      maps->density[y * N + x] =
          sum_box (maps, x - N / 2.0, y - N / 2.0, region->cells_w, region->cells_h, &area) /
          (region->cells_w * region->cells_h);
}

static const guint8 *
pixel_at (const guint8 *pixels, const LmpModelUpdate *update, double u, double v)
{
  int x = LMP_REGION_SIDE / 2.0 + 4 * (update->x + u * update->cells_w),
      y = LMP_REGION_SIDE / 2.0 + 4 * (update->y + v * update->cells_h);

  return pixels + 4 * (CLAMP (y, 0, LMP_REGION_SIDE - 1) * LMP_REGION_SIDE +
                       CLAMP (x, 0, LMP_REGION_SIDE - 1));
}

void
ref_learn_colours (LmpColourModel *model, const float *mask, const guint8 *pixels,
                   const LmpModelUpdate *update)
{
  double object[LMP_COLOUR_BINS] = { 0 }, surround[LMP_COLOUR_BINS] = { 0 }, objects = 0,
         surrounds = 0;

  for (int y = -36; y < 36; y++) {
    for (int x = -36; x < 36; x++) {
      double u = (x + 0.5) / 32, v = (y + 0.5) / 32;
      int bin = bin_at (pixel_at (pixels, update, u, v));
      gboolean inside = fmax (fabs (u), fabs (v)) < 0.5;
      double weight =
          inside ? round (15 * fmax (1 - 3 * (u * u + v * v), 0) * ref_mask_at (mask, u, v)) : 0;

      object[bin] += weight;
      objects += weight;
      surround[bin] += !inside;
      surrounds += !inside;
    }
  }
  for (int bin = 0; bin < LMP_COLOUR_BINS; bin++) {
    model->object[bin] +=
        update->colour_rate * (object[bin] / fmax (objects, 1) - model->object[bin]);
    model->surround[bin] +=
        update->colour_rate * (surround[bin] / surrounds - model->surround[bin]);
    model->likelihood[bin] =
        (model->object[bin] + 0.3e-4) / (model->object[bin] + model->surround[bin] + 1e-4);
  }
}

static double
mask_offset (double index)
{
  return ((index + 0.5) / LMP_MASK_SIDE - 0.5) * LMP_MASK_SPAN;
}

void
ref_segment (const LmpColourModel *model, float *mask, const guint8 *pixels,
             const LmpModelUpdate *update)
{
  const LmpSmoothOptions options = { LMP_SEGMENT_RADIUS, LMP_SEGMENT_COLOUR_RADIUS,
                                     LMP_SEGMENT_STEPS, 0 };
  g_autoptr (LmpFrame) picture = lmp_frame_new (LMP_PIXELS_RGB, LMP_MASK_SIDE, LMP_MASK_SIDE);

  for (int y = 0; y < LMP_MASK_SIDE; y++)
    for (int x = 0; x < LMP_MASK_SIDE; x++)
      memcpy (picture->planes[0] + 3 * (y * LMP_MASK_SIDE + x),
              pixel_at (pixels, update, mask_offset (x), mask_offset (y)), 3);

  g_autoptr (LmpSmoothed) smoothed = reference_smooth (picture, &options);
  for (int i = 0; i < LMP_MASK_SIDE * LMP_MASK_SIDE; i++) {
    const guint8 *bgr = smoothed->colours->planes[0] + 4 * i;
    double distance =
        hypot (mask_offset (smoothed->modes[i].x + 0.5), mask_offset (smoothed->modes[i].y + 0.5));
    double prior = CLAMP (1 - 2.2 * distance * distance, 0.1, 0.9);
    double likelihood = CLAMP (model->likelihood[bin_of (bgr[2], bgr[1], bgr[0])], 0.02, 0.98);
    double odds = prior / (1 - prior) * likelihood / (1 - likelihood);

    mask[i] += update->mask_rate * (odds / (1 + odds) - mask[i]);
  }
}

/* The best cell, and from there the response's peak by narrowing down. */
static void
find_peak (const LmpMaps *maps, const LmpRegion *region, LmpMeasurement *measurement)
{
  double best = -INFINITY;

  for (int y = -N / 2; y < N / 2; y++) {
    for (int x = -N / 2; x < N / 2; x++) {
      int i = (y + N / 2) * N + x + N / 2;
      double score = ((1 - region->colour_share) * maps->response[i] +
                      region->colour_share * maps->density[i]) /
                     (1 + (x * x + y * y) / (2 * region->reach * region->reach));

      if (score > best) {
        best = score;
        *measurement = (LmpMeasurement){ .peak = maps->response[i], .peak_x = x, .peak_y = y };
      }
    }
  }
  for (int halving = 1; halving <= 7; halving++) {
    LmpMeasurement from = *measurement;

    for (int i = 0; i < 9; i++) {
      double x = from.peak_x + ldexp (i % 3 - 1, -halving),
             y = from.peak_y + ldexp (floor (i / 3.0) - 1, -halving);
      double height = ref_interpolate (maps->response, x, y);

      if (height > measurement->peak)
        *measurement = (LmpMeasurement){ .peak = height, .peak_x = x, .peak_y = y };
    }
  }
}

static void
shift_once (const LmpMaps *maps, const LmpRegion *region, double window,
            LmpMeasurement *measurement)
{
  double radius_x = window * region->cells_w / 2, radius_y = window * region->cells_h / 2;
  double mass = 0.1, mean_u = 0, mean_v = 0, square_u = 0, square_v = 0;

  for (int y = 0; y < N; y++) {
    for (int x = 0; x < N; x++) {
      double u = (x - MIDDLE - measurement->mode_x) / radius_x,
             v = (y - MIDDLE - measurement->mode_y) / radius_y;
      double weight =
          fmax (2 * maps->likelihood[y * N + x] - 1, 0) * CLAMP (3 * (1 - u * u - v * v), 0, 1);

      mass += weight;
      mean_u += weight * u;
      mean_v += weight * v;
      square_u += weight * u * u;
      square_v += weight * v * v;
    }
  }
  measurement->mode_x += radius_x * mean_u / mass;
  measurement->mode_y += radius_y * mean_v / mass;
  measurement->spread_x = window * sqrt (square_u / mass - pow (mean_u / mass, 2));
  measurement->spread_y = window * sqrt (square_v / mass - pow (mean_v / mass, 2));
}

LmpMeasurement
ref_locate (const LmpMaps *maps, const LmpRegion *region)
{
  LmpMeasurement measurement = { 0 };
  double inner_area, outer_area;

  find_peak (maps, region, &measurement);
  measurement.mode_x = measurement.peak_x;
  measurement.mode_y = measurement.peak_y;
  for (int step = 0; step < 6; step++)
    shift_once (maps, region, LMP_MODE_WINDOW, &measurement);

  measurement.lasting = -INFINITY;
  for (int y = -1; y <= 1; y++)
    for (int x = -1; x <= 1; x++)
      measurement.lasting =
          fmaxf (measurement.lasting, maps->lasting[(lroundf (measurement.peak_y) + y + N / 2) * N +
                                                    lroundf (measurement.peak_x) + x + N / 2]);

  double inner = sum_box (maps, measurement.peak_x, measurement.peak_y, region->cells_w,
                          region->cells_h, &inner_area);
  double outer = sum_box (maps, measurement.peak_x, measurement.peak_y, 2 * region->cells_w,
                          2 * region->cells_h, &outer_area);
  measurement.inside = inner / inner_area;
  measurement.outside = (outer - inner) / (outer_area - inner_area);
  return measurement;
}
