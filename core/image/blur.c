#include "core/image/blur.h"

#include <math.h>

#include "core/image/image.h"

#define PROGRAM "image/blur.cl"
#define ITEM_GROUP 64
#define REACH 3 /* standard deviations */

static void
load_weights (LmpQueue *queue, LmpBuffer *buffer, double sigma, int radius)
{
  g_autofree cl_float *weights = g_new (cl_float, radius + 1);
  double total = 0;

  for (int i = -radius; i <= radius; i++)
    total += exp (-i * i / (2 * sigma * sigma));
  for (int i = 0; i <= radius; i++)
    weights[i] = exp (-i * i / (2 * sigma * sigma)) / total;
  lmp_buffer_load (queue, buffer, weights, (radius + 1) * sizeof *weights);
}

LmpFrame *
lmp_blur (LmpQueue *queue, LmpFrame *frame, double sigma, GError **error)
{
  g_auto (LmpImage) image = { 0 };
  g_auto (LmpBuffer) weights = { 0 }, across = { 0 };
  const int width = frame->width, height = frame->height, radius = ceil (REACH * sigma);
  g_autoptr (LmpFrame) result = lmp_frame_new (LMP_PIXELS_BGRX, width, height);
  gsize size = lmp_frame_get_plane_size (result, 0);
  LmpRange all = lmp_range_items (width, height, ITEM_GROUP, 1);

  load_weights (queue, &weights, sigma, radius);
  lmp_image_upload (&image, queue, frame, LMP_IMAGE_COLOUR);
  lmp_queue_set_stage (queue, "blur");
  lmp_buffer_reserve (queue, &across, size);
  LMP_LAUNCH (queue, PROGRAM, "blur_along", all, LMP_BUFFER (&image.colour),
              LMP_INT (image.pyramid.octaves[0].stride), LMP_INT (width), LMP_INT (height),
              LMP_INT (1), LMP_INT (0), LMP_BUFFER (&weights), LMP_INT (radius), LMP_INT (FALSE),
              LMP_BUFFER (&across));
  LMP_LAUNCH (queue, PROGRAM, "blur_along", all, LMP_BUFFER (&across), LMP_INT (width),
              LMP_INT (width), LMP_INT (height), LMP_INT (0), LMP_INT (1), LMP_BUFFER (&weights),
              LMP_INT (radius), LMP_INT (TRUE), LMP_BUFFER (&image.colour));
  lmp_buffer_read (queue, &image.colour, 0, result->planes[0], size);
  result->pixel_aspect = frame->pixel_aspect;
  return lmp_queue_finish (queue, error) ? g_steal_pointer (&result) : NULL;
}
