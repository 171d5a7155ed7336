#include <glib/gi18n.h>
#include <math.h>

#include "ui/tune/inside/drawing.h"
#include "ui/tune/inside/figures.h"

#define BADGE_RADIUS 7
#define MARGIN (2 * BADGE_RADIUS)
#define TERMS (LMP_CORNERS + 1)
#define MOST_TERM_WIDTH 70
#define SIGN_WIDTH 12
#define TINT_OPACITY 0.5

struct _LmpIntegralFigure {
  LmpInsideFigure parent_instance;

  int term; /* whose corner's pixels are tinted, or -1 */
};

G_DEFINE_FINAL_TYPE (LmpIntegralFigure, lmp_integral_figure, LMP_TYPE_INSIDE_FIGURE)

static const LmpCornerName terms[] = { LMP_CORNER_D, LMP_CORNER_B, LMP_CORNER_C, LMP_CORNER_A };

/* Half 0 is for the window, and half 1 for its integral image. */
static LmpBox
place_half (const LmpPlot *plot, const LmpChosenFeature *chosen, int half)
{
  double top = LMP_LINE_HEIGHT + BADGE_RADIUS;
  LmpBox box = lmp_fit_shape (&(LmpBox){ 0, top, plot->width / 2 - 1.5 * MARGIN,
                                         plot->height - top - MARGIN - 2 * LMP_LINE_HEIGHT },
                              chosen->width, chosen->height);

  box.x = plot->width / 2 + (half == 0 ? -box.w - MARGIN / 2.0 : MARGIN / 2.0);
  return box;
}

static LmpBox
place_term (const LmpPlot *plot, int term)
{
  double width = fmin (plot->width / TERMS, MOST_TERM_WIDTH);

  return (LmpBox){ plot->width / 2 + (term - TERMS / 2.0) * width,
                   plot->height - 2 * LMP_LINE_HEIGHT, width, 2 * LMP_LINE_HEIGHT };
}

/* Each pixel shows the entry at its lower right corner, from black for 0 to white for the most. */
static void
draw_integral (const LmpPlot *plot, const LmpIntegral *integral, gboolean tilted, const LmpBox *box)
{
  int width = integral->pixels->width, height = integral->pixels->height;
  g_autoptr (LmpFrame) image = lmp_frame_new (LMP_PIXELS_GREY, width, height);
  gint64 most = 1;

  for (int x = 1; x <= width; x++)
    most = MAX (most, lmp_integral_get (integral, tilted, x, height));
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      image->planes[0][y * image->strides[0] + x] =
          G_MAXUINT8 * lmp_integral_get (integral, tilted, x + 1, y + 1) / most;
  lmp_plot_draw_grey (plot, image, box);
  lmp_plot_frame (plot, box);
}

/* A tilted entry's wedge has its tip in the middle of the pixel before it. */
static void
locate_corner (const LmpChosenFeature *chosen, const LmpCorner *corner, const LmpBox *box,
               double *x, double *y)
{
  *x = box->x + (corner->x - (chosen->node->tilted ? 0.5 : 0)) * box->w / chosen->width;
  *y = box->y + corner->y * box->h / chosen->height;
}

static void
tint_corner (const LmpPlot *plot, const LmpChosenFeature *chosen, const LmpCorner *corner,
             const LmpBox *box)
{
  double x, y, reach = corner->y * box->w / chosen->width;

  locate_corner (chosen, corner, box, &x, &y);
  cairo_save (plot->cr);
  cairo_rectangle (plot->cr, box->x, box->y, box->w, box->h);
  cairo_clip (plot->cr);
  if (chosen->node->tilted) {
    cairo_move_to (plot->cr, x, y);
    cairo_line_to (plot->cr, x - reach, box->y);
    cairo_line_to (plot->cr, x + reach, box->y);
  } else {
    cairo_rectangle (plot->cr, box->x, box->y, x - box->x, y - box->y);
  }
  cairo_clip (plot->cr);
  lmp_plot_use_colour (plot, "blue_3");
  cairo_paint_with_alpha (plot->cr, TINT_OPACITY);
  cairo_restore (plot->cr);
}

static void
draw_badge (const LmpPlot *plot, double x, double y, LmpCornerName name, gboolean is_tinted)
{
  lmp_plot_use_colour (plot, is_tinted ? "blue_3" : "yellow_3");
  cairo_arc (plot->cr, x, y, BADGE_RADIUS, 0, 2 * G_PI);
  cairo_fill (plot->cr);
  lmp_plot_use_colour (plot, is_tinted ? "light_1" : "dark_5");
  lmp_plot_write_within (plot, x, y, 0.5, 2 * BADGE_RADIUS, "%c", 'A' + name);
}

/* The letter stands outside its corner, so that those of a small rectangle stay apart. */
static void
draw_corner (const LmpPlot *plot, const LmpChosenFeature *chosen, const LmpCorner *corners,
             LmpCornerName name, gboolean is_tinted, const LmpBox *box)
{
  static const double degrees[2][LMP_CORNERS] = { { 225, 315, 135, 45 }, { 270, 0, 180, 90 } };
  double angle = degrees[chosen->node->tilted != 0][name] * G_PI / 180, x, y;

  locate_corner (chosen, &corners[name], box, &x, &y);
  draw_badge (plot, x + (BADGE_RADIUS + 1) * cos (angle), y + (BADGE_RADIUS + 1) * sin (angle),
              name, is_tinted);
}

static void
draw_terms (LmpIntegralFigure *self, const LmpPlot *plot, const LmpCorner *corners, gint64 sum)
{
  static const char *const signs[TERMS] = { "", "−", "−", "+", "=" };

  for (int i = 0; i < TERMS; i++) {
    LmpBox box = place_term (plot, i);
    double x = lmp_box_centre_x (&box), upper = box.y + box.h / 4 - 1,
           lower = upper + box.h / 2 + 1;

    lmp_plot_use_ink (plot, 1);
    lmp_plot_write_within (plot, box.x, lower, 0.5, SIGN_WIDTH, "%s", signs[i]);
    lmp_plot_write_within (plot, x, lower, 0.5, box.w - SIGN_WIDTH, "%'.0f",
                           (double) (i < LMP_CORNERS ? corners[terms[i]].value : sum));
    if (i < LMP_CORNERS)
      draw_badge (plot, x, upper, terms[i], i == self->term);
    else
      lmp_plot_write_within (plot, x, upper, 0.5, box.w, "%s", _ ("Sum"));
  }
}

static void
draw (LmpInsideFigure *figure, LmpPlot *plot, const LmpAnswer *answer)
{
  LmpIntegralFigure *self = LMP_INTEGRAL_FIGURE (figure);
  LmpChosenFeature chosen = lmp_chosen_feature_get (answer);
  LmpCorner corners[LMP_CORNERS];

  if (chosen.window == NULL) {
    lmp_plot_draw_feature (plot, &chosen, &plot->area);
    return;
  }

  const LmpPixelRect *rect = &chosen.feature.rects[chosen.rect];
  gint64 sum = lmp_integral_sum (&chosen.window->integral, rect, corners);
  const LmpBox halves[] = { place_half (plot, &chosen, 0), place_half (plot, &chosen, 1) };
  const char *titles[] = { _ ("Window"),
                           rect->tilted ? _ ("Tilted integral image") : _ ("Integral image") };

  lmp_plot_draw_window (plot, &chosen, &halves[0]);
  if (self->term >= 0)
    tint_corner (plot, &chosen, &corners[terms[self->term]], &halves[0]);
  draw_integral (plot, &chosen.window->integral, rect->tilted, &halves[1]);
  for (guint i = 0; i < G_N_ELEMENTS (halves); i++) {
    lmp_plot_use_ink (plot, LMP_PLOT_DIM);
    lmp_plot_write_within (plot, lmp_box_centre_x (&halves[i]),
                           halves[i].y - BADGE_RADIUS - LMP_LINE_HEIGHT / 2.0, 0.5,
                           halves[i].w + MARGIN, "%s", titles[i]);
    lmp_plot_use_colour (plot, "yellow_3");
    lmp_chosen_feature_trace (&chosen, chosen.rect, plot->cr, &halves[i]);
    cairo_set_line_width (plot->cr, 1.5);
    cairo_stroke (plot->cr);
  }
  for (int i = 0; i < LMP_CORNERS; i++)
    draw_corner (plot, &chosen, corners, terms[i], i == self->term, &halves[1]);
  draw_terms (self, plot, corners, sum);
}

static char *
describe (LmpInsideFigure *figure, const LmpAnswer *answer)
{
  LmpChosenFeature chosen = lmp_chosen_feature_get (answer);

  if (chosen.window == NULL)
    return lmp_describe_unjudged (&chosen);

  const LmpPixelRect *rect = &chosen.feature.rects[chosen.rect];
  int count = lmp_pixel_rect_count_pixels (rect);
  g_autofree char *check = g_strdup_printf (
      ngettext ("D − B − C + A gives %'.0f, and the rectangle’s %d pixel is %'.0f.",
                "D − B − C + A gives %'.0f, and adding up the rectangle’s %d pixels gives %'.0f.",
                count),
      (double) lmp_integral_sum (&chosen.window->integral, rect, NULL), count,
      (double) lmp_pixel_rect_add_up (rect, chosen.window->integral.pixels));

  return g_strjoin (" ",
                    rect->tilted
                        ? _ ("Each entry is the sum of the wedge of pixels above it.")
                        : _ ("Each entry is the sum of all pixels above it and to its left."),
                    check, _ ("Four entries sum a rectangle of any size."), NULL);
}

static void
tint (LmpFigure *figure, int term)
{
  LmpIntegralFigure *self = LMP_INTEGRAL_FIGURE (figure);

  if (self->term != term)
    lmp_figure_redraw (self);
  self->term = term;
}

/* The term stays tinted when the pointer leaves, so that it can be saved so. */
static void
pointer (LmpFigure *figure, LmpPlot *plot, LmpFigurePhase phase, double x, double y)
{
  int term = -1;

  for (int i = 0; i < LMP_CORNERS; i++) {
    LmpBox box = place_term (plot, i);

    if (lmp_box_contains (&box, x, y))
      term = i;
  }
  if (term >= 0 || phase == LMP_FIGURE_PRESS)
    tint (figure, term);
}

static gboolean
key (LmpFigure *figure, guint keyval, GdkModifierType modifiers)
{
  int step = (keyval == GDK_KEY_Right) - (keyval == GDK_KEY_Left);

  if (step == 0 || modifiers != 0)
    return FALSE;
  tint (figure, (LMP_INTEGRAL_FIGURE (figure)->term + 1 + step + TERMS) % TERMS - 1);
  return TRUE;
}

static void
lmp_integral_figure_class_init (LmpIntegralFigureClass *class)
{
  LMP_FIGURE_CLASS (class)->pointer = pointer;
  LMP_FIGURE_CLASS (class)->key = key;
  LMP_INSIDE_FIGURE_CLASS (class)->draw = draw;
  LMP_INSIDE_FIGURE_CLASS (class)->describe = describe;
}

static void
lmp_integral_figure_init (LmpIntegralFigure *self)
{
  self->term = 0;
}
