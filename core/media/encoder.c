#include "core/media/encoder.h"

#include <glib/gi18n.h>
#include <gst/app/gstappsrc.h>
#include <gst/video/video.h>
#include <math.h>
#include <unistd.h>

#include "core/annotation/output.h"
#include "core/compute/error.h"
#include "core/media/convert.h"
#include "core/media/gstreamer.h"
#include "core/media/sample.h"
#include "core/media/sound.h"

#define QUEUED_FRAMES 4
#define POLL_INTERVAL (5 * GST_MSECOND)
#define DEFAULT_RATE 30.0
/* Ticks a second in MP4, which every usual frame rate divides. */
#define TIMESCALE "120000"
#define FRAGMENT_MS "1000"

/* Without B-frames, the muxers keep uneven times exactly. */
#define H264_COMMON "pass=qual bframes=0 rc-lookahead=10 bitrate=2048000 vbv-buf-capacity=0"
#define VP9_COMMON "deadline=1 row-mt=true end-usage=q target-bitrate=0 timebase=1/90000 threads=4"

typedef struct {
  const char *element;
  const char *for_files, *for_live; /* properties */
  gboolean even_sides;
} Codec;

static const Codec h264 = {
  "x264enc",
  H264_COMMON " quantizer=19 speed-preset=veryfast key-int-max=120",
  H264_COMMON " quantizer=21 speed-preset=ultrafast tune=zerolatency key-int-max=30",
  TRUE,
};
static const Codec vp9 = {
  "vp9enc",
  VP9_COMMON " cq-level=24 cpu-used=6 lag-in-frames=0",
  VP9_COMMON " cq-level=30 cpu-used=8 lag-in-frames=0 keyframe-max-dist=30",
};

typedef struct {
  const char *extension;
  const Codec *codec;
  const char *muxer, *sound_encoder;
  gboolean is_mp4;
} Format;

static const Format formats[] = {
  { ".mp4", &h264, "mp4mux", "avenc_aac", TRUE }, { ".m4v", &h264, "mp4mux", "avenc_aac", TRUE },
  { ".mov", &h264, "qtmux", "avenc_aac", TRUE },  { ".mkv", &h264, "matroskamux", "opusenc" },
  { ".webm", &vp9, "webmmux", "opusenc" },
};

struct LmpEncoder {
  char *path;
  LmpEncoderOptions options;
  const Format *format;
  GstElement *pipeline;
  GstBus *bus;
  GstAppSrc *source;
  LmpSound *sound;

  LmpOutput *output; /* the streaming thread's, while the pipeline runs */
  gboolean seekable;
  GError *write_error; /* set atomically */

  GstVideoInfo picture; /* as the frames are converted; before any padding */
  GstVideoInfo input;   /* what the converter was made for */
  GstVideoConverter *converter;
  GstBuffer *held; /* until the next frame tells its length */
};

static const Format *
find_format (const char *path, GError **error)
{
  g_autofree char *name = g_path_get_basename (path);
  const char *extension = strrchr (name, '.');

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++) {
    if (extension == NULL || g_ascii_strcasecmp (extension, formats[i].extension) == 0)
      return &formats[i];
  }
  g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
               _ ("%s: a video’s name must end in .mp4, .mov, .mkv or .webm"), path);
  return NULL;
}

gboolean
lmp_encoder_check_path (const char *path, GError **error)
{
  return find_format (path, error) != NULL;
}

static gboolean
write_buffer (LmpEncoder *self, GstBuffer *buffer, GError **error)
{
  GstMapInfo map;

  if (!gst_buffer_map (buffer, &map, GST_MAP_READ))
    return TRUE;
  gboolean written = lmp_output_write (self->output, map.data, map.size, error);
  gst_buffer_unmap (buffer, &map);
  return written;
}

/* Stands in for a file sink, whose errors would name neither the file nor the cause. */
static GstPadProbeReturn
write_out (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  LmpEncoder *self = data;
  const GstSegment *segment;
  GError *error = NULL;

  if (GST_IS_BUFFER (probe->data)) {
    if (self->write_error == NULL && !write_buffer (self, probe->data, &error))
      g_atomic_pointer_set (&self->write_error, error);
  } else if (GST_IS_QUERY (probe->data) && GST_QUERY_TYPE (probe->data) == GST_QUERY_SEEKING) {
    gst_query_set_seeking (probe->data, GST_FORMAT_BYTES, self->seekable, 0, -1);
    return GST_PAD_PROBE_HANDLED;
  } else if (GST_IS_EVENT (probe->data) && GST_EVENT_TYPE (probe->data) == GST_EVENT_SEGMENT) {
    gst_event_parse_segment (probe->data, &segment);
    if (self->seekable && segment->format == GST_FORMAT_BYTES)
      lseek (lmp_output_get_fd (self->output), segment->start, SEEK_SET);
  }
  return GST_PAD_PROBE_OK;
}

static void
set_properties (gpointer element, const char *properties)
{
  g_auto (GStrv) words = g_strsplit_set (properties, " =", -1);

  for (char **word = words; *word != NULL; word += 2)
    gst_util_set_object_arg (element, word[0], word[1]);
}

static gboolean
build (LmpEncoder *self, GError **error)
{
  const Format *format = self->format;
  const char *const names[] = { "appsrc", format->codec->element, format->muxer, "fakesink", NULL };
  g_autoptr (GPtrArray) chain = lmp_gst_add_chain (self->pipeline, names, error);
  if (chain == NULL) {
    g_prefix_error (error, "%s: ", self->path);
    return FALSE;
  }

  GstElement *muxer = chain->pdata[2];
  g_autoptr (GstPad) outlet = gst_element_get_static_pad (chain->pdata[3], "sink");
  self->source = chain->pdata[0];
  set_properties (self->source, "format=time max-bytes=0");
  set_properties (chain->pdata[1],
                  self->options.live ? format->codec->for_live : format->codec->for_files);
  if (format->is_mp4)
    set_properties (muxer, "movie-timescale=" TIMESCALE " trak-timescale=" TIMESCALE);
  if (format->is_mp4 && (self->options.live || !self->seekable))
    set_properties (muxer, "fragment-duration=" FRAGMENT_MS);
  if (!self->seekable)
    set_properties (muxer, "streamable=true");
  set_properties (chain->pdata[3], "async=false enable-last-sample=false");
  gst_pad_add_probe (outlet,
                     GST_PAD_PROBE_TYPE_BUFFER | GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM |
                         GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM,
                     write_out, self, NULL);

  if (self->options.sound != NULL) {
    self->sound = lmp_sound_new (self->options.sound, self->options.sound_start, muxer,
                                 format->sound_encoder, error);
    if (self->sound == NULL)
      return FALSE;
  }
  gst_element_set_state (self->pipeline, GST_STATE_PLAYING);
  if (self->sound != NULL)
    lmp_sound_play (self->sound);
  return TRUE;
}

LmpEncoder *
lmp_encoder_new (const char *path, const LmpEncoderOptions *options, GError **error)
{
  g_autoptr (LmpEncoder) self = g_new0 (LmpEncoder, 1);

  lmp_gst_init ();
  self->path = g_strdup (path);
  self->options = *options;
  if (options->rate <= 0)
    self->options.rate = DEFAULT_RATE;
  self->pipeline = gst_object_ref_sink (gst_pipeline_new (NULL));
  self->bus = gst_element_get_bus (self->pipeline);
  self->format = find_format (path, error);
  if (self->format == NULL)
    return NULL;
  self->output =
      lmp_output_open (path, options->live ? LMP_OUTPUT_DIRECT : LMP_OUTPUT_ATOMIC, error);
  if (self->output == NULL)
    return NULL;
  self->seekable = options->live ? lseek (lmp_output_get_fd (self->output), 0, SEEK_CUR) == 0
                                 : lmp_output_get_draft (self->output) != NULL;
  return build (self, error) ? g_steal_pointer (&self) : NULL;
}

void
lmp_encoder_free (LmpEncoder *self)
{
  gst_element_set_state (self->pipeline, GST_STATE_NULL);
  g_clear_pointer (&self->sound, lmp_sound_free);
  gst_object_unref (self->bus);
  gst_object_unref (self->pipeline);
  gst_clear_buffer (&self->held);
  g_clear_pointer (&self->converter, gst_video_converter_free);
  g_clear_pointer (&self->output, lmp_output_free);
  g_clear_error (&self->write_error);
  g_free (self->path);
  g_free (self);
}

/* Looks for a failure for up to @timeout; sets @ended (nullable) at the end of the stream. */
static gboolean
check (LmpEncoder *self, GstClockTime timeout, gboolean *ended, GError **error)
{
  g_autoptr (GstMessage) message =
      gst_bus_timed_pop_filtered (self->bus, timeout, GST_MESSAGE_ERROR | GST_MESSAGE_EOS);
  const GError *write_error = g_atomic_pointer_get (&self->write_error);

  if (write_error != NULL) {
    g_propagate_error (error, g_error_copy (write_error));
    return FALSE;
  }
  if (ended != NULL)
    *ended = message != NULL;
  return message == NULL || !lmp_gst_message_to_error (message, self->path, error);
}

/* Fixes the video's size and colours from its first frame. */
static void
negotiate (LmpEncoder *self, const LmpFrame *frame, const GstVideoInfo *input)
{
  GstVideoInfo *picture = &self->picture;
  int padding = self->format->codec->even_sides;

  gst_video_info_set_format (picture, GST_VIDEO_FORMAT_I420,
                             frame->width + (frame->width & padding),
                             frame->height + (frame->height & padding));
  picture->par_n = input->par_n;
  picture->par_d = input->par_d;
  picture->colorimetry = input->colorimetry;

  GstVideoInfo announced = *picture;
  gst_video_guess_framerate (llround (GST_SECOND / self->options.rate), &announced.fps_n,
                             &announced.fps_d);
  g_autoptr (GstCaps) caps = gst_video_info_to_caps (&announced);
  gst_app_src_set_caps (self->source, caps);
  picture->width = frame->width;
  picture->height = frame->height;
}

/* An odd side is made even by repeating the last column or row, for which the planes have room. */
static void
pad_luma (const GstVideoFrame *frame)
{
  int width = frame->info.width, height = frame->info.height;
  gsize stride = frame->info.stride[0];
  guint8 *luma = frame->data[0];

  for (int y = 0; width % 2 == 1 && y < height; y++)
    luma[y * stride + width] = luma[y * stride + width - 1];
  if (height % 2 == 1)
    memcpy (luma + height * stride, luma + (height - 1) * stride, stride);
}

static GstBuffer *
convert (LmpEncoder *self, LmpFrame *frame)
{
  g_autoptr (LmpFrame) yuv = lmp_frame_to_yuv (frame);
  g_autoptr (GstSample) sample = lmp_frame_to_sample (yuv);
  GstVideoInfo input;
  GstVideoFrame from, to;

  gst_video_info_from_caps (&input, gst_sample_get_caps (sample));
  if (self->converter == NULL)
    negotiate (self, frame, &input);
  if (self->converter == NULL || !gst_video_info_is_equal (&input, &self->input)) {
    g_clear_pointer (&self->converter, gst_video_converter_free);
    self->converter = gst_video_converter_new (&input, &self->picture, NULL);
    self->input = input;
  }

  GstBuffer *buffer = gst_buffer_new_allocate (NULL, self->picture.size, NULL);
  gst_video_frame_map (&from, &input, gst_sample_get_buffer (sample), GST_MAP_READ);
  gst_video_frame_map (&to, &self->picture, buffer, GST_MAP_WRITE);
  gst_video_converter_frame (self->converter, &from, &to);
  pad_luma (&to);
  gst_video_frame_unmap (&to);
  gst_video_frame_unmap (&from);
  return buffer;
}

static void
release_held (LmpEncoder *self, GstClockTime until)
{
  self->held->duration = until - self->held->pts;
  gst_app_src_push_buffer (self->source, g_steal_pointer (&self->held));
}

gboolean
lmp_encoder_write (LmpEncoder *self, LmpFrame *frame, double time, GError **error)
{
  GstClockTime start = llround (MAX (time, 0) * GST_SECOND);
  gboolean full = FALSE;

  if (self->held != NULL) {
    start = MAX (start, self->held->pts + GST_MSECOND);
    release_held (self, start);
  }
  self->held = convert (self, frame);
  self->held->pts = start;
  do {
    if (!check (self, full ? POLL_INTERVAL : 0, NULL, error))
      return FALSE;
    full = gst_app_src_get_current_level_buffers (self->source) >= QUEUED_FRAMES;
  } while (full);
  return TRUE;
}

gboolean
lmp_encoder_finish (LmpEncoder *self, GError **error)
{
  if (self->held == NULL) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_FAILED, _ ("%s: there was no frame to write"),
                 self->path);
    return FALSE;
  }

  GstClockTime end = llround (self->options.duration * GST_SECOND);
  release_held (self, end > self->held->pts
                          ? end
                          : self->held->pts + llround (GST_SECOND / self->options.rate));
  gst_app_src_end_of_stream (self->source);
  for (gboolean ended = FALSE; !ended;) {
    if (!check (self, POLL_INTERVAL, &ended, error))
      return FALSE;
  }
  gst_element_set_state (self->pipeline, GST_STATE_NULL);
  return lmp_output_commit (self->output, error);
}
