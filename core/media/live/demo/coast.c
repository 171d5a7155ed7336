/* The demo's scenery. */
#include <math.h>

#include "core/media/live/demo/demo.h"
#include "core/media/live/demo/paint.h"

#define WAVE_STEP 10 /* pixels between the points of a wave */
#define TOWER_TOP 104
#define TOWER_FOOT 400
#define TOWER_TAPER 0.09 /* the half width gained with each pixel down */
#define FACE_HEIGHT 215

static void
paint_cloud (cairo_t *cr, double x, double y, double size)
{
  add_ellipse (cr, x, y, 60 * size, 12 * size);
  add_ellipse (cr, x - 18 * size, y - 11 * size, 22 * size, 16 * size);
  add_ellipse (cr, x + 13 * size, y - 15 * size, 26 * size, 21 * size);
  set_colour (cr, 0xffffff, 0.85);
  cairo_fill (cr);
}

static void
paint_hill (cairo_t *cr, double left, double right, double height, guint32 rgb)
{
  double third = (right - left) / 3;

  cairo_move_to (cr, left, LMP_DEMO_HORIZON + 8);
  cairo_curve_to (cr, left + third, LMP_DEMO_HORIZON - 1.7 * height, right - third,
                  LMP_DEMO_HORIZON - 0.9 * height, right, LMP_DEMO_HORIZON + 8);
  fill (cr, rgb);
}

void
lmp_demo_paint_sky (cairo_t *cr)
{
  cairo_pattern_t *sky = cairo_pattern_create_linear (0, 0, 0, LMP_DEMO_HORIZON);

  add_stop (sky, 0, 0x4f9ddb, 1);
  add_stop (sky, 0.65, 0xa9d8ee, 1);
  add_stop (sky, 1, 0xf4ecd8, 1);
  cairo_rectangle (cr, 0, 0, LMP_DEMO_WIDTH, LMP_DEMO_HEIGHT);
  fill_with (cr, sky);

  glow (cr, 76, 66, 110, 110, 0xfff6cf, 0.6);
  add_ellipse (cr, 76, 66, 28, 28);
  fill (cr, 0xfff7d6);
  paint_cloud (cr, 320, 66, 1);
  paint_cloud (cr, 722, 104, 0.8);
  paint_hill (cr, 20, 420, 48, 0x9cc0c4);
  paint_hill (cr, -150, 210, 70, 0x74a89f);
  paint_hill (cr, 610, 930, 44, 0x8db8b6);
}

void
lmp_demo_paint_gulls (cairo_t *cr, double phase)
{
  static const double homes[][2] = { { 650, 44 }, { 700, 30 }, { 226, 38 } };

  for (guint i = 0; i < G_N_ELEMENTS (homes); i++) {
    double x = homes[i][0] + 18 * sin (phase + i), y = homes[i][1] + 5 * sin (2 * phase + 2 * i);
    double tip = y - 3 - 3 * sin (14 * phase + 2 * i);

    cairo_move_to (cr, x - 12, tip);
    cairo_curve_to (cr, x - 7, y - 7, x - 3, y - 5, x, y);
    cairo_curve_to (cr, x + 3, y - 5, x + 7, y - 7, x + 12, tip);
  }
  stroke (cr, 0xffffff, 2);
}

void
lmp_demo_paint_waves (cairo_t *cr, int first_row, int last_row, double phase)
{
  static const struct {
    double y, height, length;
    guint32 rgb;
  } rows[] = {
    { LMP_DEMO_HORIZON, 0.6, 50, 0x5cb3cf },
    { 284, 2, 80, 0x45a2c6 },
    { 314, 3, 110, 0x3490ba },
    { 352, 4.5, 150, 0x277eac },
    { 392, 6, 190, 0x1d6a9a },
    { 428, 7, 240, 0x165685 },
  };

  for (int row = first_row; row <= last_row; row++) {
    double drift = (row % 2 ? 3 : -3) * phase + 2 * row;

    cairo_move_to (cr, 0, LMP_DEMO_HEIGHT);
    for (int x = 0; x <= LMP_DEMO_WIDTH; x += WAVE_STEP)
      cairo_line_to (
          cr, x, rows[row].y + rows[row].height * sin (2 * G_PI * x / rows[row].length + drift));
    cairo_line_to (cr, LMP_DEMO_WIDTH, LMP_DEMO_HEIGHT);
    fill (cr, rows[row].rgb);
  }
}

static void
add_tower_band (cairo_t *cr, double top, double bottom)
{
  double upper = LMP_DEMO_TOWER_HALF_WIDTH + TOWER_TAPER * (top - FACE_HEIGHT);
  double lower = LMP_DEMO_TOWER_HALF_WIDTH + TOWER_TAPER * (bottom - FACE_HEIGHT);

  cairo_move_to (cr, -upper, top);
  cairo_line_to (cr, upper, top);
  cairo_line_to (cr, lower, bottom);
  cairo_line_to (cr, -lower, bottom);
}

static void
paint_lantern (cairo_t *cr)
{
  cairo_rectangle (cr, -38, 46, 76, TOWER_TOP - 46);
  fill (cr, 0xffe9a0);
  glow (cr, 0, 70, 30, 24, 0xffffff, 1);
  for (int x = -38; x <= 38; x += 19) {
    cairo_move_to (cr, x, 46);
    cairo_line_to (cr, x, TOWER_TOP);
  }
  stroke (cr, 0x2c3e55, 2.5);
  cairo_move_to (cr, -50, 48);
  cairo_curve_to (cr, -34, 10, 34, 10, 50, 48);
  add_ellipse (cr, 0, 16, 5, 5);
  fill (cr, 0x2c3e55);

  for (int x = -78; x <= 78; x += 13) {
    cairo_move_to (cr, x, 84);
    cairo_line_to (cr, x, TOWER_TOP);
  }
  cairo_move_to (cr, -78, 84);
  cairo_line_to (cr, 78, 84);
  stroke (cr, 0x2c3e55, 2);
  cairo_move_to (cr, -79, TOWER_TOP);
  cairo_line_to (cr, 79, TOWER_TOP);
  stroke (cr, 0x2c3e55, 9);
}

static void
paint_rocks (cairo_t *cr)
{
  static const double limpets[][2] = { { -112, 410 }, { -92, 402 }, { 84, 404 }, { 108, 412 } };

  add_ellipse (cr, -92, 424, 62, 44);
  add_ellipse (cr, 96, 426, 66, 48);
  fill (cr, 0x566273);
  add_ellipse (cr, -4, 432, 92, 46);
  fill (cr, 0x6b788a);
  for (guint i = 0; i < G_N_ELEMENTS (limpets); i++) {
    cairo_move_to (cr, limpets[i][0] - 8, limpets[i][1]);
    cairo_rel_line_to (cr, 8, -8);
    cairo_rel_line_to (cr, 8, 8);
    cairo_rel_curve_to (cr, -4, 3, -12, 3, -16, 0);
  }
  fill (cr, 0xeadfc6);
}

void
lmp_demo_paint_lighthouse (cairo_t *cr)
{
  const double band = (TOWER_FOOT - TOWER_TOP) / 5.0;

  cairo_save (cr);
  cairo_translate (cr, LMP_DEMO_TOWER_X, 0);
  add_tower_band (cr, TOWER_TOP, TOWER_FOOT);
  fill (cr, 0xfaf7f0);
  add_tower_band (cr, TOWER_TOP + band, TOWER_TOP + 2 * band);
  add_tower_band (cr, TOWER_TOP + 3 * band, TOWER_TOP + 4 * band);
  fill (cr, 0x2f5d8f);

  cairo_pattern_t *roundness = cairo_pattern_create_linear (-40, 0, 95, 0);
  add_stop (roundness, 0, 0x1a2a45, 0);
  add_stop (roundness, 1, 0x1a2a45, 0.34);
  add_tower_band (cr, TOWER_TOP, TOWER_FOOT);
  fill_with (cr, roundness);

  for (int storey = 0; storey <= 2; storey += 2) {
    double y = TOWER_TOP + (storey + 0.45) * band;
    cairo_arc (cr, 0, y, 8, G_PI, 0);
    cairo_rel_line_to (cr, 0, 16);
    cairo_rel_line_to (cr, -16, 0);
    fill (cr, 0x2c3e55);
  }
  paint_lantern (cr);
  paint_rocks (cr);
  cairo_restore (cr);
}
