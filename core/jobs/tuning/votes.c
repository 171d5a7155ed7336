#include "core/jobs/tuning/votes.h"

#include <math.h>

#define LBP_SIDE 3
#define SUM_BITS 40
#define RATIO_BITS 32

/* The window */

static int
scale_length (int length, float scale)
{
  return lrintf (length * scale);
}

static LmpPixelRect
find_inner (const LmpCascade *cascade, float scale)
{
  int rim = scale_length (1, scale);

  return (LmpPixelRect){
    rim, rim,
    MIN (scale_length (cascade->width - 2, scale), scale_length (cascade->width, scale) - rim),
    MIN (scale_length (cascade->height - 2, scale), scale_length (cascade->height, scale) - rim)
  };
}

static void
normalise (LmpGreyWindow *self)
{
  const LmpFrame *pixels = self->integral.pixels;
  LmpPixelRect inner = find_inner (self->cascade, self->feature_scale);
  gint64 sum = lmp_integral_sum (&self->integral, &inner, NULL), squares = 0;

  for (int y = inner.y; y < inner.y + inner.h; y++) {
    const guint8 *row = pixels->planes[0] + (gsize) y * pixels->strides[0];

    for (int x = inner.x; x < inner.x + inner.w; x++)
      squares += (gint64) row[x] * row[x];
  }
  self->area = inner.w * inner.h;

  double root = sqrt ((double) (self->area * squares - sum * sum));
  self->deviation = root / self->area;
  self->inverse = root > 0 ? 1 / root : INFINITY;
}

LmpGreyWindow *
lmp_grey_window_new (LmpCascade *cascade, LmpFrame *pixels, float feature_scale)
{
  LmpGreyWindow *self = g_atomic_rc_box_new0 (LmpGreyWindow);

  self->cascade = lmp_cascade_ref (cascade);
  self->feature_scale = feature_scale;
  lmp_integral_init (&self->integral, pixels, cascade->has_tilted);
  if (cascade->kind == LMP_CASCADE_HAAR)
    normalise (self);
  return self;
}

static void
clear_window (gpointer data)
{
  LmpGreyWindow *self = data;

  lmp_cascade_unref (self->cascade);
  lmp_integral_clear (&self->integral);
}

void
lmp_grey_window_unref (LmpGreyWindow *self)
{
  g_atomic_rc_box_release_full (self, clear_window);
}

/* Features */

/* What rounding pushes over the window's edge is moved back inside. */
static LmpPixelRect
scale_rect (const LmpCascade *cascade, const LmpRect *rect, gboolean tilted, float scale)
{
  int width = scale_length (cascade->width, scale), height = scale_length (cascade->height, scale);
  int cells = cascade->kind == LMP_CASCADE_LBP ? LBP_SIDE : 1;
  LmpPixelRect r = { scale_length (rect->x, scale), scale_length (rect->y, scale),
                     scale_length (rect->w, scale), scale_length (rect->h, scale), tilted };

  if (tilted) {
    r.h = MIN (r.h, MIN (width, height) - r.w);
    r.x = CLAMP (r.x, r.h, width - r.w);
    r.y = MIN (r.y, height - r.w - r.h);
  } else {
    r.w = MIN (r.w, width / cells);
    r.h = MIN (r.h, height / cells);
    r.x = MIN (r.x, width - cells * r.w);
    r.y = MIN (r.y, height - cells * r.h);
  }
  return r;
}

static float
exact_ratio (int a, int b)
{
  gint64 ratio = ((gint64) a << RATIO_BITS) / b;

  return ldexpf (ratio, -RATIO_BITS);
}

/* Rounding unbalances an enlarged feature, and the first weight makes up for it. */
static void
balance (LmpFeature *feature, const LmpCascade *cascade, const LmpTreeNode *node, float scale)
{
  LmpPixelRect inner = find_inner (cascade, scale);
  float growth = (float) (inner.w * inner.h) / ((cascade->width - 2) * (cascade->height - 2));
  int area = feature->rects[0].w * feature->rects[0].h;
  float bias = 0;

  if (scale == 1 || area == 0)
    return;
  for (int i = 0; i < feature->n_rects; i++)
    bias += node->rects[i].weight * (node->rects[i].w * node->rects[i].h);
  feature->weights[0] = bias * growth * exact_ratio (1, area);
  for (int i = 1; i < feature->n_rects; i++)
    feature->weights[0] -=
        feature->weights[i] * exact_ratio (feature->rects[i].w * feature->rects[i].h, area);
}

LmpFeature
lmp_feature_place (const LmpCascade *cascade, const LmpTreeNode *node, float feature_scale)
{
  if (cascade->kind == LMP_CASCADE_LBP) {
    LmpPixelRect cell = scale_rect (cascade, node->rects, FALSE, feature_scale);
    LmpFeature cells = { LMP_LBP_CELLS };

    for (int i = 0; i < LMP_LBP_CELLS; i++) {
      cells.rects[i] = cell;
      cells.rects[i].x += i % LBP_SIDE * cell.w;
      cells.rects[i].y += i / LBP_SIDE * cell.h;
      cells.weights[i] = i == LMP_LBP_CENTRE ? -1 : 1;
    }
    return cells;
  }

  LmpFeature feature = { lmp_node_count_rects (node) };
  for (int i = 0; i < feature.n_rects; i++) {
    feature.rects[i] = scale_rect (cascade, &node->rects[i], node->tilted, feature_scale);
    feature.weights[i] = node->rects[i].weight;
  }
  balance (&feature, cascade, node, feature_scale);
  return feature;
}

int
lmp_lbp_cell_get_bit (int cell)
{
  static const int bits[LMP_LBP_CELLS] = { 128, 64, 32, 1, 0, 16, 2, 4, 8 };

  return bits[cell];
}

int
lmp_lbp_code_get_side (const LmpTreeNode *node, int code)
{
  return node->codes[code / 32] >> code % 32 & 1 ? LMP_LEFT : LMP_RIGHT;
}

LmpResponse
lmp_grey_window_respond (const LmpGreyWindow *self, const LmpTreeNode *node)
{
  LmpResponse response = { lmp_feature_place (self->cascade, node, self->feature_scale) };
  const LmpFeature *feature = &response.feature;

  for (int i = 0; i < feature->n_rects; i++)
    response.sums[i] = lmp_integral_sum (&self->integral, &feature->rects[i], NULL);

  if (self->cascade->kind == LMP_CASCADE_LBP) {
    for (int i = 0; i < LMP_LBP_CELLS; i++)
      if (response.sums[i] >= response.sums[LMP_LBP_CENTRE])
        response.code |= lmp_lbp_cell_get_bit (i);
    response.side = lmp_lbp_code_get_side (node, response.code);
  } else {
    for (int i = 0; i < feature->n_rects; i++)
      response.difference += feature->weights[i] * (float) response.sums[i];
    response.value = response.difference * self->inverse;
    response.side = response.value < node->threshold ? LMP_LEFT : LMP_RIGHT;
  }
  return response;
}

void
lmp_grey_window_split (const LmpGreyWindow *self, const LmpFeature *feature, LmpShade *white,
                       LmpShade *black)
{
  const LmpFrame *pixels = self->integral.pixels;
  g_autofree double *weights = g_new (double, pixels->width);

  *white = *black = (LmpShade){ 0 };
  for (int y = 0; y < pixels->height; y++) {
    const guint8 *row = pixels->planes[0] + (gsize) y * pixels->strides[0];

    memset (weights, 0, pixels->width * sizeof *weights);
    for (int i = 0; i < feature->n_rects; i++) {
      int first, end;

      lmp_pixel_rect_get_row (&feature->rects[i], y, &first, &end);
      for (int x = first; x < end; x++)
        weights[x] += feature->weights[i];
    }
    for (int x = 0; x < pixels->width; x++) {
      LmpShade *shade = weights[x] > 0 ? white : black;

      shade->sum += weights[x] != 0 ? row[x] : 0;
      shade->weighted += fabs (weights[x]) * row[x];
    }
  }
}

/* Trees and stages */

/* Goes down from @root to a leaf, or to the node at @stop. Returns the last node's place. */
static int
descend (const LmpGreyWindow *self, const LmpTreeNode *root, int stop, float *leaf)
{
  int place = 0;

  while (place != stop) {
    int side = lmp_grey_window_respond (self, &root[place]).side;

    *leaf = root[place].leaves[side];
    if (root[place].children[side] == 0)
      break;
    place = root[place].children[side];
  }
  return place;
}

gboolean
lmp_grey_window_reaches (const LmpGreyWindow *self, const LmpTreeNode *root, int place)
{
  float leaf;

  return descend (self, root, place, &leaf) == place;
}

static gint64
to_sum (float value)
{
  return ceilf (ldexpf (CLAMP (value, -LMP_MAX_SUM, LMP_MAX_SUM), SUM_BITS));
}

static float
from_sum (gint64 sum)
{
  return ldexpf (sum, -SUM_BITS);
}

LmpStageVotes *
lmp_grey_window_vote (const LmpGreyWindow *self, int stage)
{
  const LmpCascade *cascade = self->cascade;
  const LmpStage *own = &cascade->stages[stage];
  LmpStageVotes *votes = g_malloc0 (sizeof *votes + own->count * sizeof (LmpVote));
  gint64 sum = 0;

  for (int i = cascade->carries_sum ? 0 : own->first; i < own->first + own->count; i++) {
    float leaf = 0;

    if (cascade->nodes[i].place != 0)
      continue;
    descend (self, &cascade->nodes[i], -1, &leaf);
    sum += to_sum (leaf);
    if (i < own->first)
      votes->start = from_sum (sum);
    else
      votes->votes[votes->n_votes++] = (LmpVote){ leaf, from_sum (sum) };
  }
  votes->sum = from_sum (sum);
  votes->margin = from_sum (sum - to_sum (own->threshold - LMP_STAGE_SLACK));
  return votes;
}
