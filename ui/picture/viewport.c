#include "ui/picture/viewport.h"

#include <math.h>

/* Zooming stops where a frame pixel is this many widget pixels high. */
#define MAX_SCALE 32.0

double
lmp_viewport_get_scale (const LmpViewport *self)
{
  return self->zoom * fmin (self->width / (self->frame_width * self->pixel_aspect),
                            self->height / self->frame_height);
}

/* Negative when mirrored. */
static double
get_scale_across (const LmpViewport *self)
{
  return lmp_viewport_get_scale (self) * self->pixel_aspect * (self->mirrored ? -1 : 1);
}

void
lmp_viewport_to_widget (const LmpViewport *self, double *x, double *y)
{
  *x = self->width / 2.0 + (*x - self->centre_x * self->frame_width) * get_scale_across (self);
  *y = self->height / 2.0 +
       (*y - self->centre_y * self->frame_height) * lmp_viewport_get_scale (self);
}

void
lmp_viewport_to_frame (const LmpViewport *self, double *x, double *y)
{
  *x = self->centre_x * self->frame_width + (*x - self->width / 2.0) / get_scale_across (self);
  *y = self->centre_y * self->frame_height +
       (*y - self->height / 2.0) / lmp_viewport_get_scale (self);
}

LmpBox
lmp_viewport_box_to_widget (const LmpViewport *self, const LmpBox *box)
{
  double x0 = box->x, y0 = box->y, x1 = box->x + box->w, y1 = box->y + box->h;

  lmp_viewport_to_widget (self, &x0, &y0);
  lmp_viewport_to_widget (self, &x1, &y1);
  return lmp_box_from_corners (x0, y0, x1, y1);
}

LmpBox
lmp_viewport_get_bounds (const LmpViewport *self)
{
  return lmp_viewport_box_to_widget (self,
                                     &(LmpBox){ 0, 0, self->frame_width, self->frame_height });
}

LmpBox
lmp_viewport_get_visible (const LmpViewport *self)
{
  LmpBox bounds = lmp_viewport_get_bounds (self);

  return lmp_box_intersect (&bounds, &(LmpBox){ 0, 0, self->width, self->height });
}

LmpViewport
lmp_viewport_crop (const LmpViewport *self, double width, double height)
{
  LmpBox visible = lmp_viewport_get_visible (self);
  double scale = lmp_viewport_get_scale (self) * fmax (width / visible.w, height / visible.h);
  LmpViewport cropped = *self;

  cropped.width = width;
  cropped.height = height;
  cropped.zoom *= scale / lmp_viewport_get_scale (&cropped);
  return cropped;
}

void
lmp_viewport_zoom (LmpViewport *self, double factor, double x, double y)
{
  double most = self->zoom * MAX_SCALE / lmp_viewport_get_scale (self);
  double moved_x = x, moved_y = y;

  lmp_viewport_to_frame (self, &moved_x, &moved_y);
  self->zoom = fmax (1, fmin (self->zoom * factor, most));
  lmp_viewport_to_widget (self, &moved_x, &moved_y);
  lmp_viewport_pan (self, x - moved_x, y - moved_y);
}

/* A picture that is smaller than the widget is centred, and a larger one leaves no gap. */
static double
limit_centre (double centre, double widget_size, double picture_size)
{
  double margin = fmin (0.5, widget_size / picture_size / 2);

  return CLAMP (centre, margin, 1 - margin);
}

void
lmp_viewport_pan (LmpViewport *self, double dx, double dy)
{
  double across = self->frame_width * get_scale_across (self);
  double down = self->frame_height * lmp_viewport_get_scale (self);

  self->centre_x = limit_centre (self->centre_x - dx / across, self->width, fabs (across));
  self->centre_y = limit_centre (self->centre_y - dy / down, self->height, down);
}
