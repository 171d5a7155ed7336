#include "core/detect/train/pool.h"

#include <math.h>

#define MAX_ASPECT 4.0
#define SMALLEST_CELL 2

void
lmp_choose_window (double aspect, double area, int *width, int *height)
{
  aspect = CLAMP (aspect, 1 / MAX_ASPECT, MAX_ASPECT);
  *width = lround (sqrt (area * aspect));
  *height = lround (sqrt (area / aspect));
}

double
lmp_draw (guint32 *random)
{
  *random = *random * 1664525U + 1013904223U;
  return (*random >> 8) / (double) (1 << 24);
}

double
lmp_draw_within (guint32 *random, double reach)
{
  return (2 * lmp_draw (random) - 1) * reach;
}

int
lmp_draw_from (guint32 *random, int low, int high)
{
  return low + (int) (lmp_draw (random) * (high - low + 1));
}

/* A grid of equal cells, of which one or two count against the whole. */
LmpPoolFeature
lmp_draw_haar_feature (guint32 *random, int width, int height)
{
  static const struct {
    int across, down, marked, cells[2][2];
  } kinds[] = {
    { 2, 1, 1, { { 1, 0 } } },           /* an upright edge */
    { 1, 2, 1, { { 0, 1 } } },           /* a level edge */
    { 3, 1, 1, { { 1, 0 } } },           /* an upright line */
    { 1, 3, 1, { { 0, 1 } } },           /* a level line */
    { 2, 2, 2, { { 0, 0 }, { 1, 1 } } }, /* a checker */
    { 3, 3, 1, { { 1, 1 } } },           /* a spot */
  };
  int kind = lmp_draw_from (random, 0, G_N_ELEMENTS (kinds) - 1);
  int across = kinds[kind].across, down = kinds[kind].down;
  int w = lmp_draw_from (random, SMALLEST_CELL, width / across);
  int h = lmp_draw_from (random, SMALLEST_CELL, height / down);
  int x = lmp_draw_from (random, 0, width - across * w);
  int y = lmp_draw_from (random, 0, height - down * h);
  LmpPoolFeature feature = { { { x, y, across * w, down * h } },
                             across * down / kinds[kind].marked };

  for (int i = 0; i < kinds[kind].marked; i++) {
    const int *cell = kinds[kind].cells[i];
    memcpy (feature.rectangles[i + 1], (guint8[]){ x + cell[0] * w, y + cell[1] * h, w, h }, 4);
  }
  return feature;
}

LmpPoolFeature
lmp_draw_lbp_feature (guint32 *random, int width, int height)
{
  int w = lmp_draw_from (random, 1, width / 3), h = lmp_draw_from (random, 1, height / 3);
  int x = lmp_draw_from (random, 0, width - 3 * w), y = lmp_draw_from (random, 0, height - 3 * h);

  return (LmpPoolFeature){ { { x, y, w, h } } };
}
