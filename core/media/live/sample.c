#include "core/media/live/sample.h"

#include <glib/gi18n-lib.h>
#include <gst/video/video.h>

#include "core/base/error.h"
#include "core/media/decoded.h"

LmpTurn
lmp_turn_parse_tag (const char *tag)
{
  /* In the order of LmpTurn's values. */
  static const char *const tags[] = { "rotate-0",   "flip-rotate-270", "flip-rotate-0",
                                      "rotate-90",  "flip-rotate-180", "rotate-270",
                                      "rotate-180", "flip-rotate-90" };

  for (guint i = 0; i < G_N_ELEMENTS (tags); i++) {
    if (g_str_equal (tag, tags[i]))
      return i;
  }
  return LMP_TURN_NONE;
}

static enum AVPixelFormat
find_format (GstVideoFormat format)
{
  static const struct {
    GstVideoFormat gstreamer;
    enum AVPixelFormat ffmpeg;
  } formats[] = {
    { GST_VIDEO_FORMAT_I420, AV_PIX_FMT_YUV420P },
    { GST_VIDEO_FORMAT_YV12, AV_PIX_FMT_YUV420P },
    { GST_VIDEO_FORMAT_NV12, AV_PIX_FMT_NV12 },
    { GST_VIDEO_FORMAT_GRAY8, AV_PIX_FMT_GRAY8 },
    { GST_VIDEO_FORMAT_RGB, AV_PIX_FMT_RGB24 },
    { GST_VIDEO_FORMAT_BGRx, AV_PIX_FMT_BGR0 },
    { GST_VIDEO_FORMAT_BGRA, AV_PIX_FMT_BGR0 },
    { GST_VIDEO_FORMAT_I420_10LE, AV_PIX_FMT_YUV420P10LE },
    { GST_VIDEO_FORMAT_P010_10LE, AV_PIX_FMT_P010LE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++) {
    if (formats[i].gstreamer == format)
      return formats[i].ffmpeg;
  }
  return AV_PIX_FMT_NONE;
}

static void
unmap (void *mapped, guint8 *data)
{
  gst_video_frame_unmap (mapped);
  g_free (mapped);
}

/* Only what the caps state counts: GStreamer would guess a missing matrix from the size. */
static void
set_colours (AVFrame *picture, const GstCaps *caps)
{
  const char *name = gst_structure_get_string (gst_caps_get_structure (caps, 0), "colorimetry");
  GstVideoColorimetry given = { 0 };

  if (name != NULL)
    gst_video_colorimetry_from_string (&given, name);
  picture->colorspace = gst_video_color_matrix_to_iso (given.matrix);
  picture->color_trc = gst_video_transfer_function_to_iso (given.transfer);
  picture->color_primaries = gst_video_color_primaries_to_iso (given.primaries);
  picture->color_range =
      given.range == GST_VIDEO_COLOR_RANGE_0_255 ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
}

/* Takes over @mapped. */
static AVFrame *
wrap (const GstVideoFrame *mapped)
{
  const GstVideoInfo *info = &mapped->info;
  AVFrame *picture = av_frame_alloc ();

  picture->format = find_format (GST_VIDEO_INFO_FORMAT (info));
  picture->width = info->width;
  picture->height = info->height;
  picture->sample_aspect_ratio = (AVRational){ info->par_n, info->par_d };
  picture->buf[0] = av_buffer_create (mapped->data[0], 1, unmap, g_memdup2 (mapped, sizeof *mapped),
                                      AV_BUFFER_FLAG_READONLY);
  for (guint i = 0; i < GST_VIDEO_INFO_N_PLANES (info); i++) {
    int plane = GST_VIDEO_FRAME_COMP_PLANE (mapped, i);

    picture->data[i] = mapped->data[plane];
    picture->linesize[i] = info->stride[plane];
  }
  lmp_decoded_set_interlaced (picture, GST_VIDEO_FRAME_IS_INTERLACED (mapped),
                              GST_VIDEO_FRAME_IS_TFF (mapped));
  return picture;
}

LmpFrame *
lmp_frame_from_sample (GstSample *sample, LmpTurn turn, GError **error)
{
  const GstCaps *caps = gst_sample_get_caps (sample);
  GstVideoInfo info;
  GstVideoFrame mapped;

  if (caps == NULL || !gst_video_info_from_caps (&info, caps) ||
      find_format (GST_VIDEO_INFO_FORMAT (&info)) == AV_PIX_FMT_NONE) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT, _ ("the stream is not a picture"));
    return NULL;
  }
  if (!lmp_frame_check_size (NULL, info.width, info.height, error))
    return NULL;
  if (!gst_video_frame_map (&mapped, &info, gst_sample_get_buffer (sample), GST_MAP_READ)) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT, _ ("a frame is incomplete"));
    return NULL;
  }
  g_autoptr (AVFrame) picture = wrap (&mapped);
  set_colours (picture, caps);
  return lmp_decoded_to_frame (picture, NULL, NULL, turn, error);
}
