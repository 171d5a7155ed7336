/* Convolution on a GPU. A group stages the inputs of a few pixels in local memory, through the
 * depthwise filter if there is one, and multiplies them by the dense filter. The maps of a tracker
 * are too small to fill a GPU with one lane for each sum, so several lanes share each. */
#include "kernels/network/activation.cl"

/* One channel of one pixel. A constant @side unrolls the loops, so that the loads overlap. */
INLINE float
filter_window (global const float *input, global const float *taps, const LmpLayer *layer,
               int pixel, const int side)
{
  LmpMapView in = layer->input;
  int left = pixel % layer->output.width * layer->window.stride_x - layer->window.left;
  int top = pixel / layer->output.width * layer->window.stride_y - layer->window.top;
  int pitch = (in.channels + LMP_PANEL - 1) / LMP_PANEL * LMP_PANEL;
  float sum = 0;

  UNROLLED
  for (int v = 0; v < side; v++) {
    UNROLLED
    for (int u = 0; u < side; u++) {
      bool inside = is_inside (top + v, in.height) && is_inside (left + u, in.width);
      float value = inside ? input[((top + v) * in.width + left + u) * in.pixel_stride] : 0;

      sum += value * taps[(v * side + u) * pitch];
    }
  }
  return sum;
}

INLINE float
filter_depthwise (global const float *input, global const float *weights, const LmpLayer *layer,
                  int pixel, int channel)
{
  global const float *taps = weights + layer->depthwise.weights + channel;
  float sum = layer->window.width == 3 ? filter_window (input + channel, taps, layer, pixel, 3)
                                       : filter_window (input + channel, taps, layer, pixel, 5);

  return activate (sum + weights[layer->depthwise.bias + channel], layer->depthwise.activation);
}

/* Term number @term of the dense filter's sums at @pixel. */
INLINE float
gather_term (global const float *input, const LmpLayer *layer, int pixel, int term)
{
  LmpMapView in = layer->input;
  LmpKernelWindow window = layer->window;
  int tap = term / in.channels;
  int x = pixel % layer->output.width * window.stride_x - window.left + tap % window.width;
  int y = pixel / layer->output.width * window.stride_y - window.top + tap / window.width;

  return is_inside (x, in.width) && is_inside (y, in.height)
             ? input[(y * in.width + x) * in.pixel_stride + term % in.channels]
             : 0;
}

/* Fills @tile as [quad][term][pixel in the quad]. Places past the last pixel repeat it. */
INLINE void
stage (global const float *input, global const float *weights, const LmpLayer *layer, int first,
       int count, local float *tile)
{
  GROUP_FOR (i, layer->tile * layer->depth) {
    int place = i / layer->depth, term = i % layer->depth, pixel = first + min (place, count - 1);

    tile[(place / LMP_QUAD * layer->depth + term) * LMP_QUAD + place % LMP_QUAD] =
        layer->depthwise.weights >= 0 ? filter_depthwise (input, weights, layer, pixel, term)
                                      : gather_term (input, layer, pixel, term);
  }
}

/* Each lane takes four outputs of a quad of pixels, over its share of the terms. It fills @sums as
 * [share][pixel][output], where a pixel has @columns vectors. */
INLINE void
multiply (local const float4 *tile, global const float4 *filter, const LmpLayer *layer, int columns,
          local float4 *sums)
{
  int quads = layer->tile / LMP_QUAD, depth = layer->depth, shares = layer->shares;

  GROUP_FOR (i, columns * quads * shares) {
    int column = i % columns, quad = i / columns % quads, share = i / columns / quads;
    float4 a = 0, b = 0, c = 0, d = 0;

#pragma unroll 8
    for (int term = depth * share / shares; term < depth * (share + 1) / shares; term++) {
      float4 weight = filter[term * columns + column], pixels = tile[quad * depth + term];

      a += pixels.x * weight;
      b += pixels.y * weight;
      c += pixels.z * weight;
      d += pixels.w * weight;
    }

    local float4 *to = sums + (share * quads + quad) * LMP_QUAD * columns + column;
    to[0] = a;
    to[columns] = b;
    to[2 * columns] = c;
    to[3 * columns] = d;
  }
}

/* Tasks: tiles of pixels, by items. */
GROUP_KERNEL void
convolve (global float *arena, global const float *restrict weights, LmpLayer layer)
{
  local float4 tile[LMP_GPU_TILE / 4], sums[LMP_GPU_TILE / 4];
  int first = TASK (0) * layer.tile, channels = layer.output.channels;
  int count = min (layer.tile, layer.output.width * layer.output.height - first);
  int pitch = (channels + LMP_PANEL - 1) / LMP_PANEL * LMP_PANEL;
  global const float *input = arena + item_start (layer.input);
  bool is_dense = layer.dense.bias >= 0;

  if (is_dense)
    stage (input, weights, &layer, first, count, (local float *) tile);
  GROUP_SYNC ();
  if (is_dense)
    multiply (tile, (global const float4 *) dense_weights (arena, weights, &layer), &layer,
              pitch / 4, sums);
  GROUP_SYNC ();

  GROUP_FOR (i, count * channels) {
    int place = i / channels, channel = i % channels;
    float value;

    if (is_dense) {
      value = weights[layer.dense.bias + channel];
      for (int share = 0; share < layer.shares; share++)
        value += ((local float *) sums)[(share * layer.tile + place) * pitch + channel];
      value = activate (value, layer.dense.activation);
    } else {
      value = filter_depthwise (input, weights, &layer, first + place, channel);
    }
    emit (arena, &layer, first + place, channel, value);
  }
}
