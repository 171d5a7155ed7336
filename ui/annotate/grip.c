#include "ui/annotate/grip.h"

#include <math.h>

#define SNAP_DEGREES 15.0
#define FINE_DEGREES 0.1

static void
rotate (double degrees, double *x, double *y)
{
  double cosine = cos (degrees * G_PI / 180), sine = sin (degrees * G_PI / 180), across = *x;

  *x = cosine * across - sine * *y;
  *y = sine * across + cosine * *y;
}

/* To the box's own axes, from its centre. */
static void
to_box (const LmpMark *mark, double *x, double *y)
{
  *x -= lmp_box_centre_x (&mark->box);
  *y -= lmp_box_centre_y (&mark->box);
  rotate (-mark->angle, x, y);
}

static void
to_frame (const LmpMark *mark, double *x, double *y)
{
  rotate (mark->angle, x, y);
  *x += lmp_box_centre_x (&mark->box);
  *y += lmp_box_centre_y (&mark->box);
}

gboolean
lmp_grip_touches (const LmpMark *mark, double x, double y, double reach)
{
  to_box (mark, &x, &y);
  return fabs (x) <= mark->box.w / 2 + reach && fabs (y) <= mark->box.h / 2 + reach;
}

/* The sides of a small box give way, so that its middle can still be taken hold of. */
static int
find_side (double at, double length, double reach)
{
  double middle = length / 2 - fmin (reach, length / 4);

  return (at > middle) - (at < -middle);
}

LmpGrip
lmp_grip_find (const LmpMark *mark, double x, double y, double reach)
{
  to_box (mark, &x, &y);
  return (LmpGrip){ find_side (x, mark->box.w, reach), find_side (y, mark->box.h, reach) };
}

LmpGrip
lmp_grip_get_facing (const LmpMark *mark, LmpGrip grip)
{
  double x = grip.x, y = grip.y;

  rotate (45 * round (mark->angle / 45), &x, &y);
  return (LmpGrip){ (x > 0.5) - (x < -0.5), (y > 0.5) - (y < -0.5) };
}

/* Moves one side by @shift, no further than the picture's edge, or than it is already. */
static void
move_side (double *start, double *length, int side, double shift, int limit)
{
  double low = *start, high = *start + *length;

  if (side < 0)
    low = CLAMP (low + shift, fmin (0, low), high - LMP_MIN_SIDE);
  else if (side > 0)
    high = CLAMP (high + shift, low + LMP_MIN_SIDE, fmax (limit, high));
  *start = low;
  *length = high - low;
}

static LmpBox
drag_upright (LmpBox box, LmpGrip grip, double dx, double dy, int width, int height)
{
  if (grip.x == 0 && grip.y == 0) {
    /* It may hang over the edge, as an object that is leaving does, but not vanish. */
    box.x = CLAMP (box.x + dx, LMP_MIN_SIDE - box.w, width - LMP_MIN_SIDE);
    box.y = CLAMP (box.y + dy, LMP_MIN_SIDE - box.h, height - LMP_MIN_SIDE);
    return lmp_box_clip (&box, width, height);
  }
  move_side (&box.x, &box.w, grip.x, dx, width);
  move_side (&box.y, &box.h, grip.y, dy, height);
  return box;
}

/* The picture's edge cannot cut a turned box, so only its centre is kept inside. */
static LmpBox
drag_turned (const LmpMark *mark, LmpGrip grip, double dx, double dy, int width, int height)
{
  const LmpBox *box = &mark->box;
  double x = dx, y = dy;

  rotate (-mark->angle, &x, &y);

  double w = grip.x != 0 ? fmax (box->w + grip.x * x, LMP_MIN_SIDE) : box->w;
  double h = grip.y != 0 ? fmax (box->h + grip.y * y, LMP_MIN_SIDE) : box->h;
  gboolean moves = grip.x == 0 && grip.y == 0;
  if (!moves) {
    x = grip.x * (w - box->w) / 2;
    y = grip.y * (h - box->h) / 2;
  }
  to_frame (mark, &x, &y);
  return moves ? lmp_box_around (CLAMP (x, 0, width), CLAMP (y, 0, height), w, h)
               : lmp_box_around (x, y, w, h);
}

LmpBox
lmp_grip_drag (const LmpMark *mark, LmpGrip grip, double dx, double dy, int width, int height)
{
  return mark->angle == 0 ? drag_upright (mark->box, grip, dx, dy, width, height)
                          : drag_turned (mark, grip, dx, dy, width, height);
}

void
lmp_grip_get_beyond (const LmpMark *mark, int side, double distance, double *x, double *y)
{
  *x = 0;
  *y = side * (mark->box.h / 2 + distance);
  to_frame (mark, x, y);
}

double
lmp_grip_turn (const LmpMark *mark, double from_x, double from_y, double to_x, double to_y,
               gboolean snapping)
{
  double step = snapping ? SNAP_DEGREES : FINE_DEGREES;

  to_box (mark, &from_x, &from_y);
  to_box (mark, &to_x, &to_y);

  double turn = remainder (atan2 (to_y, to_x) - atan2 (from_y, from_x), 2 * G_PI) * 180 / G_PI;
  return step * round ((mark->angle + turn) / step) + 0.0; /* never -0 */
}
