#include "core/media/write/encoder.h"

#include <glib/gi18n-lib.h>
#include <libswscale/swscale.h>
#include <math.h>
#include <unistd.h>

#include "core/base/error.h"
#include "core/base/output.h"
#include "core/media/convert.h"
#include "core/media/write/sound.h"

#define DEFAULT_RATE 30.0
#define BUFFER_SIZE (64 << 10)
#define LARGEST_RATIO_TERM 65535
#define TRIAL_SIDE 64
/* Ticks a second, which every usual frame rate divides. */
#define TIMESCALE 120000
#define SHORTEST_FRAME (TIMESCALE / 1000)

/* Without B-frames, the muxers keep uneven times exactly. */
#define VP9_COMMON "deadline=realtime row-mt=1 b=0 lag-in-frames=0 threads=4"
#define OPENH264 "rc_mode=quality b=200M qmin=18 qmax=22 g=30"

typedef struct {
  const char *name;
  const char *for_files, *for_live; /* options */
} Codec;

static const Codec x264 = { "libx264",
                            "crf=19 preset=veryfast bf=0 rc-lookahead=10 g=120 threads=auto",
                            "crf=21 preset=ultrafast tune=zerolatency g=30 threads=auto" };
static const Codec openh264 = { "libopenh264", OPENH264, OPENH264 };
static const Codec vp9 = { "libvpx-vp9", VP9_COMMON " crf=24 cpu-used=6",
                           VP9_COMMON " crf=30 cpu-used=8 g=30" };

/* The first of a list that FFmpeg has and can open is taken. Fedora's has no x264, and until
 * OpenH264 is installed a stub stands in for it. */
static const Codec *const h264_or_vp9[] = { &x264, &openh264, &vp9, NULL };
static const Codec *const only_h264[] = { &x264, &openh264, NULL };
static const Codec *const only_vp9[] = { &vp9, NULL };

/* A file that cannot be gone back over, or may never be closed, is written in short pieces. */
#define MP4_PIECES "movflags=empty_moov+default_base_moof frag_duration=500000"
#define MATROSKA_PIECES "cluster_time_limit=500"

typedef struct {
  const char *extension;
  const Codec *const *codecs;
  const char *muxer, *in_pieces;
} Format;

static const Format formats[] = {
  { ".mp4", h264_or_vp9, "mp4", MP4_PIECES },
  { ".m4v", h264_or_vp9, "mp4", MP4_PIECES },
  { ".mov", only_h264, "mov", MP4_PIECES },
  { ".mkv", h264_or_vp9, "matroska", MATROSKA_PIECES },
  { ".webm", only_vp9, "webm", MATROSKA_PIECES },
};

struct LmpEncoder {
  char *path;
  LmpEncoderOptions options;
  const Format *format;
  const Codec *codec;
  LmpOutput *output;
  GError *write_error;

  AVFormatContext *muxer;
  LmpSound *sound;
  AVCodecContext *encoder; /* from the first frame on */
  int width, height;       /* of that frame; the encoder's may be one more */
  struct SwsContext *scaler;
  gint64 last_time;
  AVPacket *held; /* until the next one tells its length */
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

/* Whether FFmpeg has @codec, and can open it for a small picture. */
static gboolean
works (const Codec *codec)
{
  const AVCodec *kind = avcodec_find_encoder_by_name (codec->name);
  g_autoptr (AVCodecContext) trial = avcodec_alloc_context3 (kind);

  trial->width = trial->height = TRIAL_SIDE;
  trial->pix_fmt = AV_PIX_FMT_YUV420P;
  trial->time_base = (AVRational){ 1, (int) DEFAULT_RATE };
  return kind != NULL && lmp_av_open_codec (trial, codec->for_live) >= 0;
}

static const Codec *
find_codec (const char *path, const Format *format, GError **error)
{
  const char *best = format->codecs[0]->name;

  for (const Codec *const *codec = format->codecs; *codec != NULL; codec++) {
    if (works (*codec))
      return *codec;
  }
  g_set_error (error, LMP_ERROR, LMP_ERROR_UNAVAILABLE,
               _ ("%s: the installed FFmpeg libraries lack the encoder “%s”; try another ending"),
               path, best);
  return NULL;
}

gboolean
lmp_encoder_check_path (const char *path, GError **error)
{
  const Format *format = find_format (path, error);

  return format != NULL && find_codec (path, format, error) != NULL;
}

#if LIBAVFORMAT_VERSION_MAJOR >= 61
typedef const guint8 *Bytes;
#else
typedef guint8 *Bytes;
#endif

static int
write_bytes (void *data, Bytes bytes, int size)
{
  LmpEncoder *self = data;

  if (self->write_error == NULL)
    lmp_output_write (self->output, bytes, size, &self->write_error);
  return self->write_error == NULL ? size : AVERROR (EIO);
}

static gint64
seek_bytes (void *data, gint64 offset, int whence)
{
  const LmpEncoder *self = data;

  return whence == AVSEEK_SIZE ? -1 : lseek (lmp_output_get_fd (self->output), offset, whence);
}

/* Whether all is well after a call to FFmpeg that gave @status. */
static gboolean
check (const LmpEncoder *self, int status, GError **error)
{
  if (self->write_error == NULL)
    return status >= 0 || lmp_av_fail (self->path, status, error);
  g_propagate_error (error, g_error_copy (self->write_error));
  return FALSE;
}

static gboolean
open_muxer (LmpEncoder *self, GError **error)
{
  gboolean seekable =
      self->options.live ? lmp_output_can_seek (self->output) : lmp_output_is_atomic (self->output);

  if (!check (self, avformat_alloc_output_context2 (&self->muxer, NULL, self->format->muxer, NULL),
              error))
    return FALSE;
  self->muxer->pb = avio_alloc_context (av_malloc (BUFFER_SIZE), BUFFER_SIZE, TRUE, self, NULL,
                                        write_bytes, seekable ? seek_bytes : NULL);
  self->muxer->flags |= AVFMT_FLAG_BITEXACT; /* It leaves out the library's own tags. */
  self->muxer->flush_packets = self->options.live;
  if (self->options.live)
    av_dict_set (&self->muxer->metadata, "comment", LMP_RECORDING_COMMENT, 0);
  avformat_new_stream (self->muxer, NULL);
  if (self->options.sound == NULL)
    return TRUE;
  self->sound = lmp_sound_new (self->options.sound, self->options.sound_start,
                               self->options.cut_sound ? self->options.duration : INFINITY,
                               self->muxer, error);
  return self->sound != NULL;
}

LmpEncoder *
lmp_encoder_new (const char *path, const LmpEncoderOptions *options, GError **error)
{
  g_autoptr (LmpEncoder) self = g_new0 (LmpEncoder, 1);

  self->path = g_strdup (path);
  self->options = *options;
  if (options->rate <= 0)
    self->options.rate = DEFAULT_RATE;
  self->last_time = -SHORTEST_FRAME;
  if ((self->format = find_format (path, error)) == NULL ||
      (self->codec = find_codec (path, self->format, error)) == NULL)
    return NULL;
  self->output =
      lmp_output_open (path, options->live ? LMP_OUTPUT_DIRECT : LMP_OUTPUT_ATOMIC, error);
  return self->output != NULL && open_muxer (self, error) ? g_steal_pointer (&self) : NULL;
}

void
lmp_encoder_free (LmpEncoder *self)
{
  g_clear_pointer (&self->sound, lmp_sound_free);
  if (self->muxer != NULL) {
    AVIOContext *file = self->muxer->pb;

    avformat_free_context (self->muxer);
    av_free (file->buffer);
    avio_context_free (&file);
  }
  avcodec_free_context (&self->encoder);
  sws_freeContext (self->scaler);
  av_packet_free (&self->held);
  g_clear_pointer (&self->output, lmp_output_free);
  g_clear_error (&self->write_error);
  g_free (self->path);
  g_free (self);
}

/* Fixes the video's size and colours from its @first frame. */
static void
describe_video (LmpEncoder *self, const LmpFrame *first)
{
  AVCodecContext *encoder = self->encoder;
  int padding = self->codec != &vp9; /* The sides of H.264 must be even. */

  self->width = first->width;
  self->height = first->height;
  encoder->width = first->width + (first->width & padding);
  encoder->height = first->height + (first->height & padding);
  encoder->pix_fmt = AV_PIX_FMT_YUV420P;
  encoder->sample_aspect_ratio = av_d2q (first->pixel_aspect, LARGEST_RATIO_TERM);
  encoder->time_base = (AVRational){ 1, TIMESCALE };
  encoder->framerate = av_d2q (self->options.rate, LARGEST_RATIO_TERM);
  encoder->color_range = first->full_range ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
  /* The weights of red are 0.2126, 0.2627 and 0.299. */
  encoder->colorspace = first->kr < 0.24   ? AVCOL_SPC_BT709
                        : first->kr < 0.28 ? AVCOL_SPC_BT2020_NCL
                                           : AVCOL_SPC_SMPTE170M;
  encoder->color_primaries =
      encoder->colorspace == AVCOL_SPC_BT2020_NCL ? AVCOL_PRI_BT2020 : AVCOL_PRI_BT709;
  encoder->color_trc = AVCOL_TRC_BT709;
  encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
}

static gboolean
begin (LmpEncoder *self, const LmpFrame *first, GError **error)
{
  const Codec *codec = self->codec;
  AVStream *stream = self->muxer->streams[0];
  AVDictionary *options = NULL;

  self->encoder = avcodec_alloc_context3 (avcodec_find_encoder_by_name (codec->name));
  describe_video (self, first);
  int status =
      lmp_av_open_codec (self->encoder, self->options.live ? codec->for_live : codec->for_files);
  if (!check (self, status, error))
    return FALSE;

  avcodec_parameters_from_context (stream->codecpar, self->encoder);
  stream->time_base = self->encoder->time_base;
  stream->avg_frame_rate = self->encoder->framerate;
  stream->sample_aspect_ratio = self->encoder->sample_aspect_ratio;
  if (self->options.live || !self->muxer->pb->seekable)
    av_dict_parse_string (&options, self->format->in_pieces, "=", " ", 0);
  av_dict_set_int (&options, "movie_timescale", TIMESCALE, 0);
  status = avformat_write_header (self->muxer, &options);
  av_dict_free (&options);
  return check (self, status, error);
}

/* An odd side is made even by repeating the last column or row. */
static void
pad_luma (const LmpEncoder *self, AVFrame *picture)
{
  guint8 *luma = picture->data[0];
  gsize stride = picture->linesize[0];

  for (int y = 0; picture->width > self->width && y < self->height; y++)
    luma[y * stride + self->width] = luma[y * stride + self->width - 1];
  if (picture->height > self->height)
    memcpy (luma + self->height * stride, luma + (self->height - 1) * stride, stride);
}

/* @yuv at the encoder's size. */
static AVFrame *
fit (LmpEncoder *self, const LmpFrame *yuv, GError **error)
{
  g_autoptr (AVFrame) picture = av_frame_alloc ();
  const guint8 *planes[4] = { yuv->planes[0], yuv->planes[1], yuv->planes[2] };
  const int strides[4] = { yuv->strides[0], yuv->strides[1], yuv->strides[2] };

  picture->format = self->encoder->pix_fmt;
  picture->width = self->encoder->width;
  picture->height = self->encoder->height;
  self->scaler = sws_getCachedContext (
      self->scaler, yuv->width, yuv->height,
      yuv->format == LMP_PIXELS_NV12 ? AV_PIX_FMT_NV12 : AV_PIX_FMT_YUV420P, self->width,
      self->height, picture->format, SWS_BICUBIC, NULL, NULL, NULL);
  if (!check (self, self->scaler != NULL ? av_frame_get_buffer (picture, 0) : AVERROR (EINVAL),
              error))
    return NULL;
  sws_scale (self->scaler, planes, strides, 0, yuv->height, picture->data, picture->linesize);
  pad_luma (self, picture);
  return g_steal_pointer (&picture);
}

/* Writes the held packet, which lasts until @end, and the sound up to there. */
static gboolean
release_held (LmpEncoder *self, gint64 end, GError **error)
{
  g_autoptr (AVPacket) packet = g_steal_pointer (&self->held);

  packet->duration = end - packet->pts;
  av_packet_rescale_ts (packet, self->encoder->time_base, self->muxer->streams[0]->time_base);
  int status = av_interleaved_write_frame (self->muxer, packet);
  if (status >= 0 && self->sound != NULL)
    status = lmp_sound_write (self->sound, (double) end / TIMESCALE);
  return check (self, status, error);
}

/* Encodes @picture, or with NULL all that the encoder holds back. */
static gboolean
encode (LmpEncoder *self, const AVFrame *picture, GError **error)
{
  int status = avcodec_send_frame (self->encoder, picture);

  while (status >= 0) {
    g_autoptr (AVPacket) packet = av_packet_alloc ();

    status = avcodec_receive_packet (self->encoder, packet);
    if (status < 0)
      break;
    if (self->held != NULL && !release_held (self, packet->pts, error))
      return FALSE;
    self->held = g_steal_pointer (&packet);
  }
  return status == AVERROR (EAGAIN) || status == AVERROR_EOF || check (self, status, error);
}

gboolean
lmp_encoder_write (LmpEncoder *self, LmpFrame *frame, double time, GError **error)
{
  g_autoptr (LmpFrame) yuv = lmp_frame_to_yuv (frame);

  if (self->encoder == NULL && !begin (self, yuv, error))
    return FALSE;
  g_autoptr (AVFrame) picture = fit (self, yuv, error);
  if (picture == NULL)
    return FALSE;
  self->last_time = MAX (llround (time * TIMESCALE), self->last_time + SHORTEST_FRAME);
  picture->pts = self->last_time;
  return encode (self, picture, error);
}

gboolean
lmp_encoder_finish (LmpEncoder *self, GPtrArray *notes, GError **error)
{
  gint64 end = llround (self->options.duration * TIMESCALE);

  if (self->last_time < 0) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_FAILED, _ ("%s: there was no frame to write"),
                 self->path);
    return FALSE;
  }
  if (end <= self->last_time)
    end = self->last_time + llround (TIMESCALE / self->options.rate);
  return encode (self, NULL, error) && (self->held == NULL || release_held (self, end, error)) &&
         (self->sound == NULL || check (self, lmp_sound_finish (self->sound, notes), error)) &&
         check (self, av_write_trailer (self->muxer), error) &&
         lmp_output_commit (self->output, error);
}
