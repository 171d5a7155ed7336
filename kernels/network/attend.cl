/* Self-attention over all the pixels of a map. */
#include "kernels/network/maps.cl"

#define KEY_RUNS (LMP_KEY_DEPTH / 8)
#define VALUE_RUNS (LMP_VALUE_DEPTH / 8)

/* The mean of all pixels' values, weighed by the softmax of their keys' products with the query of
 * @pixel. It takes one pass, and rescales the sums whenever a larger product turns up. */
INLINE void
attend_pixel (global const float *head, LmpMapView in, int pixel, global float *to)
{
  float8 query[KEY_RUNS], sums[VALUE_RUNS];
  float largest = -FLT_MAX, total = 0;

  for (int i = 0; i < KEY_RUNS; i++)
    query[i] = vload8 (i, head + pixel * in.pixel_stride) * rsqrt ((float) LMP_KEY_DEPTH);
  for (int i = 0; i < VALUE_RUNS; i++)
    sums[i] = 0;
  for (int other = 0; other < in.width * in.height; other++) {
    global const float *key = head + other * in.pixel_stride + LMP_KEY_DEPTH;
    float8 products = 0;

    for (int i = 0; i < KEY_RUNS; i++)
      products += query[i] * vload8 (i, key);

    float product = sum8 (products), falloff = exp (-fabs (product - largest));
    float kept = product > largest ? falloff : 1, weight = product > largest ? 1 : falloff;

    largest = max (largest, product);
    total = total * kept + weight;
    for (int i = 0; i < VALUE_RUNS; i++)
      sums[i] = sums[i] * kept + weight * vload8 (i, key + LMP_KEY_DEPTH);
  }
  for (int i = 0; i < VALUE_RUNS; i++)
    vstore8 (sums[i] / total, i, to);
}

/* Tasks: tiles of pixels, by items. */
GROUP_KERNEL void
attend (global float *arena, global const float *weights, LmpLayer layer)
{
  LmpMapView in = layer.input, out = layer.output;
  int heads = out.channels / LMP_VALUE_DEPTH, first = TASK (0) * layer.tile;

  GROUP_FOR (i, min (layer.tile, out.width * out.height - first) * heads) {
    int pixel = first + i / heads, head = i % heads;

    attend_pixel (arena + item_start (in) + head * LMP_HEAD_DEPTH, in, pixel,
                  arena + item_start (out) + pixel * out.pixel_stride + head * LMP_VALUE_DEPTH);
  }
}
