#include "ui/picture/ruler.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/annotation/motion/units.h"

/* In widget pixels. */
#define LEAST_LINE 8
#define END_RADIUS 6
#define AXIS_LENGTH 80
#define ARROW_LENGTH 10
#define LINE_WIDTH 1.5

#define ARROW_ANGLE 0.4

static const GdkRGBA line_colour = { 1, 0.85F, 0.2F, 1 }, axis_colour = { 1, 0.6F, 0.95F, 1 };

gboolean
lmp_ruler_has_line (const LmpCalibration *calibration)
{
  return calibration->x1 != calibration->x2 || calibration->y1 != calibration->y2;
}

gboolean
lmp_ruler_is_usable (const LmpCalibration *calibration, const LmpViewport *viewport)
{
  double length = hypot (calibration->x2 - calibration->x1, calibration->y2 - calibration->y1);

  return length >= 1 && length * lmp_viewport_get_scale (viewport) >= LEAST_LINE;
}

char *
lmp_ruler_format (double number)
{
  return number != 0 ? g_strdup_printf ("%.7g", number) : g_strdup ("");
}

/* A dark edge sets the path off from any picture. */
static void
stroke (cairo_t *cr, const GdkRGBA *colour)
{
  cairo_save (cr);
  cairo_set_line_width (cr, LINE_WIDTH + 2);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.5);
  cairo_stroke_preserve (cr);
  cairo_set_line_width (cr, LINE_WIDTH);
  gdk_cairo_set_source_rgba (cr, colour);
  cairo_stroke (cr);
  cairo_restore (cr);
}

static void
trace_ring (cairo_t *cr, double x, double y)
{
  cairo_new_sub_path (cr);
  cairo_arc (cr, x, y, END_RADIUS, 0, 2 * G_PI);
}

void
lmp_ruler_draw_line (const LmpCanvas *canvas, const LmpCalibration *calibration)
{
  double x1 = calibration->x1, y1 = calibration->y1, x2 = calibration->x2, y2 = calibration->y2;
  LmpBox middle = { (x1 + x2) / 2, (y1 + y2) / 2 };

  if (!lmp_ruler_has_line (calibration))
    return;
  lmp_viewport_to_widget (canvas->viewport, &x1, &y1);
  lmp_viewport_to_widget (canvas->viewport, &x2, &y2);
  cairo_new_path (canvas->cr);
  cairo_move_to (canvas->cr, x1, y1);
  cairo_line_to (canvas->cr, x2, y2);
  trace_ring (canvas->cr, x1, y1);
  trace_ring (canvas->cr, x2, y2);
  stroke (canvas->cr, &line_colour);

  g_autofree char *label = g_strdup_printf ("%.7g m", calibration->metres);
  lmp_canvas_draw_label (canvas, &middle, calibration->metres > 0 ? label : "? m", &line_colour);
}

static void
get_axis_tip (const LmpUnits *units, const LmpViewport *viewport, double degrees, double *x,
              double *y)
{
  double length = AXIS_LENGTH / lmp_viewport_get_scale (viewport);

  *x = units->origin_x + length * cos (degrees * G_PI / 180) / viewport->pixel_aspect;
  *y = units->origin_y + length * sin (degrees * G_PI / 180);
}

static LmpUnits
get_units (const LmpCalibration *calibration, const LmpViewport *viewport)
{
  return lmp_units_new (calibration, viewport->frame_height, viewport->pixel_aspect);
}

void
lmp_ruler_get_tip (const LmpCalibration *calibration, const LmpViewport *viewport, double *x,
                   double *y)
{
  LmpUnits units = get_units (calibration, viewport);

  get_axis_tip (&units, viewport, calibration->axis_angle, x, y);
}

static void
draw_axis (const LmpCanvas *canvas, const LmpUnits *units, double degrees, const char *name)
{
  double from_x = units->origin_x, from_y = units->origin_y, x, y;
  cairo_t *cr = canvas->cr;

  get_axis_tip (units, canvas->viewport, degrees, &x, &y);
  LmpBox tip = { x + ARROW_LENGTH / lmp_viewport_get_scale (canvas->viewport), y };
  lmp_viewport_to_widget (canvas->viewport, &from_x, &from_y);
  lmp_viewport_to_widget (canvas->viewport, &x, &y);

  double back = atan2 (from_y - y, from_x - x);
  cairo_new_path (cr);
  trace_ring (cr, from_x, from_y);
  cairo_move_to (cr, from_x, from_y);
  cairo_line_to (cr, x, y);
  for (int side = -1; side <= 1; side += 2) {
    cairo_move_to (cr, x, y);
    cairo_rel_line_to (cr, ARROW_LENGTH * cos (back + side * ARROW_ANGLE),
                       ARROW_LENGTH * sin (back + side * ARROW_ANGLE));
  }
  stroke (cr, &axis_colour);
  lmp_canvas_draw_label (canvas, &tip, name, &axis_colour);
}

void
lmp_ruler_draw_axes (const LmpCanvas *canvas, const LmpCalibration *calibration)
{
  LmpUnits units = get_units (calibration, canvas->viewport);

  if (!calibration->has_origin && !units.is_metric)
    return;
  draw_axis (canvas, &units, calibration->axis_angle, "x");
  draw_axis (canvas, &units, calibration->axis_angle + (units.is_metric ? -90 : 90), "y");
}
