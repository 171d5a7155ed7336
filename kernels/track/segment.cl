/* Splits the box into object and background by mean-shift filtering. A pixel is judged by the mode
 * that it reaches: by that colour, which is free of noise and edges, and by that place, which lies
 * outside the box for background that reaches in. */
#define MODE_SPACE local
#include "kernels/image/smooth/mode.cl"
#include "kernels/track/colour.cl"

/* Tasks: updates. */
GROUP_KERNEL void
segment_boxes (global const LmpModelUpdate *updates, global const uint *pixels,
               global const LmpColourModel *colours, global LmpMask *masks)
{
  local uchar4 picture[LMP_MASK_SIDE * LMP_MASK_SIDE];
  const float scale = LMP_MASK_SPAN / LMP_MASK_SIDE, middle = (LMP_MASK_SIDE - 1) / 2.0f;
  LmpModelUpdate update = updates[TASK (0)];
  global const LmpColourModel *model = colours + update.slot;
  global float *mask = masks[update.slot].shares;
  int count = update.mask_rate > 0 ? LMP_MASK_SIDE * LMP_MASK_SIDE : 0;

  GROUP_FOR (i, count)
    picture[i] = as_uchar4 (pixel_at (pixels + update.region * LMP_REGION_PIXELS, &update,
                                      (i % LMP_MASK_SIDE - middle) * scale,
                                      (i / LMP_MASK_SIDE - middle) * scale));
  GROUP_SYNC ();
  GROUP_FOR (i, count) {
    Mode mode = seek_mode (picture, LMP_MASK_SIDE, (int2) LMP_MASK_SIDE,
                           (int2) (i % LMP_MASK_SIDE, i / LMP_MASK_SIDE), LMP_SEGMENT_RADIUS,
                           LMP_SEGMENT_COLOUR_RADIUS, LMP_SEGMENT_STEPS, 0);
    /* A mode's place is rounded down, which on average takes half a pixel off it. */
    float2 place = (convert_float2 (mode.at) + 0.5f - middle) * scale;
    float prior = clamp (1 - 2.2f * dot (place, place), 0.1f, 0.9f);
    float likelihood =
        clamp (model->likelihood[colour_bin (as_uint (convert_uchar4 ((int4) (mode.colour, 0))))],
               0.02f, 0.98f);
    float object = prior * likelihood / (prior * likelihood + (1 - prior) * (1 - likelihood));

    mask[i] += update.mask_rate * (object - mask[i]);
  }
}
