/* The steps that move values without weighing them. */
#include "kernels/network/activation.cl"
#include "kernels/network/crop.h"

/* Pools, slices, enlarges or just copies one run; then activates it, and adds or multiplies. */
INLINE void
resample_run (global float *arena, const LmpLayer *layer, int x, int y, int channel)
{
  LmpMapView in = layer->input, out = layer->output, other = layer->other;
  LmpKernelWindow window = layer->window;
  int left = layer->zoom > 1 ? x / layer->zoom : x * window.stride_x - window.left;
  int top = layer->zoom > 1 ? y / layer->zoom : y * window.stride_y - window.top;
  int right = min (left + window.width, in.width), bottom = min (top + window.height, in.height);
  int pixel = y * out.width + x;
  global const float *input = arena + item_start (in) + channel;
  Run value = LOAD (input + (max (top, 0) * in.width + max (left, 0)) * in.pixel_stride);

  if (window.width * window.height > 1)
    for (int v = max (top, 0); v < bottom; v++)
      for (int u = max (left, 0); u < right; u++)
        value = larger (value, LOAD (input + (v * in.width + u) * in.pixel_stride));
  value = activate (value, layer->activation);
  if (other.channels > 0) {
    Run second = LOAD (arena + item_start (other) + pixel * other.pixel_stride + channel);

    value = layer->multiplies ? value * second : value + second;
  }
  store_run (arena + item_start (out) + pixel * out.pixel_stride + channel, value,
             out.channels - channel);
}

/* Tasks: tiles of pixels, by items. */
GROUP_KERNEL void
resample (global float *arena, global const float *weights, LmpLayer given)
{
  LmpLayer layer = given; /* a copy that no store can alias, so that it stays in registers */
  int width = layer.output.width, channels = layer.output.channels, first = TASK (0) * layer.tile;
  int count = min (layer.tile, width * layer.output.height - first);

#ifdef FORM_CPU
  for (int y = first / width; y * width < first + count; y++)
    for (int x = max (first - y * width, 0); x < min (first + count - y * width, width); x++)
      for (int c = 0; c < channels; c += RUN)
        resample_run (arena, &layer, x, y, c);
#else
  GROUP_FOR (i, count * channels) {
    int pixel = first + i / channels;

    resample_run (arena, &layer, pixel % width, pixel / width, i % channels);
  }
#endif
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
