/* The signatures of detected boxes, and their likeness to those of known objects. */
#include "kernels/multi/types.h"
#include "kernels/track/describe.cl"

#define MARGIN 4 /* pixels of a patch that lie around its cells */
#define INNER (LMP_PATCH_SIDE - 2 * MARGIN)
#define BAND_ROWS (INNER / LMP_BANDS)

/* The shares of four neighbouring bins in a difference between colour channels. */
INLINE float4
share_tints (float difference)
{
  float place = clamp (difference / LMP_TINT_STEP + 1.5f, 0.0f, 3.0f);

  return max (1 - fabs (place - (float4) (0, 1, 2, 3)), 0.0f);
}

/* The tints of one brightness in one band. Pixels count less towards the sides, where a box holds
 * background, and brightness is on a root scale, which tells dark clothes apart. */
float16
count_tints (global const uint *picture, int band, int brightness)
{
  float16 counts = 0;

  for (int y = band * BAND_ROWS; y < (band + 1) * BAND_ROWS; y++) {
    for (int x = 0; x < INNER; x++) {
      float4 pixel =
          convert_float4 (as_uchar4 (picture[(y + MARGIN) * LMP_PATCH_SIDE + x + MARGIN]));
      float share = 1 - fabs (sqrt (pixel.w / 255) * (LMP_BRIGHTNESSES - 1) - brightness);
      if (share <= 0)
        continue;

      float inward = 1 - fabs ((2 * x + 1.0f) / INNER - 1);
      float4 reds = share_tints (pixel.x - pixel.y) * (share * inward * inward);
      float4 blues = share_tints (pixel.z - pixel.w);
      counts += (float16) (reds.x * blues, reds.y * blues, reds.z * blues, reds.w * blues);
    }
  }
  return counts;
}

void
describe_colours (global const uint *picture, global float16 *colours, local float4 *scratch)
{
  float total = 0;

  GROUP_FOR (i, LMP_BANDS * LMP_BRIGHTNESSES) {
    float16 counts = count_tints (picture, i / LMP_BRIGHTNESSES, i % LMP_BRIGHTNESSES);

    colours[i] = counts;
    total += sum8 (counts.lo + counts.hi);
  }
  total = group_sum (total, scratch);
  GROUP_FOR (i, LMP_BANDS * LMP_BRIGHTNESSES)
    colours[i] = sqrt (colours[i] / total);
}

/* Tasks: poses. @pixels and @cells have room for a patch for each. */
GROUP_KERNEL void
sign_boxes (global const uint *colour, LmpPyramid pyramid, global const LmpPose *poses,
            global uint *pixels, global LmpCell *cells, global LmpSignature *signatures)
{
  local float4 scratch[GROUP_SIZE];
  LmpPose pose = poses[TASK (0)];
  float2 step = patch_step (pose);
  Sampler sampler =
      make_sampler (&pyramid, choose_octave (&pyramid, step), pose, step, LMP_PATCH_SIDE);
  global LmpSignature *signature = signatures + TASK (0);

  pixels += TASK (0) * LMP_PATCH_PIXELS;
  cells += TASK (0) * LMP_PATCH_CELLS;
  sample_rows (colour, &sampler, LMP_PATCH_SIDE, 0, LMP_PATCH_SIDE, pixels);
  GROUP_SYNC ();
  bin_rows (pixels, LMP_PATCH_GRID, 0, LMP_PATCH_GRID, cells);
  GROUP_SYNC ();
  describe_cells (cells, (global float16 *) signature->gradients, scratch);
  describe_colours (pixels, (global float16 *) signature->colours, scratch);
}

/* This lane's part of a dot product. */
INLINE float
multiply (global const float *first, global const float *second, int length)
{
  float8 sum = 0;

  GROUP_FOR (i, length / 8)
    sum += RUN8 (global const, first, i) * RUN8 (global const, second, i);
  return sum8 (sum);
}

/* Tasks: pairs, each of one from @firsts and one from @seconds. */
GROUP_KERNEL void
compare_signatures (global const LmpSignature *firsts, global const LmpSignature *seconds,
                    global const LmpSignaturePair *pairs, global float *likenesses)
{
  local float4 scratch[GROUP_SIZE];
  global const LmpSignature *a = firsts + pairs[TASK (0)].first;
  global const LmpSignature *b = seconds + pairs[TASK (0)].second;
  float likeness =
      group_sum (mix (multiply (a->gradients, b->gradients, LMP_DESCRIPTOR),
                      multiply (a->colours, b->colours, LMP_PALETTE), LMP_COLOUR_SHARE),
                 scratch);

  if (LANE == 0)
    likenesses[TASK (0)] = likeness;
}
