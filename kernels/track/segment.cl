/* Splits the box into object and background by mean-shift filtering. A pixel is judged by the mode
 * that it reaches: by that colour, which is free of noise and edges, and by that place, which lies
 * outside the box for background that reaches in. */
#include "kernels/track/colour.cl"

#define SPATIAL_RADIUS 2
#define COLOUR_RADIUS 28
#define MAX_STEPS 4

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
    int2 at = (int2) (i % LMP_MASK_SIDE, i / LMP_MASK_SIDE);
    int4 colour = convert_int4 (picture[i]);
    for (int s = 0; s < MAX_STEPS; s++) {
      int4 sum = 0;
      int2 where = 0;
      int n = 0;
      for (int y = max (at.y - SPATIAL_RADIUS, 0);
           y <= min (at.y + SPATIAL_RADIUS, LMP_MASK_SIDE - 1); y++)
        for (int x = max (at.x - SPATIAL_RADIUS, 0);
             x <= min (at.x + SPATIAL_RADIUS, LMP_MASK_SIDE - 1); x++) {
          int4 c = convert_int4 (picture[y * LMP_MASK_SIDE + x]), d = (c - colour) * (c - colour);
          int in = -(d.x + d.y + d.z <= COLOUR_RADIUS * COLOUR_RADIUS);
          sum += c & in;
          where += (int2) (x, y) & in;
          n -= in;
        }
      if (n == 0)
        break;
      int2 to = convert_int2 (convert_float2 (where) / n + 0.5f);
      colour = convert_int4 (convert_float4 (sum) / n + 0.5f);
      if (to.x == at.x && to.y == at.y)
        break;
      at = to;
    }

    float2 place = (convert_float2 (at) - middle) * scale;
    float prior = clamp (1 - 2.2f * dot (place, place), 0.1f, 0.9f);
    float likelihood =
        clamp (model->likelihood[colour_bin (as_uint (convert_uchar4 (colour)))], 0.02f, 0.98f);
    float object = prior * likelihood / (prior * likelihood + (1 - prior) * (1 - likelihood));

    model->mask[i] += lesson.mask_rate * (object - model->mask[i]);
  }
}
