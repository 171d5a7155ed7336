#include "core/media/file/index.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/media/file/index-cache.h"

/* The frames that are decoded to see whether the timestamps tell the truth. */
#define TRIAL_FRAMES 3
#define DEFAULT_PERIOD (LMP_NANOSECONDS / 25)
/* An index that took less than this to make is not worth a file in the cache. */
#define WORTH_CACHING (G_USEC_PER_SEC / 2)
/* In nanoseconds: some seventy years. A timestamp beyond it is damage, and sums would overflow. */
#define LONGEST_TIME (G_MAXINT64 / 4)

#define PACKET(self, i) (&g_array_index ((self)->packets, LmpPacket, i))
#define PACKET_OF(self, frame) g_array_index ((self)->packet_of, guint, frame)

static void
clear (gpointer data)
{
  LmpIndex *self = data;

  g_array_unref (self->packets);
  g_array_unref (self->packet_of);
  g_array_unref (self->times);
  g_array_unref (self->frame_of);
}

LmpIndex *
lmp_index_ref (LmpIndex *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
lmp_index_unref (LmpIndex *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

static gboolean
list_packets (LmpIndex *self, const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (LmpDemuxer) demuxer = lmp_demuxer_open (path, error);

  return demuxer != NULL &&
         lmp_packets_list (demuxer, self->packets, &self->facts, cancellable, error);
}

/* Each packet goes in with its number for a timestamp, which its picture brings out again. */
static void
collect_shown (const LmpIndex *self, AVCodecContext *decoder, GArray *shown)
{
  g_autoptr (AVFrame) picture = av_frame_alloc ();

  while (lmp_av_receive_picture (decoder, picture)) {
    guint number = picture->pts;

    if (picture->pts >= 0 && picture->pts < self->packets->len && !PACKET (self, number)->hidden)
      g_array_append_val (shown, number);
  }
}

/* Decodes until @shown has the packets of the first @frames frames, or of all. */
static gboolean
order_by_decoding (LmpIndex *self, const char *path, GArray *shown, guint frames,
                   GCancellable *cancellable, GError **error)
{
  g_autoptr (AVPacket) packet = av_packet_alloc ();
  g_autoptr (GError) failure = NULL;
  g_autoptr (LmpDemuxer) demuxer = lmp_demuxer_open (path, error);
  g_autoptr (AVCodecContext) decoder =
      demuxer != NULL ? lmp_demuxer_make_decoder (demuxer, demuxer->video, error) : NULL;

  if (decoder == NULL)
    return FALSE;
  for (guint i = 0; i < self->packets->len && shown->len < frames &&
                    lmp_demuxer_read_video (demuxer, packet, cancellable, &failure);
       i++) {
    lmp_av_send_numbered (decoder, packet, i);
    collect_shown (self, decoder, shown);
  }
  if (shown->len < frames) {
    avcodec_send_packet (decoder, NULL);
    collect_shown (self, decoder, shown);
  }
  if (failure != NULL) {
    g_propagate_error (error, g_steal_pointer (&failure));
    return FALSE;
  }
  if (shown->len == 0 && g_str_equal (decoder->codec->name, "libopenh264"))
    g_set_error (error, LMP_ERROR, LMP_ERROR_UNAVAILABLE,
                 _ ("%s: OpenH264 cannot decode this video; H.264 that is interlaced, or not 8-bit "
                    "4:2:0, needs FFmpeg’s own decoder"),
                 path);
  else if (shown->len == 0)
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
                 _ ("%s: the video has no frame that can be decoded"), path);
  return shown->len > 0;
}

static int
compare_times (gconstpointer a, gconstpointer b, gpointer self)
{
  gint64 first = PACKET ((LmpIndex *) self, *(const guint *) a)->shown_at;
  gint64 second = PACKET ((LmpIndex *) self, *(const guint *) b)->shown_at;

  return (first > second) - (first < second);
}

/* Whether each frame has a time of its own, later than the frame before. */
static gboolean
times_rise (const LmpIndex *self)
{
  gint64 before = LMP_NO_TIME;

  for (guint i = 0; i < self->packet_of->len; i++) {
    gint64 time = PACKET (self, PACKET_OF (self, i))->shown_at;

    if (time <= before)
      return FALSE;
    before = time;
  }
  return TRUE;
}

/* Orders the frames by their timestamps, with no decoding. FALSE if those are missing, repeat or
 * jump back, or if they disagree with the first frames that the decoder showed, @trial. */
static gboolean
order_by_time (LmpIndex *self, const GArray *trial)
{
  gint64 first = PACKET (self, g_array_index (trial, guint, 0))->shown_at, latest = LMP_NO_TIME;
  gboolean begun = FALSE;

  for (guint i = 0; i < self->packets->len; i++) {
    const LmpPacket *packet = PACKET (self, i);

    begun = begun || packet->key;
    if (packet->hidden || !begun)
      continue;
    if (packet->shown_at == LMP_NO_TIME || (packet->key && packet->shown_at <= latest))
      return FALSE;
    latest = MAX (latest, packet->shown_at);
    /* A stream that was cut begins with frames that refer to what is gone. */
    if (packet->shown_at >= first)
      g_array_append_val (self->packet_of, i);
  }
  g_array_sort_with_data (self->packet_of, compare_times, self);
  return self->packet_of->len >= trial->len && times_rise (self) &&
         memcmp (self->packet_of->data, trial->data, trial->len * sizeof (guint)) == 0;
}

static void
map_packets (LmpIndex *self)
{
  g_array_set_size (self->frame_of, self->packets->len);
  for (guint i = 0; i < self->packets->len; i++)
    g_array_index (self->frame_of, guint, i) = LMP_NO_FRAME;
  for (guint frame = 0; frame < self->packet_of->len; frame++)
    g_array_index (self->frame_of, guint, PACKET_OF (self, frame)) = frame;
}

static gint64
to_nanoseconds (const LmpIndex *self, gint64 time)
{
  gint64 scaled = av_rescale_q (time, self->facts.time_base, LMP_NANOSECOND_BASE);

  return time == LMP_NO_TIME || scaled < -LONGEST_TIME || scaled > LONGEST_TIME ? LMP_NO_TIME
                                                                                : scaled;
}

/* Where frames have no usable times of their own, as in AVI, the nth frame takes the time at which
 * the nth packet is decoded. Where the clock is missing or goes back, it runs on at the rate. */
static void
assign_times (LmpIndex *self)
{
  gboolean own_times = times_rise (self);
  gint64 period = self->facts.period > 0 ? self->facts.period : DEFAULT_PERIOD;
  gint64 time = LMP_NO_TIME, stamp_before = LMP_NO_TIME;

  for (guint frame = 0, next = 0; frame < self->packet_of->len; frame++) {
    while (next + 1 < self->packets->len &&
           g_array_index (self->frame_of, guint, next) == LMP_NO_FRAME)
      next++;
    gint64 stamp = own_times ? PACKET (self, PACKET_OF (self, frame))->shown_at
                             : PACKET (self, MIN (next, self->packets->len - 1))->decoded_at;
    next++;
    stamp = to_nanoseconds (self, stamp);
    if (frame == 0) {
      time = to_nanoseconds (self, lmp_packet_get_time (PACKET (self, PACKET_OF (self, 0))));
      time = time != LMP_NO_TIME ? time : 0;
    } else {
      time += stamp_before != LMP_NO_TIME && stamp > stamp_before ? stamp - stamp_before : period;
    }
    time = MIN (time, LONGEST_TIME);
    stamp_before = stamp;
    g_array_append_val (self->times, time);
  }

  if (self->facts.period <= 0) {
    guint steps = self->times->len - 1;
    self->facts.period =
        steps > 0 ? (time - g_array_index (self->times, gint64, 0)) / steps : period;
  }
}

static gboolean
build (LmpIndex *self, const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) trial = g_array_new (FALSE, FALSE, sizeof (guint));

  if (!list_packets (self, path, cancellable, error) ||
      !order_by_decoding (self, path, trial, TRIAL_FRAMES, cancellable, error))
    return FALSE;
  if (!self->facts.irregular && order_by_time (self, trial))
    return TRUE;
  g_debug ("%s: the timestamps do not order the frames, so all are decoded", path);
  g_array_set_size (self->packet_of, 0);
  return order_by_decoding (self, path, self->packet_of, G_MAXUINT, cancellable, error);
}

LmpIndex *
lmp_index_open (const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (LmpIndex) self = g_atomic_rc_box_new0 (LmpIndex);
  g_autofree char *cache = lmp_index_cache_locate (path);

  self->packets = g_array_new (FALSE, FALSE, sizeof (LmpPacket));
  self->packet_of = g_array_new (FALSE, FALSE, sizeof (guint));
  self->times = g_array_new (FALSE, FALSE, sizeof (gint64));
  self->frame_of = g_array_new (FALSE, FALSE, sizeof (guint));
  if (!lmp_index_cache_load (cache, self)) {
    gint64 began = g_get_monotonic_time ();

    if (!build (self, path, cancellable, error))
      return NULL;
    if (g_get_monotonic_time () - began > WORTH_CACHING)
      lmp_index_cache_save (cache, self);
  }
  map_packets (self);
  assign_times (self);
  return g_steal_pointer (&self);
}

guint
lmp_index_find_start (const LmpIndex *self, guint number)
{
  guint start = PACKET_OF (self, number);

  /* A frame that is shown before its key frame may refer to the group before. */
  for (; start > 0; start--) {
    const LmpPacket *packet = PACKET (self, start);
    guint frame = g_array_index (self->frame_of, guint, start);

    if (packet->key && frame <= number)
      break;
  }
  return start;
}

guint
lmp_index_get_first_frame (const LmpIndex *self, guint start)
{
  return start > 0 ? g_array_index (self->frame_of, guint, start) : 0;
}

/* A still scene repeats its packets, and then only the place or the time tells them apart. */
gboolean
lmp_index_identify (const LmpIndex *self, const LmpPacket *packet, guint *number)
{
  int best = -1, ties = 0;

  for (guint i = 0; packet->key && i < self->packets->len; i++) {
    const LmpPacket *known = PACKET (self, i);

    if (!known->key || known->hash != packet->hash)
      continue;
    int agreement = 2 * (known->position >= 0 && known->position == packet->position) +
                    (lmp_packet_get_time (known) == lmp_packet_get_time (packet));
    ties = agreement > best ? 0 : ties + (agreement == best);
    if (agreement > best) {
      best = agreement;
      *number = i;
    }
  }
  return best >= 0 && ties == 0;
}
