/* Cuts a turned rectangle out of the frame as a small square picture. */
#include "kernels/group.cl"
#include "kernels/image/sampler.cl"
#include "kernels/track/types.h"

/* Eight floats at index @run of an array that is aligned to 32 bytes. */
#define RUN8(space, array, run) (((space float8 *) (array))[run])

/* For a picture of @size pixels, centred on @pose and turned with it. */
Sampler
make_sampler (const LmpPyramid *pyramid, int octave, LmpPose pose, float2 step, float2 size)
{
  return place_sampler (pyramid, octave, (float2) (pose.x, pose.y), pose.angle, step, size);
}

/* Fills @rows rows from @top on, of a picture @side pixels wide. */
void
sample_rows (global const uint *colour, const Sampler *sampler, int side, int top, int rows,
             global uint *picture)
{
  GROUP_FOR (i, rows * side / 8) {
    int run = top * side / 8 + i;
    ((global uint8 *) picture)[run] =
        sample_run (colour, sampler, run % (side / 8) * 8, run / (side / 8));
  }
}

/* Tasks: bands of rows, by regions. */
GROUP_KERNEL void
sample_regions (global const uint *colour, LmpPyramid pyramid, global const LmpRegion *regions,
                int first, global uint *pixels)
{
  int index = first + TASK (1), rows = LMP_REGION_SIDE / get_num_groups (0);
  LmpRegion region = regions[index];
  float2 step = (float2) (region.pose.w / region.cells_w, region.pose.h / region.cells_h) / 4;
  Sampler sampler =
      make_sampler (&pyramid, choose_octave (&pyramid, step), region.pose, step, LMP_REGION_SIDE);

  sample_rows (colour, &sampler, LMP_REGION_SIDE, TASK (0) * rows, rows,
               pixels + index * LMP_REGION_PIXELS);
}
