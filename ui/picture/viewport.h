/* Where a frame lies in a widget: letterboxed, with its pixel aspect, mirrored, zoomed and panned.
 * Plain data and pure functions. */
#pragma once

#include "core/base/box.h"

typedef struct {
  double width, height;          /* of the widget, in its logical pixels; see picture.h */
  int frame_width, frame_height; /* in stored pixels */
  double pixel_aspect;
  gboolean mirrored;
  double zoom;               /* 1 fits the whole frame */
  double centre_x, centre_y; /* the point of the frame at the widget's centre, each 0..1 */
} LmpViewport;

#define LMP_VIEWPORT_INIT ((LmpViewport){ 1, 1, 1, 1, 1, FALSE, 1, 0.5, 0.5 })

/* Widget pixels to one frame pixel, down the picture. */
double lmp_viewport_get_scale (const LmpViewport *self);

void lmp_viewport_to_widget (const LmpViewport *self, double *x, double *y);
void lmp_viewport_to_frame (const LmpViewport *self, double *x, double *y);
LmpBox lmp_viewport_box_to_widget (const LmpViewport *self, const LmpBox *box);
/* The whole frame in widget pixels. */
LmpBox lmp_viewport_get_bounds (const LmpViewport *self);

/* The part of those bounds that is inside the widget. */
LmpBox lmp_viewport_get_visible (const LmpViewport *self);
/* A viewport of another size, which that part fills. */
LmpViewport lmp_viewport_crop (const LmpViewport *self, double width, double height);

/* Zooms by @factor, leaving what is at the widget's @x, @y in its place. */
void lmp_viewport_zoom (LmpViewport *self, double factor, double x, double y);
/* Moves the picture by widget pixels, but never further than to its edge. */
void lmp_viewport_pan (LmpViewport *self, double dx, double dy);
