/* Finds small things by their movement against a still background. The background is the last
 * frame, except near targets, where it keeps what was seen before they came. Its fourth byte is 0
 * where nothing has been seen. */
#include "kernels/group.cl"
#include "kernels/image/layout.h"
#include "kernels/track/types.h"

#define SIDE LMP_MOTION_SIDE
#define BOX LMP_MOTION_BOX
#define FINE_SIDE 48 /* samples across the 2.4 boxes in which the centroid is found */
#define FINE_BOX 20
#define CENTROID_STEPS 2
#define REACH 1.5f /* the sigma of the prior on a blob's distance, in boxes */

/* Tasks: bands of rows. */
GROUP_KERNEL void
update_background (global const uint8 *colour, LmpOctave octave, global const LmpKeptBox *boxes,
                   int count, global uint8 *background)
{
  int runs = octave.stride / 8;

  for (int y = TASK (0) * octave.height / get_num_groups (0);
       y < (TASK (0) + 1) * octave.height / get_num_groups (0); y++) {
    int first = 0;

    while (first < count && (y < boxes[first].top || y > boxes[first].bottom))
      first++;
    GROUP_FOR (run, (octave.width + 7) / 8) {
      float8 x = 8 * run + (float8) (0, 1, 2, 3, 4, 5, 6, 7);
      int8 is_kept = 0, is_new = 0;

      for (int i = first; i < count; i++) {
        if (y >= boxes[i].top && y <= boxes[i].bottom) {
          int8 is_inside = (x >= boxes[i].left) & (x <= boxes[i].right);

          is_kept |= is_inside;
          is_new |= is_inside & -boxes[i].is_new;
        }
      }
      background[y * runs + run] =
          select (colour[y * runs + run] | 0xff000000, background[y * runs + run], is_kept) &
          ~as_uint8 (is_new);
    }
  }
}

/* How surely the pixel at @at differs from the picture @earlier, and whether its fourth byte is 0
 * there. Outside the frame both are 0. */
INLINE float2
differ (global const uint *colour, global const uint *earlier, LmpOctave octave, float2 at)
{
  if (at.x < 0 || at.y < 0 || at.x >= octave.width || at.y >= octave.height)
    return 0;

  int index = (int) at.y * octave.stride + (int) at.x;
  int4 before = convert_int4 (as_uchar4 (earlier[index]));
  int4 change = convert_int4 (as_uchar4 (colour[index])) - before;
  change = max (change, -change);

  float most = max (max (change.x, change.y), change.z);
  return (float2) (min (max ((most - LMP_MOTION_NOISE) / LMP_MOTION_RAMP, 0.0f), 1.0f),
                   before.w == 0 ? 1.0f : 0.0f);
}

/* How surely the pixel at @at differs from @background, and whether that is unknown there. */
INLINE float2
compare (global const uint *colour, global const uint *background, LmpOctave octave, float2 at)
{
  float2 change = differ (colour, background, octave, at);

  return (float2) (change.x * (1 - change.y), change.y);
}

/* The sum over the square of @side around corner @x, @y, from the integral image @sums. */
INLINE float
sum_square (local const float *sums, int x, int y, int side)
{
  int left = max (x - side / 2, 0), top = max (y - side / 2, 0);
  int right = min (x + side / 2, SIDE), bottom = min (y + side / 2, SIDE);

  return sums[bottom * (SIDE + 1) + right] - sums[top * (SIDE + 1) + right] -
         sums[bottom * (SIDE + 1) + left] + sums[top * (SIDE + 1) + left];
}

/* Tasks: searches. */
GROUP_KERNEL void
find_blobs (global const uint *colour, global const uint *colour_before,
            global const uint *background, LmpOctave octave, global const LmpMotionSearch *searches,
            global LmpBlob *blobs)
{
  local float4 scratch[GROUP_SIZE];
  local float sums[(SIDE + 1) * (SIDE + 1)];
  LmpMotionSearch search = searches[TASK (0)];
  float2 centre = (float2) (search.pose.x, search.pose.y);
  float2 size = (float2) (search.pose.w, search.pose.h);

  GROUP_FOR (y, SIDE + 1) {
    float sum = 0;

    sums[y * (SIDE + 1)] = 0;
    for (int x = 1; x <= SIDE; x++) {
      if (y > 0)
        sum += compare (colour, background, octave,
                        centre + ((float2) (x, y) - (SIDE + 1) / 2.0f) * size / BOX)
                   .x;
      sums[y * (SIDE + 1) + x] = sum;
    }
  }
  GROUP_SYNC ();
  GROUP_FOR (x, SIDE + 1)
    for (int y = 1; y <= SIDE; y++)
      sums[y * (SIDE + 1) + x] += sums[(y - 1) * (SIDE + 1) + x];
  GROUP_SYNC ();

  float best = 0, falloff = 0.5f / (REACH * REACH * BOX * BOX);
  int index = SIDE / 2 * SIDE + SIDE / 2;
  GROUP_FOR (i, SIDE * SIDE) {
    int x = i % SIDE, y = i / SIDE, dx = x - SIDE / 2, dy = y - SIDE / 2;
    float score = (1.5f * sum_square (sums, x, y, BOX) - 0.5f * sum_square (sums, x, y, 2 * BOX)) /
                  (1 + falloff * (dx * dx + dy * dy));

    if (score > best) {
      best = score;
      index = i;
    }
  }
  group_max (best, &index, scratch);

  int x = index % SIDE, y = index / SIDE;
  float near = sum_square (sums, x, y, 2 * BOX), far = sum_square (sums, x, y, 3 * BOX);
  float4 moments = 0;

  /* The window is round and twice the box across, so that it holds the streak of a fast thing. */
  centre += ((float2) (x, y) - SIDE / 2) * size / BOX;
  for (int step = 0; step < CENTROID_STEPS; step++) {
    moments = 0;
    GROUP_FOR (i, FINE_SIDE * FINE_SIDE) {
      float2 offset = ((float2) (i % FINE_SIDE, i / FINE_SIDE) - (FINE_SIDE - 1) / 2.0f) / FINE_BOX;
      float distance = offset.x * offset.x + offset.y * offset.y;

      if (distance < 1.1f) {
        float2 change = compare (colour, background, octave, centre + offset * size);

        moments += (float4) (change.x * offset, change.x, distance < 0.3f ? change.y : 0);
      }
    }
    moments = group_sum4 (moments, scratch);
    centre += moments.xy / (moments.z + 1) * size;
  }
  float stir = 0;
  GROUP_FOR (i, BOX * BOX) {
    float2 offset = ((float2) (i % BOX, i / BOX) - (BOX - 1) / 2.0f) / BOX;

    stir += differ (colour, colour_before, octave,
                    (float2) (search.before_x, search.before_y) + offset * size)
                .x;
  }
  stir = group_sum (stir, scratch);
  if (LANE == 0)
    blobs[TASK (0)] = (LmpBlob){ centre.x,
                                 centre.y,
                                 moments.z / (FINE_BOX * FINE_BOX),
                                 (far - near) / (5 * BOX * BOX),
                                 (sums[(SIDE + 1) * (SIDE + 1) - 1] - near) / (SIDE * SIDE),
                                 moments.w / (FINE_BOX * FINE_BOX),
                                 stir / (BOX * BOX) };
}
