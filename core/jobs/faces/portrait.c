#include "core/jobs/faces/portrait.h"

#include <math.h>

#include "core/media/convert.h"

#define ROOM 1.3

const LmpMark *
lmp_portrait_choose (const LmpTrack *track)
{
  LmpMarkIter iter = lmp_track_iterate (track, 0);
  const LmpMark *best = NULL;

  for (const LmpMark *mark; (mark = lmp_mark_iter_next (&iter)) != NULL;) {
    if (lmp_mark_has_box (mark) && (best == NULL || mark->confidence > best->confidence))
      best = mark;
  }
  return best;
}

double
lmp_portrait_get_scale (const LmpBox *box, double pixel_aspect, double side)
{
  return side / (ROOM * fmax (fmax (box->w * pixel_aspect, box->h), 1));
}

LmpFrame *
lmp_portrait_crop (LmpFrame *frame, const LmpBox *box, int side)
{
  g_autoptr (LmpFrame) bgrx = lmp_frame_to_bgrx (frame);
  LmpFrame *portrait = lmp_frame_new (LMP_PIXELS_BGRX, side, side);
  cairo_surface_t *source = lmp_frame_get_surface (bgrx),
                  *target = lmp_frame_get_surface (portrait);
  cairo_t *cr = cairo_create (target);
  double scale = lmp_portrait_get_scale (box, frame->pixel_aspect, side);

  cairo_translate (cr, side / 2.0, side / 2.0);
  cairo_scale (cr, scale * frame->pixel_aspect, scale);
  cairo_set_source_surface (cr, source, -lmp_box_centre_x (box), -lmp_box_centre_y (box));
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (target);
  cairo_surface_destroy (source);
  return portrait;
}
