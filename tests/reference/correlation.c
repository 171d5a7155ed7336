#include "tests/reference/correlation.h"

#include <complex.h>
#include <math.h>

#include "tests/reference/appearance.h"

#define N LMP_GRID

typedef struct {
  double complex values[LMP_GRID_CELLS];
} Plane;

static void
transform (Plane *plane, gboolean inverse)
{
  double complex waves[N];

  for (int i = 0; i < N; i++)
    waves[i] = cexp ((inverse ? 2 : -2) * G_PI * I * i / N) / (inverse ? N : 1);
  /* Along the rows, turning the plane over; twice. */
  for (int pass = 0; pass < 2; pass++) {
    Plane from = *plane;

    for (int i = 0; i < LMP_GRID_CELLS; i++) {
      plane->values[i] = 0;
      for (int x = 0; x < N; x++)
        plane->values[i] += from.values[i % N * N + x] * waves[i / N * x % N];
    }
  }
}

static Plane *
transform_channels (const RefChannels *channels)
{
  Plane *planes = g_new (Plane, LMP_CHANNELS);

  for (int c = 0; c < LMP_CHANNELS; c++) {
    for (int i = 0; i < LMP_GRID_CELLS; i++)
      planes[c].values[i] = channels->values[c][i];
    transform (&planes[c], FALSE);
  }
  return planes;
}

RefChannels *
ref_unpack (const LmpSpectrum *spectrum)
{
  RefChannels *channels = g_new (RefChannels, 1);
  Plane plane;

  for (int pair = 0; pair < LMP_CHANNELS / 2; pair++) {
    int part = pair / 8, lane = pair % 8;

    for (int i = 0; i < LMP_GRID_CELLS; i++)
      plane.values[i] = spectrum->values[part][i][lane] + I * spectrum->values[part][i][lane + 8];
    transform (&plane, TRUE);
    for (int i = 0; i < LMP_GRID_CELLS; i++) {
      channels->values[16 * part + lane][i] = creal (plane.values[i]);
      channels->values[16 * part + lane + 8][i] = cimag (plane.values[i]);
    }
  }
  return channels;
}

RefChannels *
ref_window (const LmpCell *cells)
{
  g_autofree float *features = g_new (float, (gsize) LMP_GRID_CELLS *LMP_CHANNELS);
  RefChannels *channels = g_new (RefChannels, 1);

  ref_features (cells, N, features);
  for (int y = 0; y < N; y++)
    for (int x = 0; x < N; x++)
      for (int c = 0; c < LMP_CHANNELS; c++)
        channels->values[c][y * N + x] =
            features[(y * N + x) * LMP_CHANNELS + c] *
            pow (sin (G_PI * (x + 0.5) / N) * sin (G_PI * (y + 0.5) / N), 2);
  return channels;
}

static void
multiply (const Plane *filter, const Plane *pixels, Plane *product)
{
  for (int k = 0; k < LMP_GRID_CELLS; k++) {
    product->values[k] = 0;
    for (int c = 0; c < LMP_CHANNELS; c++)
      product->values[k] += conj (filter[c].values[k]) * pixels[c].values[k];
  }
}

void
ref_correlate (const RefChannels *filter, const RefChannels *region, float *response)
{
  g_autofree Plane *f = transform_channels (filter);
  g_autofree Plane *z = transform_channels (region);
  Plane product;

  multiply (f, z, &product);
  transform (&product, TRUE);
  for (int i = 0; i < LMP_GRID_CELLS; i++)
    response[i] = creal (product.values[(i / N + N / 2) % N * N + (i + N / 2) % N]);
}

static double
omega_of (int k)
{
  return 2 * G_PI * (k < N / 2 ? k : k - N) / N;
}

static double complex
label (int k, double width, double shift)
{
  return k == N / 2 ? 0
                    : sqrt (2 * G_PI) * width *
                          cexp (-pow (width * omega_of (k), 2) / 2 - I * omega_of (k) * shift);
}

void
ref_fit (RefChannels *filter, const RefChannels *region, const LmpModelUpdate *update)
{
  g_autofree Plane *f = transform_channels (filter);
  g_autofree Plane *z = transform_channels (region);
  Plane seen;

  multiply (f, z, &seen);
  for (int k = 0; k < LMP_GRID_CELLS; k++) {
    double complex error =
        label (k % N, LMP_LABEL_WIDTH, update->x) * label (k / N, LMP_LABEL_WIDTH, update->y) -
        seen.values[k];
    double energy = update->regularisation * LMP_GRID_CELLS;

    for (int c = 0; c < LMP_CHANNELS; c++)
      energy += pow (cabs (z[c].values[k]), 2);
    for (int c = 0; c < LMP_CHANNELS; c++)
      f[c].values[k] += z[c].values[k] * conj (error) / energy;
  }
  for (int c = 0; c < LMP_CHANNELS; c++) {
    transform (&f[c], TRUE);
    for (int i = 0; i < LMP_GRID_CELLS; i++)
      filter->values[c][i] = creal (f[c].values[i]);
  }
}

double
ref_coverage (double offset, double size)
{
  return fmax (fmin (offset + 0.5, size / 2) - fmax (offset - 0.5, -size / 2), 0);
}

double
ref_mask_at (const float *mask, double u, double v)
{
  int x = (u / LMP_MASK_SPAN + 0.5) * LMP_MASK_SIDE, y = (v / LMP_MASK_SPAN + 0.5) * LMP_MASK_SIDE;

  return mask[CLAMP (y, 0, LMP_MASK_SIDE - 1) * LMP_MASK_SIDE + CLAMP (x, 0, LMP_MASK_SIDE - 1)];
}

void
ref_confine (RefChannels *filter, const float *mask, const LmpModelUpdate *update)
{
  for (int i = 0; i < LMP_GRID_CELLS; i++) {
    int column = i % N, row = i / N;
    double x = column - (N - 1) / 2.0, y = row - (N - 1) / 2.0;
    double object = ref_coverage (x, update->cells_w * LMP_FILTER_SPAN) *
                    ref_coverage (y, update->cells_h * LMP_FILTER_SPAN) *
                    (LMP_MASK_FLOOR + (1 - LMP_MASK_FLOOR) * ref_mask_at (mask, x / update->cells_w,
                                                                          y / update->cells_h));

    for (int c = 0; c < LMP_CHANNELS; c++)
      filter->values[c][i] *= 1 - update->leak * (1 - object);
  }
}

double
ref_interpolate (const float *response, double x, double y)
{
  Plane plane;
  double sum = 0;

  for (int i = 0; i < LMP_GRID_CELLS; i++)
    plane.values[i] = response[i];
  transform (&plane, FALSE);
  for (int k = 0; k < LMP_GRID_CELLS; k++)
    sum += creal (plane.values[k] *
                  cexp (I * (omega_of (k % N) * (x + N / 2.0) + omega_of (k / N) * (y + N / 2.0))));
  return sum / LMP_GRID_CELLS;
}
