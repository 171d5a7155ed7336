/* Turns a pose into a descriptor: its patch's features, with zero mean and unit length. */
#include "kernels/track/features.cl"

/* The variants of an axis are its steps from -LMP_REACH to LMP_REACH, without 0. */
LmpPose
vary_pose (LmpPose pose, int variant)
{
  int axis = variant / (2 * LMP_REACH), step = variant % (2 * LMP_REACH) - LMP_REACH;
  float amount = (step + (step >= 0)) * LMP_SHAPE_STEP (axis);

  if (axis == 2) {
    pose.angle += amount;
  } else {
    pose.w *= exp (amount);
    pose.h *= exp (axis == 0 ? amount : -amount);
  }
  return pose;
}

float2
patch_step (LmpPose pose)
{
  return (float2) (pose.w, pose.h) * (LMP_PATCH_SPAN / (4 * LMP_PATCH_GRID));
}

void
describe_cells (global const LmpCell *cells, global float16 *descriptor, local float4 *scratch)
{
  float8 sum = 0, squares = 0;

  GROUP_FOR (i, 2 * LMP_PATCH_CELLS) {
    float16 v = cell_features (cells, LMP_PATCH_GRID, i / 2 % LMP_PATCH_GRID,
                               i / 2 / LMP_PATCH_GRID, i % 2);

    descriptor[i] = v;
    sum += v.lo + v.hi;
    squares += v.lo * v.lo + v.hi * v.hi;
  }

  float4 totals = group_sum4 ((float4) (sum8 (sum), sum8 (squares), 0, 0), scratch);
  float mean = totals.x / LMP_DESCRIPTOR;
  float scale = 1 / sqrt (max (totals.y - mean * totals.x, 1e-3f));
  GROUP_FOR (i, 2 * LMP_PATCH_CELLS)
    descriptor[i] = (descriptor[i] - mean) * scale;
}

/* Tasks: @count measurements from @first on, and then the variants of each region from
 * @first_region on.
 * @work_pixels and @work_cells have room for a patch for each task. */
GROUP_KERNEL void
describe_patches (global const uint *colour, LmpPyramid pyramid,
                  global const LmpMeasurement *measurements, int first, int count,
                  global const LmpRegion *regions, int first_region, global uint *work_pixels,
                  global LmpCell *work_cells, global uint *thumbnails, global float *descriptors,
                  global float *variants)
{
  local float4 scratch[GROUP_SIZE];
  int task = TASK (0), variant = first_region * LMP_VARIANTS + task - count;
  bool is_variant = task >= count;
  int index = is_variant ? regions[variant / LMP_VARIANTS].measurement : first + task;
  global uint *picture =
      is_variant ? work_pixels + task * LMP_PATCH_PIXELS : thumbnails + index * LMP_PATCH_PIXELS;
  global float *out =
      is_variant ? variants + variant * LMP_DESCRIPTOR : descriptors + index * LMP_DESCRIPTOR;
  global LmpCell *cells = work_cells + task * LMP_PATCH_CELLS;
  LmpPose pose = measurements[index].pose;

  /* All variants share an octave, so that they are equally sharp. */
  int octave = choose_octave (&pyramid, patch_step (pose));
  if (is_variant)
    pose = vary_pose (pose, variant % LMP_VARIANTS);

  Sampler sampler = make_sampler (&pyramid, octave, pose, patch_step (pose), LMP_PATCH_SIDE);
  sample_rows (colour, &sampler, LMP_PATCH_SIDE, 0, LMP_PATCH_SIDE, picture);
  GROUP_SYNC ();
  bin_rows (picture, LMP_PATCH_GRID, 0, LMP_PATCH_GRID, cells);
  GROUP_SYNC ();
  describe_cells (cells, (global float16 *) out, scratch);
}
