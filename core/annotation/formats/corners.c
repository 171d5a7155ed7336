#include "core/annotation/formats/corners.h"

#include <math.h>

#define RADIANS (G_PI / 180)
/* Corners that were drawn one by one fill so much of their box at least. */
#define LEAST_FILL 0.85

void
lmp_mark_get_corners (const LmpMark *mark, double corners[2 * LMP_CORNERS])
{
  double sine = sin (mark->angle * RADIANS), cosine = cos (mark->angle * RADIANS);

  for (gsize i = 0; i < LMP_CORNERS; i++) {
    double u = (i == 1 || i == 2 ? 0.5 : -0.5) * mark->box.w,
           v = (i > 1 ? 0.5 : -0.5) * mark->box.h;

    corners[2 * i] = lmp_box_centre_x (&mark->box) + u * cosine - v * sine;
    corners[2 * i + 1] = lmp_box_centre_y (&mark->box) + u * sine + v * cosine;
  }
}

LmpBox
lmp_box_enclose (const double *points, guint count, double degrees)
{
  double sine = sin (degrees * RADIANS), cosine = cos (degrees * RADIANS);
  double left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;

  for (gsize i = 0; i < count; i++) {
    double u = points[2 * i] * cosine + points[2 * i + 1] * sine;
    double v = points[2 * i + 1] * cosine - points[2 * i] * sine;

    left = fmin (left, u);
    right = fmax (right, u);
    top = fmin (top, v);
    bottom = fmax (bottom, v);
  }
  double u = (left + right) / 2, v = (top + bottom) / 2;
  return lmp_box_around (u * cosine - v * sine, u * sine + v * cosine, right - left, bottom - top);
}

gboolean
lmp_mark_fit_corners (LmpMark *mark, const double corners[2 * LMP_CORNERS], double near)
{
  LmpBox best = { .w = INFINITY, .h = INFINITY };
  double best_angle = 0, area = 0;

  for (gsize i = 0; i < LMP_CORNERS; i++) {
    const double *from = &corners[2 * i], *to = &corners[2 * ((i + 1) % LMP_CORNERS)];
    double angle = near + remainder (atan2 (to[1] - from[1], to[0] - from[0]) / RADIANS - near, 90);
    LmpBox box = lmp_box_enclose (corners, LMP_CORNERS, angle);

    area += (from[0] * to[1] - to[0] * from[1]) / 2;
    if (box.w * box.h < best.w * best.h) {
      best = box;
      best_angle = angle;
    }
  }
  if (!(isfinite (area) && fabs (area) > LEAST_FILL * best.w * best.h))
    return FALSE;
  mark->box = best;
  mark->angle = remainder (best_angle, 360);
  return TRUE;
}
