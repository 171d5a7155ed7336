#include <glib/gi18n.h>
#include <math.h>

#include "ui/tune/inside/drawing.h"
#include "ui/tune/inside/figures.h"

#define SCALE_HEIGHT 68
#define BAND_HEIGHT 20
#define WINDOW_SHARE 0.38
#define MOST_TABLE_WIDTH 200
#define TABLE_ROWS 6
#define SWATCH_SIDE 10
#define TEXT_GAP 6
#define VALUE_DECIMALS 4
/* The scale reaches at least this far on both sides of the threshold, and past the value. */
#define LEAST_REACH 0.05
#define REACH_MARGIN 1.25
#define UNCHOSEN_OPACITY 0.25
#define CELLS_ACROSS 3
#define CODE_BITS 8
#define CODES (1 << CODE_BITS)
#define CODES_ACROSS 64

struct _LmpValueFigure {
  LmpInsideFigure parent_instance;
};

G_DEFINE_FINAL_TYPE (LmpValueFigure, lmp_value_figure, LMP_TYPE_INSIDE_FIGURE)

static void
use_side_colour (const LmpPlot *plot, const LmpChosenFeature *chosen, int side)
{
  if (chosen->node->children[side] != 0)
    lmp_plot_use_colour (plot, "dark_1");
  else
    lmp_plot_use_vote_colour (
        plot, lmp_vote_is_in_favour (chosen->root, chosen->n_nodes, chosen->node->leaves[side]));
}

/* Says what @side does, in its colour, which is pale unless the window goes that way. */
static void
draw_side (const LmpPlot *plot, const LmpChosenFeature *chosen, int side, gboolean is_taken,
           const LmpBox *box)
{
  g_autofree char *text = lmp_describe_side (chosen, side);

  cairo_save (plot->cr);
  cairo_rectangle (plot->cr, box->x, box->y, box->w, box->h);
  cairo_clip (plot->cr);
  use_side_colour (plot, chosen, side);
  cairo_paint_with_alpha (plot->cr, is_taken ? 1 : UNCHOSEN_OPACITY);
  cairo_restore (plot->cr);
  if (is_taken)
    lmp_plot_use_colour (plot, "light_1");
  else
    lmp_plot_use_ink (plot, 1);
  lmp_plot_write_within (plot, lmp_box_centre_x (box), lmp_box_centre_y (box), 0.5,
                         box->w - TEXT_GAP, "%s", text);
}

/* Haar */

static void
draw_row (const LmpPlot *plot, const LmpBox *table, int row, double indent, const char *name,
          const char *format, double number, int decimals)
{
  double y = table->y + (row + 0.5) * table->h / TABLE_ROWS;

  lmp_plot_use_ink (plot, 1);
  double taken = lmp_plot_write_within (plot, table->x + table->w, y, 1, table->w / 2, "%s%'.*f",
                                        format, decimals, number);
  lmp_plot_write_within (plot, table->x + indent, y, 0, table->w - indent - taken - TEXT_GAP, "%s",
                         name);
}

static void
draw_shade (const LmpPlot *plot, const LmpBox *table, gboolean is_white, const LmpShade *shade)
{
  int row = is_white ? 0 : 1;
  const char *name = is_white ? _ ("White") : _ ("Black");
  double weight = shade->sum > 0 ? shade->weighted / (double) shade->sum : 1;
  g_autofree char *label =
      weight == 1 ? g_strdup (name)
                  : g_strdup_printf ("%s  %.3g × %'.0f", name, weight, (double) shade->sum);
  LmpBox swatch = { round (table->x),
                    round (table->y + (row + 0.5) * table->h / TABLE_ROWS - SWATCH_SIDE / 2.0),
                    SWATCH_SIDE, SWATCH_SIDE };

  lmp_plot_use_colour (plot, is_white ? "light_1" : "dark_5");
  lmp_plot_fill (plot, &swatch);
  lmp_plot_frame (plot, &swatch);
  draw_row (plot, table, row, SWATCH_SIDE + TEXT_GAP, label, is_white ? "" : "− ", shade->weighted,
            0);
}

static void
draw_sums (const LmpPlot *plot, const LmpChosenFeature *chosen, const LmpResponse *response,
           const LmpBox *table)
{
  int decimals = lmp_decimals_to_differ (response->value, chosen->node->threshold, VALUE_DECIMALS);
  LmpShade white, black;

  lmp_grey_window_split (chosen->window, &chosen->feature, &white, &black);
  draw_shade (plot, table, TRUE, &white);
  draw_shade (plot, table, FALSE, &black);
  draw_row (plot, table, 2, 0, _ ("Difference"), "", response->difference, 0);
  draw_row (plot, table, 3, 0, _ ("Window’s area"), "÷ ", chosen->window->area, 0);
  draw_row (plot, table, 4, 0, _ ("Its deviation"), "÷ ", chosen->window->deviation, 2);
  draw_row (plot, table, 5, 0, _ ("Value"), "", response->value, decimals);

  lmp_plot_use_ink (plot, LMP_PLOT_DIM);
  for (int row = 2; row < TABLE_ROWS; row += 3)
    lmp_plot_fill (
        plot, &(LmpBox){ table->x, round (table->y + row * table->h / TABLE_ROWS), table->w, 1 });
}

/* The threshold is in the middle. @response is NULL if there is no value. */
static void
draw_scale (const LmpPlot *plot, const LmpChosenFeature *chosen, const LmpResponse *response)
{
  double threshold = chosen->node->threshold, half = plot->width / 2;
  double value = response != NULL ? response->value : threshold;
  double top = round (plot->height - LMP_LINE_HEIGHT - BAND_HEIGHT - 3);
  int decimals = lmp_decimals_to_differ (value, threshold, VALUE_DECIMALS);

  for (int side = LMP_LEFT; side <= LMP_RIGHT; side++)
    draw_side (plot, chosen, side, response != NULL && response->side == side,
               &(LmpBox){ side * half, top, half, BAND_HEIGHT });
  lmp_plot_use_ink (plot, 1);
  lmp_plot_fill (plot, &(LmpBox){ half - 1, top, 2, BAND_HEIGHT + 3 });
  lmp_plot_write_within (plot, half, plot->height - LMP_LINE_HEIGHT / 2.0, 0.5, plot->width,
                         _ ("Threshold %.*f"), decimals, threshold);
  if (response == NULL)
    return;

  double reach = fmax (LEAST_REACH, REACH_MARGIN * fabs (value - threshold));
  double x = half + half * (value - threshold) / reach;
  lmp_plot_point_at (plot, x, top);
  lmp_plot_write_within (plot, x, top - LMP_LINE_HEIGHT, x / plot->width, plot->width,
                         _ ("Value %.*f"), decimals, value);
}

/* LBP */

static void
draw_cells (const LmpPlot *plot, const LmpResponse *response, const LmpBox *table)
{
  double width = floor (table->w / CELLS_ACROSS), height = floor (table->h / CELLS_ACROSS);

  for (int i = 0; i < LMP_LBP_CELLS; i++) {
    int column = i % CELLS_ACROSS, row = i / CELLS_ACROSS;
    LmpBox cell = { round (table->x) + column * width, round (table->y) + row * height, width - 1,
                    height - 1 };
    gboolean is_set = (response->code & lmp_lbp_cell_get_bit (i)) != 0;
    gboolean is_centre = i == LMP_LBP_CENTRE;
    double x = lmp_box_centre_x (&cell), y = lmp_box_centre_y (&cell);
    double shift = is_centre ? 0 : 0.42 * LMP_LINE_HEIGHT;

    lmp_plot_use_colour (plot, is_centre ? "dark_5" : is_set ? "light_1" : "light_4");
    lmp_plot_fill (plot, &cell);
    lmp_plot_frame (plot, &cell);
    lmp_plot_use_colour (plot, is_centre ? "light_1" : "dark_5");
    lmp_plot_write_within (plot, x, y - shift, 0.5, cell.w - 2, "%'.0f",
                           (double) response->sums[i]);
    if (!is_centre)
      lmp_plot_write_within (plot, x, y + shift, 0.5, cell.w - 2, "→ %d", is_set);
  }
}

static void
draw_codes (const LmpPlot *plot, const LmpChosenFeature *chosen, const LmpResponse *response)
{
  const int rows = CODES / CODES_ACROSS;
  double top = round (plot->height - 2 * BAND_HEIGHT - 3), half = plot->width / 2;
  LmpBox cell = { .w = plot->width / CODES_ACROSS, .h = (double) BAND_HEIGHT / rows };

  for (int side = LMP_LEFT; side <= LMP_RIGHT; side++) {
    use_side_colour (plot, chosen, side);
    for (int code = 0; code < CODES; code++) {
      int column = code / rows, row = code % rows;

      if (lmp_lbp_code_get_side (chosen->node, code) == side)
        cairo_rectangle (plot->cr, column * cell.w, top + row * cell.h, cell.w - 0.5, cell.h - 0.5);
    }
    cairo_fill (plot->cr);
    draw_side (plot, chosen, side, response != NULL && response->side == side,
               &(LmpBox){ side * half, plot->height - BAND_HEIGHT, half, BAND_HEIGHT });
  }
  if (response == NULL)
    return;

  char bits[CODE_BITS + 1] = "";
  for (int i = 0; i < CODE_BITS; i++)
    bits[i] = response->code >> (CODE_BITS - 1 - i) & 1 ? '1' : '0';

  int column = response->code / rows, row = response->code % rows;
  double x = (column + 0.5) * cell.w;
  lmp_plot_point_at (plot, x, top);
  cairo_set_line_width (plot->cr, 1.5);
  cairo_rectangle (plot->cr, column * cell.w - 1, top + row * cell.h - 1, cell.w + 1.5,
                   cell.h + 1.5);
  cairo_stroke (plot->cr);
  lmp_plot_write_within (plot, x, top - LMP_LINE_HEIGHT, x / plot->width, plot->width,
                         _ ("Code %s = %d"), bits, response->code);
}

static void
draw (LmpInsideFigure *figure, LmpPlot *plot, const LmpAnswer *answer)
{
  LmpChosenFeature chosen = lmp_chosen_feature_get (answer);
  gboolean is_lbp = chosen.cascade->kind == LMP_CASCADE_LBP;
  double height = plot->height - SCALE_HEIGHT - 2;

  if (!chosen.is_judged) {
    lmp_plot_draw_feature (plot, &chosen, &(LmpBox){ 0, 0, plot->width, height });
    (is_lbp ? draw_codes : draw_scale) (plot, &chosen, NULL);
    return;
  }

  LmpResponse response = lmp_grey_window_respond (chosen.window, chosen.node);
  double side = fmin (height, WINDOW_SHARE * plot->width);
  double width = fmin (MOST_TABLE_WIDTH, plot->width - side - LMP_FIGURE_GAP);
  double left = (plot->width - side - LMP_FIGURE_GAP - width) / 2;
  LmpBox table = { left + side + LMP_FIGURE_GAP, (height - side) / 2, width, side };

  lmp_plot_draw_feature (plot, &chosen, &(LmpBox){ left, table.y, side, side });
  if (is_lbp) {
    draw_cells (plot, &response, &table);
    draw_codes (plot, &chosen, &response);
  } else {
    draw_sums (plot, &chosen, &response, &table);
    draw_scale (plot, &chosen, &response);
  }
}

static char *
describe_response (const LmpChosenFeature *chosen)
{
  LmpResponse response = lmp_grey_window_respond (chosen->window, chosen->node);
  g_autofree char *effect = lmp_describe_side (chosen, response.side);
  double threshold = chosen->node->threshold;
  int decimals = lmp_decimals_to_differ (response.value, threshold, VALUE_DECIMALS);

  if (chosen->cascade->kind == LMP_CASCADE_LBP)
    /* Translators: %s is such as “adds +0.659”. */
    return g_strdup_printf (_ ("A cell gives 1 if its sum is at least the centre’s. Read clockwise "
                               "they make code %d of 256, for which the feature %s."),
                            response.code, effect);
  if (response.side == LMP_LEFT)
    /* Translators: %s is such as “adds +0.659”. */
    return g_strdup_printf (_ ("The value %.*f is below the threshold %.*f, so the feature %s."),
                            decimals, response.value, decimals, threshold, effect);
  /* Translators: %s is such as “adds +0.659”. */
  return g_strdup_printf (_ ("The value %.*f reaches the threshold %.*f, so the feature %s."),
                          decimals, response.value, decimals, threshold, effect);
}

static char *
describe (LmpInsideFigure *figure, const LmpAnswer *answer)
{
  LmpChosenFeature chosen = lmp_chosen_feature_get (answer);
  const char *note = NULL;

  if (!chosen.is_judged)
    return lmp_describe_unjudged (&chosen);
  if (chosen.stage > chosen.verdict->stage)
    note = _ ("The window never gets to this stage.");
  else if (!lmp_grey_window_reaches (chosen.window, chosen.root, chosen.place))
    note = _ ("The window never gets to this test.");
  else if (chosen.cascade->kind == LMP_CASCADE_HAAR)
    note = _ ("Dividing by the deviation makes it the same in dim and bright light.");

  g_autofree char *text = describe_response (&chosen);
  return g_strjoin (" ", text, note, NULL);
}

static void
lmp_value_figure_class_init (LmpValueFigureClass *class)
{
  LMP_INSIDE_FIGURE_CLASS (class)->draw = draw;
  LMP_INSIDE_FIGURE_CLASS (class)->describe = describe;
}

static void
lmp_value_figure_init (LmpValueFigure *self)
{
}
