/* The pictures that a camera sends: a clip or the demo, in the camera's mode. */
#include <gst/app/app.h>
#include <unistd.h>

#include "core/media/live/demo/demo.h"
#include "tests/live/driver/driver.h"

struct Scene {
  GstElement *pipeline, *source, *sink;
  gboolean is_demo;
  gint64 demo_frame;
};

static const char *
get_format_name (const Mode *mode)
{
  return mode->format == V4L2_PIX_FMT_YUYV   ? "YUY2"
         : mode->format == V4L2_PIX_FMT_GREY ? "GRAY8"
                                             : "I420";
}

/* Each is drawn a frame ahead, so that it is converted meanwhile. */
static void
draw_demo (Scene *self)
{
  LmpFrame *frame = lmp_demo_draw (self->demo_frame++);
  gsize size = lmp_frame_get_plane_size (frame, 0);

  gst_app_src_push_buffer (GST_APP_SRC (self->source),
                           gst_buffer_new_wrapped_full (0, frame->planes[0], size, 0, size, frame,
                                                        (GDestroyNotify) lmp_frame_unref));
}

Scene *
scene_new (GKeyFile *settings, const Mode *mode)
{
  g_autofree char *clip = g_key_file_get_string (settings, GROUP, "clip", NULL);
  g_autofree char *demo =
      g_strdup_printf ("appsrc name=source format=time "
                       "caps=video/x-raw,format=BGRx,width=%d,height=%d,framerate=0/1",
                       LMP_DEMO_WIDTH, LMP_DEMO_HEIGHT);
  g_autofree char *description = g_strdup_printf (
      "%s ! videoconvertscale add-borders=false ! video/x-raw,format=%s,width=%u,height=%u ! %s"
      " appsink name=sink sync=false max-buffers=2",
      clip != NULL ? "filesrc name=source ! decodebin" : demo, get_format_name (mode), mode->width,
      mode->height, mode->format == V4L2_PIX_FMT_MJPEG ? "jpegenc !" : "");
  Scene *self = g_new0 (Scene, 1);

  gst_init (NULL, NULL);
  self->pipeline = gst_parse_launch (description, NULL);
  self->source = gst_bin_get_by_name (GST_BIN (self->pipeline), "source");
  self->sink = gst_bin_get_by_name (GST_BIN (self->pipeline), "sink");
  self->is_demo = clip == NULL;
  self->demo_frame = g_key_file_get_integer (settings, GROUP, "start", NULL);
  if (!self->is_demo)
    g_object_set (self->source, "location", clip, NULL);
  gst_element_set_state (self->pipeline, GST_STATE_PLAYING);
  if (self->is_demo)
    draw_demo (self);
  return self;
}

void
scene_free (Scene *self)
{
  gst_element_set_state (self->pipeline, GST_STATE_NULL);
  gst_object_unref (self->source);
  gst_object_unref (self->sink);
  gst_object_unref (self->pipeline);
  g_free (self);
}

static GstSample *
pull (Scene *self)
{
  GstSample *sample = gst_app_sink_pull_sample (GST_APP_SINK (self->sink));

  if (sample != NULL)
    return sample;
  gst_element_seek_simple (self->pipeline, GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH, 0);
  return gst_app_sink_pull_sample (GST_APP_SINK (self->sink));
}

gsize
scene_write (Scene *self, int fd)
{
  g_autoptr (GstSample) sample = pull (self);
  GstBuffer *buffer = gst_sample_get_buffer (sample);
  GstMapInfo map;

  g_assert_true (gst_buffer_map (buffer, &map, GST_MAP_READ));
  gssize size = pwrite (fd, map.data, map.size, 0);
  gst_buffer_unmap (buffer, &map);
  if (self->is_demo)
    draw_demo (self);
  return MAX (size, 0);
}
