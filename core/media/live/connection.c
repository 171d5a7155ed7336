#include "core/media/live/connection.h"

#include <glib/gi18n-lib.h>
#include <gst/app/app.h>
#include <gst/video/video.h>

#include "core/base/error.h"
#include "core/media/live/gstreamer.h"
#include "core/media/live/password.h"
#include "core/media/live/pipewire.h"
#include "core/media/live/sample.h"
#include "core/media/live/starter.h"

#define PIPEWIRE_PATIENCE (5 * G_TIME_SPAN_SECOND) /* for it to start a camera */
#define RTSP_LATENCY_MS 100 /* how long a packet that is out of order is waited for */

struct LmpConnection {
  char *subject; /* for messages */
  char *user, *password;
  GstElement *pipeline, *converter, *sink;
  GstBus *bus;
  GError *fault;
  GError *missing; /* a decoder, which may be for a track that is not needed */
  gboolean live, synced, turns_itself, has_length, had_frame, at_end;
  gint turn; /* atomic; an LmpTurn */

  /* Only for a camera behind PipeWire */
  GSocket *pipewire;
  GstElement *pipewire_source;
  LmpStarter *starter; /* until it has started */
  gint64 start_deadline;
};

void
lmp_connection_free (LmpConnection *self)
{
  g_clear_pointer (&self->starter, lmp_starter_free);
  if (self->pipeline != NULL)
    gst_element_set_state (self->pipeline, GST_STATE_NULL);
  gst_clear_object (&self->bus);
  gst_clear_object (&self->pipeline);
  g_clear_object (&self->pipewire);
  g_clear_error (&self->fault);
  g_clear_error (&self->missing);
  g_free (self->subject);
  g_free (self->user);
  g_free (self->password);
  g_free (self);
}

static gboolean
fail (const LmpConnection *self, LmpError code, const char *cause, GError **error)
{
  g_set_error (error, LMP_ERROR, code, "%s: %s", self->subject, cause);
  return FALSE;
}

static GstElement *
add_element (LmpConnection *self, const char *name, GError **error)
{
  GstElement *element = lmp_gst_make (name, error);

  if (element != NULL)
    gst_bin_add (GST_BIN (self->pipeline), element);
  return element;
}

static GstPadProbeReturn
note_orientation (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  LmpConnection *self = data;
  g_autofree char *tag = NULL;
  GstTagList *tags;

  if (GST_EVENT_TYPE (probe->data) != GST_EVENT_TAG)
    return GST_PAD_PROBE_OK;
  gst_event_parse_tag (probe->data, &tags);
  if (!self->turns_itself && gst_tag_list_get_string (tags, GST_TAG_IMAGE_ORIENTATION, &tag))
    g_atomic_int_set (&self->turn, lmp_turn_parse_tag (tag));
  return GST_PAD_PROBE_OK;
}

static gboolean
add_sink (LmpConnection *self, GError **error)
{
  g_autoptr (GstCaps) caps = gst_caps_from_string (LMP_SAMPLE_CAPS);

  if ((self->converter = add_element (self, "videoconvert", error)) == NULL ||
      (self->sink = add_element (self, "appsink", error)) == NULL)
    return FALSE;
  g_object_set (self->sink, "caps", caps, "sync", FALSE, "max-buffers", 1, "enable-last-sample",
                FALSE, NULL);
  g_autoptr (GstPad) pad = gst_element_get_static_pad (self->sink, "sink");
  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, note_orientation, self, NULL);
  return gst_element_link (self->converter, self->sink);
}

/* Sound, and any second picture, fail to link and are left aside. */
static void
on_pad_added (GstElement *decoder, GstPad *pad, gpointer converter)
{
  g_autoptr (GstPad) input = gst_element_get_static_pad (converter, "sink");

  gst_pad_link (pad, input);
}

static gboolean
has_property (GstElement *element, const char *name)
{
  return g_object_class_find_property (G_OBJECT_GET_CLASS (element), name) != NULL;
}

/* Frames are copied, since they outlast the camera's buffers. No other camera may stand in. */
static gboolean
prepare_pipewire (LmpConnection *self, GstElement *source, GError **error)
{
  g_autoptr (GstStructure) wishes =
      gst_structure_from_string ("reader,node.dont-fallback=(string)true", NULL);

  if ((self->pipewire = lmp_pipewire_connect ()) == NULL)
    return fail (self, LMP_ERROR_UNAVAILABLE, _ ("the camera cannot be opened"), error);
  self->pipewire_source = source;
  g_object_set (source, "fd", g_socket_get_fd (self->pipewire), "always-copy", TRUE,
                "stream-properties", wishes, NULL);
  return TRUE;
}

static gboolean
build_camera (LmpConnection *self, LmpCamera *camera, const LmpCameraMode *mode, GError **error)
{
  g_autoptr (GstCaps) caps = NULL;
  GstElement *source = lmp_camera_create_element (camera, mode, &caps);
  GstElement *next = self->converter;

  if (source == NULL)
    return fail (self, LMP_ERROR_UNAVAILABLE, _ ("the camera cannot be opened"), error);
  gst_bin_add (GST_BIN (self->pipeline), source);
  if (lmp_camera_get_route (camera) == LMP_ROUTE_PIPEWIRE &&
      !prepare_pipewire (self, source, error))
    return FALSE;
  if (mode->jpeg) {
    if ((next = add_element (self, "jpegdec", error)) == NULL)
      return FALSE;
    /* USB cameras send a broken picture now and then. */
    gst_util_set_object_arg (G_OBJECT (next), "max-errors", "-1");
    gst_element_link (next, self->converter);
  }
  return gst_element_link_filtered (source, next, caps) ||
         fail (self, LMP_ERROR_UNAVAILABLE, _ ("the camera refuses this size and rate"), error);
}

static void
on_source_setup (GstElement *decoder, GstElement *source, gpointer data)
{
  const LmpConnection *self = data;

  if (self->user != NULL && has_property (source, "user-pw"))
    g_object_set (source, "user-id", self->user, "user-pw", self->password, NULL);
  if (has_property (source, "drop-on-latency"))
    g_object_set (source, "latency", RTSP_LATENCY_MS, NULL);
  /* The feed tries again itself, and says so. */
  if (has_property (source, "retries"))
    g_object_set (source, "retries", 0, NULL);
}

/* Otherwise megabytes of MJPEG are held back, in case a second stream should follow. */
static void
on_element_added (GstBin *pipeline, GstBin *parent, GstElement *element, gpointer unused)
{
  if (has_property (element, "single-stream"))
    g_object_set (element, "single-stream", TRUE, NULL);
}

static gboolean
build_stream (LmpConnection *self, const char *uri, GError **error)
{
  GstElement *decoder = add_element (self, "uridecodebin", error);
  const char *scheme = g_uri_peek_scheme (uri);

  if (decoder == NULL)
    return FALSE;
  if (!lmp_source_is_stream_uri (uri))
    return fail (self, LMP_ERROR_INVALID,
                 _ ("this is no stream’s address, which starts with rtsp:// or http://"), error);

  /* Given apart, a password may hold any character, and stays out of the elements' messages. */
  gboolean apart = g_str_has_prefix (scheme, "rtsp") || g_str_has_prefix (scheme, "http");
  g_autofree char *address =
      apart ? lmp_split_login (uri, &self->user, &self->password) : g_strdup (uri);
  g_object_set (decoder, "uri", address, NULL);
  g_signal_connect (decoder, "source-setup", G_CALLBACK (on_source_setup), self);
  g_signal_connect (decoder, "pad-added", G_CALLBACK (on_pad_added), self->converter);
  return TRUE;
}

static gboolean
parse_pipeline (LmpConnection *self, const char *description, GError **error)
{
  g_autoptr (GstParseContext) context = gst_parse_context_new ();
  g_autoptr (GError) cause = NULL;
  self->pipeline = lmp_gst_parse (description, "identity name=limpet", context, &cause);
  if (self->pipeline != NULL)
    return TRUE;

  g_auto (GStrv) missing = gst_parse_context_get_missing_elements (context);
  /* An element with a wrong property is listed as missing too. */
  if (g_error_matches (cause, GST_PARSE_ERROR, GST_PARSE_ERROR_NO_SUCH_ELEMENT) &&
      missing != NULL &&
      !gst_registry_check_feature_version (gst_registry_get (), missing[0], 0, 0, 0)) {
    lmp_gst_set_missing_element (self->subject, missing[0], error);
    return FALSE;
  }
  if (cause != NULL && cause->code == GST_PARSE_ERROR_LINK && strstr (cause->message, " limpet"))
    return fail (self, LMP_ERROR_INVALID,
                 _ ("the pipeline must end in video that its elements can give, with no sink"),
                 error);
  return fail (self, LMP_ERROR_INVALID, cause != NULL ? cause->message : _ ("this is no pipeline"),
               error);
}

/* A pipeline that is sure to give raw video needs no decoder, and can then agree on a format. */
static gboolean
link_pipeline (LmpConnection *self, GError **error)
{
  g_autoptr (GstElement) end = gst_bin_get_by_name (GST_BIN (self->pipeline), "limpet");
  g_autoptr (GstPad) input = gst_element_get_static_pad (end, "sink");
  g_autoptr (GstCaps) offer = gst_pad_peer_query_caps (input, NULL);
  gboolean raw = gst_caps_get_size (offer) > 0;

  for (guint i = 0; i < gst_caps_get_size (offer); i++)
    raw = raw && gst_structure_has_name (gst_caps_get_structure (offer, i), "video/x-raw");
  if (raw && gst_element_link (end, self->converter))
    return TRUE;

  GstElement *decoder = add_element (self, "decodebin", error);
  if (decoder == NULL)
    return FALSE;
  g_signal_connect (decoder, "pad-added", G_CALLBACK (on_pad_added), self->converter);
  return gst_element_link (end, decoder) ||
         fail (self, LMP_ERROR_INVALID,
               _ ("the pipeline must end in video that its elements can give, with no sink"),
               error);
}

/* Finds a clocksync, or an identity that does its work; and a videoflip, which leaves the tag of
 * the orientation as it was. */
static void
note_element (const GValue *item, gpointer data)
{
  GstElement *element = g_value_get_object (item);
  LmpConnection *self = data;
  gboolean sync = FALSE;

  if (has_property (element, "sync") && has_property (element, "ts-offset"))
    g_object_get (element, "sync", &sync, NULL);
  self->synced = self->synced || sync;
  self->turns_itself = self->turns_itself || GST_IS_VIDEO_DIRECTION (element);
}

static gboolean
build (LmpConnection *self, const LmpSource *source, LmpCamera *camera, const LmpCameraMode *mode,
       GError **error)
{
  if (source->kind == LMP_SOURCE_PIPELINE) {
    if (!parse_pipeline (self, source->location, error))
      return FALSE;
    g_autoptr (GstIterator) elements = gst_bin_iterate_recurse (GST_BIN (self->pipeline));
    gst_iterator_foreach (elements, note_element, self);
    return add_sink (self, error) && link_pipeline (self, error);
  }

  self->pipeline = gst_object_ref_sink (gst_pipeline_new (NULL));
  if (!add_sink (self, error))
    return FALSE;
  return source->kind == LMP_SOURCE_CAMERA ? build_camera (self, camera, mode, error)
                                           : build_stream (self, source->location, error);
}

/* The faults for which GStreamer's own words do not tell a user what to do. */
static const char *
explain (GstMessage *message)
{
  g_autoptr (GError) cause = NULL;
  g_autofree char *details = NULL;

  gst_message_parse_error (message, &cause, &details);
  if (details != NULL && (strstr (details, "not-linked") || strstr (details, "not-negotiated")))
    return _ ("it gives no video in a format that can be used");
  if (g_error_matches (cause, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_BUSY))
    return _ ("the camera is busy; close the other program that uses it");
  if (!g_str_has_prefix (G_OBJECT_TYPE_NAME (message->src), "GstRTSPSrc") &&
      !g_str_has_prefix (G_OBJECT_TYPE_NAME (message->src), "GstSoupHTTPSrc"))
    return NULL;
  if (g_error_matches (cause, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_NOT_AUTHORIZED))
    return _ ("the server wants another user name or password");
  if (g_error_matches (cause, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_OPEN_READ_WRITE) ||
      g_error_matches (cause, GST_STREAM_ERROR, GST_STREAM_ERROR_FAILED))
    return _ ("there is no connection to the server");
  return NULL;
}

static void
note_message (LmpConnection *self, GstMessage *message)
{
  if (GST_MESSAGE_TYPE (message) != GST_MESSAGE_ERROR) {
    if (self->missing == NULL)
      lmp_gst_message_to_error (message, self->subject, &self->missing);
    return;
  }

  const char *cause = explain (message);
  if (self->missing != NULL && !self->had_frame)
    self->fault = g_steal_pointer (&self->missing);
  else if (cause != NULL)
    fail (self, LMP_ERROR_UNAVAILABLE, cause, &self->fault);
  else
    lmp_gst_message_to_error (message, self->subject, &self->fault);
}

/* Keeps the first fault. Messages would pile up if they were left on the bus. */
static void
empty_bus (LmpConnection *self)
{
  GstMessage *message;

  while ((message = gst_bus_pop (self->bus)) != NULL) {
    if (self->fault == NULL)
      note_message (self, message);
    gst_message_unref (message);
  }
}

LmpConnection *
lmp_connection_open (const LmpSource *source, LmpCamera *camera, const LmpCameraMode *mode,
                     GError **error)
{
  g_autoptr (LmpConnection) self = g_new0 (LmpConnection, 1);

  lmp_gst_init ();
  self->subject = g_strdup (camera != NULL ? lmp_camera_get_name (camera) : source->title);
  if (!build (self, source, camera, mode, error))
    return NULL;

  g_signal_connect (self->pipeline, "deep-element-added", G_CALLBACK (on_element_added), NULL);
  self->bus = gst_element_get_bus (self->pipeline);
  if (self->pipewire != NULL) {
    self->live = TRUE;
    self->starter = lmp_starter_new (self->pipeline, self->pipewire_source);
    self->start_deadline = g_get_monotonic_time () + PIPEWIRE_PATIENCE;
    return g_steal_pointer (&self);
  }

  GstStateChangeReturn paused = gst_element_set_state (self->pipeline, GST_STATE_PAUSED);
  self->live = paused == GST_STATE_CHANGE_NO_PREROLL;
  if (paused == GST_STATE_CHANGE_FAILURE ||
      gst_element_set_state (self->pipeline, GST_STATE_PLAYING) == GST_STATE_CHANGE_FAILURE) {
    empty_bus (self);
    if (self->fault != NULL)
      g_propagate_error (error, g_steal_pointer (&self->fault));
    else
      fail (self, LMP_ERROR_FAILED, _ ("it does not start"), error);
    return NULL;
  }
  return g_steal_pointer (&self);
}

/* FALSE while it is still starting, and with @error if it has failed to. */
static gboolean
finish_starting (LmpConnection *self, gint64 timeout, GError **error)
{
  GstStateChangeReturn result = lmp_starter_wait (self->starter, timeout);

  if (result == GST_STATE_CHANGE_SUCCESS) {
    g_clear_pointer (&self->starter, lmp_starter_free);
    return TRUE;
  }
  /* PipeWire says nothing of a busy camera, or only that the link failed. */
  if (result == GST_STATE_CHANGE_FAILURE || g_get_monotonic_time () > self->start_deadline)
    fail (self, LMP_ERROR_UNAVAILABLE,
          _ ("PipeWire cannot start the camera; close any other program that uses it"), error);
  return FALSE;
}

LmpFrame *
lmp_connection_pull (LmpConnection *self, gint64 timeout, GError **error)
{
  if (self->starter != NULL && !finish_starting (self, timeout, error))
    return NULL;
  g_autoptr (GstSample) sample =
      gst_app_sink_try_pull_sample (GST_APP_SINK (self->sink), timeout * GST_USECOND);
  gint64 length;

  /* A source posts its error before it ends the stream, so an end seen now has no fault to come. */
  self->at_end = sample == NULL && gst_app_sink_is_eos (GST_APP_SINK (self->sink));
  /* Frames that came before a fault are still good, so the fault waits for them. */
  empty_bus (self);
  if (sample == NULL) {
    if (self->fault != NULL)
      g_propagate_error (error, g_error_copy (self->fault));
    return NULL;
  }

  if (!self->had_frame)
    self->has_length = !self->live &&
                       gst_element_query_duration (self->sink, GST_FORMAT_TIME, &length) &&
                       length > 0;
  self->had_frame = TRUE;

  LmpFrame *frame = lmp_frame_from_sample (sample, g_atomic_int_get (&self->turn), error);
  GstClockTime time = GST_BUFFER_PTS (gst_sample_get_buffer (sample));
  if (frame != NULL)
    frame->time = GST_CLOCK_TIME_IS_VALID (time) ? (double) time / GST_SECOND : -1;
  else
    g_prefix_error (error, "%s: ", self->subject);
  return frame;
}

gboolean
lmp_connection_is_at_end (const LmpConnection *self)
{
  return self->at_end;
}

gboolean
lmp_connection_keeps_time (const LmpConnection *self)
{
  return self->live || self->synced;
}

gboolean
lmp_connection_has_length (const LmpConnection *self)
{
  return self->has_length;
}
