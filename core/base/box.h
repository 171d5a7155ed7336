/* A rectangle in stored pixels of the upright frame. Pixel (0, 0) covers 0..1 on both axes. */
#pragma once

#include <glib.h>

typedef struct {
  double x, y, w, h;
} LmpBox;

LmpBox lmp_box_around (double centre_x, double centre_y, double w, double h);
/* The box between two opposite corners, in either order. */
LmpBox lmp_box_from_corners (double x0, double y0, double x1, double y1);
/* The common part; it has no width or height if there is none. */
LmpBox lmp_box_intersect (const LmpBox *a, const LmpBox *b);
/* The smallest box that holds both. */
LmpBox lmp_box_join (const LmpBox *a, const LmpBox *b);
LmpBox lmp_box_clip (const LmpBox *box, int width, int height);
/* The box that is @share of the way from @from to @to. */
LmpBox lmp_box_mix (const LmpBox *from, const LmpBox *to, double share);
/* The upright hull of @box when it is turned about its centre by @degrees. */
LmpBox lmp_box_hull (const LmpBox *box, double degrees);
/* How far the centre moves, in box sizes, plus the mean change in the logarithms of the sides. */
double lmp_box_distance (const LmpBox *a, const LmpBox *b);
/* Intersection over union, 0..1. */
double lmp_box_overlap (const LmpBox *a, const LmpBox *b);
/* The share of @box that lies in @other, 0..1. */
double lmp_box_share_in (const LmpBox *box, const LmpBox *other);
gboolean lmp_box_contains (const LmpBox *box, double x, double y);
gboolean lmp_box_equal (const LmpBox *a, const LmpBox *b);

static inline double
lmp_box_centre_x (const LmpBox *box)
{
  return box->x + box->w / 2;
}

static inline double
lmp_box_centre_y (const LmpBox *box)
{
  return box->y + box->h / 2;
}
