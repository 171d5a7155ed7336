/* Seeks in GStreamer land where they like, and the timestamps after one may be off. So the reader
 * finds out from the packets themselves where it is, and counts on from there. */
#include "core/media/file/reader.h"

#include <glib/gi18n.h>

#include "core/compute/error.h"
#include "core/media/file/decoder.h"
#include "core/media/sample.h"

/* The pictures passed on the way to a frame are kept for stepping back, up to this size. */
#define KEPT_BYTES (96 << 20)
/* After a jump only so many are, and frames before those are decoded only where they must be. */
#define KEPT_AFTER_JUMP 16
/* While reading on, only this many are kept. */
#define KEPT_IN_PLAY 4
/* A seek costs about as much as decoding this many frames. */
#define SEEK_COST 8
/* A frame that does not decode repeats the one before, if that is no further back than this. */
#define LONGEST_REPEAT 30
#define FIRST_MARGIN (GST_SECOND / 2)

typedef struct {
  guint number;
  GstSample *sample;
} Picture;

struct LmpReader {
  char *path;
  LmpIndex *index;
  LmpDemuxer *demuxer;
  LmpDecoder *decoder;
  gboolean placed;   /* the demuxer's position is known */
  guint next_packet; /* what it gives next */
  guint next_frame;  /* the decoder's pictures before this are unwanted, or lack their references */
  gboolean drained;
  GQueue kept; /* Picture, by rising number, up to the decoder's position */
};

LmpReader *
lmp_reader_new (const char *path, LmpIndex *index)
{
  LmpReader *self = g_new0 (LmpReader, 1);

  self->path = g_strdup (path);
  self->index = lmp_index_ref (index);
  return self;
}

static void
free_picture (gpointer picture)
{
  gst_sample_unref (((Picture *) picture)->sample);
  g_free (picture);
}

void
lmp_reader_free (LmpReader *self)
{
  g_queue_clear_full (&self->kept, free_picture);
  g_clear_pointer (&self->decoder, lmp_decoder_free);
  g_clear_pointer (&self->demuxer, lmp_demuxer_free);
  lmp_index_unref (self->index);
  g_free (self->path);
  g_free (self);
}

static gboolean
rewind_file (LmpReader *self, GError **error)
{
  g_clear_pointer (&self->demuxer, lmp_demuxer_free);
  self->demuxer = lmp_demuxer_new (self->path, NULL, error);
  self->next_packet = 0;
  return self->demuxer != NULL;
}

/* The next packet; NULL at the end of what was indexed, or with @error. */
static GstSample *
pull (LmpReader *self, GCancellable *cancellable, GError **error)
{
  LmpPacket packet;

  if (self->next_packet >= self->index->packets->len)
    return NULL;
  GstSample *sample = lmp_demuxer_pull (self->demuxer, &packet, cancellable, error);
  if (sample != NULL)
    self->next_packet++;
  return sample;
}

static GstSample *
skip_to (LmpReader *self, guint start, GCancellable *cancellable, GError **error)
{
  GstSample *sample;

  while ((sample = pull (self, cancellable, error)) != NULL && self->next_packet <= start)
    gst_sample_unref (sample);
  return sample;
}

/* Packet @start, by a seek to @time. NULL if that lands past it, or nowhere known. */
static GstSample *
try_seek (LmpReader *self, guint start, gint64 time, GCancellable *cancellable)
{
  const LmpPacket *wanted = &g_array_index (self->index->packets, LmpPacket, start);
  GstSample *sample;
  LmpPacket packet;
  guint found;

  if (!lmp_demuxer_seek (self->demuxer, time))
    return NULL;
  while ((sample = lmp_demuxer_pull (self->demuxer, &packet, cancellable, NULL)) != NULL &&
         !lmp_index_identify (self->index, &packet, &found))
    gst_sample_unref (sample);
  for (; sample != NULL && found < start; found++) {
    gst_sample_unref (sample);
    sample = lmp_demuxer_pull (self->demuxer, &packet, cancellable, NULL);
  }
  if (sample != NULL && (found > start || packet.fingerprint != wanted->fingerprint))
    g_clear_pointer (&sample, gst_sample_unref);
  self->next_packet = start + 1;
  return sample;
}

/* Seeks ever earlier, and at last counts the packets from the file's start. */
static GstSample *
find_packet (LmpReader *self, guint start, GCancellable *cancellable, GError **error)
{
  guint frame = g_array_index (self->index->frame_of, guint, start);
  gint64 time = start > 0 ? g_array_index (self->index->times, gint64, frame) + GST_USECOND : 0;

  for (gint64 margin = 0; margin < time; margin = MAX (4 * margin, (gint64) FIRST_MARGIN)) {
    GstSample *sample = try_seek (self, start, time - margin, cancellable);

    if (sample != NULL)
      return sample;
    if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return NULL;
  }
  return rewind_file (self, error) ? skip_to (self, start, cancellable, error) : NULL;
}

static gboolean
fail_at (LmpReader *self, guint number, GError **error)
{
  if (error != NULL && *error == NULL)
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
                 _ ("%s: the video is damaged: frame %u cannot be decoded"), self->path, number);
  return FALSE;
}

/* Starts the decoder afresh at packet @start. */
static gboolean
restart (LmpReader *self, guint start, GCancellable *cancellable, GError **error)
{
  guint frame = start > 0 ? g_array_index (self->index->frame_of, guint, start) : 0;

  self->placed = FALSE;
  g_queue_clear_full (&self->kept, free_picture);
  g_autoptr (GstSample) sample = find_packet (self, start, cancellable, error);
  if (sample == NULL)
    return fail_at (self, frame, error);

  if (self->decoder != NULL)
    lmp_decoder_reset (self->decoder);
  else if (!(self->decoder = lmp_decoder_new (self->path, gst_sample_get_caps (sample), error)))
    return FALSE;
  lmp_decoder_push (self->decoder, sample, start);
  self->next_frame = frame;
  self->drained = FALSE;
  self->placed = TRUE;
  return TRUE;
}

static void
keep (LmpReader *self, GstSample *sample, guint number, guint most)
{
  gsize size = gst_buffer_get_size (gst_sample_get_buffer (sample));

  g_queue_push_tail (&self->kept, g_memdup2 (&(Picture){ number, sample }, sizeof (Picture)));
  self->next_frame = number + 1;
  most = MIN (most, KEPT_BYTES / MAX (size, 1));
  while (self->kept.length > MAX (most, 2))
    free_picture (g_queue_pop_head (&self->kept));
}

/* Decodes until frame @number or a later one is out, or the file ends. */
static gboolean
decode_to (LmpReader *self, guint number, GCancellable *cancellable, GError **error)
{
  guint most = number == self->next_frame ? KEPT_IN_PLAY : G_MAXUINT;

  while (self->next_frame <= number) {
    guint packet;
    GstSample *picture = lmp_decoder_pop (self->decoder, &packet);

    if (picture != NULL) {
      guint frame = g_array_index (self->index->frame_of, guint, packet);
      if (frame != LMP_NO_FRAME && frame >= self->next_frame)
        keep (self, picture, frame, most);
      else
        gst_sample_unref (picture);
      continue;
    }
    if (self->drained)
      break;

    g_autoptr (GError) failure = NULL;
    g_autoptr (GstSample) sample = pull (self, cancellable, &failure);
    if (failure != NULL) {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
    self->drained = sample == NULL;
    if (self->drained)
      lmp_decoder_drain (self->decoder);
    else if (g_array_index (self->index->frame_of, guint, self->next_packet - 1) >=
                 self->next_frame ||
             !lmp_packet_can_skip (sample))
      lmp_decoder_push (self->decoder, sample, self->next_packet - 1);
  }
  return TRUE;
}

/* Frame @number, or the nearest before it that decoded. NULL if decoding began past it. */
static const Picture *
find_kept (LmpReader *self, guint number)
{
  for (GList *link = self->kept.tail; link != NULL; link = link->prev) {
    if (((Picture *) link->data)->number <= number)
      return link->data;
  }
  return NULL;
}

static gboolean
is_on_the_way (LmpReader *self, guint number)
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
choose_lead (LmpReader *self, guint number)
{
  const Picture *oldest = g_queue_peek_head (&self->kept);

  if (oldest == NULL || oldest->number != number + 1)
    return KEPT_AFTER_JUMP;
  return KEPT_BYTES / MAX (gst_buffer_get_size (gst_sample_get_buffer (oldest->sample)), 1);
}

static const Picture *
find_picture (LmpReader *self, guint number, GCancellable *cancellable, GError **error)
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
    const Picture *picture = find_kept (self, number);
    guint first = start > 0 ? g_array_index (self->index->frame_of, guint, start) : 0;

    if (picture != NULL && number - picture->number <= LONGEST_REPEAT)
      return picture;
    if (picture != NULL || (first == 0 && !hurried)) {
      fail_at (self, picture != NULL ? picture->number + 1 : number, error);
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
lmp_reader_read (LmpReader *self, guint number, gboolean *repeated, GCancellable *cancellable,
                 GError **error)
{
  const Picture *picture = find_picture (self, number, cancellable, error);
  if (picture == NULL)
    return NULL;

  *repeated = picture->number != number;
  g_autoptr (LmpFrame) stored = lmp_frame_from_sample (picture->sample, error);
  if (stored == NULL) {
    g_prefix_error (error, "%s: ", self->path);
    return NULL;
  }

  LmpTurn turn = lmp_demuxer_get_turn (self->demuxer);
  return turn == LMP_TURN_NONE ? g_steal_pointer (&stored) : lmp_frame_turn (stored, turn);
}
