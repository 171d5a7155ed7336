#include "core/media/convert.h"

#include <math.h>
#include <string.h>

#define ONE (1 << LMP_YUV_BITS)

static inline guint32
pack (guint32 r, guint32 g, guint32 b)
{
  return GUINT32_TO_LE (0xff000000 | r << 16 | g << 8 | b);
}

static inline guint32
to_byte (int fixed)
{
  int value = fixed >> LMP_YUV_BITS;

  return CLAMP (value, 0, 255);
}

/* GStreamer's own fast conversion is several levels off, and its exact one is slow. These plain
 * loops are for the compiler to vectorise. */
static inline void
convert_yuv (const LmpFrame *from, LmpFrame *to, int x_shift, int y_shift)
{
  const LmpYuvMatrix m = lmp_frame_get_matrix (from);
  const gboolean interleaved = from->format == LMP_PIXELS_NV12;
  const int width = from->width, samples = (width + x_shift) >> x_shift, step = interleaved ? 2 : 1;
  g_autofree int *terms = g_new0 (int, 3 * (width + 1));
  int *red = terms, *green = red + width + 1, *blue = green + width + 1;

  for (int y = 0; y < from->height; y++) {
    const guint8 *luma = from->planes[0] + y * from->strides[0];
    const guint8 *u = from->planes[1] + (y >> y_shift) * from->strides[1];
    const guint8 *v = interleaved ? u + 1 : from->planes[2] + (y >> y_shift) * from->strides[2];
    guint32 *out = (guint32 *) (to->planes[0] + y * to->strides[0]);

    for (int x = 0; x < ((y & y_shift) == 0 ? samples : 0); x++) {
      int cb = u[x * step] - 128, cr = v[x * step] - 128;

      red[x << x_shift] = red[(x << x_shift) + x_shift] = m.red_v * cr;
      green[x << x_shift] = green[(x << x_shift) + x_shift] = -m.green_u * cb - m.green_v * cr;
      blue[x << x_shift] = blue[(x << x_shift) + x_shift] = m.blue_u * cb;
    }
    for (int x = 0; x < width; x++) {
      int level = (luma[x] - m.black) * m.luma + ONE / 2;

      out[x] =
          pack (to_byte (level + red[x]), to_byte (level + green[x]), to_byte (level + blue[x]));
    }
  }
}

/* Each pixel has @size bytes, with its channels at @r, @g and @b. */
static inline void
convert_packed (const LmpFrame *from, LmpFrame *to, int size, int r, int g, int b)
{
  const int width = from->width;

  for (int y = 0; y < from->height; y++) {
    const guint8 *in = from->planes[0] + y * from->strides[0];
    guint32 *out = (guint32 *) (to->planes[0] + y * to->strides[0]);

    for (int x = 0; x < width; x++)
      out[x] = pack (in[x * size + r], in[x * size + g], in[x * size + b]);
  }
}

LmpFrame *
lmp_frame_new_like (const LmpFrame *model, LmpPixelFormat format, int width, int height)
{
  LmpFrame *frame = lmp_frame_new (format, width, height);

  frame->kr = model->kr;
  frame->kb = model->kb;
  frame->full_range = model->full_range;
  frame->pixel_aspect = model->pixel_aspect;
  frame->number = model->number;
  frame->time = model->time;
  frame->arrival = model->arrival;
  return frame;
}

LmpFrame *
lmp_frame_copy_bgrx (const LmpFrame *frame)
{
  LmpFrame *copy = lmp_frame_new_like (frame, LMP_PIXELS_BGRX, frame->width, frame->height);

  if (frame->format == LMP_PIXELS_GREY)
    convert_packed (frame, copy, 1, 0, 0, 0);
  else if (frame->format == LMP_PIXELS_RGB)
    convert_packed (frame, copy, 3, 0, 1, 2);
  else if (frame->format == LMP_PIXELS_BGRX)
    convert_packed (frame, copy, 4, 2, 1, 0);
  else
    convert_yuv (frame, copy, 1, 1);
  return copy;
}

LmpFrame *
lmp_frame_new_from_planar (const LmpFrame *planes, gboolean halved_across)
{
  LmpFrame *frame = lmp_frame_new_like (planes, LMP_PIXELS_BGRX, planes->width, planes->height);

  convert_yuv (planes, frame, halved_across, 0);
  return frame;
}

LmpFrame *
lmp_frame_to_bgrx (LmpFrame *frame)
{
  return frame->format == LMP_PIXELS_BGRX ? lmp_frame_ref (frame) : lmp_frame_copy_bgrx (frame);
}

/* GStreamer's conversion rounds down, which would darken a video with each render. */
LmpFrame *
lmp_frame_to_yuv (LmpFrame *frame)
{
  if (frame->format == LMP_PIXELS_I420 || frame->format == LMP_PIXELS_NV12)
    return lmp_frame_ref (frame);

  g_autoptr (LmpFrame) from = lmp_frame_to_bgrx (frame);
  LmpFrame *to = lmp_frame_new_like (from, LMP_PIXELS_I420, from->width, from->height);
  const int width = from->width, height = from->height;
  const float kr = from->kr, kb = from->kb, kg = 1 - kr - kb;
  const float to_u = 224.0F / 255 / (2 * (1 - kb)) / 4, to_v = 224.0F / 255 / (2 * (1 - kr)) / 4;

  to->full_range = FALSE;
  for (int y = 0; y < height; y++) {
    const guint8 *in = from->planes[0] + y * from->strides[0];
    guint8 *luma = to->planes[0] + y * to->strides[0];

    for (int x = 0; x < width; x++)
      luma[x] = 16.5F + 219.0F / 255 * (kb * in[4 * x] + kg * in[4 * x + 1] + kr * in[4 * x + 2]);
  }
  for (int y = 0; y < height; y += 2) {
    const guint8 *upper = from->planes[0] + y * from->strides[0];
    const guint8 *lower = y + 1 < height ? upper + from->strides[0] : upper;
    guint8 *u = to->planes[1] + y / 2 * to->strides[1], *v = to->planes[2] + y / 2 * to->strides[2];

    for (int x = 0; x < width; x += 2) {
      int left = 4 * x, right = 4 * MIN (x + 1, width - 1), sums[3];

      for (int c = 0; c < 3; c++)
        sums[c] = upper[left + c] + upper[right + c] + lower[left + c] + lower[right + c];
      float level = kb * sums[0] + kg * sums[1] + kr * sums[2];
      u[x / 2] = 128.5F + to_u * (sums[0] - level);
      v[x / 2] = 128.5F + to_v * (sums[2] - level);
    }
  }
  return to;
}

cairo_surface_t *
lmp_frame_get_surface (LmpFrame *frame)
{
  static const cairo_user_data_key_t key;

  g_return_val_if_fail (frame->format == LMP_PIXELS_BGRX, NULL);
  cairo_surface_t *surface = cairo_image_surface_create_for_data (
      frame->planes[0], CAIRO_FORMAT_RGB24, frame->width, frame->height, frame->strides[0]);
  cairo_surface_set_user_data (surface, &key, lmp_frame_ref (frame),
                               (cairo_destroy_func_t) lmp_frame_unref);
  return surface;
}

LmpFrame *
lmp_frame_average (const LmpFrame *frame, const LmpBox *area, int columns, int rows)
{
  LmpFrame *cells = lmp_frame_new (LMP_PIXELS_BGRX, columns, rows);

  for (int i = 0; i < columns * rows; i++) {
    int column = i % columns, row = i / columns;
    int left = area->x + area->w * column / columns, top = area->y + area->h * row / rows;
    int right = MAX ((int) (area->x + area->w * (column + 1) / columns), left + 1);
    int bottom = MAX ((int) (area->y + area->h * (row + 1) / rows), top + 1);
    guint64 sums[4] = { 0 }, count = (guint64) (right - left) * (bottom - top);

    for (int y = top; y < bottom; y++) {
      const guint8 *pixel = frame->planes[0] + y * frame->strides[0] + 4 * left;

      for (int x = left; x < right; x++, pixel += 4) {
        for (int channel = 0; channel < 4; channel++)
          sums[channel] += pixel[channel];
      }
    }
    for (int channel = 0; channel < 4; channel++)
      cells->planes[0][4 * i + channel] = (sums[channel] + count / 2) / count;
  }
  return cells;
}

static int
bytes_per_pixel (LmpPixelFormat format, int plane)
{
  if (format == LMP_PIXELS_NV12)
    return plane + 1;
  return format == LMP_PIXELS_BGRX ? 4 : format == LMP_PIXELS_RGB ? 3 : 1;
}

static void
turn_plane (const LmpFrame *from, LmpFrame *to, int plane, LmpTurn turn)
{
  const int size = bytes_per_pixel (from->format, plane);
  const int width = plane > 0 ? (to->width + 1) / 2 : to->width;
  const int height = plane > 0 ? (to->height + 1) / 2 : to->height;
  /* The source's steps for one pixel right and one pixel down in the result. */
  gssize right = turn & LMP_TURN_TRANSPOSE ? from->strides[plane] : size;
  gssize down = turn & LMP_TURN_TRANSPOSE ? size : from->strides[plane];
  const guint8 *corner = from->planes[plane];

  if (turn & LMP_TURN_MIRROR) {
    corner += (width - 1) * right;
    right = -right;
  }
  if (turn & LMP_TURN_UPSIDE_DOWN) {
    corner += (height - 1) * down;
    down = -down;
  }
  for (int y = 0; y < height; y++) {
    guint8 *out = to->planes[plane] + y * to->strides[plane];

    for (int byte = 0; byte < size; byte++) {
      for (int x = 0; x < width; x++)
        out[x * size + byte] = corner[y * down + x * right + byte];
    }
  }
}

LmpFrame *
lmp_frame_turn (const LmpFrame *frame, LmpTurn turn)
{
  gboolean sideways = turn & LMP_TURN_TRANSPOSE;
  LmpFrame *turned =
      lmp_frame_new_like (frame, frame->format, sideways ? frame->height : frame->width,
                          sideways ? frame->width : frame->height);

  if (sideways)
    turned->pixel_aspect = 1 / frame->pixel_aspect;
  for (int plane = 0; plane < lmp_frame_count_planes (frame); plane++)
    turn_plane (frame, turned, plane, turn);
  return turned;
}
