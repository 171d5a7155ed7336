/* Mean-shift filtering of a whole picture, and its segments. An item for each pixel. */
#include "kernels/image/smooth/mode.cl"
#include "kernels/image/smooth/sets.cl"

/* Filters the pixels from @first to before @end. */
kernel void
smooth_pixels (global const uchar4 *pixels, int stride, int width, int height, int first, int end,
               int spatial_radius, int colour_radius, int iterations, int tolerance,
               global uchar4 *colours, global ushort2 *modes, global int *parents)
{
  int i = first + get_global_id (0);

  if (i >= end)
    return;

  Mode mode = seek_mode (pixels, stride, (int2) (width, height), (int2) (i % width, i / width),
                         spatial_radius, colour_radius, iterations, tolerance);
  colours[i] = convert_uchar4 ((int4) (mode.colour.zyx, 255));
  modes[i] = convert_ushort2 (mode.at);
  parents[i] = i;
}

/* Neighbours share a mode if theirs are within the spatial radius and half the colour radius. */
kernel void
join_segments (global const uchar4 *colours, global const ushort2 *modes, int width, int count,
               int spatial_radius, int colour_radius, global int *parents)
{
  int i = get_global_id (0);

  if (i >= count)
    return;
  for (int down = 0; down < 2; down++) {
    if (down ? i < width : i % width == 0)
      continue;

    int other = i - (down ? width : 1);
    uint2 apart = abs (convert_int2 (modes[i]) - convert_int2 (modes[other]));
    int unlike =
        colour_distance2 (convert_int4 (colours[i]).xyz, convert_int4 (colours[other]).xyz);
    if (max (apart.x, apart.y) <= spatial_radius && 4 * unlike <= colour_radius * colour_radius)
      join_sets (parents, i, other);
  }
}

kernel void
name_segments (int count, global int *parents)
{
  int i = get_global_id (0);

  if (i < count)
    atomic_min (&parents[i], find_set (parents, i));
}
