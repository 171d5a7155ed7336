#include "app/gstreamer/frames.h"

#include <glib/gi18n-lib.h>

#define MOST_PLANES 3

static const struct {
  GstVideoFormat theirs, with_alpha;
  LimpetPixelFormat ours;
} formats[] = {
  { GST_VIDEO_FORMAT_I420, .ours = LIMPET_PIXEL_FORMAT_I420 },
  { GST_VIDEO_FORMAT_YV12, .ours = LIMPET_PIXEL_FORMAT_I420 },
  { GST_VIDEO_FORMAT_NV12, .ours = LIMPET_PIXEL_FORMAT_NV12 },
  { GST_VIDEO_FORMAT_YUY2, .ours = LIMPET_PIXEL_FORMAT_YUY2 },
  { GST_VIDEO_FORMAT_RGB, .ours = LIMPET_PIXEL_FORMAT_RGB },
  { GST_VIDEO_FORMAT_BGR, .ours = LIMPET_PIXEL_FORMAT_BGR },
  { GST_VIDEO_FORMAT_GRAY8, .ours = LIMPET_PIXEL_FORMAT_GRAY8 },
  { GST_VIDEO_FORMAT_BGRx, GST_VIDEO_FORMAT_BGRA, LIMPET_PIXEL_FORMAT_BGRX },
  { GST_VIDEO_FORMAT_RGBx, GST_VIDEO_FORMAT_RGBA, LIMPET_PIXEL_FORMAT_RGBX },
  { GST_VIDEO_FORMAT_xRGB, GST_VIDEO_FORMAT_ARGB, LIMPET_PIXEL_FORMAT_XRGB },
  { GST_VIDEO_FORMAT_xBGR, GST_VIDEO_FORMAT_ABGR, LIMPET_PIXEL_FORMAT_XBGR },
};

/* As in the programs, only what the caps state counts: GStreamer would guess from the size. */
static void
read_colours (LmpGstLayout *self, const GstCaps *caps)
{
  gboolean is_stated = gst_structure_has_field (gst_caps_get_structure (caps, 0), "colorimetry");
  GstVideoColorimetry given = is_stated ? self->info.colorimetry : (GstVideoColorimetry){ 0 };

  self->full_range = given.range == GST_VIDEO_COLOR_RANGE_0_255;
  if (given.matrix == GST_VIDEO_COLOR_MATRIX_BT709 ||
      given.matrix == GST_VIDEO_COLOR_MATRIX_SMPTE240M)
    self->matrix = LIMPET_COLOR_MATRIX_BT709;
  else if (given.matrix == GST_VIDEO_COLOR_MATRIX_BT2020)
    self->matrix = LIMPET_COLOR_MATRIX_BT2020;
  else
    self->matrix = LIMPET_COLOR_MATRIX_BT601;
}

gboolean
lmp_gst_layout_read (LmpGstLayout *self, const GstCaps *caps)
{
  if (!gst_video_info_from_caps (&self->info, caps))
    return FALSE;
  read_colours (self, caps);
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++) {
    GstVideoFormat format = GST_VIDEO_INFO_FORMAT (&self->info);

    self->format = formats[i].ours;
    if (format == formats[i].theirs || format == formats[i].with_alpha)
      return TRUE;
  }
  return FALSE;
}

/* In every format that is taken, the plane of component @index is measured by that component. */
static gsize
count_row_bytes (const GstVideoInfo *info, guint index)
{
  gsize bytes =
      (gsize) GST_VIDEO_INFO_COMP_WIDTH (info, index) * GST_VIDEO_INFO_COMP_PSTRIDE (info, index);

  return GST_VIDEO_INFO_FORMAT (info) == GST_VIDEO_FORMAT_YUY2 ? GST_ROUND_UP_4 (bytes) : bytes;
}

/* GStreamer takes a buffer's GstVideoMeta on trust. */
static gboolean
holds_picture (const GstVideoInfo *info, GstBuffer *buffer)
{
  const GstVideoMeta *meta = gst_buffer_get_video_meta (buffer);
  gsize size = gst_buffer_get_size (buffer);

  if (meta == NULL)
    return size >= info->size;
  if (meta->format != GST_VIDEO_INFO_FORMAT (info) || meta->width < (guint) info->width ||
      meta->height < (guint) info->height || meta->n_planes != GST_VIDEO_INFO_N_PLANES (info))
    return FALSE;
  for (guint i = 0; i < meta->n_planes; i++) {
    guint plane = GST_VIDEO_INFO_COMP_PLANE (info, i);
    gint64 row = count_row_bytes (info, i), stride = meta->stride[plane];

    if (stride < row || meta->offset[plane] > size ||
        (GST_VIDEO_INFO_COMP_HEIGHT (info, i) - 1) * stride + row >
            (gint64) (size - meta->offset[plane]))
      return FALSE;
  }
  return TRUE;
}

gboolean
lmp_gst_map (const LmpGstLayout *layout, GstBuffer *buffer, GstMapFlags flags,
             GstVideoFrame *picture, GError **error)
{
  const GstVideoInfo *info = &layout->info;

  if (!holds_picture (info, buffer) || !gst_video_frame_map (picture, info, buffer, flags)) {
    g_set_error (error, LIMPET_ERROR, LIMPET_ERROR_FORMAT,
                 _ ("A buffer’s size or strides do not fit a picture of %d×%d in %s"), info->width,
                 info->height, GST_VIDEO_INFO_NAME (info));
    return FALSE;
  }
  picture->info.width = info->width;
  picture->info.height = info->height;
  return TRUE;
}

/* The plane of component @index, without padding. */
static GBytes *
copy_plane (const GstVideoFrame *picture, guint index)
{
  guint plane = GST_VIDEO_FRAME_COMP_PLANE (picture, index);
  gsize row = count_row_bytes (&picture->info, index);
  gsize rows = GST_VIDEO_FRAME_COMP_HEIGHT (picture, index);
  guint8 *copy = g_malloc_n (rows, row);

  for (gsize y = 0; y < rows; y++)
    memcpy (copy + y * row, (guint8 *) picture->data[plane] + y * picture->info.stride[plane], row);
  return g_bytes_new_take (copy, rows * row);
}

LimpetFrame *
lmp_gst_copy_frame (const LmpGstLayout *layout, GstBuffer *buffer, GBytes **first_plane,
                    GError **error)
{
  const GstVideoInfo *info = &layout->info;
  g_autoptr (GPtrArray) planes = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  int strides[MOST_PLANES];
  GstVideoFrame picture;

  if (!lmp_gst_map (layout, buffer, GST_MAP_READ, &picture, error))
    return NULL;
  for (guint i = 0; i < GST_VIDEO_INFO_N_PLANES (info); i++) {
    g_ptr_array_add (planes, copy_plane (&picture, i));
    strides[i] = count_row_bytes (info, i);
  }
  gst_video_frame_unmap (&picture);

  LimpetFrame *frame = limpet_frame_new_from_planes (
      layout->format, info->width, info->height, (GBytes **) planes->pdata, planes->len, strides,
      planes->len, layout->matrix, layout->full_range, error);
  if (frame == NULL)
    return NULL;
  limpet_frame_set_pixel_aspect (frame, (double) info->par_n / info->par_d);
  *first_plane = g_bytes_ref (planes->pdata[0]);
  return frame;
}
