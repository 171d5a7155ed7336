/* Cuts examples out of frames, and measures them. An example is stored as its integral image, with
 * LMP_BLOCK of them interleaved, so that one load fetches a corner of each. */
#include "kernels/detect/train/levels.cl"
#include "kernels/detect/train/types.h"
#include "kernels/image/layout.h"

#define SMEAR_TAPS 4

#define POINT(pair) ((float2) ((pair)[0], (pair)[1]))

size_t
find_block (const LmpExampleLayout *layout, int block)
{
  return (size_t) block * (layout->width + 1) * (layout->height + 1);
}

/* Bilinear with no low-pass filter, as a scan shrinks the frame. The edge is repeated. */
float
sample_grey (global const uchar *grey, const LmpOctave *frame, float2 at)
{
  int2 last = (int2) (frame->width, frame->height) - 1;
  float2 place = clamp (at - 0.5f, (float2) 0, convert_float2 (last));
  int2 near = convert_int2 (place), far = min (near + 1, last);
  float2 share = place - convert_float2 (near);
  global const uchar *upper = grey + near.y * frame->stride, *lower = grey + far.y * frame->stride;

  return mix (mix ((float) upper[near.x], (float) upper[far.x], share.x),
              mix ((float) lower[near.x], (float) lower[far.x], share.x), share.y);
}

int
view_pixel (global const uchar *grey, const LmpOctave *frame, const LmpCut *cut, float2 point)
{
  float2 at = POINT (cut->centre) + point.x * POINT (cut->across) + point.y * POINT (cut->down);
  int taps = cut->smear[0] != 0 || cut->smear[1] != 0 ? SMEAR_TAPS : 1;
  float sum = 0;

  if (dot (point, POINT (cut->cover)) > 1 || cut->rim * dot (point, point) > 1)
    at += POINT (cut->elsewhere);
  for (int i = 0; i < taps; i++)
    sum += sample_grey (grey, frame, at + ((i + 0.5f) / taps - 0.5f) * POINT (cut->smear));
  return min ((int) (sum / taps * (1 + dot (point, POINT (cut->light))) + 0.5f), 255);
}

/* Items: cuts. An example's inverse is that of kernels/detect/layout.h, or 0 if it is blank. */
kernel void
cut_examples (global const uchar *grey, LmpOctave frame, LmpExampleLayout layout,
              global const LmpCut *cuts, int count, global int *integrals, global float *inverses)
{
  if (get_global_id (0) >= count)
    return;

  const LmpCut cut = cuts[get_global_id (0)];
  int width = layout.width, height = layout.height, stride = (width + 1) * LMP_BLOCK;
  global int *row =
      integrals + find_block (&layout, cut.index / LMP_BLOCK) * LMP_BLOCK + cut.index % LMP_BLOCK;
  long sum = 0, squares = 0;

  /* The top row and the left column stay zero. */
  for (int y = 0; y < height; y++, row += stride) {
    for (int x = 0, running = 0; x < width; x++) {
      float2 point = ((float2) (x, y) + 0.5f) / (float2) (width, height) - 0.5f;
      int pixel = view_pixel (grey, &frame, &cut, point);

      running += pixel;
      row[stride + (x + 1) * LMP_BLOCK] = row[(x + 1) * LMP_BLOCK] + running;
      if (x > 0 && y > 0 && x < width - 1 && y < height - 1) {
        sum += pixel;
        squares += pixel * pixel;
      }
    }
  }

  long spread = (width - 2) * (height - 2) * squares - sum * sum;
  inverses[cut.index] = spread > 0 ? 1 / sqrt ((float) spread) : 0;
}

int8
sum_block (global const int8 *block, int stride, int x, int y, int w, int h)
{
  global const int8 *corner = block + y * stride + x;
  return corner[0] - corner[w] - corner[h * stride] + corner[h * stride + w];
}

/* By the signs of differences, since Oclgrind gets a mask from a vector comparison wrong. */
int8
code_block (global const int8 *block, int stride, int x, int y, int w, int h)
{
  const int bits[9] = { 128, 64, 32, 1, 0, 16, 2, 4, 8 };
  int8 centre = sum_block (block, stride, x + w, y + h, w, h), code = 0;

#pragma unroll
  for (int i = 0; i < 9; i++)
    code |=
        ~((sum_block (block, stride, x + i % 3 * w, y + i / 3 * h, w, h) - centre) >> 31) & bits[i];
  return code;
}

/* Items: features by blocks. @levels gets a row of examples for each feature. */
kernel void
measure_features (LmpExampleLayout layout, global const int8 *integrals,
                  global const float8 *inverses, global const LmpPoolFeature *pool, int features,
                  global uchar8 *levels)
{
  int number = get_global_id (0), at = get_global_id (1), stride = layout.width + 1;
  if (number >= features)
    return;

  global const int8 *block = integrals + find_block (&layout, at);
  global const uint8_t *whole = pool[number].rectangles[0];
  global uchar8 *level = levels + number * (layout.count / LMP_BLOCK) + at;

  if (layout.is_lbp) {
    *level = convert_uchar8 (code_block (block, stride, whole[0], whole[1], whole[2], whole[3]));
    return;
  }

  int8 value = -sum_block (block, stride, whole[0], whole[1], whole[2], whole[3]);
  for (int i = 1; i < 3; i++) {
    global const uint8_t *r = pool[number].rectangles[i];
    value += (int) pool[number].weight * sum_block (block, stride, r[0], r[1], r[2], r[3]);
  }

  float8 contrast = convert_float8 (value) * inverses[at] *
                    ((float) ((layout.width - 2) * (layout.height - 2)) / (whole[2] * whole[3]));
  *level = convert_uchar8 (convert_int8 (LEVEL_OF (contrast, LMP_HAAR_LEVELS)));
}

int8
goes_left (global const LmpTreeNode *node, global const int8 *block, float8 inverse,
           const LmpExampleLayout *layout)
{
  int stride = layout->width + 1, sides[LMP_BLOCK];
  global const LmpRect *r = node->rects;
  float8 value = 0;

  if (layout->is_lbp) {
    vstore8 (code_block (block, stride, r->x, r->y, r->w, r->h), 0, sides);
    for (int i = 0; i < LMP_BLOCK; i++)
      sides[i] = node->codes[sides[i] / 32] >> sides[i] % 32 & 1;
    return vload8 (0, sides) != 0;
  }
  for (; r < node->rects + 3; r++)
    value += r->weight * convert_float8 (sum_block (block, stride, r->x, r->y, r->w, r->h));
  return value * inverse < node->threshold;
}

/* Items: blocks. Adds up the leaves of @count stumps, as a scan would. */
kernel void
score_examples (LmpExampleLayout layout, global const int8 *integrals,
                global const float8 *inverses, global const LmpTreeNode *nodes, int count,
                global float8 *scores)
{
  int at = get_global_id (0);
  if (at >= layout.count / LMP_BLOCK)
    return;

  global const int8 *block = integrals + find_block (&layout, at);
  float8 score = 0;

  for (global const LmpTreeNode *node = nodes; node < nodes + count; node++)
    score += goes_left (node, block, inverses[at], &layout) ? (float8) node->leaves[LMP_LEFT]
                                                            : (float8) node->leaves[LMP_RIGHT];
  scores[at] = score;
}
