/* Samples a turned rectangle of the colour frame, eight pixels at a time. */
#include "kernels/group.cl"
#include "kernels/image/layout.h"
#include "kernels/runs.cl"

#define RAMP8 ((float8) (0, 1, 2, 3, 4, 5, 6, 7))

/* Where pixel (0, 0) of the picture lies in an octave, and the steps to its neighbours. */
typedef struct {
  LmpOctave octave;
  float2 origin, across, down;
} Sampler;

/* The octave in which samples that are @step frame pixels apart fall 0.8 to 1.6 pixels apart. */
int
choose_octave (const LmpPyramid *pyramid, float2 step)
{
  float area = step.x * step.y;
  int n = 0;

  for (; n + 1 < pyramid->count && area > 1.6f * 1.6f; n++)
    area /= 4;
  return n;
}

/* For a picture of @size pixels, centred on @centre and turned clockwise by @angle. */
Sampler
place_sampler (const LmpPyramid *pyramid, int octave, float2 centre, float angle, float2 step,
               float2 size)
{
  float shrink = 1.0f / (1 << octave), c = cos (angle), s = sin (angle);
  float2 across = (float2) (c, s) * step.x * shrink, down = (float2) (-s, c) * step.y * shrink;
  float2 origin = centre * shrink - 0.5f, middle = (size - 1) / 2;

  return (Sampler){ pyramid->octaves[octave], origin - middle.x * across - middle.y * down, across,
                    down };
}

/* The pixels at @at, each followed by its right neighbour. */
INLINE uint16
gather_pairs (global const uint *pixels, int8 at)
{
#ifdef FORM_CPU
#define PAIR(lane) UNALIGNED (global const, ulong, pixels + at.lane)
#else
#define PAIR(lane) as_ulong (vload2 (0, pixels + at.lane))
#endif
  return as_uint16 ((ulong8) (PAIR (s0), PAIR (s1), PAIR (s2), PAIR (s3), PAIR (s4), PAIR (s5),
                              PAIR (s6), PAIR (s7)));
}

/* Mixes all four bytes of each pixel; @share is that of @b, out of 256. */
INLINE uint8
mix_pixels (uint8 a, uint8 b, uint8 share)
{
  ushort16 of_b = as_ushort16 (share | share << 16), of_a = (ushort) 256 - of_b;
  ushort16 low = as_ushort16 (a & 0x00ff00ff) * of_a + as_ushort16 (b & 0x00ff00ff) * of_b;
  ushort16 high = (as_ushort16 (a) >> (ushort) 8) * of_a + (as_ushort16 (b) >> (ushort) 8) * of_b;

  return as_uint8 ((low + (ushort) 128) >> (ushort) 8 | ((high + (ushort) 128) & (ushort) 0xff00));
}

/* Pixels @u to @u + 7 of row @v, interpolated. The frame's edge continues outwards. */
INLINE uint8
sample_run (global const uint *colour, const Sampler *sampler, int u, int v)
{
  LmpOctave octave = sampler->octave;
  float2 start = sampler->origin + (float) u * sampler->across + (float) v * sampler->down;
  float8 x = min (max (start.x + RAMP8 * sampler->across.x, 0.0f), octave.width - 1.0f);
  float8 y = min (max (start.y + RAMP8 * sampler->across.y, 0.0f), octave.height - 1.0f);
  int8 fine_x = convert_int8 (x * 256 + 0.5f), fine_y = convert_int8 (y * 256 + 0.5f);
  int8 at = (fine_y >> 8) * octave.stride + (fine_x >> 8);
  uint16 upper = gather_pairs (colour + octave.offset, at);
  uint16 lower = gather_pairs (colour + octave.offset,
                               at + (((fine_y >> 8) < octave.height - 1) & octave.stride));
  uint8 share = as_uint8 (fine_x & 255);

  return mix_pixels (mix_pixels (upper.even, upper.odd, share),
                     mix_pixels (lower.even, lower.odd, share), as_uint8 (fine_y & 255));
}
