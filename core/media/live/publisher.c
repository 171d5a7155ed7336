#include "core/media/live/publisher.h"

#include <glib/gi18n-lib.h>
#include <gst/app/gstappsrc.h>
#include <math.h>

#include "core/base/error.h"
#include "core/media/live/gstreamer.h"
#include "core/media/live/pipewire.h"

/* Only devices without hardware are listed there. */
#define LOOPBACK_FOLDER "/sys/devices/virtual/video4linux"

/* The sink's own buffers come and go with its readers, so nothing upstream may use them. */
#define PIPELINE                                                                                   \
  "appsrc name=source format=time max-buffers=1 max-bytes=0 leaky-type=downstream ! "              \
  "videoconvertscale add-borders=true ! capsfilter name=shape ! "                                  \
  "imagefreeze is-live=true allow-replace=true ! video/x-raw,framerate=30/1 ! "                    \
  "identity drop-allocation=true"
#define PIPEWIRE_SINK                                                                              \
  "pipewiresink name=sink sync=false async=false mode=provide stream-properties=\"camera,"         \
  "media.class=Video/"                                                                             \
  "Source,media.role=Camera,node.description=Limpet,node.name=" LMP_PUBLISHER_NODE "\""
#define DEVICE_SINK "v4l2sink name=sink sync=false async=false"

struct LmpPublisher {
  char *name; /* for errors */
  GstElement *pipeline, *source, *shape;
  gboolean has_shape;
  GSocket *connection; /* to PipeWire, or NULL */
};

static gboolean
miss_pipewire (GError **error)
{
  g_set_error_literal (error, LMP_ERROR, LMP_ERROR_UNAVAILABLE,
                       _ ("The virtual camera cannot reach PipeWire; check that it is running"));
  return FALSE;
}

/* The sink of PipeWire 1.4 calls it an error when its last reader leaves, but goes on. */
static gboolean
is_about_a_reader (const LmpPublisher *self, GstMessage *message)
{
  g_autoptr (GError) cause = NULL;

  if (self->connection != NULL && GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR)
    gst_message_parse_error (message, &cause, NULL);
  return g_error_matches (cause, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_NOT_FOUND);
}

static gboolean
check_health (LmpPublisher *self, GError **error)
{
  g_autoptr (GstBus) bus = gst_element_get_bus (self->pipeline);

  for (GstMessage *message; (message = gst_bus_pop (bus)) != NULL;) {
    gboolean has_failed =
        !is_about_a_reader (self, message) && lmp_gst_message_to_error (message, self->name, error);

    gst_message_unref (message);
    if (has_failed)
      return FALSE;
  }
  return self->connection == NULL || !lmp_pipewire_has_hung_up (self->connection) ||
         miss_pipewire (error);
}

LmpPublisher *
lmp_publisher_new (const char *device, GError **error)
{
  g_autoptr (GstElement) trial = lmp_gst_make (device != NULL ? "v4l2sink" : "pipewiresink", error);
  if (trial == NULL)
    return NULL;

  g_autoptr (LmpPublisher) self = g_new0 (LmpPublisher, 1);
  self->name = g_filename_display_name (device != NULL ? device : "PipeWire");
  if (device == NULL && (self->connection = lmp_pipewire_connect ()) == NULL) {
    miss_pipewire (error);
    return NULL;
  }
  self->pipeline =
      lmp_gst_parse (PIPELINE, device != NULL ? DEVICE_SINK : PIPEWIRE_SINK, NULL, error);
  if (self->pipeline == NULL)
    return NULL;

  g_autoptr (GstElement) sink = gst_bin_get_by_name (GST_BIN (self->pipeline), "sink");
  self->source = gst_bin_get_by_name (GST_BIN (self->pipeline), "source");
  self->shape = gst_bin_get_by_name (GST_BIN (self->pipeline), "shape");
  if (device != NULL)
    g_object_set (sink, "device", device, NULL);
  else
    g_object_set (sink, "fd", g_socket_get_fd (self->connection), NULL);
  if (gst_element_set_state (self->pipeline, GST_STATE_PLAYING) != GST_STATE_CHANGE_FAILURE)
    return g_steal_pointer (&self);
  if (check_health (self, error))
    g_set_error (error, LMP_ERROR, LMP_ERROR_FAILED, _ ("%s: the virtual camera did not start"),
                 self->name);
  return NULL;
}

void
lmp_publisher_free (LmpPublisher *self)
{
  if (self->pipeline != NULL)
    gst_element_set_state (self->pipeline, GST_STATE_NULL);
  gst_clear_object (&self->source);
  gst_clear_object (&self->shape);
  gst_clear_object (&self->pipeline);
  g_clear_object (&self->connection);
  g_free (self->name);
  g_free (self);
}

static GstCaps *
describe (const char *format, int width, int height, double pixel_aspect)
{
  int across, down;

  gst_util_double_to_fraction (pixel_aspect, &across, &down);
  return gst_caps_new_simple ("video/x-raw", "format", G_TYPE_STRING, format, "width", G_TYPE_INT,
                              width, "height", G_TYPE_INT, height, "pixel-aspect-ratio",
                              GST_TYPE_FRACTION, across, down, "framerate", GST_TYPE_FRACTION, 0, 1,
                              NULL);
}

/* Every program that takes a webcam takes YUY2 with square pixels. */
static void
set_shape (LmpPublisher *self, const LmpFrame *frame)
{
  double width = fmin (frame->width * frame->pixel_aspect, LMP_MAX_FRAME_SIDE);
  g_autoptr (GstCaps) caps =
      describe ("YUY2", 2 * ceil (width / 2), GST_ROUND_UP_2 (frame->height), 1);

  g_object_set (self->shape, "caps", caps, NULL);
  self->has_shape = TRUE;
}

gboolean
lmp_publisher_show (LmpPublisher *self, LmpFrame *frame, GError **error)
{
  gsize size = lmp_frame_get_plane_size (frame, 0);
  g_autoptr (GstCaps) caps = describe ("BGRx", frame->width, frame->height, frame->pixel_aspect);
  g_autoptr (GstBuffer) buffer =
      gst_buffer_new_wrapped_full (GST_MEMORY_FLAG_READONLY, frame->planes[0], size, 0, size,
                                   lmp_frame_ref (frame), (GDestroyNotify) lmp_frame_unref);
  g_autoptr (GstSample) sample = gst_sample_new (buffer, caps, NULL, NULL);

  if (!self->has_shape)
    set_shape (self, frame);
  gst_app_src_push_sample (GST_APP_SRC (self->source), sample);
  return check_health (self, error);
}

GStrv
lmp_publisher_list_devices (void)
{
  g_autoptr (GStrvBuilder) files = g_strv_builder_new ();
  g_autoptr (GDir) folder = g_dir_open (LOOPBACK_FOLDER, 0, NULL);

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;) {
    g_autofree char *file = g_build_filename ("/dev", name, NULL);

    g_strv_builder_add (files, file);
  }
  return g_strv_builder_end (files);
}
