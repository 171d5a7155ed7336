/* A seek may land anywhere near its goal, and the timestamps after one may be off. So the reader
 * finds out from the packets themselves where it is, and counts on from there. */
#include "core/media/file/reader.h"

#include <glib/gi18n-lib.h>
#include <libavutil/imgutils.h>

#include "core/base/error.h"
#include "core/media/decoded.h"

/* The pictures passed on the way to a frame are kept for stepping back, up to this size. */
#define KEPT_BYTES (96 << 20)
/* After a jump only so many are, and frames before those are decoded only where they must be. */
#define KEPT_AFTER_JUMP 16
/* While reading on, only this many are kept. Deinterlacing needs three. */
#define KEPT_IN_PLAY 4
#define KEPT_AT_LEAST 3
/* A seek costs about as much as decoding this many frames. */
#define SEEK_COST 8
/* A frame that does not decode repeats the one before, if that is no further back than this. */
#define LONGEST_REPEAT 30
/* A seek has failed when so many key packets after it could not be told. */
#define MOST_UNKNOWN_KEYS 3

#define PACKET(self, i) (&g_array_index ((self)->index->packets, LmpPacket, i))
#define FRAME_OF(self, i) g_array_index ((self)->index->frame_of, guint, i)

struct LmpFrameReader {
  char *path;
  LmpIndex *index;
  LmpDemuxer *demuxer;
  AVCodecContext *decoder;
  AVPacket *packet; /* the last that was read */

  gboolean placed;   /* the demuxer's position is known */
  guint next_packet; /* what it gives next */
  guint next_frame;  /* the decoder's pictures before this are unwanted, or lack their references */
  gboolean drained;
  GQueue kept; /* AVFrame with its frame's number as pts, rising up to the decoder's position */
};

LmpFrameReader *
lmp_frame_reader_new (const char *path, LmpIndex *index)
{
  LmpFrameReader *self = g_new0 (LmpFrameReader, 1);

  self->path = g_strdup (path);
  self->index = lmp_index_ref (index);
  self->packet = av_packet_alloc ();
  return self;
}

static void
forget_pictures (LmpFrameReader *self)
{
  g_queue_clear_full (&self->kept, (GDestroyNotify) lmp_av_frame_free);
}

void
lmp_frame_reader_free (LmpFrameReader *self)
{
  forget_pictures (self);
  av_packet_free (&self->packet);
  avcodec_free_context (&self->decoder);
  g_clear_pointer (&self->demuxer, lmp_demuxer_free);
  lmp_index_unref (self->index);
  g_free (self->path);
  g_free (self);
}

/* Reads the next packet. FALSE at the end of what was indexed, or with @error. */
static gboolean
pull (LmpFrameReader *self, GCancellable *cancellable, GError **error)
{
  if (self->next_packet >= self->index->packets->len ||
      !lmp_demuxer_read_video (self->demuxer, self->packet, cancellable, error))
    return FALSE;
  self->next_packet++;
  return TRUE;
}

/* Reads up to packet @start, and tells whether that is as it was indexed. */
static gboolean
skip_to (LmpFrameReader *self, guint start, GCancellable *cancellable, GError **error)
{
  while (self->next_packet <= start) {
    if (!pull (self, cancellable, error))
      return FALSE;
  }
  return self->next_packet == start + 1 &&
         (guint32) self->packet->size == PACKET (self, start)->size &&
         lmp_packet_describe (self->packet).hash == PACKET (self, start)->hash;
}

/* Streams whose clock may jump or be missing are sought by the byte. */
static gboolean
seek (LmpFrameReader *self, const LmpPacket *goal)
{
  const LmpDemuxer *demuxer = self->demuxer;
  int flags = demuxer->format->iformat->flags;
  gboolean by_byte = (flags & (AVFMT_TS_DISCONT | AVFMT_NOTIMESTAMPS)) != 0 &&
                     (flags & AVFMT_NO_BYTE_SEEK) == 0 && !lmp_demuxer_is (demuxer, "ogg");
  gint64 place = by_byte ? goal->position : lmp_packet_get_time (goal);

  return place != (by_byte ? -1 : LMP_NO_TIME) &&
         av_seek_frame (demuxer->format, demuxer->video->index, place,
                        by_byte ? AVSEEK_FLAG_BYTE : AVSEEK_FLAG_BACKWARD) >= 0;
}

/* Reads on after a seek until the position is known. */
static gboolean
find_position (LmpFrameReader *self, GCancellable *cancellable)
{
  for (int unknown = 0; unknown < MOST_UNKNOWN_KEYS &&
                        lmp_demuxer_read_video (self->demuxer, self->packet, cancellable, NULL);) {
    LmpPacket packet = lmp_packet_describe (self->packet);

    if (lmp_index_identify (self->index, &packet, &self->next_packet)) {
      self->next_packet++;
      return TRUE;
    }
    unknown += packet.key;
  }
  return FALSE;
}

/* Reads packet @start. It seeks ever earlier, and at last counts from the file's beginning. */
static gboolean
find_packet (LmpFrameReader *self, guint start, GCancellable *cancellable, GError **error)
{
  for (guint64 margin = 0; self->demuxer != NULL && margin <= start; margin = 4 * margin + 1) {
    if (seek (self, PACKET (self, start - margin)) && find_position (self, cancellable) &&
        skip_to (self, start, cancellable, NULL))
      return TRUE;
    if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return FALSE;
  }
  g_clear_pointer (&self->demuxer, lmp_demuxer_free);
  self->demuxer = lmp_demuxer_open (self->path, error);
  self->next_packet = 0;
  return self->demuxer != NULL && skip_to (self, start, cancellable, error);
}

static gboolean
fail_at (LmpFrameReader *self, guint number, GError **error)
{
  if (error != NULL && *error == NULL)
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
                 _ ("%s: the video is damaged: frame %u cannot be decoded"), self->path, number);
  return FALSE;
}

/* Decodes the packet that was read last. In H.264, an unwanted picture to which no other refers is
 * left out. */
static void
push (LmpFrameReader *self)
{
  guint number = self->next_packet - 1;
  gboolean unwanted =
      self->decoder->codec_id == AV_CODEC_ID_H264 && FRAME_OF (self, number) < self->next_frame;

  self->decoder->skip_frame = unwanted ? AVDISCARD_NONREF : AVDISCARD_DEFAULT;
  lmp_av_send_numbered (self->decoder, self->packet, number);
}

/* Starts the decoder afresh at packet @start. */
static gboolean
restart (LmpFrameReader *self, guint start, GCancellable *cancellable, GError **error)
{
  self->placed = self->drained = FALSE;
  self->next_frame = lmp_index_get_first_frame (self->index, start);
  forget_pictures (self);
  if (!find_packet (self, start, cancellable, error))
    return fail_at (self, self->next_frame, error);
  /* A decoder that paints each picture over the last would keep that one through a flush. */
  if (start == 0)
    avcodec_free_context (&self->decoder);
  if (self->decoder != NULL)
    avcodec_flush_buffers (self->decoder);
  else if (!(self->decoder = lmp_demuxer_make_decoder (self->demuxer, self->demuxer->video, error)))
    return FALSE;
  push (self);
  self->placed = TRUE;
  return TRUE;
}

/* How many pictures like @picture may be kept. */
static guint
count_room (const AVFrame *picture)
{
  int size = av_image_get_buffer_size (picture->format, picture->width, picture->height, 1);

  return KEPT_BYTES / MAX (size, 1);
}

/* Takes @picture, whose pts is its packet's number, and keeps it if it is a frame that is wanted.
 */
static void
keep (LmpFrameReader *self, AVFrame *picture, guint most)
{
  gboolean known = picture->pts >= 0 && picture->pts < self->index->packets->len;
  guint frame = known ? FRAME_OF (self, picture->pts) : LMP_NO_FRAME;

  if (frame == LMP_NO_FRAME || frame < self->next_frame) {
    av_frame_free (&picture);
    return;
  }
  picture->pts = frame;
  picture->sample_aspect_ratio =
      av_guess_sample_aspect_ratio (self->demuxer->format, self->demuxer->video, picture);
  g_queue_push_tail (&self->kept, picture);
  self->next_frame = frame + 1;
  most = MAX (MIN (most, count_room (picture)), KEPT_AT_LEAST);
  while (self->kept.length > most)
    lmp_av_frame_free (g_queue_pop_head (&self->kept));
}

/* Decodes until frame @number or a later one is out, or the file ends. */
static gboolean
decode_to (LmpFrameReader *self, guint number, GCancellable *cancellable, GError **error)
{
  guint most = number == self->next_frame ? KEPT_IN_PLAY : G_MAXUINT;

  while (self->next_frame <= number) {
    g_autoptr (AVFrame) picture = av_frame_alloc ();
    g_autoptr (GError) failure = NULL;

    if (lmp_av_receive_picture (self->decoder, picture)) {
      keep (self, g_steal_pointer (&picture), most);
    } else if (self->drained) {
      break;
    } else if (pull (self, cancellable, &failure)) {
      push (self);
    } else if (failure != NULL) {
      self->placed = FALSE;
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    } else {
      avcodec_send_packet (self->decoder, NULL);
      self->drained = TRUE;
    }
  }
  return TRUE;
}

/* Frame @number, or the nearest before it that decoded. NULL if decoding began past it. */
static const AVFrame *
find_kept (LmpFrameReader *self, guint number)
{
  for (GList *link = self->kept.tail; link != NULL; link = link->prev) {
    if (((AVFrame *) link->data)->pts <= number)
      return link->data;
  }
  return NULL;
}

static gboolean
is_on_the_way (LmpFrameReader *self, guint number)
{
  if (!self->placed)
    return FALSE;
  if (number < self->next_frame)
    return find_kept (self, number) != NULL;
  return number <= self->next_frame + SEEK_COST ||
         lmp_index_find_start (self->index, number) <= self->next_packet + SEEK_COST;
}

/* How many frames before frame @number are worth having, if decoding must start afresh. */
static guint
choose_lead (LmpFrameReader *self, guint number)
{
  const AVFrame *oldest = g_queue_peek_head (&self->kept);

  return oldest != NULL && oldest->pts == number + 1 ? count_room (oldest) : KEPT_AFTER_JUMP;
}

/* A new reference to frame @number, or to the one that stands in for it. */
static AVFrame *
find_picture (LmpFrameReader *self, guint number, GCancellable *cancellable, GError **error)
{
  /* Some streams have their headers only at the start. */
  if (self->decoder == NULL &&
      !(restart (self, 0, cancellable, error) && decode_to (self, 0, cancellable, error)))
    return NULL;

  guint start = lmp_index_find_start (self->index, number);
  gboolean hurried = FALSE;
  if (!is_on_the_way (self, number)) {
    guint wanted = number - MIN (choose_lead (self, number), number);

    if (!restart (self, start, cancellable, error))
      return NULL;
    hurried = wanted > self->next_frame;
    self->next_frame = MAX (self->next_frame, wanted);
  }
  while (decode_to (self, number, cancellable, error)) {
    const AVFrame *picture = find_kept (self, number);
    guint first = lmp_index_get_first_frame (self->index, start);

    if (picture != NULL && number - picture->pts <= LONGEST_REPEAT)
      return av_frame_clone (picture);
    if (picture != NULL || (first == 0 && !hurried)) {
      fail_at (self, picture != NULL ? picture->pts + 1 : number, error);
      break;
    }
    /* The frame is damaged, or that was no true key frame. */
    start = hurried ? start : lmp_index_find_start (self->index, first - 1);
    hurried = FALSE;
    if (!restart (self, start, cancellable, error))
      break;
  }
  return NULL;
}

LmpFrame *
lmp_frame_reader_read (LmpFrameReader *self, guint number, gboolean *repeated,
                       GCancellable *cancellable, GError **error)
{
  g_autoptr (AVFrame) before = NULL;
  g_autoptr (AVFrame) after = NULL;
  g_autoptr (AVFrame) picture = find_picture (self, number, cancellable, error);

  if (picture == NULL)
    return NULL;
  LmpTurn turn = lmp_demuxer_get_turn (self->demuxer);
  *repeated = picture->pts != number;
  if (lmp_decoded_is_interlaced (picture)) {
    if (number > 0)
      before = find_picture (self, number - 1, cancellable, NULL);
    if (number + 1 < self->index->packet_of->len)
      after = find_picture (self, number + 1, cancellable, NULL);
    if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return NULL;
  }

  LmpFrame *frame = lmp_decoded_to_frame (picture, before, after, turn, error);
  if (frame == NULL)
    g_prefix_error (error, "%s: ", self->path);
  return frame;
}
