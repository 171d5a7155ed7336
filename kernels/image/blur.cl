/* One direction of a separable blur, over pixels of four bytes. */

/* Blurs each pixel of @from with those that lie up to @radius times @dx, @dy from it. The edge
 * continues outwards. @weights has the middle one first. The rows of @to have no padding, and its
 * first and third bytes change places if @swaps. */
kernel void
blur_along (global const uchar4 *from, int stride, int width, int height, int dx, int dy,
            global const float *weights, int radius, int swaps, global uchar4 *to)
{
  int x = get_global_id (0), y = get_global_id (1);

  if (x >= width)
    return;

  float4 sum = weights[0] * convert_float4 (from[y * stride + x]);
  for (int i = 1; i <= radius; i++) {
    int before = max (y - i * dy, 0) * stride + max (x - i * dx, 0);
    int after = min (y + i * dy, height - 1) * stride + min (x + i * dx, width - 1);

    sum += weights[i] * (convert_float4 (from[before]) + convert_float4 (from[after]));
  }

  uchar4 pixel = convert_uchar4 (convert_int4 (sum + 0.5f));
  to[y * width + x] = swaps ? pixel.zyxw : pixel;
}
