#include "tests/gstreamer/rig.h"

#include "tests/track/scene.h"

#define TOP 44
#define PADDING 24 /* bytes after each row, and before each plane */
#define RATE 30

Rig *
rig_new (const char *properties)
{
  Rig *self = g_new0 (Rig, 1);
  g_autofree char *description = g_strconcat ("limpettrack ", properties, NULL);

  self->element = gst_object_ref_sink (gst_parse_launch (description, NULL));
  self->bus = gst_bus_new ();
  gst_element_set_bus (self->element, self->bus);
  self->harness = gst_harness_new_with_element (self->element, "sink", "src");
  rig_set_format (self, GST_VIDEO_FORMAT_I420, 1);
  return self;
}

static void
forget_frame (Rig *self)
{
  gst_clear_buffer (&self->input);
  gst_clear_buffer (&self->output);
  gst_clear_structure (&self->report);
}

void
rig_free (Rig *self)
{
  forget_frame (self);
  gst_harness_teardown (self->harness);
  gst_bus_set_flushing (self->bus, TRUE);
  gst_object_unref (self->bus);
  gst_object_unref (self->element);
  g_free (self);
}

void
rig_set_format (Rig *self, GstVideoFormat format, int scale)
{
  self->scale = scale;
  gst_video_info_set_format (&self->info, format, scale * RIG_WIDTH, scale * RIG_HEIGHT);
  self->info.fps_n = RATE;
  gst_harness_set_src_caps (self->harness, gst_video_info_to_caps (&self->info));
}

void
rig_flush (Rig *self)
{
  GstSegment segment;

  gst_segment_init (&segment, GST_FORMAT_TIME);
  g_assert_true (gst_harness_push_event (self->harness, gst_event_new_flush_start ()));
  g_assert_true (gst_harness_push_event (self->harness, gst_event_new_flush_stop (TRUE)));
  g_assert_true (gst_harness_push_event (self->harness, gst_event_new_segment (&segment)));
  self->time = 0;
}

LmpBox
rig_get_box (const Rig *self, double x)
{
  double scale = self->scale;

  return (LmpBox){ scale * x, scale * TOP, scale * RIG_SIDE, scale * RIG_SIDE };
}

static GstBuffer *
allocate_padded (const GstVideoInfo *info)
{
  gsize offsets[GST_VIDEO_MAX_PLANES] = { 0 }, size = 0;
  int strides[GST_VIDEO_MAX_PLANES] = { 0 };

  for (guint i = 0; i < GST_VIDEO_INFO_N_PLANES (info); i++) {
    offsets[i] = size + PADDING;
    strides[i] = info->stride[i] + PADDING;
    size = offsets[i] + (gsize) strides[i] * info->height;
  }

  GstBuffer *buffer = gst_buffer_new_wrapped (g_malloc0 (size), size);
  gst_buffer_add_video_meta_full (buffer, 0, GST_VIDEO_INFO_FORMAT (info), info->width,
                                  info->height, GST_VIDEO_INFO_N_PLANES (info), offsets, strides);
  return buffer;
}

GstBuffer *
rig_draw (Rig *self, double x)
{
  g_autoptr (LmpFrame) scene = scene_new (self->info.width, self->info.height);
  GstBuffer *buffer = allocate_padded (&self->info);
  LmpBox box = rig_get_box (self, x);
  GstVideoFrame from = { .data = { scene->planes[0] } }, to;

  scene_paint (scene, (LmpPose){ lmp_box_centre_x (&box), lmp_box_centre_y (&box), box.w, box.h },
               1);
  gst_video_info_set_format (&from.info, GST_VIDEO_FORMAT_RGB, scene->width, scene->height);
  from.info.stride[0] = scene->strides[0];
  from.info.fps_n = RATE;
  g_assert_true (gst_video_frame_map (&to, &self->info, buffer, GST_MAP_WRITE));
  GstVideoConverter *converter = gst_video_converter_new (&from.info, &to.info, NULL);
  gst_video_converter_frame (converter, &from, &to);
  gst_video_converter_free (converter);
  gst_video_frame_unmap (&to);

  GST_BUFFER_PTS (buffer) = self->time;
  self->time += GST_SECOND / RATE;
  return buffer;
}

void
rig_play (Rig *self, double x)
{
  forget_frame (self);
  self->input = rig_draw (self, x);
  g_assert_cmpint (gst_harness_push (self->harness, gst_buffer_ref (self->input)), ==, GST_FLOW_OK);
  self->output = gst_harness_try_pull (self->harness);
  g_assert_nonnull (self->output);

  g_autoptr (GstMessage) message = gst_bus_pop_filtered (self->bus, GST_MESSAGE_ELEMENT);
  g_assert_true (message != NULL && gst_message_has_name (message, "limpettrack"));
  g_assert_null (gst_bus_pop_filtered (self->bus, GST_MESSAGE_ELEMENT));
  self->report = gst_structure_copy (gst_message_get_structure (message));
}

char *
rig_take_complaint (GstBus *bus, GstMessageType type)
{
  g_autoptr (GstMessage) message = gst_bus_pop_filtered (bus, type);
  g_autoptr (GError) error = NULL;

  g_assert_nonnull (message);
  (type == GST_MESSAGE_ERROR ? gst_message_parse_error : gst_message_parse_warning) (message,
                                                                                     &error, NULL);
  return g_strdup (error->message);
}

guint
rig_count_objects (const Rig *self)
{
  return gst_value_array_get_size (gst_structure_get_value (self->report, "objects"));
}

const GstStructure *
rig_get_object (const Rig *self, guint index)
{
  return gst_value_get_structure (
      gst_value_array_get_value (gst_structure_get_value (self->report, "objects"), index));
}

const char *
rig_get_state (const Rig *self, guint index)
{
  return gst_structure_get_string (rig_get_object (self, index), "state");
}

gboolean
rig_is_at (const Rig *self, guint index, double x)
{
  LmpBox box, truth = rig_get_box (self, x);

  g_assert_true (gst_structure_get (rig_get_object (self, index), "x", G_TYPE_DOUBLE, &box.x, "y",
                                    G_TYPE_DOUBLE, &box.y, "width", G_TYPE_DOUBLE, &box.w, "height",
                                    G_TYPE_DOUBLE, &box.h, NULL));
  return g_str_equal (rig_get_state (self, index), "tracked") &&
         lmp_box_overlap (&box, &truth) > 0.7;
}

static int
read_level (const GstVideoFrame *picture, int x, int y)
{
  int part = GST_VIDEO_INFO_IS_RGB (&picture->info) ? 1 : 0;

  return GST_VIDEO_FRAME_COMP_DATA (picture,
                                    part)[y * GST_VIDEO_FRAME_COMP_STRIDE (picture, part) +
                                          x * GST_VIDEO_FRAME_COMP_PSTRIDE (picture, part)];
}

/* The mean of the differences, or of their squares, with @second moved by @shift to the left. */
static double
compare (const Rig *self, GstBuffer *first, GstBuffer *second, LmpBox area, int shift)
{
  GstVideoFrame a, b;
  double sum = 0;

  g_assert_true (gst_video_frame_map (&a, &self->info, first, GST_MAP_READ));
  g_assert_true (gst_video_frame_map (&b, &self->info, second, GST_MAP_READ));
  for (int y = area.y; y < area.y + area.h; y++) {
    for (int x = area.x; x < area.x + area.w - shift; x++) {
      int difference = ABS (read_level (&a, x, y) - read_level (&b, x + shift, y));

      sum += shift > 0 ? difference * difference : difference;
    }
  }
  gst_video_frame_unmap (&a);
  gst_video_frame_unmap (&b);
  return sum / (area.w * area.h);
}

double
rig_measure_change (const Rig *self, LmpBox area)
{
  return compare (self, self->input, self->output, area, 0);
}

double
rig_measure_detail (const Rig *self, GstBuffer *buffer, LmpBox area)
{
  return compare (self, buffer, buffer, area, 1);
}
