#include "core/image/image.h"

#include <math.h>

#define PROGRAM "image/convert.cl"
#define SMALLEST_OCTAVE 8

G_STATIC_ASSERT (LMP_PIXELS_GREY == LMP_UPLOAD_GREY && LMP_PIXELS_I420 == LMP_UPLOAD_I420 &&
                 LMP_PIXELS_NV12 == LMP_UPLOAD_NV12 && LMP_PIXELS_RGB == LMP_UPLOAD_RGB &&
                 LMP_PIXELS_BGRX == LMP_UPLOAD_BGRX);

/* Returns the pixels that all octaves take. */
static gsize
lay_out (LmpPyramid *pyramid, int width, int height, int most)
{
  gsize pixels = 0;

  *pyramid = (LmpPyramid){ 0 };
  do {
    int stride = (width + LMP_ROW_ALIGN - 1) / LMP_ROW_ALIGN * LMP_ROW_ALIGN;
    pyramid->octaves[pyramid->count++] = (LmpOctave){ pixels, width, height, stride };
    pixels += (gsize) stride * height;
    width /= 2;
    height /= 2;
  } while (pyramid->count < most && MIN (width, height) >= SMALLEST_OCTAVE);
  return pixels + LMP_ROW_ALIGN;
}

static void
set_matrix (LmpUpload *source, const LmpFrame *frame)
{
  LmpYuvMatrix matrix = lmp_frame_get_matrix (frame);

  G_STATIC_ASSERT (LMP_MATRIX_BITS == LMP_YUV_BITS);
  source->black = matrix.black;
  source->luma = matrix.luma;
  source->red_v = matrix.red_v;
  source->blue_u = matrix.blue_u;
  source->green_u = matrix.green_u;
  source->green_v = matrix.green_v;
}

static LmpUpload
write_planes (LmpImage *self, LmpQueue *queue, const LmpFrame *frame)
{
  LmpUpload source = { .format = frame->format };
  int planes = lmp_frame_count_planes (frame);
  LmpPiece parts[G_N_ELEMENTS (frame->planes)];
  gsize size = 0;

  for (int i = 0; i < planes; i++) {
    parts[i] = (LmpPiece){ frame->planes[i], size, lmp_frame_get_plane_size (frame, i) };
    source.offsets[i] = size;
    source.strides[i] = frame->strides[i];
    size += parts[i].size;
  }
  /* The kernel reads whole runs of pixels, of up to four bytes each. */
  lmp_buffer_reserve (queue, &self->planes, size + 4 * LMP_ROW_ALIGN);
  lmp_buffer_upload (queue, &self->planes, parts, planes);
  if (planes > 1)
    set_matrix (&source, frame);
  return source;
}

void
lmp_image_upload (LmpImage *self, LmpQueue *queue, LmpFrame *frame, LmpImageParts parts)
{
  LmpPyramid *pyramid = &self->pyramid;
  gboolean with_colour = parts != LMP_IMAGE_GREY;
  gsize pixels = lay_out (pyramid, frame->width, frame->height,
                          parts & LMP_IMAGE_OCTAVES ? LMP_MAX_OCTAVES : 1);

  lmp_frame_ref (frame);
  g_clear_pointer (&self->frame, lmp_frame_unref);
  self->frame = frame;

  lmp_queue_set_stage (queue, "upload");
  LmpUpload source = write_planes (self, queue, frame);
  lmp_buffer_reserve (queue, &self->grey, pixels);
  lmp_buffer_reserve (queue, &self->colour, with_colour ? 4 * pixels : 0);

  /* A task makes a band of rows and its halves, while they are in the cache. */
  int band_octaves = lmp_queue_is_gpu_form (queue) ? 3 : 5;
  int band = 1 << (band_octaves - 1);
  LMP_LAUNCH (queue, PROGRAM, "convert_frame",
              lmp_range_tasks (queue, (frame->height + band - 1) / band, 1, 1),
              LMP_BUFFER (&self->planes), LMP_STRUCT (&source), LMP_STRUCT (pyramid),
              LMP_INT (band_octaves), LMP_INT (with_colour), LMP_BUFFER (&self->grey),
              LMP_BUFFER (&self->colour));

  if (pyramid->count > band_octaves) {
    band = 1 << (pyramid->count - 1);
    LMP_LAUNCH (queue, PROGRAM, "halve_octaves",
                lmp_range_tasks (queue, (frame->height + band - 1) / band, 1, 1),
                LMP_STRUCT (pyramid), LMP_INT (band_octaves), LMP_BUFFER (&self->grey),
                LMP_BUFFER (&self->colour));
  }
}

void
lmp_image_clear (LmpImage *self)
{
  lmp_buffer_clear (&self->grey);
  lmp_buffer_clear (&self->colour);
  lmp_buffer_clear (&self->planes);
  g_clear_pointer (&self->frame, lmp_frame_unref);
}
