#include "core/media/sample.h"

#include <glib/gi18n.h>
#include <gst/video/video.h>

#include "core/compute/error.h"
#include "core/media/convert.h"

/* The first entry of each LmpPixelFormat is its exact match. The last two are only read
 * as I420 on their way to BGRX. */
static const struct {
  GstVideoFormat theirs;
  LmpPixelFormat ours;
} formats[] = {
  { GST_VIDEO_FORMAT_GRAY8, LMP_PIXELS_GREY }, { GST_VIDEO_FORMAT_I420, LMP_PIXELS_I420 },
  { GST_VIDEO_FORMAT_NV12, LMP_PIXELS_NV12 },  { GST_VIDEO_FORMAT_RGB, LMP_PIXELS_RGB },
  { GST_VIDEO_FORMAT_BGRx, LMP_PIXELS_BGRX },  { GST_VIDEO_FORMAT_YV12, LMP_PIXELS_I420 },
  { GST_VIDEO_FORMAT_BGRA, LMP_PIXELS_BGRX },  { GST_VIDEO_FORMAT_Y42B, LMP_PIXELS_I420 },
  { GST_VIDEO_FORMAT_Y444, LMP_PIXELS_I420 },
};

static gboolean
find_format (GstVideoFormat theirs, LmpPixelFormat *ours)
{
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++) {
    if (formats[i].theirs == theirs) {
      *ours = formats[i].ours;
      return TRUE;
    }
  }
  return FALSE;
}

static void
unmap (gpointer mapped)
{
  gst_video_frame_unmap (mapped);
  g_free (mapped);
}

/* Takes over @mapped. */
static LmpFrame *
wrap (const GstVideoFrame *mapped, LmpPixelFormat format)
{
  const GstVideoInfo *info = &mapped->info;
  LmpFrame fields = {
    .format = format,
    .width = info->width,
    .height = info->height,
    .kr = 0.299,
    .kb = 0.114,
    .full_range = info->colorimetry.range == GST_VIDEO_COLOR_RANGE_0_255,
    .pixel_aspect = info->par_n > 0 ? (double) info->par_n / info->par_d : 1,
    .owner = g_memdup2 (mapped, sizeof *mapped),
    .free_owner = unmap,
  };

  if (GST_VIDEO_INFO_IS_YUV (info))
    gst_video_color_matrix_get_Kr_Kb (info->colorimetry.matrix, &fields.kr, &fields.kb);
  for (int i = 0; i < lmp_frame_count_planes (&fields); i++) {
    int plane = GST_VIDEO_FRAME_COMP_PLANE (mapped, i);
    fields.planes[i] = mapped->data[plane];
    fields.strides[i] = info->stride[plane];
  }

  g_autoptr (LmpFrame) frame = lmp_frame_wrap (&fields);
  if (format == LMP_PIXELS_I420 && info->finfo->h_sub[1] == 0)
    return lmp_frame_new_from_planar (frame, info->finfo->w_sub[1] > 0);
  return g_steal_pointer (&frame);
}

/* The nearest of the formats above. */
static GstVideoFormat
choose_format (const GstVideoInfo *info)
{
  if (!GST_VIDEO_INFO_IS_YUV (info))
    return GST_VIDEO_INFO_IS_GRAY (info) ? GST_VIDEO_FORMAT_GRAY8 : GST_VIDEO_FORMAT_BGRx;
  if (info->finfo->h_sub[1] > 0)
    return GST_VIDEO_FORMAT_I420;
  return info->finfo->w_sub[1] > 0 ? GST_VIDEO_FORMAT_Y42B : GST_VIDEO_FORMAT_Y444;
}

/* Unmaps @from. */
static LmpFrame *
convert (GstVideoFrame *from)
{
  const GstVideoInfo *source = &from->info;
  GstVideoFormat target = choose_format (source);
  GstVideoInfo info;
  GstVideoFrame to;
  LmpPixelFormat format = LMP_PIXELS_BGRX;

  gst_video_info_set_interlaced_format (&info, target, source->interlace_mode, source->width,
                                        source->height);
  info.par_n = source->par_n;
  info.par_d = source->par_d;
  info.fps_n = source->fps_n;
  info.fps_d = source->fps_d;
  if (target != GST_VIDEO_FORMAT_BGRx) {
    info.colorimetry = source->colorimetry;
    info.chroma_site = source->chroma_site;
  }

  g_autoptr (GstBuffer) buffer = gst_buffer_new_allocate (NULL, info.size, NULL);
  GstVideoConverter *converter = gst_video_converter_new (
      source, &info,
      gst_structure_new ("options", GST_VIDEO_CONVERTER_OPT_DITHER_METHOD,
                         GST_TYPE_VIDEO_DITHER_METHOD, GST_VIDEO_DITHER_NONE, NULL));
  gst_video_frame_map (&to, &info, buffer, GST_MAP_READWRITE);
  gst_video_converter_frame (converter, from, &to);
  gst_video_converter_free (converter);
  gst_video_frame_unmap (from);
  find_format (target, &format);
  return wrap (&to, format);
}

/* Where a video names no matrix, GStreamer guesses one from its size. ffmpeg and OpenCV take
 * BT.601, and so do the encoders that leave it out. */
static void
undo_guessed_matrix (GstVideoInfo *info, const GstCaps *caps)
{
  const char *name = gst_structure_get_string (gst_caps_get_structure (caps, 0), "colorimetry");
  GstVideoColorimetry given = { 0 };

  if (name != NULL)
    gst_video_colorimetry_from_string (&given, name);
  if (GST_VIDEO_INFO_IS_YUV (info) && given.matrix <= GST_VIDEO_COLOR_MATRIX_RGB) {
    info->colorimetry.matrix = GST_VIDEO_COLOR_MATRIX_BT601;
    if (given.range != GST_VIDEO_COLOR_RANGE_UNKNOWN)
      info->colorimetry.range = given.range;
  }
}

gboolean
lmp_frame_check_size (const char *subject, gint64 width, gint64 height, GError **error)
{
  if (MAX (width, height) <= LMP_MAX_FRAME_SIDE)
    return TRUE;
  g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
               _ ("a picture of %lld×%lld is too large; the limit is %d a side"), (long long) width,
               (long long) height, LMP_MAX_FRAME_SIDE);
  if (subject != NULL)
    g_prefix_error (error, "%s: ", subject);
  return FALSE;
}

LmpFrame *
lmp_frame_from_sample (GstSample *sample, GError **error)
{
  const GstCaps *caps = gst_sample_get_caps (sample);
  GstVideoInfo info;
  GstVideoFrame mapped;
  LmpPixelFormat format;

  if (caps == NULL || !gst_video_info_from_caps (&info, caps) ||
      GST_VIDEO_INFO_FORMAT (&info) == GST_VIDEO_FORMAT_ENCODED) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT, _ ("the stream is not a picture"));
    return NULL;
  }
  if (!lmp_frame_check_size (NULL, info.width, info.height, error))
    return NULL;
  undo_guessed_matrix (&info, caps);
  if (!gst_video_frame_map (&mapped, &info, gst_sample_get_buffer (sample), GST_MAP_READ)) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT, _ ("a frame is incomplete"));
    return NULL;
  }
  if (find_format (GST_VIDEO_INFO_FORMAT (&info), &format))
    return wrap (&mapped, format);
  return convert (&mapped);
}

static const char *
name_colorimetry (const LmpFrame *frame)
{
  /* The weights of red are 0.2126, 0.2627 and 0.299. */
  return frame->kr < 0.24   ? GST_VIDEO_COLORIMETRY_BT709
         : frame->kr < 0.28 ? GST_VIDEO_COLORIMETRY_BT2020
                            : GST_VIDEO_COLORIMETRY_BT601;
}

GstSample *
lmp_frame_to_sample (LmpFrame *frame)
{
  g_autoptr (GstBuffer) buffer = gst_buffer_new ();
  int planes = lmp_frame_count_planes (frame);
  gsize offsets[GST_VIDEO_MAX_PLANES] = { 0 };
  int strides[GST_VIDEO_MAX_PLANES] = { 0 };
  GstVideoInfo info;
  guint match = 0;

  while (formats[match].ours != frame->format)
    match++;
  gst_video_info_set_format (&info, formats[match].theirs, frame->width, frame->height);
  gst_util_double_to_fraction (frame->pixel_aspect, &info.par_n, &info.par_d);
  if (GST_VIDEO_INFO_IS_YUV (&info))
    gst_video_colorimetry_from_string (&info.colorimetry, name_colorimetry (frame));
  if (frame->full_range)
    info.colorimetry.range = GST_VIDEO_COLOR_RANGE_0_255;

  for (int i = 0; i < planes; i++) {
    gsize size = lmp_frame_get_plane_size (frame, i);

    offsets[i] = gst_buffer_get_size (buffer);
    strides[i] = frame->strides[i];
    gst_buffer_append_memory (
        buffer, gst_memory_new_wrapped (GST_MEMORY_FLAG_READONLY, frame->planes[i], size, 0, size,
                                        lmp_frame_ref (frame), (GDestroyNotify) lmp_frame_unref));
  }
  gst_buffer_add_video_meta_full (buffer, 0, formats[match].theirs, frame->width, frame->height,
                                  planes, offsets, strides);

  g_autoptr (GstCaps) caps = gst_video_info_to_caps (&info);
  return gst_sample_new (buffer, caps, NULL, NULL);
}
