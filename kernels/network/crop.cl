/* Makes a network's input from the frame that is on the device. */
#include "kernels/image/sampler.cl"
#include "kernels/network/crop.h"
#include "kernels/network/maps.cl"

/* The mean colour is that of a grid with this side, over the coarsest octave. */
#define MEAN_GRID 16

/* Packed like a pixel. The sums are of small integers, so their order does not matter. */
uint
mean_colour (global const uint *colour, LmpOctave octave, local float4 *scratch)
{
  float4 sum = 0;

  GROUP_FOR (i, MEAN_GRID * MEAN_GRID) {
    int x = (i % MEAN_GRID * 2 + 1) * octave.width / (2 * MEAN_GRID);
    int y = (i / MEAN_GRID * 2 + 1) * octave.height / (2 * MEAN_GRID);

    sum += convert_float4 (as_uchar4 (colour[octave.offset + y * octave.stride + x]));
  }
  return as_uint (convert_uchar4 (group_sum4 (sum, scratch) / (MEAN_GRID * MEAN_GRID) + 0.5f));
}

/* Like sample_run(), with the pixel @outside beyond the edge of the frame, which is at @edge. */
INLINE uint8
sample_or_fill (global const uint *colour, const Sampler *sampler, float2 edge, int u, int v,
                uint outside)
{
  float2 start = sampler->origin + (float) u * sampler->across + (float) v * sampler->down;
  float8 x = start.x + RAMP8 * sampler->across.x, y = start.y + RAMP8 * sampler->across.y;
  int8 inside = x >= -0.5f & x < edge.x & y >= -0.5f & y < edge.y;

  return inside ? sample_run (colour, sampler, u, v) : (uint8) outside;
}

/* Writes the first @count of eight pixels, three floats each. */
INLINE void
store_pixels (global float *to, uint8 pixels, int count, const LmpCropStyle *style)
{
  uint first = style->blue_first ? 16 : 0;
  float8 a = convert_float8 (as_int8 (pixels >> first & 255)) * style->scale[0] + style->bias[0];
  float8 b = convert_float8 (as_int8 (pixels >> 8 & 255)) * style->scale[1] + style->bias[1];
  float8 c =
      convert_float8 (as_int8 (pixels >> (16 - first) & 255)) * style->scale[2] + style->bias[2];
  union {
    float8 runs[3];
    float each[24];
  } woven = { { (float8) (a.s0, b.s0, c.s0, a.s1, b.s1, c.s1, a.s2, b.s2),
                (float8) (c.s2, a.s3, b.s3, c.s3, a.s4, b.s4, c.s4, a.s5),
                (float8) (b.s5, c.s5, a.s6, b.s6, c.s6, a.s7, b.s7, c.s7) } };

  UNROLLED
  for (int i = 0; i < 24; i += RUN)
    if (i < 3 * count)
      store_run (to + i, ((Run *) woven.each)[i / RUN], 3 * count - i);
}

/* Tasks: bands of @rows rows, by items. */
GROUP_KERNEL void
crop (global const uint *colour, LmpPyramid pyramid, LmpCrops crops, LmpCropStyle style,
      global float *arena, LmpMapView map, int rows)
{
  local float4 scratch[GROUP_SIZE];
  LmpCrop part = crops.crops[TASK (1)];
  float2 size = (float2) (map.width, map.height), step = (float2) (part.w, part.h) / size;
  int octave = choose_octave (&pyramid, step);
  Sampler sampler =
      place_sampler (&pyramid, octave, (float2) (part.x, part.y), part.angle, step, size);
  float2 edge =
      (float2) (pyramid.octaves[0].width, pyramid.octaves[0].height) / (1 << octave) - 0.5f;
  uint mean = mean_colour (colour, pyramid.octaves[pyramid.count - 1], scratch);
  uint outside = style.outside < 0 ? mean : style.outside * 0x010101;
  int top = TASK (0) * rows, runs = (map.width + 7) / 8;

  GROUP_FOR (i, min (rows, map.height - top) * runs) {
    int u = i % runs * 8, v = top + i / runs;

    store_pixels (arena + item_start (map) + (v * map.width + u) * 3,
                  sample_or_fill (colour, &sampler, edge, u, v, outside), map.width - u, &style);
  }
}
