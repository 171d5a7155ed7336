/* Splits the box into object and background by mean-shift filtering. A pixel is judged by the mode
 * that it reaches: by that colour, which is free of noise and edges, and by that place, which lies
 * outside the box for background that reaches in. */
#define MODE_SPACE local
#include "kernels/image/smooth/mode.cl"
#include "kernels/track/colour.cl"

/* Tasks: lessons. */
GROUP_KERNEL void
segment_boxes (global const LmpLesson *lessons, global const uint *regions,
               global LmpColourModel *colours)
{
  local uchar4 picture[LMP_MASK_SIDE * LMP_MASK_SIDE];
  const float scale = LMP_MASK_SPAN / LMP_MASK_SIDE, middle = (LMP_MASK_SIDE - 1) / 2.0f;
  LmpLesson lesson = lessons[TASK (0)];
  global LmpColourModel *model = colours + lesson.slot;
  int count = lesson.mask_rate > 0 ? LMP_MASK_SIDE * LMP_MASK_SIDE : 0;

  GROUP_FOR (i, count)
    picture[i] = as_uchar4 (pixel_at (regions + lesson.probe * LMP_REGION_PIXELS, &lesson,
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

    model->mask[i] += lesson.mask_rate * (object - model->mask[i]);
  }
}
