#include "core/media/file/packets.h"

#include <libavutil/intreadwrite.h>
#include <libavutil/opt.h>

#define HASHED_BYTES 256
#define HASH_PRIME 16777619
#define DURATION_SLACK (LMP_NANOSECONDS / 4)
#define VP8_SHOW_FRAME 0x10
/* An MPEG-4 packet up to this size may only say that the picture stays. */
#define LARGEST_PLACEHOLDER 19

/* What is gathered while the packets go by. */
typedef struct {
  LmpDemuxer *demuxer;
  LmpStreamFacts *facts;
  AVCodecParserContext *parser; /* reads the size in a key frame's header; NULL if none can */
  AVCodecContext *parsed;
  int width, height;
  gint64 last_end;   /* of the packet just read, in nanoseconds */
  gint64 reached;    /* the latest such end in any stream */
  gint64 last_byte;  /* of the video */
  guint whole_count; /* the packets up to the last that is neither blank nor cut */
} Listing;

LmpPacket
lmp_packet_describe (const AVPacket *packet)
{
  guint32 hash = 0;

  /* Only the end counts, since the first packet after a seek may begin early or late. */
  for (int i = MAX (packet->size - HASHED_BYTES, 0); i < packet->size; i++)
    hash = hash * HASH_PRIME + packet->data[i];
  return (LmpPacket){ packet->pts,
                      packet->dts,
                      packet->pos,
                      packet->size,
                      hash,
                      .key = (packet->flags & AV_PKT_FLAG_KEY) != 0,
                      .hidden = packet->size == 0 || (packet->flags & AV_PKT_FLAG_DISCARD) != 0 };
}

gint64
lmp_packet_get_time (const LmpPacket *packet)
{
  return packet->shown_at != LMP_NO_TIME ? packet->shown_at : packet->decoded_at;
}

static void
note_size (Listing *self, const AVPacket *packet)
{
  guint8 *rest;
  int size;

  av_parser_parse2 (self->parser, self->parsed, &rest, &size, packet->data, packet->size,
                    packet->pts, packet->dts, packet->pos);
  if (self->width == 0) {
    self->width = self->parser->width;
    self->height = self->parser->height;
  }
  self->facts->one_size =
      self->width > 0 && self->width == self->parser->width && self->height == self->parser->height;
}

static void
take_video (Listing *self, const AVPacket *packet, GArray *packets)
{
  enum AVCodecID codec = self->demuxer->video->codecpar->codec_id;
  LmpPacket described = lmp_packet_describe (packet);
  const AVCodecDescriptor *kind = avcodec_descriptor_get (codec);
  gboolean is_plain = kind != NULL && (kind->props & AV_CODEC_PROP_LOSSY) == 0;
  /* All zeros, as where a download has not come yet. Without compression, that is a black picture.
   */
  gboolean blank =
      !is_plain && described.hash == 0 && packet->size >= 8 && AV_RN64 (packet->data) == 0;

  if (codec == AV_CODEC_ID_VP8 && packet->size > 0 && (packet->data[0] & VP8_SHOW_FRAME) == 0)
    described.hidden = TRUE;
  if (codec == AV_CODEC_ID_MPEG4 && packet->size <= LARGEST_PLACEHOLDER) {
    self->facts->irregular = TRUE;
    described.key = FALSE; /* Xvid marks some so, but there is no picture to begin with */
  }
  if (described.key && !blank && packet->size > 0 && self->facts->one_size && self->parser != NULL)
    note_size (self, packet);
  g_array_append_val (packets, described);
  if (blank || (packet->flags & AV_PKT_FLAG_CORRUPT) != 0)
    return;
  self->whole_count = packets->len;
  self->last_byte = packet->pos + packet->size;
  if (!described.hidden && packet->pts != LMP_NO_TIME && packet->duration > 0)
    self->facts->end = MAX (self->facts->end, self->last_end);
}

/* Whether a table of the file names packets that lie beyond its end. */
static gboolean
lists_missing_packets (const AVFormatContext *format, gint64 size)
{
  for (guint i = 0; i < format->nb_streams; i++) {
    AVStream *stream = format->streams[i];
    const AVIndexEntry *last =
        avformat_index_get_entry (stream, avformat_index_get_entries_count (stream) - 1);

    if (last != NULL && last->pos + last->size > size)
      return TRUE;
  }
  return FALSE;
}

/* Whether one of an AVI file's outer chunks is longer than the rest of the file. */
static gboolean
is_cut_riff (AVIOContext *file, gint64 size)
{
  gint64 at = 0;

  while (at + 8 <= size && avio_seek (file, at, SEEK_SET) >= 0 &&
         avio_rl32 (file) == MKTAG ('R', 'I', 'F', 'F'))
    at += 8 + (gint64) avio_rl32 (file);
  return at > size;
}

/* Each kind of container shows it in another way. */
static gboolean
breaks_off (const Listing *self)
{
  const LmpDemuxer *demuxer = self->demuxer;
  const AVFormatContext *format = demuxer->format;
  gint64 size = avio_size (demuxer->file), unit = 0;

  if (lmp_demuxer_is (demuxer, "mp4"))
    return lists_missing_packets (format, size);
  if (lmp_demuxer_is (demuxer, "avi"))
    return is_cut_riff (demuxer->file, size);
  if (lmp_demuxer_is (demuxer, "yuv4mpegpipe"))
    return self->last_byte < size;
  if (lmp_demuxer_is (demuxer, "mpegts"))
    return av_opt_get_int (format->priv_data, "ts_packetsize", 0, &unit) >= 0 && unit > 0 &&
           size % unit != 0;
  return format->duration_estimation_method == AVFMT_DURATION_FROM_STREAM && format->duration > 0 &&
         self->reached <
             av_rescale_q (format->duration, AV_TIME_BASE_Q, LMP_NANOSECOND_BASE) - DURATION_SLACK;
}

static gboolean
is_open_ended (const LmpDemuxer *demuxer)
{
  if (lmp_demuxer_is (demuxer, "mp4"))
    return demuxer->video->nb_frames == 0;
  return lmp_demuxer_is (demuxer, "matroska") &&
         demuxer->format->duration_estimation_method != AVFMT_DURATION_FROM_STREAM;
}

static void
note_end (Listing *self, const AVPacket *packet)
{
  gint64 start = packet->pts != LMP_NO_TIME ? packet->pts : packet->dts;

  if (start == LMP_NO_TIME)
    return;
  self->last_end = av_rescale_q (av_sat_add64 (start, packet->duration),
                                 self->demuxer->format->streams[packet->stream_index]->time_base,
                                 LMP_NANOSECOND_BASE);
  self->reached = MAX (self->reached, self->last_end);
}

gboolean
lmp_packets_list (LmpDemuxer *demuxer, GArray *packets, LmpStreamFacts *facts,
                  GCancellable *cancellable, GError **error)
{
  const AVCodecParameters *kind = demuxer->video->codecpar;
  AVRational rate = av_guess_frame_rate (demuxer->format, demuxer->video, NULL);
  g_autoptr (AVCodecContext) parsed = avcodec_alloc_context3 (NULL);
  g_autoptr (AVPacket) packet = av_packet_alloc ();
  g_autoptr (GError) failure = NULL;
  Listing self = { demuxer, facts, av_parser_init (kind->codec_id), parsed };

  *facts = (LmpStreamFacts){
    .time_base = demuxer->video->time_base,
    .period = rate.num > 0 ? av_rescale (LMP_NANOSECONDS, rate.den, rate.num) : 0,
    .open_ended = is_open_ended (demuxer),
    .one_size = self.parser != NULL || kind->codec_id == AV_CODEC_ID_RAWVIDEO,
  };
  avcodec_parameters_to_context (parsed, kind);
  if (self.parser != NULL)
    self.parser->flags |= PARSER_FLAG_COMPLETE_FRAMES;
  /* An MP4's tables tell all about its other streams, so they need not be read. */
  while ((lmp_demuxer_is (demuxer, "mp4") ? lmp_demuxer_read_video : lmp_demuxer_read) (
      demuxer, packet, cancellable, &failure)) {
    note_end (&self, packet);
    if (packet->stream_index == demuxer->video->index)
      take_video (&self, packet, packets);
  }
  av_parser_close (self.parser);
  if (failure != NULL) {
    g_propagate_error (error, g_steal_pointer (&failure));
    return FALSE;
  }
  facts->cut_short = self.whole_count < packets->len || breaks_off (&self);
  g_array_set_size (packets, self.whole_count);
  return TRUE;
}
