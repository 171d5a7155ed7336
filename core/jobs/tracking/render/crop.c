#include "core/jobs/tracking/render/crop.h"

#include "core/media/convert.h"

#define ROOM 2.5 /* the crop's size over the target's */
#define SMALLEST_SHARE 0.25
#define LARGEST_SHARE 0.8

double
lmp_crop_choose_share (double usual, double largest)
{
  return MIN (MAX (CLAMP (ROOM * usual, SMALLEST_SHARE, LARGEST_SHARE), largest), 1);
}

LmpFrame *
lmp_crop_cut (LmpFrame *frame, const LmpBox *crop, int width, int height)
{
  LmpFrame *part = lmp_frame_new_like (frame, LMP_PIXELS_BGRX, width, height);
  cairo_surface_t *source = lmp_frame_get_surface (frame), *target = lmp_frame_get_surface (part);
  cairo_t *cr = cairo_create (target);

  cairo_scale (cr, width / crop->w, height / crop->h);
  cairo_set_source_surface (cr, source, -crop->x, -crop->y);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_BILINEAR);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (target);
  cairo_surface_destroy (source);
  return part;
}
