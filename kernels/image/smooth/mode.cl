/* The mean-shift filter for one pixel. It holds no kernel, so any program may include it. Define
 * MODE_SPACE first if the pixels are not in global memory. */
#include "kernels/runs.cl"

#ifndef MODE_SPACE
#define MODE_SPACE global
#endif

/* A place, and the colour there. */
typedef struct {
  int2 at;
  int3 colour;
} Mode;

typedef struct {
  int count;
  Mode total;
} ModeSums;

int
colour_distance2 (int3 a, int3 b)
{
  int3 square = (a - b) * (a - b);
  return square.x + square.y + square.z;
}

ModeSums
sum_near_singly (MODE_SPACE const uchar4 *pixels, int stride, int2 low, int2 high, int3 colour,
                 int limit)
{
  ModeSums sums = { 0, { (int2) 0, (int3) 0 } };

  for (int y = low.y; y <= high.y; y++) {
    for (int x = low.x; x <= high.x; x++) {
      int3 pixel = convert_int4 (pixels[y * stride + x]).xyz;

      if (colour_distance2 (pixel, colour) <= limit) {
        sums.count++;
        sums.total.at += (int2) (x, y);
        sums.total.colour += pixel;
      }
    }
  }
  return sums;
}

int
add_lanes (int8 v)
{
  int4 four = v.lo + v.hi;
  return four.x + four.y + four.z + four.w;
}

/* The same, eight pixels at a time. A run that would pass @width starts earlier instead. */
ModeSums
sum_near_in_runs (MODE_SPACE const uchar4 *pixels, int stride, int width, int2 low, int2 high,
                  int3 colour, int limit)
{
  int8 count = 0, xs = 0, ys = 0, reds = 0, greens = 0, blues = 0;

  for (int from = low.x; from <= high.x; from += 8) {
    int start = min (from, width - 8);
    int8 x = start + (int8) (0, 1, 2, 3, 4, 5, 6, 7), wanted = (x >= from) & (x <= high.x);

    for (int y = low.y; y <= high.y; y++) {
      int8 run = LOAD_RUN (MODE_SPACE, int, 8, pixels + y * stride + start);
      int8 r = run & 255, g = run >> 8 & 255, b = run >> 16 & 255;
      int8 dr = r - colour.x, dg = g - colour.y, db = b - colour.z;
      int8 close = wanted & (dr * dr + dg * dg + db * db <= limit);

      count -= close;
      xs += close & x;
      ys += close & y;
      reds += close & r;
      greens += close & g;
      blues += close & b;
    }
  }
  return (ModeSums){ add_lanes (count),
                     { (int2) (add_lanes (xs), add_lanes (ys)),
                       (int3) (add_lanes (reds), add_lanes (greens), add_lanes (blues)) } };
}

/* Where the pixel at @start ends up, in a picture of @size with rows @stride apart. Each step moves
 * to the mean, rounded down, of the pixels within @spatial_radius on both axes and within
 * @colour_radius in the first three channels. */
Mode
seek_mode (MODE_SPACE const uchar4 *pixels, int stride, int2 size, int2 start, int spatial_radius,
           int colour_radius, int iterations, int tolerance)
{
  Mode mode = { start, convert_int4 (pixels[start.y * stride + start.x]).xyz };
  int limit = colour_radius * colour_radius;

  for (int i = 0; i < iterations; i++) {
    int2 low = max (mode.at - spatial_radius, (int2) 0),
         high = min (mode.at + spatial_radius, size - 1);
#ifdef FORM_CPU
    bool in_runs = size.x >= 8;
#else
    bool in_runs = false;
#endif
    ModeSums sums = in_runs
                        ? sum_near_in_runs (pixels, stride, size.x, low, high, mode.colour, limit)
                        : sum_near_singly (pixels, stride, low, high, mode.colour, limit);
    if (sums.count == 0)
      break;

    Mode next = { sums.total.at / sums.count, sums.total.colour / sums.count };
    int moved = abs (next.at.x - mode.at.x) + abs (next.at.y - mode.at.y);
    int change = moved + colour_distance2 (next.colour, mode.colour);

    mode = next;
    if (moved == 0 || change <= tolerance)
      break;
  }
  return mode;
}
