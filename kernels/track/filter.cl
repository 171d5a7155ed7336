/* The correlation filter that carries the box from frame to frame.
 *
 * As in STRCF (Li et al. 2018), its only memory is a penalty on change, and it is confined to the
 * object: each update fits it to the new region one frequency at a time, and then removes part of
 * what lies outside the mask. Pairs of real channels travel as one complex channel throughout. */
#include "kernels/track/fft.cl"
#include "kernels/track/mask.cl"

/* The first rows hold one of each frequency and its mirror image. */
#define HALF_SPECTRUM ((LMP_GRID / 2 + 1) * LMP_GRID)
#define CENTRE ((LMP_GRID - 1) / 2.0f)

/* Tasks: the halves of the channels, by regions. */
GROUP_KERNEL void
transform_regions (global const LmpCell *cells, int first, global LmpSpectrum *spectra)
{
  local float window[LMP_GRID];
  int index = first + TASK (1), part = TASK (0);
  global float *values = spectra[index].values[part][0];

  GROUP_FOR (i, LMP_GRID)
    window[i] = 0.5f - 0.5f * cospi ((2 * i + 1.0f) / LMP_GRID);
  GROUP_SYNC ();
  GROUP_FOR (i, LMP_GRID_CELLS) {
    int x = i % LMP_GRID, y = i / LMP_GRID;
    ((global float16 *) values)[i] =
        window[x] * window[y] *
        cell_features (cells + index * LMP_GRID_CELLS, LMP_GRID, x, y, part);
  }
  fft_channels (values, false);
}

/* The sum over channels of conj(filter) times features at frequency @k, and the features' energy.
 */
INLINE float3
correlate_at (global const LmpSpectrum *filter, global const LmpSpectrum *features, int k)
{
  float8 re = 0, im = 0, energy = 0;

#pragma unroll
  for (int part = 0; part < 2; part++) {
    float16 f = *(global const float16 *) filter->values[part][k];
    float16 z = *(global const float16 *) features->values[part][k];

    re += f.lo * z.lo + f.hi * z.hi;
    im += f.lo * z.hi - f.hi * z.lo;
    energy += z.lo * z.lo + z.hi * z.hi;
  }
  return (float3) (sum8 (re), sum8 (im), sum8 (energy));
}

INLINE int
mirror_of (int k)
{
  return (LMP_GRID - k / LMP_GRID) % LMP_GRID * LMP_GRID + (LMP_GRID - k % LMP_GRID) % LMP_GRID;
}

/* The spectrum of the real response at frequency @k, and the features' energy there. Only a
 * frequency and its mirror image together tell the paired channels apart. */
INLINE float3
respond_to (global const LmpSpectrum *filter, global const LmpSpectrum *features, int k)
{
  return (correlate_at (filter, features, k) +
          correlate_at (filter, features, mirror_of (k)) * (float3) (1, -1, 1)) /
         2;
}

INLINE int
transposed (int i)
{
  return i % LMP_GRID * LMP_GRID + i / LMP_GRID;
}

/* Tasks: shares of the frequencies, by regions. Both responses are real, so they are left as the
 * two parts of one spectrum, turned over for invert_responses(). */
GROUP_KERNEL void
correlate_regions (global const LmpRegion *regions, int first, global const LmpFilters *filters,
                   global const LmpSpectrum *spectra, global LmpMaps *all_maps)
{
  int index = first + TASK (1), share = HALF_SPECTRUM / get_num_groups (0);
  LmpRegion region = regions[index];
  global LmpMaps *maps = all_maps + index;

  GROUP_FOR (i, share) {
    int k = TASK (0) * share + i;
    if (mirror_of (k) < k)
      continue;

    /* Alternating signs move "no movement" to the middle of the map. */
    float scale = ((k + k / LMP_GRID) % 2 == 0 ? 1.0f : -1.0f) / LMP_GRID_CELLS;
    float2 lasting = scale * respond_to (&filters[region.slot].lasting, spectra + index, k).xy;
    float2 both = mix (scale * respond_to (&filters[region.slot].recent, spectra + index, k).xy,
                       lasting, region.lasting_share);

    for (int side = 0; side < 2; side++) {
      int at = side == 0 ? k : mirror_of (k);
      float sign = side == 0 ? 1 : -1;

      maps->real[at] = both.x;
      maps->imaginary[at] = sign * both.y;
      maps->work[0][transposed (at)] = both.x - sign * lasting.y;
      maps->work[1][transposed (at)] = sign * both.y + lasting.x;
    }
  }
}

/* Tasks: regions. */
GROUP_KERNEL void
invert_responses (int first, global LmpMaps *all_maps)
{
  global LmpMaps *maps = all_maps + first + TASK (0);

  fft_columns (maps->work[1], maps->work[0]);
  GROUP_FOR (i, LMP_GRID_CELLS) {
    maps->response[i] = maps->work[0][transposed (i)];
    maps->lasting[i] = maps->work[1][transposed (i)];
  }
  fft_columns (maps->lasting, maps->response);
}

/* One axis of the wanted response's spectrum: a Gaussian of height 1 at @shift. */
float2
label_at (int k, float width, float shift)
{
  float omega = 2 * M_PI_F * frequency (k) / LMP_GRID;
  float size =
      k == LMP_GRID / 2 ? 0 : 2.5066283f * width * exp (-0.5f * width * width * omega * omega);

  return size * (float2) (cos (omega * shift), -sin (omega * shift));
}

/* Adds the features at frequency @k, times @gain, to the filter. */
INLINE void
nudge (global LmpSpectrum *filter, global const LmpSpectrum *features, int k, float2 gain)
{
#pragma unroll
  for (int part = 0; part < 2; part++) {
    float16 z = *(global const float16 *) features->values[part][k];

    *(global float16 *) filter->values[part][k] +=
        (float16) (z.lo * gain.x - z.hi * gain.y, z.hi * gain.x + z.lo * gain.y);
  }
}

global LmpSpectrum *
updated_filter (global LmpFilters *filters, const LmpModelUpdate *update)
{
  return update->lasting ? &filters[update->slot].lasting : &filters[update->slot].recent;
}

/* Tasks: shares of the frequencies, by updates. */
GROUP_KERNEL void
fit_filters (global const LmpModelUpdate *updates, global const LmpSpectrum *spectra,
             global LmpFilters *filters)
{
  local float2 labels[2 * LMP_GRID];
  LmpModelUpdate update = updates[TASK (1)];
  global LmpSpectrum *filter = updated_filter (filters, &update);
  global const LmpSpectrum *features = spectra + update.region;
  int share = HALF_SPECTRUM / get_num_groups (0);

  GROUP_FOR (i, 2 * LMP_GRID)
    labels[i] = label_at (i % LMP_GRID, LMP_LABEL_WIDTH, i < LMP_GRID ? update.x : update.y);
  GROUP_SYNC ();
  GROUP_FOR (i, update.regularisation > 0 ? share : 0) {
    int k = TASK (0) * share + i, x = k % LMP_GRID, y = k / LMP_GRID;
    int mirror = mirror_of (k);
    if (mirror < k)
      continue;

    float3 seen = respond_to (filter, features, k);
    float2 a = labels[x], b = labels[LMP_GRID + y];
    float2 wanted = (float2) (a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
    float2 gain = (wanted - seen.xy) / (seen.z + update.regularisation * LMP_GRID_CELLS);

    nudge (filter, features, k, (float2) (gain.x, -gain.y));
    if (mirror != k)
      nudge (filter, features, mirror, gain);
  }
}

/* How much of the cell at @offset lies within @size cells around 0. */
INLINE float
coverage (float offset, float size)
{
  return min (max (size / 2 + 0.5f - fabs (offset), 0.0f), 1.0f);
}

/* Tasks: the halves of the channels, by updates. */
GROUP_KERNEL void
confine_filters (global const LmpModelUpdate *updates, global const LmpMask *masks,
                 global LmpFilters *filters)
{
  LmpModelUpdate update = updates[TASK (1)];
  global float *values = updated_filter (filters, &update)->values[TASK (0)][0];

  if (update.leak == 0)
    return;
  fft_channels (values, true);
  GROUP_FOR (i, LMP_GRID_CELLS) {
    float x = i % LMP_GRID - CENTRE, y = i / LMP_GRID - CENTRE;
    float object = coverage (x, update.cells_w * LMP_FILTER_SPAN) *
                   coverage (y, update.cells_h * LMP_FILTER_SPAN);

    if (object > 0)
      object *= mix (LMP_MASK_FLOOR, 1.0f,
                     mask_at (masks[update.slot].shares, x / update.cells_w, y / update.cells_h));
    ((global float16 *) values)[i] *= (1 - update.leak * (1 - object)) / LMP_GRID_CELLS;
  }
  fft_channels (values, false);
}
