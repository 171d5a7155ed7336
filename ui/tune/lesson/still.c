#include "ui/tune/lesson/still.h"

#include <cairo.h>
#include <math.h>

#include "core/media/live/demo/demo.h"

#define DEMO_FRAME 45
#define LONGEST_SIDE 800.0

/* Takes over @frame, which is BGRX with 255 in the unused bytes. */
static LmpUpdate *
wrap (LmpFrame *frame)
{
  LmpUpdate *still = lmp_update_new (frame);

  still->picture =
      g_bytes_new_with_free_func (frame->planes[0], lmp_frame_get_plane_size (frame, 0),
                                  (GDestroyNotify) lmp_frame_unref, frame);
  return still;
}

LmpUpdate *
lmp_still_new_demo (void)
{
  return wrap (lmp_demo_draw (DEMO_FRAME));
}

LmpUpdate *
lmp_still_new_own (LmpPlayer *player)
{
  LmpVideo *video = lmp_player_get_video (player);
  const LmpUpdate *update = lmp_player_get_update (player);

  if (video == NULL || lmp_video_get_info (video)->frames != 1 || update == NULL)
    return NULL;

  int width = update->frame->width, height = update->frame->height;
  double scale = fmin (LONGEST_SIDE / MAX (width, height), 1);
  LmpFrame *frame =
      lmp_frame_new (LMP_PIXELS_BGRX, (int) ceil (scale * width), (int) ceil (scale * height));
  cairo_surface_t *from =
      cairo_image_surface_create_for_data ((guchar *) g_bytes_get_data (update->picture, NULL),
                                           CAIRO_FORMAT_RGB24, width, height, 4 * width);
  cairo_surface_t *to = cairo_image_surface_create_for_data (
      frame->planes[0], CAIRO_FORMAT_ARGB32, frame->width, frame->height, frame->strides[0]);
  cairo_t *cr = cairo_create (to);

  cairo_scale (cr, scale, scale);
  cairo_set_source_surface (cr, from, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (to);
  cairo_surface_destroy (from);
  frame->pixel_aspect = update->frame->pixel_aspect;
  return wrap (frame);
}
