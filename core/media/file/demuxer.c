#include "core/media/file/demuxer.h"

#include <glib/gi18n.h>
#include <gst/app/gstappsink.h>

#include "core/compute/error.h"
#include "core/media/file/cut.h"
#include "core/media/gstreamer.h"

#define POLL_INTERVAL (20 * GST_MSECOND)
#define QUEUED_PACKETS 32
#define QUEUED_RAW_FRAMES 2
#define DURATION_SLACK (GST_SECOND / 4)

struct LmpDemuxer {
  char *path;
  GstElement *pipeline;
  LmpFileSource *source;
  GstElement *sink;
  GstBus *bus;
  GArray *list;
  gint64 seek_origin; /* the time that a seek to 0 stands for */
  gint64 end;
  GError *failure; /* held back until the packets before it are out */

  GMutex lock;        /* for the rest, which the streaming thread writes */
  GError *missing;    /* the first plugin that was not found */
  GPtrArray *drivers; /* the pads that have a streaming thread */
  gboolean linked;
  LmpTurn turn;
  gint64 reached; /* the end of the latest packet of any stream */
};

static LmpTurn
parse_orientation (const char *tag)
{
  static const struct {
    const char *tag;
    LmpTurn turn;
  } turns[] = {
    { "rotate-90", LMP_TURN_TRANSPOSE | LMP_TURN_MIRROR },
    { "rotate-180", LMP_TURN_MIRROR | LMP_TURN_UPSIDE_DOWN },
    { "rotate-270", LMP_TURN_TRANSPOSE | LMP_TURN_UPSIDE_DOWN },
    { "flip-rotate-0", LMP_TURN_MIRROR },
    { "flip-rotate-90", LMP_TURN_TRANSPOSE | LMP_TURN_MIRROR | LMP_TURN_UPSIDE_DOWN },
    { "flip-rotate-180", LMP_TURN_UPSIDE_DOWN },
    { "flip-rotate-270", LMP_TURN_TRANSPOSE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (turns); i++) {
    if (g_str_equal (tag, turns[i].tag))
      return turns[i].turn;
  }
  return LMP_TURN_NONE;
}

static GstPadProbeReturn
note_orientation (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  LmpDemuxer *self = data;
  g_autofree char *tag = NULL;
  GstTagList *tags;

  if (GST_EVENT_TYPE (probe->data) != GST_EVENT_TAG)
    return GST_PAD_PROBE_OK;
  gst_event_parse_tag (probe->data, &tags);
  if (gst_tag_list_get_string (tags, GST_TAG_IMAGE_ORIENTATION, &tag)) {
    g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
    self->turn = parse_orientation (tag);
  }
  return GST_PAD_PROBE_OK;
}

static GstPadProbeReturn
note_progress (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  LmpDemuxer *self = data;
  GstBuffer *buffer = probe->data;
  GstClockTime start = GST_BUFFER_PTS_IS_VALID (buffer) ? buffer->pts : buffer->dts;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (GST_CLOCK_TIME_IS_VALID (start)) {
    gint64 end = start + (GST_BUFFER_DURATION_IS_VALID (buffer) ? buffer->duration : 0);
    self->reached = MAX (self->reached, end);
  }
  return GST_PAD_PROBE_OK;
}

static gboolean
is_picture (const GstCaps *caps)
{
  if (gst_caps_get_size (caps) == 0)
    return FALSE;

  const char *type = gst_structure_get_name (gst_caps_get_structure (caps, 0));
  return g_str_has_prefix (type, "video/") || g_str_has_prefix (type, "image/");
}

/* Bare Motion JPEG comes in blocks of any size, and parsebin never picks the parser for it. */
static void
link_through_jpeg_parser (LmpDemuxer *self, GstPad *pad)
{
  GstElement *parser = lmp_gst_make ("jpegparse", NULL);

  if (parser == NULL) {
    g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
    g_clear_error (&self->missing);
    lmp_gst_set_missing_element (self->path, "jpegparse", &self->missing);
    return;
  }

  g_autoptr (GstPad) entry = gst_element_get_static_pad (parser, "sink");
  gst_bin_add (GST_BIN (self->pipeline), parser);
  gst_element_link (parser, self->sink);
  gst_element_sync_state_with_parent (parser);
  gst_pad_link (pad, entry);
}

static void
on_pad_added (GstElement *parser, GstPad *pad, LmpDemuxer *self)
{
  g_autoptr (GstCaps) current = gst_pad_get_current_caps (pad);
  g_autoptr (GstCaps) caps = current ? gst_caps_ref (current) : gst_pad_query_caps (pad, NULL);
  g_autoptr (GstPad) sink = gst_element_get_static_pad (self->sink, "sink");

  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_BUFFER, note_progress, self, NULL);
  if (!is_picture (caps) || gst_pad_is_linked (sink))
    return;

  const GstStructure *type = gst_caps_get_structure (caps, 0);
  if (gst_structure_has_name (type, "video/x-raw"))
    gst_app_sink_set_max_buffers (GST_APP_SINK (self->sink), QUEUED_RAW_FRAMES);
  if (gst_structure_has_name (type, "image/jpeg") &&
      lmp_file_source_get_container (self->source) == LMP_CONTAINER_OTHER)
    link_through_jpeg_parser (self, pad);
  else
    gst_pad_link (pad, sink);

  gboolean linked = gst_pad_is_linked (sink);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  self->linked = linked;
}

/* The usual containers hold whole frames, and a parser would take most of the time of indexing. */
static gboolean
needs_parser (GstElement *parser, GstPad *pad, GstCaps *caps, LmpDemuxer *self)
{
  LmpContainer container = lmp_file_source_get_container (self->source);
  gboolean is_container = FALSE;

  if (container == LMP_CONTAINER_OTHER || !is_picture (caps))
    return container == LMP_CONTAINER_OTHER;

  const GstStructure *type = gst_caps_get_structure (caps, 0);
  gboolean unframed =
      g_regex_match_simple ("^video/x-h26[45]$", gst_structure_get_name (type), 0, 0) &&
      container != LMP_CONTAINER_MP4 && container != LMP_CONTAINER_MATROSKA;
  gboolean keys_unknown = container == LMP_CONTAINER_AVI && lmp_file_is_cut (self->path);
  gst_structure_get_boolean (type, "systemstream", &is_container);
  return is_container || unframed || keys_unknown;
}

/* Only errors wait on the bus; a long file would fill it with tags. */
static GstBusSyncReply
filter_message (GstBus *bus, GstMessage *message, gpointer data)
{
  LmpDemuxer *self = data;

  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR)
    return GST_BUS_PASS;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ELEMENT && self->missing == NULL)
    lmp_gst_message_to_error (message, self->path, &self->missing);
  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_STREAM_STATUS && GST_IS_PAD (message->src) &&
      !g_ptr_array_find (self->drivers, message->src, NULL))
    g_ptr_array_add (self->drivers, gst_object_ref (message->src));
  gst_message_unref (message);
  return GST_BUS_DROP;
}

/* Also notes where the stream starts and ends. */
static LmpPacket
describe (LmpDemuxer *self, GstSample *sample)
{
  GstBuffer *buffer = gst_sample_get_buffer (sample);
  const GstSegment *segment = gst_sample_get_segment (sample);
  LmpPacket packet = lmp_packet_describe (sample, self->source);

  if (self->seek_origin == LMP_NO_TIME)
    self->seek_origin =
        lmp_file_source_get_container (self->source) == LMP_CONTAINER_MATROSKA ? segment->start : 0;
  if (!packet.hidden && !packet.blank && packet.shown_at != LMP_NO_TIME &&
      GST_BUFFER_DURATION_IS_VALID (buffer)) {
    gint64 length = MIN (buffer->duration, segment->stop - buffer->pts);
    self->end = MAX (self->end, packet.shown_at + length);
  }
  return packet;
}

static GstPadProbeReturn
list_packet (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  LmpDemuxer *self = data;
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  g_autoptr (GstSample) sample =
      gst_sample_new (probe->data, caps, &GST_BASE_SINK (self->sink)->segment, NULL);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  LmpPacket packet = describe (self, sample);

  g_array_append_val (self->list, packet);
  return GST_PAD_PROBE_DROP;
}

LmpDemuxer *
lmp_demuxer_new (const char *path, GArray *list, GError **error)
{
  g_autoptr (LmpDemuxer) self = g_new0 (LmpDemuxer, 1);

  lmp_gst_init ();
  g_mutex_init (&self->lock);
  self->path = g_strdup (path);
  self->seek_origin = LMP_NO_TIME;
  self->drivers = g_ptr_array_new_with_free_func (gst_object_unref);
  self->pipeline = gst_object_ref_sink (gst_pipeline_new (NULL));
  self->bus = gst_element_get_bus (self->pipeline);
  gst_bus_set_sync_handler (self->bus, filter_message, self, NULL);

  GstElement *parser;
  self->source = lmp_file_source_add (self->pipeline, path, "parsebin", &parser, error);
  self->sink = self->source != NULL ? lmp_gst_make ("appsink", error) : NULL;
  if (self->sink == NULL)
    return NULL;
  gst_bin_add (GST_BIN (self->pipeline), self->sink);

  g_autoptr (GstPad) pad = gst_element_get_static_pad (self->sink, "sink");
  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, note_orientation, self, NULL);
  if ((self->list = list) != NULL)
    gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_BUFFER, list_packet, self, NULL);
  g_object_set (self->sink, "sync", FALSE, "async", FALSE, "max-buffers", QUEUED_PACKETS,
                "enable-last-sample", FALSE, "wait-on-eos", FALSE, NULL);
  gst_base_sink_set_drop_out_of_segment (GST_BASE_SINK (self->sink), FALSE);
  g_signal_connect (parser, "autoplug-continue", G_CALLBACK (needs_parser), self);
  g_signal_connect (parser, "pad-added", G_CALLBACK (on_pad_added), self);
  gst_element_set_state (self->pipeline, GST_STATE_PLAYING);
  return g_steal_pointer (&self);
}

void
lmp_demuxer_free (LmpDemuxer *self)
{
  gst_element_set_state (self->pipeline, GST_STATE_NULL);
  g_ptr_array_unref (self->drivers);
  gst_object_unref (self->bus);
  gst_object_unref (self->pipeline);
  g_clear_error (&self->failure);
  g_clear_error (&self->missing);
  g_mutex_clear (&self->lock);
  g_free (self->path);
  g_free (self);
}

/* GStreamer's own words seldom tell what is wrong with a file's content. */
static void
report_failure (LmpDemuxer *self, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (self->failure->code == LMP_ERROR_UNAVAILABLE)
    g_propagate_error (error, g_error_copy (self->failure));
  else if (self->linked)
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT, _ ("%s: the video is damaged"), self->path);
  else if (self->missing != NULL)
    g_propagate_error (error, g_error_copy (self->missing));
  else if (lmp_file_source_get_container (self->source) != LMP_CONTAINER_OTHER)
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
                 _ ("%s: the file has no video, or is too damaged to open"), self->path);
  else
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT, _ ("%s: not a video or a picture"),
                 self->path);
}

/* Whether nothing more can come. parsebin may swallow the error of a demuxer that gives up at once,
 * so the threads are the only sure sign. */
static gboolean
has_stalled (LmpDemuxer *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  for (guint i = 0; i < self->drivers->len; i++) {
    GstPad *pad = self->drivers->pdata[i];

    if (!GST_PAD_STREAM_TRYLOCK (pad))
      return FALSE;
    GstTaskState state = gst_pad_get_task_state (pad);
    GST_PAD_STREAM_UNLOCK (pad);
    if (state == GST_TASK_STARTED)
      return FALSE;
  }
  return TRUE;
}

GstSample *
lmp_demuxer_pull (LmpDemuxer *self, LmpPacket *packet, GCancellable *cancellable, GError **error)
{
  GstAppSink *sink = GST_APP_SINK (self->sink);
  gboolean was_stalled = FALSE;

  while (!g_cancellable_set_error_if_cancelled (cancellable, error)) {
    GstSample *sample = gst_app_sink_try_pull_sample (sink, self->failure ? 0 : POLL_INTERVAL);

    if (sample != NULL) {
      *packet = describe (self, sample);
      return sample;
    }
    if (self->failure != NULL) {
      report_failure (self, error);
      break;
    }
    gboolean stalled = has_stalled (self), ended = gst_app_sink_is_eos (sink);
    if (lmp_gst_pop_error (self->bus, self->path, &self->failure))
      continue;
    if (ended && self->seek_origin != LMP_NO_TIME)
      break;
    /* The last packets may have come since the sink was asked, so it is asked once more. */
    if (was_stalled)
      self->failure = g_error_new_literal (LMP_ERROR, LMP_ERROR_FORMAT, "stalled");
    was_stalled = stalled || ended;
  }
  return NULL;
}

gboolean
lmp_demuxer_seek (LmpDemuxer *self, gint64 time)
{
  lmp_gst_pop_error (self->bus, self->path, NULL);
  g_clear_error (&self->failure);
  return gst_element_seek_simple (self->sink, GST_FORMAT_TIME,
                                  GST_SEEK_FLAG_FLUSH | GST_SEEK_FLAG_KEY_UNIT |
                                      GST_SEEK_FLAG_SNAP_BEFORE,
                                  MAX (time - MAX (self->seek_origin, 0), 0));
}

LmpTurn
lmp_demuxer_get_turn (LmpDemuxer *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return self->turn;
}

gint64
lmp_demuxer_get_end (LmpDemuxer *self)
{
  return self->end;
}

gboolean
lmp_demuxer_ended_early (LmpDemuxer *self)
{
  LmpContainer container = lmp_file_source_get_container (self->source);
  if (container == LMP_CONTAINER_AVI || container == LMP_CONTAINER_OTHER)
    return lmp_file_is_cut (self->path);

  gint64 duration = lmp_file_source_get_duration (self->source);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  return self->reached + DURATION_SLACK < duration;
}
