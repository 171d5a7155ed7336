/* Colour conversion and the pyramid of halves, eight pixels at a time. */
#include "kernels/group.cl"
#include "kernels/image/layout.h"
#include "kernels/runs.cl"

typedef struct {
  int8 r, g, b;
} Pixels;

/* Oclgrind gets an integer clamp wrong unless its limits are vectors too. */
INLINE int8
to_byte (int8 fixed)
{
  return clamp (fixed >> LMP_MATRIX_BITS, (int8) 0, (int8) 255);
}

INLINE Pixels
from_yuv (uchar8 y, uchar4 u4, uchar4 v4, const LmpUpload *source)
{
  int8 u = convert_int8 (u4.s00112233) - 128, v = convert_int8 (v4.s00112233) - 128;
  int8 luma = (convert_int8 (y) - source->black) * source->luma + (1 << (LMP_MATRIX_BITS - 1));

  return (Pixels){ to_byte (luma + source->red_v * v),
                   to_byte (luma - source->green_u * u - source->green_v * v),
                   to_byte (luma + source->blue_u * u) };
}

/* Every @step-th byte. */
INLINE int8
gather_bytes (global const uchar *p, int step)
{
  return (int8) (p[0], p[step], p[2 * step], p[3 * step], p[4 * step], p[5 * step], p[6 * step],
                 p[7 * step]);
}

INLINE Pixels
read_pixels (global const uchar *planes, const LmpUpload *source, int x, int y)
{
  global const uchar *row = planes + y * source->strides[0];
  global const uchar *u = planes + source->offsets[1] + y / 2 * source->strides[1];
  global const uchar *v = planes + source->offsets[2] + y / 2 * source->strides[2];

  switch (source->format) {
  case LMP_UPLOAD_I420:
    return from_yuv (LOAD_RUN (global, uchar, 8, row + x), LOAD_RUN (global, uchar, 4, u + x / 2),
                     LOAD_RUN (global, uchar, 4, v + x / 2), source);
  case LMP_UPLOAD_NV12: {
    uchar8 uv = LOAD_RUN (global, uchar, 8, u + x);
    return from_yuv (LOAD_RUN (global, uchar, 8, row + x), uv.even, uv.odd, source);
  }
  case LMP_UPLOAD_RGB:
    row += 3 * x;
    return (Pixels){ gather_bytes (row, 3), gather_bytes (row + 1, 3), gather_bytes (row + 2, 3) };
  case LMP_UPLOAD_BGRX:
    row += 4 * x;
    return (Pixels){ gather_bytes (row + 2, 4), gather_bytes (row + 1, 4), gather_bytes (row, 4) };
  default: {
    int8 grey = convert_int8 (LOAD_RUN (global, uchar, 8, row + x));
    return (Pixels){ grey, grey, grey };
  }
  }
}

/* The sums of neighbouring pairs in two rows, for the two channels at @shift and @shift + 16. */
INLINE uint8
sum_squares (uint16 upper, uint16 lower, int shift)
{
  uint16 columns = ((upper >> shift) & 0x00ff00ff) + ((lower >> shift) & 0x00ff00ff);
  return columns.even + columns.odd;
}

/* Makes @rows rows of @to from row @top on. */
void
halve_rows (LmpOctave from, LmpOctave to, int top, int rows, global uchar *grey,
            global uint *colour)
{
  int runs = (to.width + 7) / 8;

  GROUP_FOR (i, runs * min (rows, to.height - top)) {
    int x = i % runs * 8, y = top + i / runs;
    global const uint *above = colour + from.offset + 2 * y * from.stride + 2 * x;
    uint16 upper = *(global const uint16 *) (above),
           lower = *(global const uint16 *) (above + from.stride);
    uint8 mean = (((sum_squares (upper, lower, 0) + 0x00020002) >> 2) & 0x00ff00ff) |
                 (((sum_squares (upper, lower, 8) + 0x00020002) << 6) & 0xff00ff00);
    int at = (to.offset + y * to.stride + x) / 8;

    ((global uint8 *) colour)[at] = mean;
    ((global uchar8 *) grey)[at] = convert_uchar8 (mean >> 24);
  }
}

/* A task makes one row of octave @octaves - 1, and the rows of the larger octaves that it covers.
 */
GROUP_KERNEL void
convert_frame (global const uchar *planes, LmpUpload source, LmpPyramid pyramid, int octaves,
               int with_colour, global uchar *grey, global uint *colour)
{
  LmpOctave full = pyramid.octaves[0];
  int rows = 1 << (octaves - 1), top = TASK (0) * rows;

  for (int y = top; y < min (top + rows, full.height); y++) {
    GROUP_FOR (run, (full.width + 7) / 8) {
      Pixels p = read_pixels (planes, &source, 8 * run, y);
      int8 level = (9798 * p.r + 19235 * p.g + 3735 * p.b + 16384) >> 15;
      int at = y * full.stride / 8 + run;

      ((global uchar8 *) grey)[at] = convert_uchar8 (level);
      if (with_colour)
        ((global uint8 *) colour)[at] = as_uint8 (p.r | p.g << 8 | p.b << 16) | as_uint8 (level)
                                                                                    << 24;
    }
  }
  for (int n = 1; n < min (octaves, pyramid.count); n++) {
    GROUP_SYNC ();
    halve_rows (pyramid.octaves[n - 1], pyramid.octaves[n], top >> n, rows >> n, grey, colour);
  }
}

/* A task makes one row of the last octave, and the rows that it covers from octave @first on. */
GROUP_KERNEL void
halve_octaves (LmpPyramid pyramid, int first, global uchar *grey, global uint *colour)
{
  for (int n = first; n < pyramid.count; n++) {
    int rows = 1 << (pyramid.count - 1 - n);

    halve_rows (pyramid.octaves[n - 1], pyramid.octaves[n], TASK (0) * rows, rows, grey, colour);
    GROUP_SYNC ();
  }
}
