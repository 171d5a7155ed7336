/* The mock camera's element. It fails in the ways that v4l2src does. */
#include <gst/app/app.h>
#include <stdio.h>

#include "core/media/live/demo/demo.h"
#include "tests/live/mock/mock.h"

#define STALL_POLL_INTERVAL (G_USEC_PER_SEC / 20)

struct _MockSource {
  GstPushSrc parent;
  const char *path; /* interned */
  GstCaps *mode;
  GstElement *scene, *scene_source, *scene_sink; /* the pipeline that makes the pictures */
  gint64 demo_frame;
  gint64 period, first, due; /* microseconds */
  FILE *stamps;
  int flushing;
};

G_DEFINE_FINAL_TYPE (MockSource, mock_source, GST_TYPE_PUSH_SRC)

static GstCaps *
get_caps (GstBaseSrc *base, GstCaps *filter)
{
  g_autoptr (GKeyFile) settings = mock_read (MOCK_SOURCE (base)->path);
  g_autoptr (GstCaps) modes = settings != NULL ? mock_get_modes (settings) : gst_caps_new_empty ();

  return filter != NULL ? gst_caps_intersect (modes, filter) : g_steal_pointer (&modes);
}

static void
open_scene (MockSource *self, const char *clip)
{
  const GstStructure *mode = gst_caps_get_structure (self->mode, 0);
  const char *format = gst_structure_get_string (mode, "format");
  int width = 0, height = 0;

  gst_structure_get (mode, "width", G_TYPE_INT, &width, "height", G_TYPE_INT, &height, NULL);
  g_autofree char *demo =
      g_strdup_printf ("appsrc name=source format=time "
                       "caps=video/x-raw,format=BGRx,width=%d,height=%d,framerate=0/1",
                       LMP_DEMO_WIDTH, LMP_DEMO_HEIGHT);
  g_autofree char *description = g_strdup_printf (
      "%s ! videoconvertscale add-borders=false ! video/x-raw,format=%s,width=%d,height=%d ! %s"
      " appsink name=sink sync=false max-buffers=2",
      clip != NULL ? "filesrc name=source ! decodebin" : demo, format != NULL ? format : "I420",
      width, height, gst_structure_has_name (mode, "image/jpeg") ? "jpegenc !" : "");

  self->scene = gst_parse_launch (description, NULL);
  self->scene_source = gst_bin_get_by_name (GST_BIN (self->scene), "source");
  self->scene_sink = gst_bin_get_by_name (GST_BIN (self->scene), "sink");
  if (clip != NULL)
    g_object_set (self->scene_source, "location", clip, NULL);
  gst_element_set_state (self->scene, GST_STATE_PLAYING);
}

static void
close_scene (MockSource *self)
{
  if (self->scene != NULL)
    gst_element_set_state (self->scene, GST_STATE_NULL);
  gst_clear_object (&self->scene_source);
  gst_clear_object (&self->scene_sink);
  gst_clear_object (&self->scene);
}

static GstSample *
pull_scene (MockSource *self, GKeyFile *settings)
{
  g_autofree char *clip = g_key_file_get_string (settings, MOCK_GROUP, "clip", NULL);

  if (self->scene != NULL && gst_app_sink_is_eos (GST_APP_SINK (self->scene_sink)))
    close_scene (self);
  if (self->scene == NULL)
    open_scene (self, clip);
  if (clip == NULL) {
    LmpFrame *frame = lmp_demo_draw (self->demo_frame++);
    gsize size = lmp_frame_get_plane_size (frame, 0);
    gst_app_src_push_buffer (GST_APP_SRC (self->scene_source),
                             gst_buffer_new_wrapped_full (0, frame->planes[0], size, 0, size, frame,
                                                          (GDestroyNotify) lmp_frame_unref));
  }
  return gst_app_sink_pull_sample (GST_APP_SINK (self->scene_sink));
}

static gboolean
set_caps (GstBaseSrc *base, GstCaps *caps)
{
  MockSource *self = MOCK_SOURCE (base);
  int frames = 1, seconds = 1;

  gst_caps_replace (&self->mode, caps);
  gst_structure_get_fraction (gst_caps_get_structure (caps, 0), "framerate", &frames, &seconds);
  self->period = (gint64) G_USEC_PER_SEC * seconds / frames;
  return TRUE;
}

static gboolean
start (GstBaseSrc *base)
{
  MockSource *self = MOCK_SOURCE (base);
  g_autoptr (GKeyFile) settings = mock_read (self->path);

  if (settings == NULL) {
    GST_ELEMENT_ERROR (self, RESOURCE, NOT_FOUND, ("Cannot identify device '%s'.", self->path),
                       (NULL));
    return FALSE;
  }
  if (g_key_file_get_boolean (settings, MOCK_GROUP, "busy", NULL)) {
    GST_ELEMENT_ERROR (self, RESOURCE, BUSY, ("Device '%s' is busy", self->path), (NULL));
    return FALSE;
  }

  g_autofree char *stamps = g_key_file_get_string (settings, MOCK_GROUP, "stamps", NULL);
  self->stamps = stamps != NULL ? fopen (stamps, "ae") : NULL;
  self->demo_frame = g_key_file_get_integer (settings, MOCK_GROUP, "start", NULL);
  return TRUE;
}

static gboolean
stop (GstBaseSrc *base)
{
  MockSource *self = MOCK_SOURCE (base);

  close_scene (self);
  gst_clear_caps (&self->mode);
  g_clear_pointer (&self->stamps, fclose);
  return TRUE;
}

static gboolean
unlock (GstBaseSrc *base)
{
  g_atomic_int_set (&MOCK_SOURCE (base)->flushing, TRUE);
  return TRUE;
}

static gboolean
unlock_stop (GstBaseSrc *base)
{
  g_atomic_int_set (&MOCK_SOURCE (base)->flushing, FALSE);
  return TRUE;
}

/* Waits for the next frame's time. Like a sensor, it does not make up for time that it has lost. */
static void
send_when_due (MockSource *self, GstBuffer *buffer)
{
  gint64 now = g_get_monotonic_time ();

  if (self->first == 0)
    self->first = now;
  self->due = MAX (self->due + self->period, now);
  g_usleep (self->due - now);
  GST_BUFFER_PTS (buffer) = (self->due - self->first) * GST_USECOND;
  GST_BUFFER_DTS (buffer) = GST_CLOCK_TIME_NONE;
  GST_BUFFER_DURATION (buffer) = self->period * GST_USECOND;
  if (self->stamps != NULL) {
    fprintf (self->stamps, "%" G_GINT64_FORMAT "\n", g_get_monotonic_time ());
    fflush (self->stamps);
  }
}

static GstFlowReturn
create (GstPushSrc *base, GstBuffer **buffer)
{
  MockSource *self = MOCK_SOURCE (base);

  while (!g_atomic_int_get (&self->flushing)) {
    g_autoptr (GKeyFile) settings = mock_read (self->path);
    g_autoptr (GstCaps) modes = settings != NULL ? mock_get_modes (settings) : NULL;

    if (modes == NULL || !gst_caps_can_intersect (modes, self->mode)) {
      GST_ELEMENT_ERROR (self, RESOURCE, READ, ("Could not read from resource."), (NULL));
      return GST_FLOW_ERROR;
    }
    if (g_key_file_get_boolean (settings, MOCK_GROUP, "stalled", NULL)) {
      g_usleep (STALL_POLL_INTERVAL);
      continue;
    }

    g_autoptr (GstSample) sample = pull_scene (self, settings);
    if (sample != NULL) {
      *buffer = gst_buffer_copy (gst_sample_get_buffer (sample));
      send_when_due (self, *buffer);
      return GST_FLOW_OK;
    }
  }
  return GST_FLOW_FLUSHING;
}

static void
mock_source_class_init (MockSourceClass *class)
{
  static GstStaticPadTemplate pad = GST_STATIC_PAD_TEMPLATE (
      "src", GST_PAD_SRC, GST_PAD_ALWAYS, GST_STATIC_CAPS ("video/x-raw; image/jpeg"));
  GstBaseSrcClass *base = GST_BASE_SRC_CLASS (class);

  gst_element_class_add_static_pad_template (GST_ELEMENT_CLASS (class), &pad);
  gst_element_class_set_static_metadata (GST_ELEMENT_CLASS (class), "Mock camera", "Source/Video",
                                         "Plays a clip as a camera would", "Limpet");
  base->get_caps = get_caps;
  base->set_caps = set_caps;
  base->start = start;
  base->stop = stop;
  base->unlock = unlock;
  base->unlock_stop = unlock_stop;
  GST_PUSH_SRC_CLASS (class)->create = create;
}

static void
mock_source_init (MockSource *self)
{
  gst_base_src_set_live (GST_BASE_SRC (self), TRUE);
  gst_base_src_set_format (GST_BASE_SRC (self), GST_FORMAT_TIME);
}

GstElement *
mock_source_new (const char *path)
{
  MockSource *self = g_object_new (mock_source_get_type (), NULL);

  self->path = g_intern_string (path);
  return GST_ELEMENT (self);
}
