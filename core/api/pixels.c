#include "core/api/pixels.h"

#include <glib/gi18n-lib.h>

#include "core/media/convert.h"

/* The padding between rows goes to the device too, where a plane's offset is a 32-bit number. */
#define MAX_BYTES (G_MAXINT32 - (1 << 20))

typedef struct {
  const char *name;
  int planes, pixel_bytes;
  LmpPixelFormat stored;
  /* For a format that is not stored as it is: fills the BGRX frame that it returns. */
  LmpFrame *(*convert) (const LmpFrame *source, LimpetPixelFormat format);
} Format;

static inline void
reorder_row (guint8 *restrict to, const guint8 *restrict from, int width, LimpetPixelFormat format)
{
  gsize step = format == LIMPET_PIXEL_FORMAT_BGR ? 3 : 4;
  /* A pixel is read as four bytes, which the last one of three must not be. */
  gsize words = step == 3 ? width - 1 : width;

  for (gsize x = 0; x < words; x++) {
    guint32 word;

    memcpy (&word, from + step * x, sizeof word);
    word = GUINT32_FROM_LE (word);
    if (format == LIMPET_PIXEL_FORMAT_RGBX)
      word = (word & 0xff) << 16 | (word & 0xff00) | (word >> 16 & 0xff);
    else if (format == LIMPET_PIXEL_FORMAT_XRGB)
      word = GUINT32_SWAP_LE_BE (word);
    else if (format == LIMPET_PIXEL_FORMAT_XBGR)
      word >>= 8;
    word = GUINT32_TO_LE (word);
    memcpy (to + 4 * x, &word, sizeof word);
  }
  if (step == 3) {
    memcpy (to + 4 * words, from + 3 * words, 3);
    to[4 * words + 3] = 0;
  }
}

/* swscale would do this too, but may read past the end of a buffer that is not its own. */
static LmpFrame *
reorder (const LmpFrame *source, LimpetPixelFormat format)
{
  LmpFrame fields = *source;

  fields.strides[0] = 4 * source->width;
  fields.owner = fields.planes[0] = g_malloc_n (source->height, fields.strides[0]);
  fields.free_owner = g_free;
  for (gsize y = 0; y < (gsize) source->height; y++)
    reorder_row (fields.planes[0] + y * fields.strides[0],
                 source->planes[0] + y * source->strides[0], source->width, format);
  return lmp_frame_wrap (&fields);
}

static LmpFrame *
unpack_yuy2 (const LmpFrame *source, LimpetPixelFormat format)
{
  gsize pairs = (source->width + 1) / 2, count = pairs * source->height;
  g_autofree guint8 *samples = g_malloc_n (4, count);
  guint8 *luma = samples, *u = samples + 2 * count, *v = samples + 3 * count;
  LmpFrame planar = *source;

  planar.format = LMP_PIXELS_I420;
  memcpy (planar.planes, (guint8 *[]){ luma, u, v }, sizeof planar.planes);
  memcpy (planar.strides, (int[]){ 2 * pairs, pairs, pairs }, sizeof planar.strides);
  for (gsize y = 0; y < (gsize) source->height; y++) {
    const guint8 *from = source->planes[0] + y * source->strides[0];

    for (gsize x = 0; x < pairs; x++) {
      gsize at = y * pairs + x;

      luma[2 * at] = from[4 * x];
      u[at] = from[4 * x + 1];
      luma[2 * at + 1] = from[4 * x + 2];
      v[at] = from[4 * x + 3];
    }
  }
  return lmp_frame_new_from_planar (&planar, TRUE);
}

static const Format formats[] = {
  [LIMPET_PIXEL_FORMAT_GRAY8] = { "GRAY8", 1, 1, LMP_PIXELS_GREY },
  [LIMPET_PIXEL_FORMAT_RGB] = { "RGB", 1, 3, LMP_PIXELS_RGB },
  [LIMPET_PIXEL_FORMAT_BGR] = { "BGR", 1, 3, LMP_PIXELS_BGRX, reorder },
  [LIMPET_PIXEL_FORMAT_RGBX] = { "RGBX", 1, 4, LMP_PIXELS_BGRX, reorder },
  [LIMPET_PIXEL_FORMAT_BGRX] = { "BGRX", 1, 4, LMP_PIXELS_BGRX },
  [LIMPET_PIXEL_FORMAT_XRGB] = { "XRGB", 1, 4, LMP_PIXELS_BGRX, reorder },
  [LIMPET_PIXEL_FORMAT_XBGR] = { "XBGR", 1, 4, LMP_PIXELS_BGRX, reorder },
  [LIMPET_PIXEL_FORMAT_I420] = { "I420", 3, 1, LMP_PIXELS_I420 },
  [LIMPET_PIXEL_FORMAT_NV12] = { "NV12", 2, 1, LMP_PIXELS_NV12 },
  [LIMPET_PIXEL_FORMAT_YUY2] = { "YUY2", 1, 2, LMP_PIXELS_BGRX, unpack_yuy2 },
};

/* The luma weights of red and blue. */
static const double weights[][2] = {
  [LIMPET_COLOR_MATRIX_BT601] = { 0.299, 0.114 },
  [LIMPET_COLOR_MATRIX_BT709] = { 0.2126, 0.0722 },
  [LIMPET_COLOR_MATRIX_BT2020] = { 0.2627, 0.0593 },
};

/* Checks @layout, and describes it in @fields, all but the planes. */
static gboolean
describe (const LmpPixelLayout *layout, LmpFrame *fields, GError **error)
{
  if ((guint) layout->format >= G_N_ELEMENTS (formats))
    lmp_api_refuse (error, _ ("There is no pixel format %d"), layout->format);
  else if ((guint) layout->matrix >= G_N_ELEMENTS (weights))
    lmp_api_refuse (error, _ ("There is no colour matrix %d"), layout->matrix);
  else if (MIN (layout->width, layout->height) < 1 ||
           MAX (layout->width, layout->height) > LMP_MAX_FRAME_SIDE)
    lmp_api_refuse (error, _ ("A frame cannot be %d×%d; each side must be from 1 to %d"),
                    layout->width, layout->height, LMP_MAX_FRAME_SIDE);
  else {
    *fields = (LmpFrame){
      .format = formats[layout->format].stored,
      .width = layout->width,
      .height = layout->height,
      .kr = weights[layout->matrix][0],
      .kb = weights[layout->matrix][1],
      .full_range = layout->full_range != FALSE,
      .pixel_aspect = 1,
    };
    return TRUE;
  }
  return FALSE;
}

static int
count_rows (const LmpPixelLayout *layout, int plane)
{
  return plane > 0 ? (layout->height + 1) / 2 : layout->height;
}

/* The bytes that @width pixels take in a row of @plane. */
static gint64
measure_row (LimpetPixelFormat format, gint64 width, int plane)
{
  gint64 pairs = (width + 1) / 2;

  if (plane > 0)
    return format == LIMPET_PIXEL_FORMAT_NV12 ? 2 * pairs : pairs;
  return format == LIMPET_PIXEL_FORMAT_YUY2 ? 4 * pairs : width * formats[format].pixel_bytes;
}

/* The bytes from the start of @plane to the end of its last pixel, or 0 if @stride is wrong. */
static gsize
measure_plane (const LmpPixelLayout *layout, int plane, gint64 stride, GError **error)
{
  const Format *format = &formats[layout->format];
  gint64 row = measure_row (layout->format, layout->width, plane);
  gint64 rows = count_rows (layout, plane);

  if (stride < row)
    lmp_api_refuse (error,
                    _ ("A stride of %lld is too short: a row of this %s frame takes %lld bytes"),
                    (long long) stride, format->name, (long long) row);
  else if (stride * rows > MAX_BYTES / format->planes)
    lmp_api_refuse (error, _ ("A stride of %lld is too long for a frame of %d×%d"),
                    (long long) stride, layout->width, layout->height);
  else
    return (rows - 1) * stride + row;
  return 0;
}

LmpFrame *
lmp_pixels_copy (const LmpPixelLayout *layout, int stride, const guint8 *pixels, gsize size,
                 GError **error)
{
  gsize starts[LMP_MAX_PLANES + 1] = { 0 }, needed = 0;
  LmpFrame fields;

  if (!describe (layout, &fields, error))
    return NULL;

  const Format *format = &formats[layout->format];
  for (int i = 0; i < format->planes; i++) {
    gint64 step = stride == 0 ? measure_row (layout->format, layout->width, i)
                  : i == 0    ? stride
                              : measure_row (layout->format, stride, i);
    gsize length = measure_plane (layout, i, step, error);

    if (length == 0)
      return NULL;
    fields.strides[i] = step;
    needed = starts[i] + length;
    starts[i + 1] = starts[i] + step * count_rows (layout, i);
  }
  if (pixels == NULL || size < needed || (stride == 0 && size > needed)) {
    lmp_api_refuse (error, _ ("This %s frame of %d×%d takes %llu bytes, and there are %llu"),
                    format->name, layout->width, layout->height, (unsigned long long) needed,
                    (unsigned long long) (pixels != NULL ? size : 0));
    return NULL;
  }

  if (format->convert != NULL) {
    fields.planes[0] = (guint8 *) pixels;
    return format->convert (&fields, layout->format);
  }
  fields.owner = g_memdup2 (pixels, needed);
  fields.free_owner = g_free;
  for (int i = 0; i < format->planes; i++)
    fields.planes[i] = (guint8 *) fields.owner + starts[i];
  return lmp_frame_wrap (&fields);
}

LmpFrame *
lmp_pixels_share (const LmpPixelLayout *layout, GBytes *const *planes, gsize n_planes,
                  const int *strides, gsize n_strides, GError **error)
{
  g_autoptr (GPtrArray) held = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  LmpFrame fields;

  if (!describe (layout, &fields, error))
    return NULL;

  const Format *format = &formats[layout->format];
  if (planes == NULL || strides == NULL || n_planes != (gsize) format->planes ||
      n_strides != n_planes) {
    lmp_api_refuse (error, _ ("The number of planes, and of strides, must be %d for %s"),
                    format->planes, format->name);
    return NULL;
  }
  for (int i = 0; i < format->planes; i++) {
    gsize needed = measure_plane (layout, i, strides[i], error), size = 0;

    if (needed == 0)
      return NULL;
    if (planes[i] != NULL)
      fields.planes[i] = (guint8 *) g_bytes_get_data (planes[i], &size);
    if (size < needed) {
      lmp_api_refuse (error,
                      _ ("Plane %d of this %s frame of %d×%d takes %llu bytes, and there are %llu"),
                      i, format->name, layout->width, layout->height, (unsigned long long) needed,
                      (unsigned long long) size);
      return NULL;
    }
    fields.strides[i] = strides[i];
    g_ptr_array_add (held, g_bytes_ref (planes[i]));
  }

  if (format->convert != NULL)
    return format->convert (&fields, layout->format);
  fields.owner = g_steal_pointer (&held);
  fields.free_owner = (GDestroyNotify) g_ptr_array_unref;
  return lmp_frame_wrap (&fields);
}
