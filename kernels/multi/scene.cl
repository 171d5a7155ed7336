/* Compares a whole frame with the one before, to find cuts and the camera's pan. */
#include "kernels/group.cl"
#include "kernels/image/layout.h"
#include "kernels/multi/types.h"
#include "kernels/runs.cl"

#define INNER (LMP_MINIATURE_SIDE - 2 * LMP_SHIFT_REACH)

/* Tasks: rows. Each pixel is the mean of those that it covers in @octave, parts of pixels too. */
GROUP_KERNEL void
make_miniature (global const uchar *grey, LmpOctave octave, global float *miniature)
{
  float2 step = (float2) (octave.width, octave.height) / LMP_MINIATURE_SIDE;

  GROUP_FOR (column, LMP_MINIATURE_SIDE) {
    float2 from = (float2) (column, TASK (0)) * step, to = from + step;
    float sum = 0;

    for (int y = from.y; y < to.y && y < octave.height; y++)
      for (int x = from.x; x < to.x && x < octave.width; x++)
        sum += grey[octave.offset + y * octave.stride + x] *
               (min (x + 1.0f, to.x) - max ((float) x, from.x)) *
               (min (y + 1.0f, to.y) - max ((float) y, from.y));
    miniature[TASK (0) * LMP_MINIATURE_SIDE + column] = sum / (step.x * step.y) - 128;
  }
}

/* Tasks: shifts across, by shifts down. The middle of @before is compared with @now, shifted. */
GROUP_KERNEL void
match_shifts (global const float *before, global const float *now, global LmpShiftMatch *matches)
{
  local float4 scratch[GROUP_SIZE];
  float8 sum_a = 0, sum_b = 0, squares = 0, products = 0, changed = 0;

  before += LMP_SHIFT_REACH * LMP_MINIATURE_SIDE + LMP_SHIFT_REACH;
  now += TASK (1) * LMP_MINIATURE_SIDE + TASK (0);
  GROUP_FOR (y, INNER) {
    for (int x = 0; x < INNER; x += 8) {
      float8 a = LOAD_RUN (global, float, 8, before + y * LMP_MINIATURE_SIDE + x);
      float8 b = LOAD_RUN (global, float, 8, now + y * LMP_MINIATURE_SIDE + x);

      sum_a += a;
      sum_b += b;
      squares += a * a + b * b;
      products += a * b;
      changed += fabs (a - b) > LMP_SCENE_CHANGE ? (float8) 1 : (float8) 0;
    }
  }

  float4 means =
      group_sum4 ((float4) (sum8 (sum_a), sum8 (sum_b), sum8 (squares), sum8 (products)), scratch) /
      (INNER * INNER);
  float share = group_sum (sum8 (changed), scratch) / (INNER * INNER);
  float variances = means.z - means.x * means.x - means.y * means.y;
  float covariance = means.w - means.x * means.y;
  if (LANE == 0)
    matches[TASK (1) * LMP_SHIFT_SIDE + TASK (0)] =
        (LmpShiftMatch){ 2 * (covariance + LMP_SCENE_NOISE) / (variances + 2 * LMP_SCENE_NOISE),
                         share };
}
