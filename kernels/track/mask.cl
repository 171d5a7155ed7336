/* Reads a target's mask. */
#include "kernels/group.cl"
#include "kernels/track/types.h"

/* The mask at @u, @v, which run from -0.5 to 0.5 across the box. */
INLINE float
mask_at (global const float *mask, float u, float v)
{
  const float scale = LMP_MASK_SIDE / LMP_MASK_SPAN;
  int x = clamp ((int) (u * scale + LMP_MASK_SIDE / 2), 0, LMP_MASK_SIDE - 1);
  int y = clamp ((int) (v * scale + LMP_MASK_SIDE / 2), 0, LMP_MASK_SIDE - 1);

  return mask[y * LMP_MASK_SIDE + x];
}
