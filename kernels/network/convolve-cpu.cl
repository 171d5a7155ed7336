/* Convolution on a CPU. A task stages the inputs of some pixels in a tile that stays in the cache,
 * through the depthwise filter if there is one, and multiplies the tile by the dense filter. The
 * inner loops keep their sums in registers; their sizes are constants, by inlining. */
#include "kernels/network/activation.cl"

#define STRIP 8      /* pixels of a row that the depthwise filter works on at once */
#define MAX_PANELS 3 /* with a quad of pixels, their sums take 12 of AVX2's 16 registers */

/* The tile has a row of @pitch floats for each of @count output pixels from @first on. */
typedef struct {
  local float *rows;
  int first, count, pitch;
} Tile;

/* Working by channels hops through memory in a way that the processor does not foresee. This
 * asks for @count floats ahead of their use. Any address will do. */
INLINE void
prefetch_floats (global const float *from, const int count)
{
#if defined(__x86_64__) || defined(__aarch64__)
  UNROLLED
  for (int i = 0; i < count; i += LMP_CACHE_LINE)
    __builtin_prefetch ((const void *) (size_t) (from + i));
#endif
}

/* Filters one run of channels for a strip. Bit i of @columns says whether the i-th column of inputs
 * lies in the map, and @corner is where the first would be in the first of the @rows that do. */
INLINE void
filter_strip (global const float *corner, int pixel_stride, int row_stride, int rows, uint columns,
              global const float8 *taps, float8 *sums, const int side, const int stride)
{
  for (int v = 0; v < rows; v++, corner += row_stride, taps += side) {
    global const float *at = corner;

    UNROLLED
    for (int i = 0; i < (STRIP - 1) * stride + side; i++, at += pixel_stride)
      if (columns & 1u << i) {
        float8 value = LOAD (at);

        UNROLLED
        for (int u = 0; u < side; u++)
          if (i >= u && (i - u) % stride == 0 && (i - u) / stride < STRIP)
            sums[(i - u) / stride] += value * taps[u];
      }
  }
}

/* Filters all channels of the @count pixels from (@x, @y) on, into their rows from @to on. */
INLINE void
stage_strip (global const float *input, global const float *weights, const LmpLayer *layer, int x,
             int y, int count, local float *to, int pitch, const int side, const int stride)
{
  LmpMapView in = layer->input;
  int left = x * stride - layer->window.left, top = y * layer->window.stride_y - layer->window.top;
  int skipped = max (-top, 0), rows = min (side, in.height - top) - skipped;
  uint columns =
      (1u << min ((count - 1) * stride + side, in.width - left)) - (1u << max (-left, 0));
  global const float *corner = input + ((top + skipped) * in.width + left) * in.pixel_stride;
  global const float8 *taps = (global const float8 *) (weights + layer->depthwise.weights);
  global const float8 *bias = (global const float8 *) (weights + layer->depthwise.bias);
  float8 least = layer->depthwise.activation == LMP_ACTIVATION_RELU ? 0 : -INFINITY;

  taps += skipped * side;
  for (int c = 0; c < in.channels; c += RUN, taps += side * side, bias++) {
    float8 sums[STRIP];

    /* The next strip's new rows are asked for in their order in memory, a part with each run. */
    for (int v = side - stride - skipped; side == 3 && v < rows; v++)
      prefetch_floats (corner + (v * in.width + (STRIP - 1) * stride + side) * in.pixel_stride +
                           c * STRIP * stride,
                       RUN * STRIP * stride);
    UNROLLED
    for (int i = 0; i < STRIP; i++)
      sums[i] = *bias;
    filter_strip (corner + c, in.pixel_stride, in.width * in.pixel_stride, rows, columns, taps,
                  sums, side, stride);
    UNROLLED
    for (int i = 0; i < STRIP; i++)
      if (i < count)
        *(local float8 *) (to + i * pitch + c) = larger (least, sums[i]);
  }
}

static __attribute__ ((noinline)) void
stage_depthwise (global const float *input, global const float *weights, const LmpLayer *layer,
                 Tile tile)
{
  int width = layer->output.width, side = layer->window.width, stride = layer->window.stride_x;

  for (int done = 0, count; done < tile.count; done += count) {
    int x = (tile.first + done) % width, y = (tile.first + done) / width;
    local float *to = tile.rows + done * tile.pitch;

    count = min (STRIP, min (width - x, tile.count - done));
    if (side == 3 && stride == 1)
      stage_strip (input, weights, layer, x, y, count, to, tile.pitch, 3, 1);
    else if (side == 3)
      stage_strip (input, weights, layer, x, y, count, to, tile.pitch, 3, 2);
    else if (stride == 1)
      stage_strip (input, weights, layer, x, y, count, to, tile.pitch, 5, 1);
    else
      stage_strip (input, weights, layer, x, y, count, to, tile.pitch, 5, 2);
  }
  if (layer->depthwise.activation > LMP_ACTIVATION_RELU) {
    local float8 *runs = (local float8 *) tile.rows;

    for (int i = 0, activation = layer->depthwise.activation; i < tile.count * tile.pitch / RUN;
         i++)
      runs[i] = activate (runs[i], activation);
  }
}

/* It writes whole runs, so the next copy must overwrite the excess. */
INLINE void
copy_terms (local float *to, global const float *from, int count)
{
  UNALIGNED (local, float8, to) = LOAD (from);
#pragma nounroll
  for (int i = RUN; i < count; i += RUN)
    UNALIGNED (local, float8, to + i) = LOAD (from + i);
}

/* Copies a window that may reach outside the map, a pixel at a time. */
INLINE void
copy_window (local float *to, global const float *input, LmpMapView in, LmpKernelWindow window,
             int left, int top)
{
  for (int v = top; v < top + window.height; v++)
    for (int u = left; u < left + window.width; u++, to += in.channels)
      if (is_inside (v, in.height) && is_inside (u, in.width))
        copy_terms (to, input + (v * in.width + u) * in.pixel_stride, in.channels);
      else
        for (int i = 0; i < in.channels; i += RUN)
          UNALIGNED (local, float8, to + i) = 0;
}

/* Copies @count whole windows of one row. Each has @rows rows of @span floats. */
INLINE void
copy_windows (local float *to, int pitch, global const float *from, int step, int count, int rows,
              int row_stride, int span)
{
  for (int i = 0; i < count; i++, to += pitch, from += step)
    for (int v = 0; v < rows; v++)
      copy_terms (to + v * span, from + v * row_stride, span);
}

/* Copies each pixel's window into its row of the tile. */
static __attribute__ ((noinline)) void
stage_windows (global const float *input, const LmpLayer *layer, Tile tile)
{
  LmpMapView in = layer->input;
  LmpKernelWindow window = layer->window;
  int width = layer->output.width, step = window.stride_x * in.pixel_stride;
  int span = window.width * in.channels, row_stride = in.width * in.pixel_stride;
  bool is_gapless = window.width == 1 || in.pixel_stride == in.channels;

  for (int done = 0, count; done < tile.count; done += count) {
    int x = (tile.first + done) % width, y = (tile.first + done) / width;
    int left = x * window.stride_x - window.left, top = y * window.stride_y - window.top;
    int room = in.width - window.width - left;
    global const float *from = input + top * row_stride + left * in.pixel_stride;
    local float *to = tile.rows + done * tile.pitch;

    if (!is_gapless || left < 0 || room < 0 || top < 0 || top + window.height > in.height) {
      count = 1;
      copy_window (to, input, in, window, left, top);
      continue;
    }
    count = min (room / window.stride_x + 1, tile.count - done);
    if (window.height == 1)
      copy_windows (to, tile.pitch, from, step, count, 1, row_stride, span);
    else if (window.height == 3)
      copy_windows (to, tile.pitch, from, step, count, 3, row_stride, span);
    else
      copy_windows (to, tile.pitch, from, step, count, window.height, row_stride, span);
  }
}

/* Goes through a quad's sums: number n is that of pixel i and panel p. */
#define FOR_EACH_SUM(panels)                                                                       \
  UNROLLED for (int n = 0, i = 0, p = 0; n < LMP_QUAD * (panels);                                  \
                n++, i = n / (panels), p = n % (panels))

/* Sums a quad of @rows for @panels panels of the @filter. */
INLINE void
multiply_quad (local const float *rows, int pitch, global const float8 *filter, int depth,
               global const float8 *bias, float8 sums[LMP_QUAD][MAX_PANELS], const int panels)
{
  FOR_EACH_SUM (panels)
    sums[i][p] = bias[p];
#pragma unroll 4
  for (long term = 0; term < depth; term++)
    FOR_EACH_SUM (panels)
      sums[i][p] += (rows + i * pitch)[term] * (filter + p * depth)[term];
}

/* Activates and writes a whole quad and whole panels without leaving the registers. */
INLINE void
emit_quad (global float *to, int stride, global const float *other, int other_stride,
           float8 sums[LMP_QUAD][MAX_PANELS], int activation, const int panels)
{
  if (activation == LMP_ACTIVATION_RELU)
    FOR_EACH_SUM (panels)
      sums[i][p] = activate (sums[i][p], LMP_ACTIVATION_RELU);
  else if (activation == LMP_ACTIVATION_SILU)
    FOR_EACH_SUM (panels)
      sums[i][p] = activate (sums[i][p], LMP_ACTIVATION_SILU);
  if (other_stride > 0)
    FOR_EACH_SUM (panels)
      sums[i][p] += LOAD (other + i * other_stride + p * LMP_PANEL);
  FOR_EACH_SUM (panels)
    UNALIGNED (global, float8, to + i * stride + p * LMP_PANEL) = sums[i][p];
}

/* Computes @panels panels of outputs from @channel on, for the whole tile. */
INLINE void
multiply_panels (global float *arena, global const float *weights, const LmpLayer *layer, Tile tile,
                 int channel, const int panels)
{
  LmpMapView out = layer->output, other = layer->other;
  int depth = layer->depth, activation = layer->dense.activation;
  global const float *filter = dense_weights (arena, weights, layer) + channel * depth;
  global const float *bias = weights + layer->dense.bias + channel;
  bool is_usual = activation != LMP_ACTIVATION_SIGMOID && activation != LMP_ACTIVATION_EXP &&
                  channel + panels * LMP_PANEL <= out.channels;

  for (int done = 0; done < tile.count; done += LMP_QUAD) {
    float8 sums[LMP_QUAD][MAX_PANELS], spilled[LMP_QUAD * MAX_PANELS];
    int pixel = tile.first + done;

    /* The panels take turns to ask for the lines that the next task will write. */
    prefetch_floats (arena + item_start (out) + (pixel + tile.count) * out.pixel_stride +
                         channel * LMP_QUAD,
                     LMP_QUAD * panels * LMP_PANEL);
    multiply_quad (tile.rows + done * tile.pitch, tile.pitch, (global const float8 *) filter, depth,
                   (global const float8 *) bias, sums, panels);
    if (is_usual && done + LMP_QUAD <= tile.count) {
      emit_quad (arena + item_start (out) + pixel * out.pixel_stride + channel, out.pixel_stride,
                 arena + item_start (other) + pixel * other.pixel_stride + channel,
                 other.pixel_stride, sums, activation, panels);
      continue;
    }
    FOR_EACH_SUM (panels)
      spilled[n] = sums[i][p];
#pragma nounroll
    for (int n = 0; n < min (LMP_QUAD, tile.count - done) * panels; n++)
      emit (arena, layer, pixel + n / panels, channel + n % panels * LMP_PANEL,
            activate (spilled[n], activation));
  }
}

static __attribute__ ((noinline)) void
multiply_tile (global float *arena, global const float *weights, const LmpLayer *shared, Tile tile)
{
  LmpLayer layer = *shared;

  /* The rows that complete the last quad could otherwise hold denormals, which are slow. */
  for (int i = tile.count * tile.pitch; i % (LMP_QUAD * tile.pitch) != 0; i += RUN)
    *(local float8 *) (tile.rows + i) = 0;
  for (int channel = 0, panels; channel < layer.output.channels; channel += panels * LMP_PANEL) {
    int left = (layer.output.channels - channel + LMP_PANEL - 1) / LMP_PANEL;

    panels = left == 4 ? 2 : min (left, MAX_PANELS);
    if (panels == 3)
      multiply_panels (arena, weights, &layer, tile, channel, 3);
    else if (panels == 2)
      multiply_panels (arena, weights, &layer, tile, channel, 2);
    else
      multiply_panels (arena, weights, &layer, tile, channel, 1);
  }
}

/* Writes out a tile that has no dense filter to pass. */
static __attribute__ ((noinline)) void
emit_tile (global float *arena, const LmpLayer *shared, Tile tile)
{
  LmpLayer layer = *shared;

  for (int i = 0; i < tile.count; i++)
    for (int c = 0; c < layer.depth; c += RUN)
      emit (arena, &layer, tile.first + i, c, *(local float8 *) (tile.rows + i * tile.pitch + c));
}

/* Tasks: tiles of pixels, by items. */
GROUP_KERNEL void
convolve (global float *arena, global const float *weights, LmpLayer layer)
{
  local float8 rows[LMP_CPU_TILE / RUN + 1];
  int first = TASK (0) * layer.tile;
  Tile tile = { (local float *) rows, first,
                min (layer.tile, layer.output.width * layer.output.height - first),
                (layer.depth + RUN - 1) / RUN * RUN };
  global const float *input = arena + item_start (layer.input);

  if (layer.depthwise.weights >= 0)
    stage_depthwise (input, weights, &layer, tile);
  else
    stage_windows (input, &layer, tile);

  if (layer.dense.bias >= 0)
    multiply_tile (arena, weights, &layer, tile);
  else
    emit_tile (arena, &layer, tile);
}
