#include "tests/reference/scan.h"

#include <math.h>

typedef struct {
  int x, y, w, h;
} Rect;

typedef struct {
  const guint8 *corner;
  int stride, width, height;
  float scale, area_ratio, inverse;
} Window;

static int
pixel_at (const LmpFrame *grey, int x, int y)
{
  return grey->planes[0][y * grey->strides[0] + x];
}

static int
octave_pixel (const LmpFrame *grey, int octave, int x, int y) /* NOLINT(misc-no-recursion) */
{
  int sum = 2;

  if (octave == 0)
    return pixel_at (grey, x, y);
  for (int i = 0; i < 4; i++)
    sum += octave_pixel (grey, octave - 1, 2 * x + i % 2, 2 * y + i / 2);
  return sum / 4;
}

/* Fills in two pixels from @low to @high, and returns the second's weight in 256. */
static int
find_taps (double position, int low, int high, int taps[2])
{
  int whole = floor (position);

  taps[0] = CLAMP (low + whole, low, high);
  taps[1] = CLAMP (low + whole + 1, low, high);
  return lrint ((position - whole) * 256);
}

static int
interpolate (const LmpFrame *grey, int octave, const LmpScanArea *area, int x, int y)
{
  LmpBox box = area->source, bounds = box;
  int xs[2], ys[2], sum = 32768;

  if (area->sampling == LMP_SAMPLE_OCTAVE) {
    double size = 1 << octave;
    box = (LmpBox){ box.x / size, box.y / size, box.w / size, box.h / size };
    bounds = (LmpBox){ 0, 0, grey->width >> octave, grey->height >> octave };
  }

  int right = find_taps (box.x - bounds.x + (1 / (area->width / box.w) * (x + 0.5) - 0.5), bounds.x,
                         bounds.x + bounds.w - 1, xs);
  int lower = find_taps (box.y - bounds.y + (1 / (area->height / box.h) * (y + 0.5) - 0.5),
                         bounds.y, bounds.y + bounds.h - 1, ys);
  for (int i = 0; i < 4; i++)
    sum += (i % 2 ? right : 256 - right) * (i / 2 ? lower : 256 - lower) *
           octave_pixel (grey, octave, xs[i % 2], ys[i / 2]);
  return sum >> 16;
}

/* How much of pixel @i of @pixels lies under sample @sample of @samples, in 1 / @samples. */
static gint64
shared_length (int i, int pixels, int sample, int samples)
{
  return MAX (MIN ((i + 1) * samples, (sample + 1) * pixels) - MAX (i * samples, sample * pixels),
              0);
}

static int
average (const LmpFrame *grey, const LmpScanArea *area, int x, int y)
{
  int width = area->source.w, height = area->source.h;
  gint64 sum = 0, whole = (gint64) width * height;

  for (int j = y * height / area->height; shared_length (j, height, y, area->height) > 0; j++)
    for (int i = x * width / area->width; shared_length (i, width, x, area->width) > 0; i++)
      sum += shared_length (i, width, x, area->width) * shared_length (j, height, y, area->height) *
             pixel_at (grey, area->source.x + i, area->source.y + j);
  return (sum + whole / 2) / whole;
}

guint8 *
reference_sample (const LmpFrame *grey, int octaves, const LmpScanArea *area)
{
  guint8 *level = g_malloc ((gsize) area->width * area->height);
  int octave = 0;

  if (area->sampling == LMP_SAMPLE_OCTAVE)
    octave =
        CLAMP (floor (log2 (fmin (area->source.w / area->width, area->source.h / area->height))), 0,
               octaves - 1);
  for (int y = 0; y < area->height; y++)
    for (int x = 0; x < area->width; x++)
      level[y * area->width + x] = area->sampling == LMP_SAMPLE_AREA
                                       ? average (grey, area, x, y)
                                       : interpolate (grey, octave, area, x, y);
  return level;
}

static gint64
sum_upright (const Window *window, Rect rect, int power)
{
  gint64 sum = 0;

  for (int y = rect.y; y < rect.y + rect.h; y++) {
    for (int x = rect.x; x < rect.x + rect.w; x++) {
      int pixel = window->corner[y * window->stride + x];
      sum += power == 2 ? pixel * pixel : pixel;
    }
  }
  return sum;
}

/* Each step along the two diagonals covers two pixels, one above the other. */
static gint64
sum_tilted (const Window *window, Rect rect)
{
  gint64 sum = 0;

  for (int i = 0; i < rect.w; i++)
    for (int j = 0; j < rect.h; j++)
      sum += sum_upright (window, (Rect){ rect.x - 1 + i - j, rect.y + i + j, 1, 2 }, 1);
  return sum;
}

static Rect
scale_rect (const Window *window, const LmpRect *rect, gboolean tilted, int cells)
{
  float s = window->scale;
  Rect r = { lrintf (rect->x * s), lrintf (rect->y * s), lrintf (rect->w * s),
             lrintf (rect->h * s) };

  if (tilted) {
    while (r.w + r.h > MIN (window->width, window->height))
      r.h--;
    r.x = CLAMP (r.x, r.h, window->width - r.w);
    r.y = MIN (r.y, window->height - r.w - r.h);
  } else {
    r.w = MIN (r.w, window->width / cells);
    r.h = MIN (r.h, window->height / cells);
    r.x = MIN (r.x, window->width - cells * r.w);
    r.y = MIN (r.y, window->height - cells * r.h);
  }
  return r;
}

static float
ratio (int a, int b)
{
  return ldexpf (floor (ldexp (a, 32) / b), -32);
}

static gboolean
haar_goes_left (const Window *window, const LmpTreeNode *node)
{
  float sums[3], weights[3], bias = 0;
  int areas[3];

  for (int i = 0; i < 3; i++) {
    Rect rect = scale_rect (window, &node->rects[i], node->tilted, 1);

    sums[i] = node->tilted ? sum_tilted (window, rect) : sum_upright (window, rect, 1);
    areas[i] = rect.w * rect.h;
    weights[i] = node->rects[i].weight;
    bias += weights[i] * (node->rects[i].w * node->rects[i].h);
  }
  if (window->scale != 1 && areas[0] > 0)
    weights[0] = bias * window->area_ratio * ratio (1, areas[0]) -
                 weights[1] * ratio (areas[1], areas[0]) - weights[2] * ratio (areas[2], areas[0]);
  return (weights[0] * sums[0] + weights[1] * sums[1] + weights[2] * sums[2]) * window->inverse <
         node->threshold;
}

static gboolean
lbp_goes_left (const Window *window, const LmpTreeNode *node)
{
  static const int bits[9] = { 128, 64, 32, 1, 0, 16, 2, 4, 8 };
  Rect cell = scale_rect (window, &node->rects[0], FALSE, 3);
  gint64 sums[9];
  int code = 0;

  for (int i = 0; i < 9; i++)
    sums[i] = sum_upright (
        window, (Rect){ cell.x + i % 3 * cell.w, cell.y + i / 3 * cell.h, cell.w, cell.h }, 1);
  for (int i = 0; i < 9; i++)
    code |= sums[i] >= sums[4] ? bits[i] : 0;
  return node->codes[code / 32] >> code % 32 & 1;
}

static float
find_leaf (const LmpCascade *cascade, const Window *window, const LmpTreeNode *root)
{
  for (const LmpTreeNode *node = root;;) {
    gboolean left =
        (cascade->kind == LMP_CASCADE_LBP ? lbp_goes_left : haar_goes_left) (window, node);
    int side = left ? LMP_LEFT : LMP_RIGHT;

    if (node->children[side] == 0)
      return node->leaves[side];
    node = root + node->children[side];
  }
}

/* Returns whether the window has contrast enough. */
static gboolean
normalise (Window *window, const LmpCascade *cascade, float floor)
{
  int rim = lrintf (window->scale);
  Rect inner = { rim, rim, MIN (lrintf ((cascade->width - 2) * window->scale), window->width - rim),
                 MIN (lrintf ((cascade->height - 2) * window->scale), window->height - rim) };
  gint64 area = inner.w * inner.h, sum = sum_upright (window, inner, 1);
  gint64 spread = area * sum_upright (window, inner, 2) - sum * sum;

  window->area_ratio = (float) area / ((cascade->width - 2) * (cascade->height - 2));
  window->inverse = 1 / sqrt (spread);
  return spread > 0 && (double) area * window->inverse < 1.0 / floor;
}

ReferenceVerdict
reference_judge (const LmpCascade *cascade, const LmpScanArea *area, const guint8 *level, int x,
                 int y)
{
  float scale = area->sampling == LMP_SAMPLE_NONE ? area->feature_scale : 1;
  Window window = { level + y * area->width + x, area->width, lrintf (cascade->width * scale),
                    lrintf (cascade->height * scale), scale };
  double sum = 0;

  if (cascade->kind == LMP_CASCADE_HAAR && !normalise (&window, cascade, area->floor))
    return (ReferenceVerdict){ LMP_DEPTH_FLAT, -INFINITY, -INFINITY };
  for (int n = 0; n < cascade->n_stages; n++) {
    const LmpStage *stage = &cascade->stages[n];
    float bar = stage->threshold - LMP_STAGE_SLACK;

    if (!cascade->carries_sum)
      sum = 0;
    for (int i = stage->first; i < stage->first + stage->count; i++)
      if (cascade->nodes[i].place == 0)
        sum += find_leaf (cascade, &window, &cascade->nodes[i]);
    if (sum < bar)
      return (ReferenceVerdict){ n, -INFINITY, sum - bar };
  }
  return (ReferenceVerdict){ cascade->n_stages, sum, sum };
}
