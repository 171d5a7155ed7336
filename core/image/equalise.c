#include "core/image/equalise.h"

#include <math.h>

#include "core/image/image.h"

#define PROGRAM "image/equalise.cl"
#define ITEM_GROUP 64
#define LEVELS 256

/* The darkest level becomes black, unless it is the only one. The precision is OpenCV's. */
static void
make_table (const cl_int *histogram, int pixels, guint8 *table)
{
  int darkest = 0, sum = 0;

  while (darkest < LEVELS - 1 && histogram[darkest] == 0)
    darkest++;
  if (histogram[darkest] == pixels) {
    table[darkest] = darkest;
    return;
  }

  float scale = (LEVELS - 1.0F) / (float) (pixels - histogram[darkest]);
  for (int level = darkest + 1; level < LEVELS; level++) {
    sum += histogram[level];
    table[level] = lrintf ((float) sum * scale);
  }
}

LmpFrame *
lmp_equalise (LmpQueue *queue, LmpFrame *frame, GError **error)
{
  g_auto (LmpImage) image = { 0 };
  g_auto (LmpBuffer) counts = { 0 }, levels = { 0 }, pixels = { 0 };
  const int width = frame->width, height = frame->height;
  cl_int histogram[LEVELS] = { 0 };
  guint8 table[LEVELS] = { 0 };

  lmp_image_upload (&image, queue, frame, LMP_IMAGE_GREY);
  lmp_queue_set_stage (queue, "equalise");
  lmp_buffer_load (queue, &counts, histogram, sizeof histogram);
  LMP_LAUNCH (queue, PROGRAM, "count_levels", lmp_range_items (height, 1, ITEM_GROUP, 1),
              LMP_BUFFER (&image.grey), LMP_INT (image.pyramid.octaves[0].stride), LMP_INT (width),
              LMP_INT (height), LMP_BUFFER (&counts));
  lmp_buffer_read (queue, &counts, 0, histogram, sizeof histogram);
  if (!lmp_queue_finish (queue, error))
    return NULL;

  g_autoptr (LmpFrame) result = lmp_frame_new (LMP_PIXELS_GREY, width, height);
  gsize size = lmp_frame_get_plane_size (result, 0);

  make_table (histogram, width * height, table);
  lmp_buffer_load (queue, &levels, table, sizeof table);
  lmp_buffer_reserve (queue, &pixels, size);
  LMP_LAUNCH (queue, PROGRAM, "map_levels", lmp_range_items (width, height, ITEM_GROUP, 1),
              LMP_BUFFER (&image.grey), LMP_INT (image.pyramid.octaves[0].stride), LMP_INT (width),
              LMP_BUFFER (&levels), LMP_BUFFER (&pixels));
  lmp_buffer_read (queue, &pixels, 0, result->planes[0], size);
  result->pixel_aspect = frame->pixel_aspect;
  return lmp_queue_finish (queue, error) ? g_steal_pointer (&result) : NULL;
}
