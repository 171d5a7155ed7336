#include "core/base/box.h"

#include <math.h>

LmpBox
lmp_box_around (double centre_x, double centre_y, double w, double h)
{
  return (LmpBox){ centre_x - w / 2, centre_y - h / 2, w, h };
}

LmpBox
lmp_box_from_corners (double x0, double y0, double x1, double y1)
{
  return (LmpBox){ fmin (x0, x1), fmin (y0, y1), fabs (x1 - x0), fabs (y1 - y0) };
}

LmpBox
lmp_box_intersect (const LmpBox *a, const LmpBox *b)
{
  double x = fmax (a->x, b->x), y = fmax (a->y, b->y);

  return (LmpBox){ x, y, fmax (fmin (a->x + a->w, b->x + b->w) - x, 0),
                   fmax (fmin (a->y + a->h, b->y + b->h) - y, 0) };
}

LmpBox
lmp_box_join (const LmpBox *a, const LmpBox *b)
{
  return lmp_box_from_corners (MIN (a->x, b->x), MIN (a->y, b->y), MAX (a->x + a->w, b->x + b->w),
                               MAX (a->y + a->h, b->y + b->h));
}

LmpBox
lmp_box_clip (const LmpBox *box, int width, int height)
{
  /* A box that fits keeps its exact numbers. */
  if (box->x >= 0 && box->y >= 0 && box->x + box->w <= width && box->y + box->h <= height)
    return *box;
  return lmp_box_intersect (box, &(LmpBox){ 0, 0, width, height });
}

LmpBox
lmp_box_mix (const LmpBox *from, const LmpBox *to, double share)
{
  return (LmpBox){ from->x + share * (to->x - from->x), from->y + share * (to->y - from->y),
                   from->w + share * (to->w - from->w), from->h + share * (to->h - from->h) };
}

double
lmp_box_overlap (const LmpBox *a, const LmpBox *b)
{
  LmpBox common = lmp_box_intersect (a, b);
  double shared = common.w * common.h;

  return shared > 0 ? shared / (a->w * a->h + b->w * b->h - shared) : 0;
}

double
lmp_box_share_in (const LmpBox *box, const LmpBox *other)
{
  LmpBox common = lmp_box_intersect (box, other);

  return common.w * common.h > 0 ? common.w * common.h / (box->w * box->h) : 0;
}

gboolean
lmp_box_contains (const LmpBox *box, double x, double y)
{
  return x >= box->x && x <= box->x + box->w && y >= box->y && y <= box->y + box->h;
}

gboolean
lmp_box_equal (const LmpBox *a, const LmpBox *b)
{
  return a->x == b->x && a->y == b->y && a->w == b->w && a->h == b->h;
}

LmpBox
lmp_box_hull (const LmpBox *box, double degrees)
{
  if (degrees == 0)
    return *box;

  double along = fabs (cos (degrees * G_PI / 180));
  double across = fabs (sin (degrees * G_PI / 180));

  return lmp_box_around (lmp_box_centre_x (box), lmp_box_centre_y (box),
                         box->w * along + box->h * across, box->w * across + box->h * along);
}

double
lmp_box_distance (const LmpBox *a, const LmpBox *b)
{
  double a_w = MAX (a->w, 1), a_h = MAX (a->h, 1), b_w = MAX (b->w, 1), b_h = MAX (b->h, 1);
  double moved = hypot (lmp_box_centre_x (b) - lmp_box_centre_x (a),
                        lmp_box_centre_y (b) - lmp_box_centre_y (a));

  return moved / sqrt (sqrt (a_w * a_h * b_w * b_h)) +
         (fabs (log (b_w / a_w)) + fabs (log (b_h / a_h))) / 2;
}
