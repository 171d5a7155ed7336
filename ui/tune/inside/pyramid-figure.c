#include <glib/gi18n.h>
#include <math.h>

#include "ui/tune/inside/drawing.h"
#include "ui/tune/inside/figures.h"

#define PICTURES_SHARE 0.36
#define ARROW_WIDTH 44
/* The chart has three columns: the pyramid from the side, the windows and the hits. */
#define COLUMNS 3
#define MARK_WIDTH 10
#define BAR_SHARE 0.75
#define LEVEL_OPACITY 0.3
/* A picture has at most this many pixels to a logical one. */
#define SHARPNESS 4

struct _LmpPyramidFigure {
  LmpInsideFigure parent_instance;
};

G_DEFINE_FINAL_TYPE (LmpPyramidFigure, lmp_pyramid_figure, LMP_TYPE_INSIDE_FIGURE)

static void
narrow (LmpPlot *plot)
{
  double top = round (PICTURES_SHARE * plot->height) + 2 * LMP_LINE_HEIGHT + 6;

  plot->area = (LmpBox){ MARK_WIDTH, top, fmax (plot->width - MARK_WIDTH, 1),
                         fmax (plot->height - top - LMP_LINE_HEIGHT, 1) };
}

/* The level of the window in question, or -1. */
static int
find_marked_level (const LmpAnswer *answer)
{
  return answer->inside.window != NULL ? answer->diagnosis.verdict.level : -1;
}

/* The pictures */

/* The scanned part of the picture, with no more pixels than @width and than @box can show. */
static void
draw_picture (const LmpPlot *plot, const LmpUpdate *update, const LmpBox *region, int width,
              gboolean is_grey, const LmpBox *box)
{
  const LmpFrame *frame = update->frame;
  int columns = MAX (fmin (width, SHARPNESS * box->w), 1);
  int rows = MAX (lround (columns * region->h / region->w), 1);
  cairo_surface_t *whole = cairo_image_surface_create_for_data (
      (guchar *) g_bytes_get_data (update->picture, NULL), CAIRO_FORMAT_RGB24, frame->width,
      frame->height, 4 * frame->width);
  cairo_surface_t *small = cairo_image_surface_create (CAIRO_FORMAT_RGB24, columns, rows);
  cairo_t *cr = cairo_create (small);

  cairo_scale (cr, columns / region->w, rows / region->h);
  cairo_set_source_surface (cr, whole, -region->x, -region->y);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_BILINEAR);
  cairo_paint (cr);
  if (is_grey) {
    cairo_set_operator (cr, CAIRO_OPERATOR_HSL_SATURATION);
    cairo_set_source_rgb (cr, 0, 0, 0);
    cairo_paint (cr);
  }
  cairo_destroy (cr);
  lmp_plot_draw_image (plot, small, box);
  cairo_surface_destroy (small);
  cairo_surface_destroy (whole);
}

/* @window is in the frame, whose @region is shown in @box. */
static void
outline_window (const LmpPlot *plot, const LmpBox *window, const LmpBox *region, const LmpBox *box)
{
  double scale = box->w / region->w;

  cairo_rectangle (plot->cr, box->x + (window->x - region->x) * scale,
                   box->y + (window->y - region->y) * scale, window->w * scale, window->h * scale);
  lmp_plot_use_colour (plot, "dark_5");
  cairo_set_line_width (plot->cr, 2.5);
  cairo_stroke_preserve (plot->cr);
  lmp_plot_use_colour (plot, "yellow_3");
  cairo_set_line_width (plot->cr, 1.5);
  cairo_stroke (plot->cr);
}

/* The window of @level that is centred nearest to the one in question, or else its first. */
static LmpBox
choose_window (const LmpAnswer *answer, const LmpPyramidLevel *level)
{
  const LmpBox *asked = &answer->diagnosis.verdict.window;
  double pitch = level->grid.step * level->grid.scale;
  long column =
      lround ((lmp_box_centre_x (asked) - level->region.x - level->grid.box_width / 2.0) / pitch);
  long row =
      lround ((lmp_box_centre_y (asked) - level->region.y - level->grid.box_height / 2.0) / pitch);

  return lmp_pyramid_level_locate (level, CLAMP (column, 0, level->columns - 1),
                                   CLAMP (row, 0, level->rows - 1));
}

static void
write_sizes (const LmpPlot *plot, double x, double y, double room, const LmpBox *window,
             const LmpBox *picture)
{
  /* Translators: the sizes of a window and of the picture that it lies in. */
  lmp_plot_write_within (plot, x, y, 0.5, room, _ ("%.0f×%.0f in %.0f×%.0f"), window->w, window->h,
                         picture->w, picture->h);
}

static void
draw_pictures (const LmpPlot *plot, const LmpAnswer *answer)
{
  const LmpPyramidLevel *level = lmp_inside_get_level (&answer->inside);
  const LmpBox *region = &level->region;
  double middle = plot->width / 2, room = middle - ARROW_WIDTH / 2.0;
  LmpBox whole = lmp_fit_shape (&(LmpBox){ 0, 0, room, round (PICTURES_SHARE * plot->height) },
                                region->w, region->h);
  double share = level->width / region->w, y = whole.y + whole.h + LMP_LINE_HEIGHT / 2.0;
  LmpBox window = choose_window (answer, level);

  whole.x = room - whole.w;
  LmpBox before = { plot->width - room, whole.y, whole.w, whole.h };
  LmpBox shrunk = lmp_box_around (lmp_box_centre_x (&before), lmp_box_centre_y (&before),
                                  share * whole.w, share * whole.h);

  lmp_plot_use_ink (plot, LMP_PLOT_FAINT);
  lmp_plot_fill (plot, &before);
  draw_picture (plot, answer->question.update, region, region->w, FALSE, &whole);
  draw_picture (plot, answer->question.update, region, level->width, TRUE, &shrunk);
  outline_window (plot, &window, region, &whole);
  outline_window (plot, &window, region, &shrunk);

  lmp_plot_use_ink (plot, 1);
  lmp_plot_write_within (plot, middle, lmp_box_centre_y (&whole) - LMP_LINE_HEIGHT / 2.0, 0.5,
                         ARROW_WIDTH - 4, "÷ %.2f", level->grid.scale);
  lmp_plot_write_within (plot, middle, lmp_box_centre_y (&whole) + LMP_LINE_HEIGHT / 2.0, 0.5,
                         ARROW_WIDTH, "→");
  room = fmin (room, whole.w + ARROW_WIDTH - LMP_FIGURE_GAP);
  write_sizes (plot, lmp_box_centre_x (&whole), y, room, &window, region);
  write_sizes (plot, lmp_box_centre_x (&before), y, room,
               &(LmpBox){ 0, 0, level->window_width, level->window_height },
               &(LmpBox){ 0, 0, level->width, level->height });
}

/* The chart */

static LmpBox
place_cell (const LmpPlot *plot, const GArray *levels, int level, int column)
{
  double pitch = plot->area.h / levels->len, width = plot->area.w / COLUMNS;

  return (LmpBox){ plot->area.x + column * width, plot->area.y + plot->area.h - (level + 1) * pitch,
                   width - LMP_FIGURE_GAP / 2.0, pitch };
}

/* @across is 0 for a bar that starts at the left, and 0.5 for one that is centred. */
static void
draw_bar (const LmpPlot *plot, const LmpBox *cell, double share, double across)
{
  double width = share > 0 ? fmax (share * cell->w, 1) : 0;
  double height = fmax (BAR_SHARE * cell->h, fmin (cell->h, 2));

  lmp_plot_fill (plot, &(LmpBox){ cell->x + across * (cell->w - width),
                                  cell->y + (cell->h - height) / 2, width, height });
}

static void
draw_levels (const LmpPlot *plot, const GArray *levels, int chosen)
{
  const LmpPyramidLevel *all = (const LmpPyramidLevel *) levels->data;
  double most_windows = 1, most_hits = 1;

  for (guint i = 0; i < levels->len; i++) {
    most_windows = fmax (most_windows, all[i].windows);
    most_hits = fmax (most_hits, all[i].hits);
  }
  for (int i = 0; i < (int) levels->len; i++) {
    LmpBox cell = place_cell (plot, levels, i, 0);

    lmp_plot_use_ink (plot, i == chosen ? 1 : all[i].windows > 0 ? LEVEL_OPACITY : LMP_PLOT_FAINT);
    draw_bar (plot, &cell, (double) all[i].width / all[0].width, 0.5);
    lmp_plot_use_colour (plot, "yellow_4");
    draw_bar (plot, &cell, (double) all[i].window_width / all[0].width, 0.5);
    cell = place_cell (plot, levels, i, 1);
    lmp_plot_use_colour (plot, "blue_3");
    draw_bar (plot, &cell, (double) all[i].windows / most_windows, 0);
    cell = place_cell (plot, levels, i, 2);
    lmp_plot_use_colour (plot, "orange_3");
    draw_bar (plot, &cell, (double) all[i].hits / most_hits, 0);
  }
}

/* Each column has its name above it, and the chosen level's figure below. */
static void
draw_labels (const LmpPlot *plot, const LmpInside *inside)
{
  const LmpPyramidLevel *level = lmp_inside_get_level (inside);
  const char *names[COLUMNS] = { _ ("Level"), _ ("Windows"), _ ("Raw hits") };
  const double numbers[COLUMNS] = { inside->level + 1, (double) level->windows,
                                    (double) level->hits };

  for (int i = 0; i < COLUMNS; i++) {
    LmpBox cell = place_cell (plot, inside->levels, 0, i);
    double across = i == 0 ? 0.5 : 0, x = cell.x + across * cell.w;

    lmp_plot_use_ink (plot, LMP_PLOT_DIM);
    lmp_plot_write_within (plot, x, plot->area.y - LMP_LINE_HEIGHT / 2.0, across, cell.w, "%s",
                           names[i]);
    lmp_plot_use_ink (plot, 1);
    lmp_plot_write_within (plot, x, plot->height - LMP_LINE_HEIGHT / 2.0, across, cell.w, "%'.0f",
                           numbers[i]);
  }
}

static void
draw_mark (const LmpPlot *plot, const GArray *levels, int level)
{
  LmpBox cell = place_cell (plot, levels, level, 0);

  cairo_save (plot->cr);
  cairo_translate (plot->cr, cell.x - 1, lmp_box_centre_y (&cell));
  cairo_rotate (plot->cr, -G_PI_2);
  lmp_plot_point_at (plot, 0, 0);
  cairo_restore (plot->cr);
}

static void
draw (LmpInsideFigure *figure, LmpPlot *plot, const LmpAnswer *answer)
{
  const LmpInside *inside = &answer->inside;

  narrow (plot);
  draw_pictures (plot, answer);

  LmpBox cell = place_cell (plot, inside->levels, inside->level, 0);
  double height = fmax (cell.h, 2);
  lmp_plot_use_ink (plot, 2 * LMP_PLOT_FAINT);
  lmp_plot_fill (plot,
                 &(LmpBox){ cell.x, lmp_box_centre_y (&cell) - height / 2, plot->area.w, height });
  draw_levels (plot, inside->levels, inside->level);
  draw_labels (plot, inside);
  if (find_marked_level (answer) >= 0)
    draw_mark (plot, inside->levels, find_marked_level (answer));
}

static char *
describe_level (const GArray *levels, int index)
{
  const LmpPyramidLevel *level = &g_array_index (levels, LmpPyramidLevel, index);

  if (level->windows == 0)
    return g_strdup_printf (_ ("Level %d of %u is not scanned."), index + 1, levels->len);
  return g_strdup_printf (
      _ ("Level %d of %u looks for objects of %d×%d. Step: %d; windows: %'.0f; raw hits: %'.0f."),
      index + 1, levels->len, level->grid.box_width, level->grid.box_height, level->grid.step,
      (double) level->windows, (double) level->hits);
}

static char *
describe (LmpInsideFigure *figure, const LmpAnswer *answer)
{
  int marked = find_marked_level (answer);
  g_autofree char *level = describe_level (answer->inside.levels, answer->inside.level);
  g_autofree char *mark =
      marked < 0 ? NULL
                 : g_strdup_printf (_ ("The window in question is on level %d."), marked + 1);

  return g_strjoin (" ",
                    answer->question.settings[0]->options.scaling == LMP_SCALING_FEATURES
                        ? _ ("The picture keeps its size, and the yellow window grows.")
                        : _ ("The yellow window keeps its size, and the picture shrinks."),
                    level, mark, NULL);
}

/* The level at @y, or -1. */
static int
find_level (LmpPlot *plot, const LmpAnswer *answer, double y)
{
  narrow (plot);

  double share = 1 - (y - plot->area.y) / plot->area.h;
  return answer != NULL && share >= 0 && share < 1 ? (int) (share * answer->inside.levels->len)
                                                   : -1;
}

static char *
explain (LmpFigure *figure, LmpPlot *plot, double x, double y)
{
  const LmpAnswer *answer = lmp_inside_figure_get_answer (figure);
  int level = find_level (plot, answer, y);

  return level >= 0 ? describe_level (answer->inside.levels, level) : NULL;
}

static void
pointer (LmpFigure *figure, LmpPlot *plot, LmpFigurePhase phase, double x, double y)
{
  int level = find_level (plot, lmp_inside_figure_get_answer (figure), y);

  if (level >= 0 && (phase == LMP_FIGURE_PRESS || phase == LMP_FIGURE_DRAG))
    lmp_workbench_set_level (lmp_inside_figure_get_workbench (figure), level);
}

static gboolean
key (LmpFigure *figure, guint keyval, GdkModifierType modifiers)
{
  const LmpAnswer *answer = lmp_inside_figure_get_answer (figure);
  int step = (keyval == GDK_KEY_Up || keyval == GDK_KEY_Right) -
             (keyval == GDK_KEY_Down || keyval == GDK_KEY_Left);

  if (step == 0 || modifiers != 0 || answer == NULL)
    return FALSE;

  LmpWorkbench *workbench = lmp_inside_figure_get_workbench (figure);
  int level =
      lmp_inside_find_next_level (&answer->inside, lmp_workbench_get_level (workbench), step);
  if (level >= 0)
    lmp_workbench_set_level (workbench, level);
  return TRUE;
}

static void
lmp_pyramid_figure_class_init (LmpPyramidFigureClass *class)
{
  LMP_FIGURE_CLASS (class)->explain = explain;
  LMP_FIGURE_CLASS (class)->pointer = pointer;
  LMP_FIGURE_CLASS (class)->key = key;
  LMP_INSIDE_FIGURE_CLASS (class)->parts = LMP_INSIDE_LEVELS;
  LMP_INSIDE_FIGURE_CLASS (class)->draw = draw;
  LMP_INSIDE_FIGURE_CLASS (class)->describe = describe;
}

static void
lmp_pyramid_figure_init (LmpPyramidFigure *self)
{
}
