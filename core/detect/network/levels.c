#include "core/detect/network/levels.h"

#include <math.h>

#define MOST_ZOOM 2.0
#define LEVEL_RATIO 4.0
/* Beyond this many times its reach, a network takes parts of an object for the whole. */
#define OVERREACH 1.5

/* These are in the network's pixels. An object that is too large for the overlap of two tiles is
 * large enough for the next level. */
#define LONGEST_TILE 1920
#define TILE_OVERLAP 192
#define CUT_MARGIN 8
#define COARSE_LEAST_SIDE 32

/* How the tiles of a level divide one axis of the region, in the frame's pixels. */
typedef struct {
  int count, input;
  double start, step, length, margin;
} Axis;

static Axis
divide_axis (double start, double length, double scale)
{
  double side = MAX (round (length * scale), 1);
  int count = MAX (ceil ((side - TILE_OVERLAP) / (LONGEST_TILE - TILE_OVERLAP)), 1);
  int input = lmp_round_up (ceil ((side + (count - 1) * TILE_OVERLAP) / count), LMP_INPUT_UNIT);
  double step = count > 1 ? (length - input / scale) / (count - 1) : 0;

  return (Axis){ count, input, start, step, input / scale, CUT_MARGIN / scale };
}

/* Where tile @index sees whole objects. Nothing is cut off at the region's own edges. */
static void
find_inside (const Axis *axis, int index, double *from, double *to)
{
  double start = axis->start + index * axis->step;

  *from = index > 0 ? start + axis->margin : -G_MAXINT;
  *to = index < axis->count - 1 ? start + axis->length - axis->margin : G_MAXINT;
}

/* Returns whether a coarser level must follow. */
static gboolean
add_level (GArray *tiles, const LmpSurvey *survey, const LmpInputRange *range, int level,
           double scale)
{
  const LmpBox *region = &survey->region;
  Axis across = divide_axis (region->x, region->w, scale * survey->pixel_aspect);
  Axis down = divide_axis (region->y, region->h, scale);
  gboolean is_last = across.count * down.count == 1 &&
                     MIN (region->w * survey->pixel_aspect, region->h) * scale <= range->reach;

  for (int i = 0; i < across.count * down.count; i++) {
    int column = i % across.count, row = i / across.count;
    double left, right, top, bottom;

    find_inside (&across, column, &left, &right);
    find_inside (&down, row, &top, &bottom);

    LmpTile tile = {
      .level = level,
      .width = across.input,
      .height = down.input,
      .source = { across.start + column * across.step, down.start + row * down.step, across.length,
                  down.length },
      .inside = lmp_box_from_corners (left, top, right, bottom),
      .least_side = level > 0 ? COARSE_LEAST_SIDE / scale : 0,
      .most_side = is_last ? INFINITY : OVERREACH * range->reach / scale,
    };
    g_array_append_val (tiles, tile);
  }
  return !is_last;
}

/* A frame within the range is taken as it is, since resampling only blurs it. Otherwise its shorter
 * side is made to fill the input, so that little work goes into padding. */
static double
choose_scale (double width, double height, double detail, const LmpInputRange *range)
{
  double area = width * height, shorter = MIN (width, height);
  double fitted = sqrt (CLAMP (area, range->least_area, range->most_area) / area);
  double scale = MIN (fitted, MOST_ZOOM) * detail;
  double units = round (shorter * scale / LMP_INPUT_UNIT);

  return scale == 1 || units < 4 ? scale : units * LMP_INPUT_UNIT / shorter;
}

GArray *
lmp_levels_plan (const LmpSurvey *survey, const LmpInputRange *range)
{
  GArray *tiles = g_array_new (FALSE, FALSE, sizeof (LmpTile));
  double width = survey->region.w * survey->pixel_aspect, height = survey->region.h;
  double scale = choose_scale (width, height, survey->detail, range);

  for (int level = 0; add_level (tiles, survey, range, level, scale); level++)
    scale /= LEVEL_RATIO;
  return tiles;
}
