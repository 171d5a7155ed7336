#include "core/media/write/sound.h"

#include <glib/gi18n-lib.h>
#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
#include <libavutil/avstring.h>
#include <math.h>

#include "core/media/file/demuxer.h"

#define ROUNDING (LMP_NANOSECONDS / 1000)
/* A clock that goes back by more than this has begun anew, as where streams were joined. */
#define LONGEST_OVERLAP (LMP_NANOSECONDS / 2)
/* Seconds by which one sound track of a file may lag behind another. */
#define LONGEST_LAG 10
/* A decoder needs some packets before the first that counts. */
#define RUN_UP LMP_NANOSECONDS
#define ENCODED_RATE 48000
#define BITS_PER_CHANNEL 64000

typedef struct {
  const AVStream *source;
  AVStream *stream; /* NULL if the track is left out */
  gint64 shift;     /* nanoseconds from the file's clock to ours */
  gint64 last_read, last_written;

  /* Where it is encoded anew. The graph resamples it, and cuts it to the encoder's frames. */
  AVCodecContext *decoder, *encoder;
  AVFilterGraph *graph;
  AVFilterContext *in, *out;
} Track;

struct LmpSound {
  LmpDemuxer *demuxer;
  AVFormatContext *muxer;
  GArray *tracks;
  double length;  /* seconds */
  gint64 reached; /* nanoseconds; G_MAXINT64 at the file's end */
};

static void
clear_track (gpointer data)
{
  Track *track = data;

  avcodec_free_context (&track->decoder);
  avcodec_free_context (&track->encoder);
  avfilter_graph_free (&track->graph);
}

/* Only codecs that keep no tags in their headers, as Vorbis does, and that players expect there. */
static gboolean
can_copy (const AVFormatContext *muxer, const AVCodecParameters *sound)
{
  static const char *const codecs[][2] = {
    { "mp4", "aac,mp3,ac3,eac3,alac" },
    { "mov", "aac,mp3,ac3,eac3,alac,pcm_s16le,pcm_s16be,pcm_s24le,pcm_s24be" },
    { "matroska", "aac,mp2,mp3,ac3,eac3,alac,dts,flac,opus,pcm_s16le,pcm_s24le" },
    { "webm", "opus" },
  };

  /* MP4 has no place for the rates of MPEG-2.5. */
  if (sound->codec_id == AV_CODEC_ID_MP3 && sound->sample_rate < 16000)
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (codecs); i++) {
    if (g_str_equal (muxer->oformat->name, codecs[i][0]))
      return av_match_name (avcodec_get_name (sound->codec_id), codecs[i][1]);
  }
  return FALSE;
}

static gboolean
open_encoder (LmpSound *self, Track *track)
{
  gboolean is_aac = av_match_name (self->muxer->oformat->name, "mp4,mov");
  const AVCodec *codec = avcodec_find_encoder_by_name (is_aac ? "aac" : "libopus");
  int channels = track->source->codecpar->ch_layout.nb_channels;

  track->decoder = lmp_demuxer_make_decoder (self->demuxer, track->source, NULL);
  if (track->decoder == NULL || codec == NULL)
    return FALSE;
  AVCodecContext *encoder = track->encoder = avcodec_alloc_context3 (codec);
  av_channel_layout_default (&encoder->ch_layout, channels > 2 ? 6 : channels);
  encoder->sample_fmt = is_aac ? AV_SAMPLE_FMT_FLTP : AV_SAMPLE_FMT_FLT;
  encoder->sample_rate = ENCODED_RATE;
  encoder->time_base = (AVRational){ 1, ENCODED_RATE };
  encoder->bit_rate = BITS_PER_CHANNEL * encoder->ch_layout.nb_channels;
  encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER | AV_CODEC_FLAG_BITEXACT;
  return avcodec_open2 (encoder, codec, NULL) >= 0;
}

static void
add_stream (LmpSound *self, Track *track)
{
  const AVCodecParameters *sound = track->source->codecpar;
  gboolean copied = can_copy (self->muxer, sound);

  /* The file's first packets have been decoded on opening. These are unknown if that failed. */
  if (sound->sample_rate <= 0 || sound->ch_layout.nb_channels <= 0 ||
      sound->format == AV_SAMPLE_FMT_NONE || (!copied && !open_encoder (self, track)))
    return;
  track->stream = avformat_new_stream (self->muxer, NULL);
  if (copied)
    avcodec_parameters_copy (track->stream->codecpar, sound);
  else
    avcodec_parameters_from_context (track->stream->codecpar, track->encoder);
  track->stream->codecpar->codec_tag = 0;
}

LmpSound *
lmp_sound_new (const char *path, double start, double length, AVFormatContext *muxer,
               GError **error)
{
  g_autoptr (LmpSound) self = g_new0 (LmpSound, 1);

  self->muxer = muxer;
  self->length = length;
  self->tracks = g_array_new (FALSE, FALSE, sizeof (Track));
  g_array_set_clear_func (self->tracks, clear_track);
  self->demuxer = lmp_demuxer_open (path, error);
  if (self->demuxer == NULL)
    return NULL;
  for (guint i = 0; i < self->demuxer->format->nb_streams; i++) {
    AVStream *source = self->demuxer->format->streams[i];
    Track track = { source, .shift = -llround (start * LMP_NANOSECONDS),
                    .last_read = AV_NOPTS_VALUE, .last_written = AV_NOPTS_VALUE };

    if (source->codecpar->codec_type == AVMEDIA_TYPE_AUDIO) {
      add_stream (self, &track);
      g_array_append_val (self->tracks, track);
    }
    source->discard = track.stream != NULL ? AVDISCARD_DEFAULT : AVDISCARD_ALL;
  }
  self->reached = muxer->nb_streams > 1 ? 0 : G_MAXINT64;
  return g_steal_pointer (&self);
}

void
lmp_sound_free (LmpSound *self)
{
  g_array_unref (self->tracks);
  g_clear_pointer (&self->demuxer, lmp_demuxer_free);
  g_free (self);
}

/* Muxers refuse a time that does not rise, so such a packet is dropped. */
static int
mux (LmpSound *self, Track *track, AVPacket *packet, AVRational time_base)
{
  av_packet_rescale_ts (packet, time_base, track->stream->time_base);
  if (packet->pts <= track->last_written)
    return 0;
  track->last_written = packet->dts = packet->pts;
  packet->stream_index = track->stream->index;
  return av_interleaved_write_frame (self->muxer, packet);
}

/* Encodes what the graph has ready; with @at_end, also what the encoder holds back. */
static int
encode (LmpSound *self, Track *track, gboolean at_end)
{
  g_autoptr (AVPacket) packet = av_packet_alloc ();
  int status = 0;

  for (gboolean more = TRUE; more && status >= 0;) {
    g_autoptr (AVFrame) samples = av_frame_alloc ();

    more = av_buffersink_get_frame (track->out, samples) >= 0;
    if (more || at_end)
      avcodec_send_frame (track->encoder, more ? samples : NULL);
    while (status >= 0 && avcodec_receive_packet (track->encoder, packet) >= 0)
      status = mux (self, track, packet, track->encoder->time_base);
  }
  return status;
}

static void
make_graph (Track *track, const AVFrame *model)
{
  char from[128], to[128];

  av_channel_layout_describe (&model->ch_layout, from, sizeof from);
  av_channel_layout_describe (&track->encoder->ch_layout, to, sizeof to);
  g_autofree char *channels = model->ch_layout.order == AV_CHANNEL_ORDER_UNSPEC
                                  ? g_strdup_printf ("channels=%d", model->ch_layout.nb_channels)
                                  : g_strconcat ("channel_layout=", from, NULL);
  g_autofree char *description = g_strdup_printf (
      "abuffer@in=time_base=1/%d:sample_rate=%d:sample_fmt=%d:%s,aresample=%d:async=1,"
      "aformat=sample_fmts=%s:channel_layouts=%s,atrim=start=0,abuffersink@out",
      model->sample_rate, model->sample_rate, model->format, channels, ENCODED_RATE,
      av_get_sample_fmt_name (track->encoder->sample_fmt), to);

  avfilter_graph_free (&track->graph);
  track->graph = lmp_av_graph_new (description, &track->in, &track->out);
  if (track->graph != NULL)
    av_buffersink_set_frame_size (track->out, track->encoder->frame_size);
}

/* A packet that cannot be decoded leaves silence. */
static int
transcode (LmpSound *self, Track *track, const AVPacket *packet)
{
  g_autoptr (AVFrame) samples = av_frame_alloc ();
  int status = 0;

  avcodec_send_packet (track->decoder, packet);
  while (status >= 0 && avcodec_receive_frame (track->decoder, samples) >= 0) {
    if (samples->pts != AV_NOPTS_VALUE)
      samples->pts = av_rescale_q (samples->pts, track->source->time_base,
                                   (AVRational){ 1, samples->sample_rate });
    /* A graph refuses samples of another rate or layout, which a broadcast may change to. */
    if (track->graph == NULL || av_buffersrc_write_frame (track->in, samples) < 0) {
      make_graph (track, samples);
      if (track->graph == NULL || av_buffersrc_write_frame (track->in, samples) < 0)
        continue;
    }
    status = encode (self, track, FALSE);
  }
  return status;
}

static int
carry_over (LmpSound *self, Track *track, AVPacket *packet)
{
  AVRational unit = track->source->time_base;
  gint64 stamp = packet->pts != AV_NOPTS_VALUE ? packet->pts : packet->dts;
  gint64 time = av_sat_add64 (av_rescale_q (stamp, unit, LMP_NANOSECOND_BASE), track->shift);
  gint64 length = av_rescale_q (packet->duration, unit, LMP_NANOSECOND_BASE);

  if (stamp == AV_NOPTS_VALUE) {
    time = MAX (track->last_read, 0);
  } else if (av_sat_add64 (time, LONGEST_OVERLAP) < track->last_read) {
    track->shift = av_sat_add64 (track->shift, av_sat_sub64 (track->last_read, time));
    time = track->last_read;
  }
  track->last_read = av_sat_add64 (time, length);
  self->reached = MAX (self->reached, time);
  if (track->last_read < -RUN_UP || time >= self->length * LMP_NANOSECONDS)
    return 0;
  packet->pts = packet->dts = av_rescale_q (time, LMP_NANOSECOND_BASE, unit);
  if (track->encoder != NULL)
    return transcode (self, track, packet);
  if (time < -ROUNDING || (packet->flags & AV_PKT_FLAG_DISCARD) != 0)
    return 0;
  packet->pts = MAX (packet->pts, 0);
  av_packet_free_side_data (packet);
  return mux (self, track, packet, unit);
}

int
lmp_sound_write (LmpSound *self, double time)
{
  g_autoptr (AVPacket) packet = av_packet_alloc ();
  int status = 0;

  while (status >= 0 && self->reached < G_MAXINT64 && self->reached < time * LMP_NANOSECONDS) {
    g_autoptr (GError) failure = NULL;

    if (!lmp_demuxer_read (self->demuxer, packet, NULL, &failure)) {
      self->reached = G_MAXINT64;
      return failure != NULL ? self->demuxer->file->error : 0;
    }
    for (guint i = 0; i < self->tracks->len; i++) {
      Track *track = &g_array_index (self->tracks, Track, i);

      if (track->source->index == packet->stream_index && track->stream != NULL) {
        status = carry_over (self, track, packet);
        break;
      }
    }
  }
  return status;
}

int
lmp_sound_finish (LmpSound *self, GPtrArray *notes)
{
  int status = lmp_sound_write (self, self->length + LONGEST_LAG);

  for (guint i = 0; status >= 0 && i < self->tracks->len; i++) {
    Track *track = &g_array_index (self->tracks, Track, i);
    const AVCodecParameters *sound = track->source->codecpar;

    if (track->graph != NULL && av_buffersrc_write_frame (track->in, NULL) >= 0)
      status = encode (self, track, TRUE);
    if (track->last_written == AV_NOPTS_VALUE && notes != NULL)
      g_ptr_array_add (
          notes,
          g_strdup_printf (_ ("%s: sound track %u (%s) cannot be carried over, and is left out"),
                           self->demuxer->path, i + 1,
                           sound->codec_tag > G_MAXUINT16 ? av_fourcc2str (sound->codec_tag)
                                                          : avcodec_get_name (sound->codec_id)));
  }
  return status;
}
