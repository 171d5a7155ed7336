#include "core/track/search.h"

#include <math.h>

#define SIZE_STEP 1.2
#define NEAR_SIZES 3
#define EDGE_MARGIN 0.2 /* a box's centre stays this many boxes inside the frame */
#define FEWEST_ROWS 8   /* below which the rows' own windows cost more than they find */

/* Sizes 0, 1, 2, 3, 4... are the pose's own, one step smaller, one larger, two smaller... */
static LmpPose
resize (LmpPose pose, guint size)
{
  int steps = (int) (size + 1) / 2;
  double factor = pow (SIZE_STEP, size % 2 == 1 ? -steps : steps);
  LmpBox box = lmp_pose_to_box (&pose);

  return (LmpPose){ pose.x, pose.y, box.w * factor, box.h * factor, 0 };
}

/* The windows of the size of @pose whose boxes' centres are in @centres. */
static LmpSearchGrid
make_grid (const LmpSearch *search, LmpPose pose, LmpBox centres)
{
  double margin_x = EDGE_MARGIN * pose.w, margin_y = EDGE_MARGIN * pose.h;
  LmpBox allowed = { margin_x, margin_y, search->width - 2 * margin_x,
                     search->height - 2 * margin_y };
  LmpBox area = lmp_box_intersect (&centres, &allowed);
  LmpSearchGrid grid = {
    .first = { area.x, area.y, pose.w, pose.h, 0 },
    .step_x = LMP_SEARCH_STEP * pose.w * search->fit.span_x / search->fit.width,
    .step_y = LMP_SEARCH_STEP * pose.h * search->fit.span_y / search->fit.height,
  };

  if (area.w > 0 && area.h > 0 && MIN (pose.w, pose.h) >= LMP_MIN_BOX_SIDE * 0.99 &&
      pose.w <= 1.1 * search->width && pose.h <= 1.1 * search->height) {
    grid.columns = (int) (area.w / grid.step_x) + 1;
    grid.rows = (int) (area.h / grid.step_y) + 1;
  }
  return grid;
}

LmpBox
lmp_search_grid_get_area (const LmpSearchGrid *self)
{
  return (LmpBox){ self->first.x - self->first.w / 2, self->first.y - self->first.h / 2,
                   self->first.w + self->columns * self->step_x,
                   self->first.h + self->rows * self->step_y };
}

static guint
add_grid (GArray *grids, const LmpSearchGrid *grid)
{
  if (grid->columns * grid->rows > 0)
    g_array_append_vals (grids, grid, 1);
  return grid->columns * grid->rows;
}

guint
lmp_search_near (const LmpSearch *search, double radius, GArray *grids)
{
  double x = CLAMP (search->pose.x, 0, search->width),
         y = CLAMP (search->pose.y, 0, search->height);
  guint windows = 0;

  for (guint size = 0; size < NEAR_SIZES; size++) {
    double reach = radius * lmp_pose_size (&search->pose);
    LmpSearchGrid grid;

    do {
      grid = make_grid (search, resize (search->pose, size),
                        lmp_box_around (x, y, 2 * reach, 2 * reach));
      reach *= 0.9;
    } while ((double) grid.columns * grid.rows > MAX (search->budget / NEAR_SIZES, 1));
    windows += add_grid (grids, &grid);
  }
  return windows;
}

guint
lmp_search_sweep (const LmpSearch *search, guint sizes, LmpSweep *sweep, GArray *grids)
{
  const LmpBox frame = { 0, 0, search->width, search->height };
  guint windows = 0;

  for (guint tried = 0; tried < sizes; tried++) {
    LmpSearchGrid grid = make_grid (search, resize (search->pose, sweep->size % sizes), frame);
    int left = MAX (grid.rows - sweep->row, 0);
    int affordable = (search->budget - MIN (windows, search->budget)) / MAX (grid.columns, 1);

    if (windows > 0 && affordable < MIN (left, FEWEST_ROWS))
      break;
    grid.first.y += sweep->row * grid.step_y;
    grid.rows = MIN (left, MAX (affordable, 1));
    windows += add_grid (grids, &grid);
    sweep->row += grid.rows;
    if (grid.rows < left)
      break;
    *sweep = (LmpSweep){ (sweep->size + 1) % sizes, 0 };
  }
  return windows;
}

LmpPose
lmp_window_fit_apply (const LmpWindowFit *fit, LmpPose pose)
{
  pose = lmp_pose_shift (pose, fit->shift_x, fit->shift_y);
  pose.w *= fit->span_x;
  pose.h *= fit->span_y;
  return pose;
}
