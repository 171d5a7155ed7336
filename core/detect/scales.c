#include "core/detect/scales.h"

#include <math.h>

#define STRIPE_COLUMNS 32
/* Work, measured in windows of a stock cascade. */
#define PIXELS_PER_WINDOW 4
#define NODES_PER_WINDOW 4096.0
#define SCALED_WINDOW_COST 6

/* Every scale at which the window fits. The roundings and their precisions are OpenCV's. */
static GArray *
list_factors (const LmpCascade *cascade, double scale_factor, const LmpBox *region)
{
  GArray *factors = g_array_new (FALSE, FALSE, sizeof (float));
  double factor = 1;

  while (rint (cascade->width * factor) <= region->w &&
         rint (cascade->height * factor) <= region->h) {
    float rounded = factor;

    g_array_append_val (factors, rounded);
    factor *= scale_factor;
  }
  return factors;
}

/* If no scale is within the sizes, the one nearest to the minimum is. */
static GArray *
choose_factors (const LmpCascade *cascade, const LmpDetectOptions *options, const LmpBox *region)
{
  g_autoptr (GArray) all = list_factors (cascade, options->scale_factor, region);
  GArray *chosen = g_array_new (FALSE, FALSE, sizeof (float));
  gboolean limited = options->max_width > 0 && options->max_height > 0;
  double least = INFINITY;
  float nearest = 1;

  for (guint i = 0; i < all->len; i++) {
    float factor = g_array_index (all, float, i);
    double width = rintf (cascade->width * factor), height = rintf (cascade->height * factor);
    double distance = pow (width - options->min_width, 2) + pow (height - options->min_height, 2);

    if (width >= options->min_width && width <= (limited ? options->max_width : region->w) &&
        height >= options->min_height && height <= (limited ? options->max_height : region->h))
      g_array_append_val (chosen, factor);
    if (distance < least) {
      least = distance;
      nearest = factor;
    }
  }
  if (chosen->len == 0 && all->len > 0)
    g_array_append_val (chosen, nearest);
  return chosen;
}

static int
count_steps (int positions, int step)
{
  return (MAX (positions, 0) + step - 1) / step;
}

static LmpScale
scale_features (const LmpCascade *cascade, const LmpDetectOptions *options, const LmpBox *region,
                float factor)
{
  int step = options->step > 0 ? lrintf (options->step * factor) : lrintf (MAX (factor, 2));
  int width = lrintf (cascade->width * factor), height = lrintf (cascade->height * factor);

  return (LmpScale){
    .area = { 0, *region, region->w, region->h, step, cascade->floor, LMP_SAMPLE_NONE, factor,
              .max_columns = count_steps (region->w - width + 1, step),
              .max_rows = width * height <= LMP_MAX_SCALED_AREA
                              ? count_steps (region->h - height + 1, step)
                              : 0 },
    .grid = { .step = step, .scale = 1, .box_width = width, .box_height = height },
  };
}

/* OpenCV scans rows in @stripes of equal height, which can leave out the last. The first scale
 * sets their number. */
static LmpScale
scale_picture (const LmpCascade *cascade, const LmpDetectOptions *options, const LmpBox *region,
               float factor, int *stripes)
{
  int width = lrintf ((float) region->w / factor), height = lrintf ((float) region->h / factor);
  int across = width - cascade->width + 1, down = MAX (height - cascade->height + 1, 0);
  int step = options->step;

  if (*stripes == 0)
    *stripes = MAX (count_steps (across, STRIPE_COLUMNS), 1);
  if (options->step == 0) {
    step = factor < 2 ? 2 : 1;
    down = MIN (down, *stripes * MAX (count_steps (down / step, *stripes), 1) * step);
  }
  return (LmpScale){
    .area = { 0, *region, width, height, step, cascade->floor,
              options->scaling == LMP_SCALING_AREA ? LMP_SAMPLE_AREA : LMP_SAMPLE_EXACT,
              .max_columns = count_steps (across, step), .max_rows = count_steps (down, step),
              .skips = options->step == 0 },
    .grid = { .step = step,
              .scale = factor,
              .box_width = lrintf (cascade->width * factor),
              .box_height = lrintf (cascade->height * factor),
              .skips = options->step == 0 },
  };
}

GArray *
lmp_scales_list (const LmpCascade *cascade, const LmpDetectOptions *options, const LmpBox *region)
{
  g_autoptr (GArray) factors = choose_factors (cascade, options, region);
  GArray *scales = g_array_new (FALSE, FALSE, sizeof (LmpScale));
  int stripes = 0;

  for (guint i = 0; i < factors->len; i++) {
    float factor = g_array_index (factors, float, i);
    LmpScale scale = options->scaling == LMP_SCALING_FEATURES
                         ? scale_features (cascade, options, region, factor)
                         : scale_picture (cascade, options, region, factor, &stripes);

    if (scale.area.max_columns > 0 && scale.area.max_rows > 0)
      g_array_append_val (scales, scale);
  }
  return scales;
}

LmpBox
lmp_grid_locate (const LmpGrid *grid, const LmpBox *region, int column, int row)
{
  return (LmpBox){ region->x + rintf (column * grid->step * grid->scale),
                   region->y + rintf (row * grid->step * grid->scale), grid->box_width,
                   grid->box_height };
}

gboolean
lmp_scale_keep_rows (LmpScale *scale, int first, int end)
{
  LmpScanArea *area = &scale->area;

  end = MIN (end, area->top + area->max_rows);
  scale->grid.top = area->top = MAX (first, area->top);
  area->max_rows = end - area->top;
  return area->max_rows > 0;
}

double
lmp_scale_find_column (const LmpScale *scale, double x)
{
  return (x - scale->grid.box_width / 2.0) / (scale->grid.step * scale->grid.scale);
}

double
lmp_scale_find_row (const LmpScale *scale, double y)
{
  return (y - scale->grid.box_height / 2.0) / (scale->grid.step * scale->grid.scale);
}

static double
cost_of_row (const LmpScanArea *area, const LmpCascade *cascade)
{
  double windows = area->max_columns * (1 + floor (cascade->n_nodes / NODES_PER_WINDOW));
  double pixels = (double) area->width * area->step;

  if (area->sampling == LMP_SAMPLE_NONE)
    return windows * SCALED_WINDOW_COST + (double) cascade->n_nodes / area->max_rows;
  if (area->sampling == LMP_SAMPLE_AREA)
    pixels = pixels * PIXELS_PER_WINDOW + area->source.w * area->source.h / area->max_rows;
  return windows + pixels / PIXELS_PER_WINDOW;
}

GArray *
lmp_scales_batch (const GArray *scales, const LmpCascade *cascade, double budget,
                  gboolean largest_first)
{
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (LmpScale));
  double spent = 0;

  for (guint i = 0; i < scales->len; i++) {
    const LmpScale *scale =
        &g_array_index (scales, LmpScale, largest_first ? scales->len - 1 - i : i);
    double cost = cost_of_row (&scale->area, cascade);
    int row = scale->area.top, end = row + scale->area.max_rows;

    while (row < end) {
      int rows = fmin (ceil ((budget - spent) / cost), end - row);
      LmpScale part = *scale;

      lmp_scale_keep_rows (&part, row, row + rows);
      row += rows;
      spent += rows * cost;
      part.ends_scale = row == end;
      part.ends_batch = spent >= budget || (row == end && (largest_first || i + 1 == scales->len));
      if (part.ends_batch)
        spent = 0;
      g_array_append_val (parts, part);
    }
  }
  return parts;
}
