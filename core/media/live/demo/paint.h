/* The parts of the demo's picture, and shorthand for drawing them. Colours are 0xRRGGBB. */
#pragma once

#include <cairo.h>
#include <glib.h>

#define LMP_DEMO_HORIZON 262
#define LMP_DEMO_TOWER_X 520
#define LMP_DEMO_TOWER_HALF_WIDTH 78 /* at the height of the face */

/* @phase goes from 0 to 2π in one round. */
void lmp_demo_paint_sky (cairo_t *cr);
void lmp_demo_paint_gulls (cairo_t *cr, double phase);
/* Rows of waves count from 0 at the horizon. */
void lmp_demo_paint_waves (cairo_t *cr, int first_row, int last_row, double phase);
void lmp_demo_paint_lighthouse (cairo_t *cr);
/* The face's box spans -50..50 both ways. */
void lmp_demo_paint_sailor (cairo_t *cr, double phase);

static inline void
set_colour (cairo_t *cr, guint32 rgb, double alpha)
{
  cairo_set_source_rgba (cr, (rgb >> 16) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0,
                         alpha);
}

static inline void
add_stop (cairo_pattern_t *pattern, double offset, guint32 rgb, double alpha)
{
  cairo_pattern_add_color_stop_rgba (pattern, offset, (rgb >> 16) / 255.0, (rgb >> 8 & 255) / 255.0,
                                     (rgb & 255) / 255.0, alpha);
}

/* Fills the path, and frees @pattern. */
static inline void
fill_with (cairo_t *cr, cairo_pattern_t *pattern)
{
  cairo_set_source (cr, pattern);
  cairo_fill (cr);
  cairo_pattern_destroy (pattern);
}

static inline void
fill (cairo_t *cr, guint32 rgb)
{
  set_colour (cr, rgb, 1);
  cairo_fill (cr);
}

static inline void
stroke (cairo_t *cr, guint32 rgb, double width)
{
  set_colour (cr, rgb, 1);
  cairo_set_line_width (cr, width);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_stroke (cr);
}

static inline void
add_ellipse (cairo_t *cr, double x, double y, double rx, double ry)
{
  cairo_save (cr);
  cairo_translate (cr, x, y);
  cairo_scale (cr, rx, ry);
  cairo_new_sub_path (cr);
  cairo_arc (cr, 0, 0, 1, 0, 2 * G_PI);
  cairo_restore (cr);
}

/* A patch of colour that fades towards its edge. */
static inline void
glow (cairo_t *cr, double x, double y, double rx, double ry, guint32 rgb, double alpha)
{
  cairo_pattern_t *pattern = cairo_pattern_create_radial (0, 0, 0, 0, 0, 1);

  add_stop (pattern, 0.25, rgb, alpha);
  add_stop (pattern, 1, rgb, 0);
  cairo_save (cr);
  cairo_translate (cr, x, y);
  cairo_scale (cr, rx, ry);
  cairo_arc (cr, 0, 0, 1, 0, 2 * G_PI);
  fill_with (cr, pattern);
  cairo_restore (cr);
}
