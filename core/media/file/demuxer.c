#include "core/media/file/demuxer.h"

#include <glib/gi18n-lib.h>
#include <libavutil/avstring.h>

#include "core/base/error.h"

/* Each thread holds frames of its own, and delays the first picture after a seek. */
#define MOST_THREADS 8

/* FFmpeg would show text as a terminal does, and follow lists of other files. */
#define NO_VIDEO "tty,bin,xbin,adf,idf,concat,hls,dash,imf,sdp"

/* A file that only has the name of a video gets a lower score. */
#define SURE_SCORE (AVPROBE_SCORE_RETRY / 2)

static gboolean
refuse (const char *path, const char *cause, GError **error)
{
  g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT, "%s: %s", path, cause);
  return FALSE;
}

/* Whether the disk has given all that was asked of it. */
static gboolean
check_reading (const char *path, const AVIOContext *file, GError **error)
{
  return file->error >= 0 || file->error == AVERROR_EOF || lmp_av_fail (path, file->error, error);
}

static gboolean
open_container (LmpDemuxer *self, GError **error)
{
  g_autofree char *address = g_strconcat ("file:", self->path, NULL);
  const AVInputFormat *kind = NULL;
  int status = avio_open (&self->file, address, AVIO_FLAG_READ);

  if (status < 0)
    return lmp_av_fail (self->path, status, error);
  int score = av_probe_input_buffer2 (self->file, &kind, address, NULL, 0, 0);
  if (!check_reading (self->path, self->file, error))
    return FALSE;
  if (score < 0 || av_match_name (kind->name, NO_VIDEO))
    return refuse (self->path, _ ("not a video or a picture"), error);

  self->format = avformat_alloc_context ();
  self->format->pb = self->file;
  self->format->protocol_whitelist = av_strdup ("none");
  if (avformat_open_input (&self->format, "", kind, NULL) >= 0)
    return TRUE;
  return check_reading (self->path, self->file, error) &&
         refuse (self->path,
                 score < SURE_SCORE ? _ ("not a video or a picture")
                                    : _ ("the file has no video, or is too damaged to open"),
                 error);
}

/* Finds the video, as far as the streams are known yet, and refuses one that is too large. */
static gboolean
look_at_streams (LmpDemuxer *self, GError **error)
{
  for (guint i = 0; self->video == NULL && i < self->format->nb_streams; i++) {
    AVStream *stream = self->format->streams[i];

    if (stream->codecpar->codec_type == AVMEDIA_TYPE_VIDEO &&
        (stream->disposition & AV_DISPOSITION_ATTACHED_PIC) == 0)
      self->video = stream;
  }
  return self->video == NULL || lmp_frame_check_size (self->path, self->video->codecpar->width,
                                                      self->video->codecpar->height, error);
}

LmpDemuxer *
lmp_demuxer_open (const char *path, GError **error)
{
  g_autoptr (LmpDemuxer) self = g_new0 (LmpDemuxer, 1);

  self->path = g_strdup (path);
  if (!open_container (self, error) || !look_at_streams (self, error))
    return NULL;
  /* This decodes a little, and so comes after a look at the header's size. */
  avformat_find_stream_info (self->format, NULL);
  if (!check_reading (path, self->file, error) || !look_at_streams (self, error))
    return NULL;
  if (self->video == NULL) {
    refuse (path, _ ("the file has no video, or is too damaged to open"), error);
    return NULL;
  }
  return g_steal_pointer (&self);
}

void
lmp_demuxer_free (LmpDemuxer *self)
{
  avformat_close_input (&self->format);
  avio_closep (&self->file);
  g_free (self->path);
  g_free (self);
}

gboolean
lmp_demuxer_read (LmpDemuxer *self, AVPacket *packet, GCancellable *cancellable, GError **error)
{
  int status;

  av_packet_unref (packet);
  do {
    if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return FALSE;
    status = av_read_frame (self->format, packet);
  } while (status == AVERROR (EAGAIN));
  return check_reading (self->path, self->file, error) && status >= 0;
}

gboolean
lmp_demuxer_read_video (LmpDemuxer *self, AVPacket *packet, GCancellable *cancellable,
                        GError **error)
{
  while (lmp_demuxer_read (self, packet, cancellable, error)) {
    if (packet->stream_index == self->video->index)
      return TRUE;
    self->format->streams[packet->stream_index]->discard = AVDISCARD_ALL;
  }
  return FALSE;
}

AVCodecContext *
lmp_demuxer_make_decoder (LmpDemuxer *self, const AVStream *stream, GError **error)
{
  const AVCodecParameters *kind = stream->codecpar;
  const AVCodec *codec = avcodec_find_decoder (kind->codec_id);
  g_autoptr (AVCodecContext) decoder = avcodec_alloc_context3 (codec);

  avcodec_parameters_to_context (decoder, kind);
  decoder->pkt_timebase = stream->time_base;
  decoder->thread_count = MIN (g_get_num_processors (), MOST_THREADS);
  if (codec != NULL && avcodec_open2 (decoder, codec, NULL) >= 0)
    return g_steal_pointer (&decoder);
  g_set_error (error, LMP_ERROR, codec == NULL ? LMP_ERROR_UNAVAILABLE : LMP_ERROR_FORMAT,
               _ ("%s: the installed FFmpeg libraries cannot decode its “%s”"), self->path,
               kind->codec_id != AV_CODEC_ID_NONE ? avcodec_get_name (kind->codec_id)
                                                  : av_fourcc2str (kind->codec_tag));
  return NULL;
}

gboolean
lmp_demuxer_is (const LmpDemuxer *self, const char *name)
{
  return av_match_name (name, self->format->iformat->name);
}

static const gint32 *
get_display_matrix (const AVStream *stream)
{
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
  const AVPacketSideData *side =
      av_packet_side_data_get (stream->codecpar->coded_side_data,
                               stream->codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);

  return side != NULL ? (const gint32 *) side->data : NULL;
#else
  return (const gint32 *) av_stream_get_side_data (stream, AV_PKT_DATA_DISPLAYMATRIX, NULL);
#endif
}

/* The matrix shows the point (x, y) at (m[0] x + m[3] y, m[1] x + m[4] y). */
LmpTurn
lmp_demuxer_get_turn (const LmpDemuxer *self)
{
  const gint32 *m = get_display_matrix (self->video);

  if (m == NULL)
    return LMP_TURN_NONE;
  gboolean sideways = llabs (m[1]) > llabs (m[0]);
  return (sideways ? LMP_TURN_TRANSPOSE : 0) | (m[sideways ? 3 : 0] < 0 ? LMP_TURN_MIRROR : 0) |
         (m[sideways ? 1 : 4] < 0 ? LMP_TURN_UPSIDE_DOWN : 0);
}
