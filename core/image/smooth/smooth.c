#include "core/image/smooth/smooth.h"

#include <glib/gi18n-lib.h>

#include "core/image/image.h"

#define PROGRAM "image/smooth/smooth.cl"
#define ITEM_GROUP 64
#define LEVELS_PER_PIXEL 4
/* The most pixels that one launch may compare, so that cancelling is prompt. */
#define CPU_BUDGET 4e8
#define GPU_BUDGET 2e10

LmpSmoothOptions
lmp_smooth_options_default (void)
{
  return (LmpSmoothOptions){
    .spatial_radius = 8, .colour_radius = 20, .iterations = 5, .tolerance = 1
  };
}

static gboolean
check_range (const char *what, int value, int low, int high, GError **error)
{
  if (value >= low && value <= high)
    return TRUE;
  g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID, _ ("%s must be from %d to %d, not %d"), what,
               low, high, value);
  return FALSE;
}

gboolean
lmp_smooth_options_check (const LmpSmoothOptions *self, GError **error)
{
  return check_range (_ ("The spatial radius"), self->spatial_radius, 1, LMP_MAX_SPATIAL_RADIUS,
                      error) &&
         check_range (_ ("The colour radius"), self->colour_radius, 0, LMP_MAX_COLOUR_RADIUS,
                      error) &&
         check_range (_ ("The iteration limit"), self->iterations, 1, LMP_MAX_SMOOTH_ITERATIONS,
                      error) &&
         check_range (_ ("The tolerance"), self->tolerance, 0, G_MAXINT, error);
}

LmpSmoothed *
lmp_smooth (LmpQueue *queue, LmpFrame *frame, const LmpSmoothOptions *options,
            GCancellable *cancellable, GError **error)
{
  g_auto (LmpImage) image = { 0 };
  g_auto (LmpBuffer) colours = { 0 }, modes = { 0 }, parents = { 0 };
  int count = frame->width * frame->height;
  gsize size = count * sizeof (guint32);

  if (!lmp_smooth_options_check (options, error))
    return NULL;
  lmp_image_upload (&image, queue, frame, LMP_IMAGE_COLOUR);
  lmp_queue_set_stage (queue, "smooth");
  lmp_buffer_reserve (queue, &colours, size);
  lmp_buffer_reserve (queue, &modes, size);
  lmp_buffer_reserve (queue, &parents, size);

  double side = 2 * options->spatial_radius + 1;
  double budget = lmp_queue_get_device (queue)->is_gpu ? GPU_BUDGET : CPU_BUDGET;
  int batch = CLAMP (budget / (side * side * options->iterations), 4 * ITEM_GROUP, 1 << 22);
  for (int first = 0; first < count; first += batch) {
    int end = MIN (first + batch, count);

    LMP_LAUNCH (queue, PROGRAM, "smooth_pixels", lmp_range_items (end - first, 1, ITEM_GROUP, 1),
                LMP_BUFFER (&image.colour), LMP_INT (image.pyramid.octaves[0].stride),
                LMP_INT (frame->width), LMP_INT (frame->height), LMP_INT (first), LMP_INT (end),
                LMP_INT (options->spatial_radius), LMP_INT (options->colour_radius),
                LMP_INT (options->iterations), LMP_INT (options->tolerance), LMP_BUFFER (&colours),
                LMP_BUFFER (&modes), LMP_BUFFER (&parents));
    if (!lmp_queue_finish (queue, error) ||
        g_cancellable_set_error_if_cancelled (cancellable, error))
      return NULL;
  }

  LmpRange all = lmp_range_items (count, 1, ITEM_GROUP, 1);
  LMP_LAUNCH (queue, PROGRAM, "join_segments", all, LMP_BUFFER (&colours), LMP_BUFFER (&modes),
              LMP_INT (frame->width), LMP_INT (count), LMP_INT (options->spatial_radius),
              LMP_INT (options->colour_radius), LMP_BUFFER (&parents));
  LMP_LAUNCH (queue, PROGRAM, "name_segments", all, LMP_INT (count), LMP_BUFFER (&parents));

  g_autoptr (LmpSmoothed) self = g_new (LmpSmoothed, 1);
  *self = (LmpSmoothed){ lmp_frame_new (LMP_PIXELS_BGRX, frame->width, frame->height),
                         g_new (LmpMode, count), g_new (gint32, count) };
  self->colours->pixel_aspect = frame->pixel_aspect;
  lmp_buffer_read (queue, &colours, 0, self->colours->planes[0], size);
  lmp_buffer_read (queue, &modes, 0, self->modes, size);
  lmp_buffer_read (queue, &parents, 0, self->segments, size);
  return lmp_queue_finish (queue, error) ? g_steal_pointer (&self) : NULL;
}

void
lmp_smoothed_free (LmpSmoothed *self)
{
  lmp_frame_unref (self->colours);
  g_free (self->modes);
  g_free (self->segments);
  g_free (self);
}

static LmpFrame *
new_canvas (const LmpSmoothed *self)
{
  LmpFrame *frame = lmp_frame_new (LMP_PIXELS_BGRX, self->colours->width, self->colours->height);

  frame->pixel_aspect = self->colours->pixel_aspect;
  return frame;
}

LmpFrame *
lmp_smoothed_paint_segments (const LmpSmoothed *self)
{
  LmpFrame *frame = new_canvas (self);
  gsize count = (gsize) frame->width * frame->height;
  g_autofree guint32 *sizes = g_new0 (guint32, count);
  g_autofree guint64 *sums = g_new (guint64, count);

  for (gsize i = 0; i < count; i++)
    sizes[self->segments[i]]++;
  for (int channel = 0; channel < 4; channel++) {
    memset (sums, 0, count * sizeof *sums);
    for (gsize i = 0; i < count; i++)
      sums[self->segments[i]] += self->colours->planes[0][4 * i + channel];
    for (gsize i = 0; i < count; i++) {
      guint32 size = sizes[self->segments[i]];
      frame->planes[0][4 * i + channel] = (sums[self->segments[i]] + size / 2) / size;
    }
  }
  return frame;
}

LmpFrame *
lmp_smoothed_paint_modes (const LmpSmoothed *self)
{
  LmpFrame *frame = new_canvas (self);
  const LmpMode *mode = self->modes;
  guint8 *pixel = frame->planes[0];

  for (int y = 0; y < frame->height; y++) {
    for (int x = 0; x < frame->width; x++, mode++) {
      *pixel++ = 128;
      *pixel++ = CLAMP (128 + LEVELS_PER_PIXEL * (mode->y - y), 0, 255);
      *pixel++ = CLAMP (128 + LEVELS_PER_PIXEL * (mode->x - x), 0, 255);
      *pixel++ = 255;
    }
  }
  return frame;
}
