#include "core/media/sound.h"

#include <gst/app/app.h>
#include <math.h>

#include "core/media/file/source.h"
#include "core/media/gstreamer.h"

#define ROUNDING ((gint64) GST_MSECOND)
#define OPEN_TIMEOUT (60 * GST_SECOND)

/* The values of GstAutoplugSelectResult, which has no header. */
enum {
  AUTOPLUG_TRY,
  AUTOPLUG_EXPOSE,
};

struct LmpSound {
  char *path;
  gint64 start;
  const char *encoder;
  GstElement *pipeline;
  LmpFileSource *source;
  GstElement *muxer;
  GstCaps *accepted; /* by the muxer */

  GMutex lock;
  GPtrArray *sinks; /* an appsink for each track */
  GError *failure;  /* of opening */
};

static gboolean
fits (const GstCaps *caps, const char *description)
{
  g_autoptr (GstCaps) wanted = gst_caps_from_string (description);

  return gst_caps_can_intersect (caps, wanted);
}

static gboolean
is_sound (const GstCaps *caps)
{
  return gst_caps_get_size (caps) > 0 &&
         g_str_has_prefix (gst_structure_get_name (gst_caps_get_structure (caps, 0)), "audio/");
}

static gboolean
is_aac (const GstCaps *caps)
{
  return fits (caps, "audio/mpeg, mpegversion = { 2, 4 }, stream-format = { raw, adts }");
}

static int
choose_element (GstElement *bin, GstPad *pad, GstCaps *caps, GstElementFactory *factory,
                LmpSound *self)
{
  if (!gst_element_factory_list_is_type (factory, GST_ELEMENT_FACTORY_TYPE_DECODER) ||
      gst_element_factory_list_is_type (factory, GST_ELEMENT_FACTORY_TYPE_DEMUXER))
    return AUTOPLUG_TRY;
  if (!is_sound (caps))
    return AUTOPLUG_EXPOSE;

  /* A parser changes the framing of AAC, so that need not fit. */
  gboolean copied = is_aac (caps) ? fits (self->accepted, "audio/mpeg, mpegversion = 4")
                                  : gst_caps_can_intersect (caps, self->accepted);
  return copied ? AUTOPLUG_EXPOSE : AUTOPLUG_TRY;
}

static void
on_unknown_type (GstElement *bin, GstPad *pad, GstCaps *caps, LmpSound *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (is_sound (caps) && self->failure == NULL)
    lmp_gst_set_missing (self->path, caps, &self->failure);
}

static void
on_pad_added (GstElement *bin, GstPad *pad, LmpSound *self)
{
  g_autoptr (GstCaps) current = gst_pad_get_current_caps (pad);
  g_autoptr (GstCaps) caps = current ? gst_caps_ref (current) : gst_pad_query_caps (pad, NULL);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  if (!is_sound (caps) || self->failure != NULL)
    return;

  const char *const encoded[] = { "audioconvert", "audioresample", self->encoder, "appsink", NULL };
  const char *const copied[] = { is_aac (caps) ? "aacparse" : "identity", "appsink", NULL };
  g_autoptr (GPtrArray) chain = lmp_gst_add_chain (
      self->pipeline, fits (caps, "audio/x-raw") ? encoded : copied, &self->failure);
  if (chain == NULL)
    return;

  GstElement *sink = chain->pdata[chain->len - 1];
  g_autoptr (GstPad) entry = gst_element_get_static_pad (chain->pdata[0], "sink");
  g_object_set (sink, "sync", FALSE, "caps", self->accepted, NULL);
  for (guint i = chain->len; i-- > 0;)
    gst_element_sync_state_with_parent (chain->pdata[i]);
  gst_pad_link (pad, entry);
  g_ptr_array_add (self->sinks, sink);
}

static GstFlowReturn
pass_on (GstAppSink *sink, gpointer data)
{
  const LmpSound *self = data;
  GstAppSrc *source = g_object_get_data (G_OBJECT (sink), "source");
  g_autoptr (GstSample) sample = gst_app_sink_pull_sample (sink);
  if (sample == NULL)
    return GST_FLOW_FLUSHING;

  GstBuffer *original = gst_sample_get_buffer (sample);
  gint64 time = lmp_file_source_get_time (self->source, sample, original->pts);
  if (time < self->start - ROUNDING || original->pts >= gst_sample_get_segment (sample)->stop)
    return GST_FLOW_OK;

  GstBuffer *buffer = gst_buffer_copy (original);
  buffer->pts = buffer->dts = MAX (time - self->start, 0);
  gst_app_src_set_caps (source, gst_sample_get_caps (sample));
  return gst_app_src_push_buffer (source, buffer);
}

static void
end_track (GstAppSink *sink, gpointer unused)
{
  gst_app_src_end_of_stream (g_object_get_data (G_OBJECT (sink), "source"));
}

/* A demuxer that meets damage ends its streams, which is all that can be done. */
static GstBusSyncReply
forward_error (GstBus *bus, GstMessage *message, gpointer data)
{
  const LmpSound *self = data;

  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR &&
      !gst_element_factory_list_is_type (gst_element_get_factory (GST_ELEMENT (message->src)),
                                         GST_ELEMENT_FACTORY_TYPE_DEMUXER))
    gst_element_post_message (self->muxer, message);
  else
    gst_message_unref (message);
  return GST_BUS_DROP;
}

static gboolean
connect_track (LmpSound *self, GstAppSink *sink, GError **error)
{
  GstElement *source = lmp_gst_make ("appsrc", error);
  if (source == NULL)
    return FALSE;

  /* Of several tracks none may wait, since the muxer could be waiting for another. */
  g_object_set (source, "format", GST_FORMAT_TIME, "block", self->sinks->len == 1, NULL);
  gst_bin_add (GST_BIN (GST_OBJECT_PARENT (self->muxer)), source);
  gst_element_link_pads (source, "src", self->muxer, "audio_%u");
  g_object_set_data (G_OBJECT (sink), "source", source);
  gst_app_sink_set_callbacks (
      sink, &(GstAppSinkCallbacks){ .eos = end_track, .new_sample = pass_on }, self, NULL);
  return TRUE;
}

static gboolean
open_file (LmpSound *self, GError **error)
{
  GstElement *decoder;

  self->source = lmp_file_source_add (self->pipeline, self->path, "decodebin", &decoder, error);
  if (self->source == NULL)
    return FALSE;
  g_signal_connect (decoder, "autoplug-select", G_CALLBACK (choose_element), self);
  g_signal_connect (decoder, "unknown-type", G_CALLBACK (on_unknown_type), self);
  g_signal_connect (decoder, "pad-added", G_CALLBACK (on_pad_added), self);
  gst_element_set_state (self->pipeline, GST_STATE_PAUSED);
  gst_element_get_state (self->pipeline, NULL, NULL, OPEN_TIMEOUT);

  g_autoptr (GstBus) bus = gst_element_get_bus (self->pipeline);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  if (self->failure != NULL) {
    g_propagate_error (error, g_error_copy (self->failure));
    return FALSE;
  }
  /* With no sound to read, the pipeline fails for want of a sink. */
  if (self->sinks->len == 0)
    return TRUE;

  gst_bus_set_sync_handler (bus, forward_error, self, NULL);
  for (GstMessage *message; (message = gst_bus_pop (bus)) != NULL;)
    forward_error (bus, message, self);
  for (guint i = 0; i < self->sinks->len; i++) {
    if (!connect_track (self, self->sinks->pdata[i], error))
      return FALSE;
  }
  return TRUE;
}

LmpSound *
lmp_sound_new (const char *path, double start, GstElement *muxer, const char *encoder,
               GError **error)
{
  g_autoptr (LmpSound) self = g_new (LmpSound, 1);

  *self = (LmpSound){
    .path = g_strdup (path),
    .start = llround (start * GST_SECOND),
    .encoder = g_intern_string (encoder),
    .pipeline = gst_object_ref_sink (gst_pipeline_new (NULL)),
    .muxer = muxer,
    .accepted = gst_pad_template_get_caps (gst_element_get_pad_template (muxer, "audio_%u")),
    .sinks = g_ptr_array_new (),
  };
  g_mutex_init (&self->lock);
  return open_file (self, error) ? g_steal_pointer (&self) : NULL;
}

void
lmp_sound_play (LmpSound *self)
{
  g_mutex_lock (&self->lock);
  gboolean silent = self->sinks->len == 0;
  g_mutex_unlock (&self->lock);
  gst_element_set_state (self->pipeline, silent ? GST_STATE_NULL : GST_STATE_PLAYING);
}

void
lmp_sound_free (LmpSound *self)
{
  gst_element_set_state (self->pipeline, GST_STATE_NULL);
  gst_object_unref (self->pipeline);
  gst_caps_unref (self->accepted);
  g_ptr_array_unref (self->sinks);
  g_clear_error (&self->failure);
  g_mutex_clear (&self->lock);
  g_free (self->path);
  g_free (self);
}
