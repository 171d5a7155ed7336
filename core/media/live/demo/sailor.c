/* A sailor in a boat. The shading round the eyes and under the nose is what a face cascade sees. */
#include <math.h>

#include "core/media/live/demo/paint.h"

#define SKIN 0xf3c39b
#define SHADE 0x9c5a3c
#define HAIR 0x4a2c20
#define COAT 0xf6c026
#define COAT_SHADE 0xd69a12
#define HAT 0xd8432f
#define OAR_STROKES 8 /* in one round */

static void
paint_coat (cairo_t *cr)
{
  cairo_move_to (cr, -62, 140);
  cairo_curve_to (cr, -64, 84, -52, 62, -16, 56);
  cairo_line_to (cr, 16, 56);
  cairo_curve_to (cr, 52, 62, 64, 84, 62, 140);
  fill (cr, COAT);
  add_ellipse (cr, 0, 58, 29, 15);
  fill (cr, 0x24406b);
  cairo_move_to (cr, 0, 75);
  cairo_line_to (cr, 0, 130);
  for (int side = -1; side <= 1; side += 2) {
    cairo_move_to (cr, side * 41, 94);
    cairo_line_to (cr, side * 43, 130);
  }
  stroke (cr, COAT_SHADE, 2.5);
  add_ellipse (cr, 8, 86, 2.6, 2.6);
  add_ellipse (cr, 8, 102, 2.6, 2.6);
  fill (cr, HAIR);
}

/* The right half of the face; the left is its mirror image. */
static void
paint_half_face (cairo_t *cr)
{
  glow (cr, 19, -12, 19, 13, SHADE, 0.62);
  glow (cr, 23, 12, 14, 11, 0xf59a86, 0.4);

  cairo_move_to (cr, 9, -10);
  cairo_curve_to (cr, 13, -17, 24, -17, 28, -10);
  cairo_curve_to (cr, 23, -5.5, 14, -5.5, 9, -10);
  fill (cr, 0xf4ece4);
  add_ellipse (cr, 18.5, -11, 5, 5);
  fill (cr, 0x27190f);
  cairo_move_to (cr, 9, -10.5);
  cairo_curve_to (cr, 13, -17, 24, -17, 28.5, -10.5);
  stroke (cr, 0x27190f, 2);
  cairo_move_to (cr, 9.5, -22.5);
  cairo_curve_to (cr, 16, -26, 25, -26, 31, -20.5);
  stroke (cr, HAIR, 3.8);
}

static void
paint_head (cairo_t *cr)
{
  add_ellipse (cr, 0, -12, 47, 46);
  fill (cr, HAIR);
  add_ellipse (cr, -42, 1, 6.5, 10);
  add_ellipse (cr, 42, 1, 6.5, 10);
  fill (cr, 0xdfa37c);

  cairo_pattern_t *skin = cairo_pattern_create_radial (0, -6, 14, 0, 0, 58);
  add_stop (skin, 0, 0xfbd6b4, 1);
  add_stop (skin, 0.6, SKIN, 1);
  add_stop (skin, 1, 0xd9976f, 1);
  add_ellipse (cr, 0, -1, 41, 55);
  fill_with (cr, skin);

  for (int side = -1; side <= 1; side += 2) {
    cairo_save (cr);
    cairo_scale (cr, side, 1);
    paint_half_face (cr);
    cairo_restore (cr);
    add_ellipse (cr, side * 18.5 - 1.6, -12.6, 1.3, 1.3);
    fill (cr, 0xffffff);
  }
  glow (cr, 0, -4, 7, 19, 0xffe9d2, 0.8);
  glow (cr, 0, 16, 13, 6, SHADE, 0.55);
  cairo_move_to (cr, -7, 12.5);
  cairo_curve_to (cr, -4, 17, 4, 17, 7, 12.5);
  stroke (cr, 0xa9623f, 2);

  cairo_move_to (cr, -16, 27);
  cairo_curve_to (cr, -8, 29.5, 8, 29.5, 16, 27);
  cairo_curve_to (cr, 10, 39.5, -10, 39.5, -16, 27);
  fill (cr, 0x8c3530);
  cairo_move_to (cr, -11, 29);
  cairo_curve_to (cr, -6, 30, 6, 30, 11, 29);
  cairo_curve_to (cr, 6, 33, -6, 33, -11, 29);
  fill (cr, 0xfff8f0);
}

static void
paint_hat (cairo_t *cr)
{
  add_ellipse (cr, 0, -91, 10, 10);
  fill (cr, 0xfff4e4);
  cairo_move_to (cr, -43, -46);
  cairo_curve_to (cr, -42, -98, 42, -98, 43, -46);
  cairo_curve_to (cr, 20, -56, -20, -56, -43, -46);
  fill (cr, HAT);
  cairo_move_to (cr, -40, -44);
  cairo_curve_to (cr, -20, -56, 20, -56, 40, -44);
  stroke (cr, 0xb53022, 14);
}

static void
paint_boat (cairo_t *cr, double phase)
{
  cairo_move_to (cr, -125, 100);
  cairo_curve_to (cr, -60, 120, 60, 120, 125, 100);
  cairo_curve_to (cr, 116, 150, 92, 176, 60, 180);
  cairo_line_to (cr, -60, 180);
  cairo_curve_to (cr, -92, 176, -116, 150, -125, 100);
  fill (cr, 0x9a5530);
  cairo_move_to (cr, -116, 128);
  cairo_curve_to (cr, -60, 144, 60, 144, 116, 128);
  stroke (cr, 0x7a3f22, 2);
  cairo_move_to (cr, -124, 101);
  cairo_curve_to (cr, -60, 120, 60, 120, 124, 101);
  stroke (cr, 0xfff4e4, 9);

  cairo_save (cr);
  cairo_translate (cr, 36, 112);
  cairo_rotate (cr, 0.35 * sin (OAR_STROKES * phase) - 0.2);
  cairo_move_to (cr, 0, -14);
  cairo_line_to (cr, 0, 50);
  stroke (cr, 0xe6b877, 5);
  add_ellipse (cr, 0, 58, 8, 20);
  fill (cr, 0xe6b877);
  add_ellipse (cr, 0, -10, 8, 7);
  fill (cr, SKIN);
  cairo_restore (cr);
}

void
lmp_demo_paint_sailor (cairo_t *cr, double phase)
{
  paint_coat (cr);
  paint_head (cr);
  paint_hat (cr);
  paint_boat (cr, phase);
}
