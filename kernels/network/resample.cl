/* The steps that move values without weighing them. */
#include "kernels/network/activation.cl"
#include "kernels/network/crop.h"

/* Pools, slices, enlarges or just copies; then activates, and adds or multiplies another map.
 * Tasks: tiles of pixels, by items. */
GROUP_KERNEL void
resample (global float *arena, global const float *weights, LmpLayer layer)
{
  LmpMapView in = layer.input, out = layer.output, other = layer.other;
  LmpWindow window = layer.window;
  int first = TASK (0) * layer.tile, count = min (layer.tile, out.width * out.height - first);
  global const float *input = arena + item_start (in);

#ifdef FORM_CPU
  for (int pixel = first, x = first % out.width, y = first / out.width; pixel < first + count;
       pixel++, y += x + 1 == out.width, x = x + 1 == out.width ? 0 : x + 1) {
    int first_channel = 0, end_channel = out.channels;
#else
  GROUP_FOR (i, count * out.channels) {
    int pixel = first + i / out.channels, x = pixel % out.width, y = pixel / out.width;
    int first_channel = i % out.channels, end_channel = first_channel + 1;
#endif
    int left = layer.zoom > 1 ? x / layer.zoom : x * window.stride_x - window.left;
    int top = layer.zoom > 1 ? y / layer.zoom : y * window.stride_y - window.top;
    int right = min (left + window.width, in.width), bottom = min (top + window.height, in.height);

    for (int c = first_channel; c < end_channel; c += RUN) {
      Run value = -INFINITY;

      for (int v = max (top, 0); v < bottom; v++)
        for (int u = max (left, 0); u < right; u++)
          value = larger (value, LOAD (input + (v * in.width + u) * in.pixel_stride + c));
      value = activate (value, layer.activation);
      if (other.channels > 0) {
        Run second = LOAD (arena + item_start (other) + pixel * other.pixel_stride + c);

        value = layer.multiplies ? value * second : value + second;
      }
      store_run (arena + item_start (out) + pixel * out.pixel_stride + c, value, out.channels - c);
    }
  }
}

/* Lays out a map as a dense filter, with an output for each pixel. Tasks: LMP_PANEL pixels each, by
 * items. */
GROUP_KERNEL void
pack (global float *arena, global const float *weights, LmpLayer layer)
{
  LmpMapView in = layer.input;
  int first = TASK (0) * LMP_PANEL, count = min (LMP_PANEL, in.width * in.height - first);
  global const float *input = arena + item_start (in) + first * in.pixel_stride;
#ifdef FORM_CPU
  int start = first * in.channels, pitch = LMP_PANEL;
#else
  int start = first, pitch = get_num_groups (0) * LMP_PANEL;
#endif
  global float *output = arena + item_start (layer.output) + start;

  GROUP_FOR (c, in.channels)
    for (int i = 0; i < LMP_PANEL; i++)
      output[c * pitch + i] = i < count ? input[i * in.pixel_stride + c] : 0;
}

/* Copies between each item's map, which has no gaps, and the record of that size in @records that
 * its index names. Tasks: parts of the map, by items. */
GROUP_KERNEL void
exchange (global float *arena, LmpMapView map, global float *records, LmpBatchIndices indices,
          int saves)
{
  int part = (map.item_stride + get_num_groups (0) - 1) / get_num_groups (0);
  int first = TASK (0) * part, count = min (part, map.item_stride - first);
  global float *item = arena + item_start (map) + first;
  global float *record = records + (size_t) indices.at[TASK (1)] * map.item_stride + first;
  global const float *restrict from = saves ? item : record;
  global float *restrict to = saves ? record : item;

  GROUP_FOR (i, count)
    to[i] = from[i];
}
