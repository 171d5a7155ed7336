/* Batched normalised cross-correlation of descriptors against each target's samples. Both have
 * zero mean and unit length, so it is a matrix product with a running maximum. */
#include "kernels/group.cl"
#include "kernels/track/types.h"

/* (NCC + 1) / 2 for two vectors of @length values, a multiple of 32. */
INLINE float
similarity (global const float *query, global const int8_t *sample, int length)
{
  global const float16 *a = (global const float16 *) query;
  global const char16 *b = (global const char16 *) sample;
  float16 even = 0, odd = 0;

#pragma unroll 6
  for (int i = 0; i < length / 16; i += 2) {
    even += a[i] * convert_float16 (b[i]);
    odd += a[i + 1] * convert_float16 (b[i + 1]);
  }
  even += odd;
  return min (0.5f + sum8 (even.lo + even.hi) * (0.5f / LMP_SAMPLE_UNIT), 1.0f);
}

/* Tasks: measurements. With no sample of a kind, its best is 0.5, as if unrelated, and its index
 * -1. */
GROUP_KERNEL void
match_samples (global const LmpSampleStore *stores, global const float *descriptors, int first,
               global LmpMeasurement *measurements)
{
  local float4 scratch[GROUP_SIZE];
  int index = first + TASK (0), slot = measurements[index].slot;
  float positive = 0.5f, early = 0.5f, negative = 0.5f;
  int nearest_positive = -1, nearest_early = -1, nearest_negative = -1;

  GROUP_FOR (i, slot >= 0 ? LMP_SAMPLES : 0) {
    int kind = stores[slot].kinds[i];
    if (kind == LMP_KIND_NONE)
      continue;

    float s = similarity (descriptors + index * LMP_DESCRIPTOR, stores[slot].descriptors[i],
                          LMP_DESCRIPTOR);
    if (kind == LMP_KIND_NEGATIVE && s > negative) {
      negative = s;
      nearest_negative = i;
    }
    if (kind != LMP_KIND_NEGATIVE && s > positive) {
      positive = s;
      nearest_positive = i;
    }
    if (kind == LMP_KIND_EARLY)
      early = max (early, s);
  }
  positive = group_max (positive, &nearest_positive, scratch);
  early = group_max (early, &nearest_early, scratch);
  negative = group_max (negative, &nearest_negative, scratch);
  if (LANE == 0) {
    measurements[index].positive = positive;
    measurements[index].early = early;
    measurements[index].negative = negative;
    measurements[index].nearest_positive = nearest_positive;
    measurements[index].nearest_negative = nearest_negative;
  }
}

/* Tasks: samples to keep. */
GROUP_KERNEL void
keep_samples (global const LmpNewSample *keeps, global const float *descriptors,
              global const uint *thumbnails, global LmpSampleStore *stores)
{
  LmpNewSample keep = keeps[TASK (0)];
  global LmpSampleStore *store = stores + keep.slot;

  GROUP_FOR (i, LMP_DESCRIPTOR)
    store->descriptors[keep.index][i] =
        convert_char_sat_rte (descriptors[keep.measurement * LMP_DESCRIPTOR + i] * LMP_SAMPLE_UNIT);
  GROUP_FOR (i, LMP_PATCH_PIXELS)
    store->thumbnails[keep.index][i] = thumbnails[keep.measurement * LMP_PATCH_PIXELS + i];
}
