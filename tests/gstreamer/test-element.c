/* limpettrack, as a program sees it. The argument is the plugin's file. */
#include <glib/gstdio.h>
#include <math.h>

#include "tests/gstreamer/rig.h"

#define BOXES "boxes=20,44,32,32 "
#define START 20
#define PATIENCE 40 /* frames, for a lost target to be found */

static const LmpBox far_corner = { 110, 0, RIG_WIDTH - 110, RIG_HEIGHT };

static GstVideoRegionOfInterestMeta *
get_region (const Rig *rig, int id)
{
  return gst_buffer_get_video_region_of_interest_meta_id (rig->output, id);
}

static gboolean
is_hidden (const Rig *rig, double x)
{
  LmpBox box = rig_get_box (rig, x);

  return rig_measure_detail (rig, rig->output, box) <
         0.2 * rig_measure_detail (rig, rig->input, box);
}

static void
play_until_found (Rig *rig, double x)
{
  for (int i = 0; i < PATIENCE && !rig_is_at (rig, 0, x); i++)
    rig_play (rig, x);
  g_assert_true (rig_is_at (rig, 0, x));
}

static void
assert_complaint (GstBus *bus, GstMessageType type, const char *pattern)
{
  g_autofree char *text = rig_take_complaint (bus, type);

  if (!g_pattern_match_simple (pattern, text))
    g_assert_cmpstr (text, ==, pattern);
}

static void
test_nothing_there (void)
{
  g_autoptr (Rig) rig = rig_new ("");

  for (guint64 i = 0, number, time; i < 3; i++) {
    rig_play (rig, START);
    g_assert_true (gst_structure_get (rig->report, "frame", G_TYPE_UINT64, &number, "timestamp",
                                      G_TYPE_UINT64, &time, NULL));
    g_assert_cmpuint (number, ==, i);
    g_assert_cmpuint (time, ==, GST_BUFFER_PTS (rig->input));
    g_assert_cmpuint (rig_count_objects (rig), ==, 0);
  }
}

static void
test_metadata (void)
{
  g_autoptr (Rig) rig = rig_new ("boxes=\" 20, 44, 32, 32; 110,10,30.5,30;\"");
  double confidence;

  for (int x = START; x < START + 12; x += 3) {
    rig_play (rig, x);
    g_assert_cmpuint (rig_count_objects (rig), ==, 2);
    g_assert_true (rig_is_at (rig, 0, x));
    g_assert_true (gst_buffer_peek_memory (rig->output, 0) ==
                   gst_buffer_peek_memory (rig->input, 0));

    GstVideoRegionOfInterestMeta *region = get_region (rig, 1);
    const GstStructure *details = gst_video_region_of_interest_meta_get_param (region, "limpet");
    g_assert_cmpfloat_with_epsilon ((double) region->x, x, 2);
    g_assert_cmpfloat_with_epsilon ((double) region->w, RIG_SIDE, 3);
    g_assert_cmpstr (g_quark_to_string (region->roi_type), ==, "target");
    g_assert_cmpstr (gst_structure_get_string (details, "state"), ==, "tracked");
    g_assert_true (gst_structure_get_double (details, "confidence", &confidence));
    g_assert_cmpfloat (confidence, >, 0.5);
    g_assert_nonnull (get_region (rig, 2));
  }
  for (int i = 0; i < PATIENCE && !g_str_equal (rig_get_state (rig, 0), "lost"); i++)
    rig_play (rig, RIG_NOWHERE);
  g_assert_cmpstr (rig_get_state (rig, 0), ==, "lost");
  g_assert_null (get_region (rig, 1));
}

static void
check_effects (Rig *rig)
{
  LmpBox box = rig_get_box (rig, START), inside = { box.x + 6, box.y + 6, 20, 20 };

  gst_util_set_object_arg (G_OBJECT (rig->element), "effect", "blur");
  rig_play (rig, START);
  g_assert_true (is_hidden (rig, START));
  g_assert_cmpfloat (rig_measure_change (rig, far_corner), ==, 0);

  gst_util_set_object_arg (G_OBJECT (rig->element), "effect", "boxes");
  rig_play (rig, START);
  g_assert_cmpfloat (rig_measure_change (rig, (LmpBox){ box.x - 2, box.y, 4, box.h }), >, 20);
  g_assert_cmpfloat (rig_measure_change (rig, inside), ==, 0);
  g_assert_cmpfloat (rig_measure_change (rig, far_corner), ==, 0);

  /* The region says where the object is in the enlarged picture, and so does its contrast. */
  gst_util_set_object_arg (G_OBJECT (rig->element), "effect", "follow");
  rig_play (rig, START);
  const GstVideoRegionOfInterestMeta *region = get_region (rig, 1);
  LmpBox shown = { region->x, region->y, region->w, region->h };
  g_assert_cmpfloat_with_epsilon (shown.h, RIG_HEIGHT / 2.5, 1.5);
  g_assert_cmpfloat (rig_measure_detail (rig, rig->output, shown), >,
                     5 * rig_measure_detail (rig, rig->output, far_corner));
}

static void
test_formats (void)
{
  g_autoptr (Rig) rig = rig_new (BOXES);
  g_autoptr (GstCaps) caps = gst_pad_query_caps (rig->element->sinkpads->data, NULL);
  const GValue *formats = gst_structure_get_value (gst_caps_get_structure (caps, 0), "format");

  g_assert_cmpuint (gst_value_list_get_size (formats), >=, 15);
  for (guint i = 0; i < gst_value_list_get_size (formats); i++) {
    const char *name = g_value_get_string (gst_value_list_get_value (formats, i));

    g_test_message ("%s", name);
    rig_set_format (rig, gst_video_format_from_string (name), 1);
    check_effects (rig);
    g_assert_true (rig_is_at (rig, 0, START));
  }
}

static void
test_new_size (void)
{
  g_autoptr (Rig) rig = rig_new (BOXES "effect=blur");

  for (int i = 0; i < 9; i++) {
    if (i % 3 == 0)
      rig_set_format (rig, i == 3 ? GST_VIDEO_FORMAT_BGRx : GST_VIDEO_FORMAT_NV12, i == 3 ? 2 : 1);
    rig_play (rig, START + 2 * i);
    g_assert_true (is_hidden (rig, START + 2 * i));
  }
  g_assert_true (rig_is_at (rig, 0, START + 16));
}

static void
test_seeks (void)
{
  g_autoptr (Rig) rig = rig_new (BOXES "effect=blur");

  rig_flush (rig);
  for (int x = START; x <= START + 12; x += 3)
    rig_play (rig, x);
  rig_flush (rig);
  rig_play (rig, START + 12);
  g_assert_true (rig_is_at (rig, 0, START + 12));

  rig_flush (rig);
  rig_play (rig, 120);
  g_assert_cmpstr (rig_get_state (rig, 0), ==, "lost");
  for (int i = 0; i < PATIENCE && !rig_is_at (rig, 0, 120); i++) {
    g_assert_true (is_hidden (rig, 120));
    rig_play (rig, 120);
  }
  g_assert_true (rig_is_at (rig, 0, 120) && is_hidden (rig, 120));
  g_assert_cmpfloat (rig_measure_change (rig, rig_get_box (rig, START)), ==, 0);

  rig_flush (rig);
  rig_play (rig, START);
  g_assert_true (rig_is_at (rig, 0, START));
  g_assert_cmpuint (rig_count_objects (rig), ==, 1);
}

static void
test_restart (void)
{
  g_autoptr (Rig) rig = rig_new (BOXES);
  guint64 number;

  rig_play (rig, START);
  g_object_set (rig->element, "boxes", "90,44,32,32", NULL);
  rig_play (rig, 90);
  g_assert_true (rig_count_objects (rig) == 1 && rig_is_at (rig, 0, 90));
  g_assert_nonnull (get_region (rig, 2));

  gst_element_set_state (rig->element, GST_STATE_NULL);
  gst_harness_play (rig->harness);
  gst_harness_push_event (rig->harness, gst_event_new_stream_start ("again"));
  rig_set_format (rig, GST_VIDEO_FORMAT_RGB, 1);
  rig_play (rig, 90);
  g_assert_true (gst_structure_get_uint64 (rig->report, "frame", &number) && number == 0);
  g_assert_true (rig_count_objects (rig) == 1 && rig_is_at (rig, 0, 90));
  g_assert_nonnull (get_region (rig, 1));
}

static void
test_signals (void)
{
  g_autoptr (Rig) rig = rig_new ("effect=solid find=none");
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *path = g_build_filename (folder, "the thing.target", NULL);
  gboolean done;
  guint id;

  rig_play (rig, START);
  g_signal_emit_by_name (rig->element, "add-target", 22.0, 46.0, 28.0, 28.0, &id);
  g_assert_cmpuint (id, ==, 1);
  rig_play (rig, START);
  /* The picture that left was black there, and the tracker must not have learned that. */
  g_signal_emit_by_name (rig->element, "correct-target", id, 20.0, 44.0, 32.0, 32.0, &done);
  g_assert_true (done);
  rig_play (rig, START + 3);
  g_assert_true (rig_is_at (rig, 0, START + 3) && is_hidden (rig, START + 3));
  g_signal_emit_by_name (rig->element, "save-target", id, path, &done);
  g_assert_true (done);
  g_signal_emit_by_name (rig->element, "remove-target", id, &done);
  rig_play (rig, 100);
  g_assert_true (done && rig_count_objects (rig) == 0);
  g_assert_cmpfloat (rig_measure_change (rig, rig_get_box (rig, START)), ==, 0);

  g_signal_emit_by_name (rig->element, "load-target", path, &id);
  g_assert_cmpuint (id, ==, 2);
  rig_play (rig, 100);
  play_until_found (rig, 100);

  g_autofree char *properties = g_strdup_printf ("effect=blur targets=\"%s\"", path);
  g_autoptr (Rig) other = rig_new (properties);
  rig_play (other, 70);
  g_assert_true (is_hidden (other, 70));
  play_until_found (other, 70);
  g_assert_cmpint (g_unlink (path) + g_rmdir (folder), ==, 0);
}

static void
test_wrong_signals (void)
{
  g_autoptr (Rig) rig = rig_new ("");
  gboolean done;
  guint id;

  g_signal_emit_by_name (rig->element, "add-target", 20.0, 44.0, 32.0, 32.0, &id);
  g_assert_cmpuint (id, ==, 0);
  assert_complaint (rig->bus, GST_MESSAGE_WARNING, "add-target: *needs a frame*");
  rig_play (rig, START);
  g_signal_emit_by_name (rig->element, "add-target", 20.0, 44.0, (double) NAN, 32.0, &id);
  assert_complaint (rig->bus, GST_MESSAGE_WARNING, "add-target: *positive width*");
  g_signal_emit_by_name (rig->element, "correct-target", 7, 20.0, 44.0, 32.0, 32.0, &done);
  assert_complaint (rig->bus, GST_MESSAGE_WARNING, "correct-target: There is no target 7");
  g_signal_emit_by_name (rig->element, "remove-target", 0, &done);
  g_assert_false (done);
  assert_complaint (rig->bus, GST_MESSAGE_WARNING, "remove-target: There is no target 0");
  g_signal_emit_by_name (rig->element, "save-target", 1, NULL, &done);
  assert_complaint (rig->bus, GST_MESSAGE_WARNING, "save-target: No file*");
  rig_play (rig, START);

  gst_element_set_state (rig->element, GST_STATE_READY);
  g_signal_emit_by_name (rig->element, "load-target", "any.target", &id);
  assert_complaint (rig->bus, GST_MESSAGE_WARNING, "load-target: *paused or playing");
  gst_harness_play (rig->harness);
}

static gpointer
add_and_remove (gpointer element)
{
  for (int i = 0; i < 8; i++) {
    gboolean done;
    guint id;

    g_signal_emit_by_name (element, "add-target", 110.0, 10.0, 30.0, 30.0, &id);
    g_object_set (element, "effect", i % 6, "subject", id, NULL);
    g_signal_emit_by_name (element, "remove-target", id, &done);
    g_assert_true (done);
  }
  return NULL;
}

static GstBusSyncReply
correct_at_once (GstBus *bus, GstMessage *message, gpointer element)
{
  gboolean done = TRUE;

  if (gst_message_has_name (message, "limpettrack"))
    g_signal_emit_by_name (element, "correct-target", 1, 20.0, 44.0, 32.0, 32.0, &done);
  g_assert_true (done);
  return GST_BUS_PASS;
}

static void
test_threads (void)
{
  g_autoptr (Rig) rig = rig_new (BOXES);

  gst_bus_set_sync_handler (rig->bus, correct_at_once, rig->element, NULL);
  rig_play (rig, START);
  GThread *thread = g_thread_new (NULL, add_and_remove, rig->element);
  for (int i = 0; i < 8; i++)
    rig_play (rig, START);
  g_thread_join (thread);
  rig_play (rig, START);
  g_assert_true (rig_count_objects (rig) == 1 && rig_is_at (rig, 0, START));
}

static void
test_wrong_properties (void)
{
  static const char *const cases[][2] = {
    { "boxes=1,2,3", "boxes: “1,2,3” is not a box*" },
    { "boxes=\"1,2,30,30;1,2,-5,9\"", "boxes: “1,2,-5,9” is not a box*" },
    { "boxes=1,2,nan,9", "boxes: *" },
    { "targets=/dev/null/lost.target", "targets: *lost.target*" },
    { "find=unicorn", "find: *unicorn*" },
    { "find=person", "find: *limpet-cli models get*" },
    { "effect=blur", "effect: *face*limpet-cli models get*" },
    { "effect=pixelate find=\" \"", "effect: *limpet-cli models get*" },
    { "device=abacus", "device: *abacus*" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *line = g_strdup_printf ("limpettrack %s ! fakesink", cases[i][0]);
    g_autoptr (GstElement) pipeline = gst_object_ref_sink (gst_parse_launch (line, NULL));
    g_autoptr (GstBus) bus = gst_element_get_bus (pipeline);

    g_assert_cmpint (gst_element_set_state (pipeline, GST_STATE_PAUSED), ==,
                     GST_STATE_CHANGE_FAILURE);
    assert_complaint (bus, GST_MESSAGE_ERROR, cases[i][1]);
    gst_element_set_state (pipeline, GST_STATE_NULL);
  }
}

/* Takes @buffer. */
static void
assert_refused (Rig *rig, GstBuffer *buffer, const char *pattern)
{
  g_assert_cmpint (gst_harness_push (rig->harness, buffer), ==, GST_FLOW_ERROR);
  g_assert_null (gst_harness_try_pull (rig->harness));
  assert_complaint (rig->bus, GST_MESSAGE_ERROR, pattern);
}

static void
test_failing_closed (void)
{
  g_autoptr (Rig) rig = rig_new ("effect=blur boxes=500,500,30,30");

  for (int i = 0; i < 2; i++)
    assert_refused (rig, rig_draw (rig, START), "boxes: *outside the picture*");
  /* The cascade that follows a speaker when there is no model may not hide one. */
  g_object_set (rig->element, "boxes", NULL, NULL);
  gst_util_set_object_arg (G_OBJECT (rig->element), "effect", "follow");
  rig_play (rig, START);
  gst_util_set_object_arg (G_OBJECT (rig->element), "effect", "blur");
  for (int i = 0; i < 2; i++)
    assert_refused (rig, rig_draw (rig, START), "effect: *limpet-cli models get*");
}

static void
test_wrong_buffers (void)
{
  g_autoptr (Rig) rig = rig_new (BOXES "effect=blur");

  assert_refused (rig, gst_buffer_new (), "*do not fit a picture of 161×121 in I420");
  assert_refused (rig, gst_buffer_new_allocate (NULL, rig->info.size - 1, NULL), "*do not fit*");
  for (int i = 0; i < 6; i++) {
    GstBuffer *buffer = rig_draw (rig, START);
    GstVideoMeta *meta = gst_buffer_get_video_meta (buffer);

    meta->stride[0] = i == 0 ? RIG_WIDTH - 1 : i == 1 ? -meta->stride[0] : meta->stride[0];
    meta->stride[2] = i == 2 ? G_MAXINT : meta->stride[2];
    meta->offset[1] = i == 3 ? G_MAXSIZE : meta->offset[1];
    meta->height -= i == 4;
    meta->format = i == 5 ? GST_VIDEO_FORMAT_RGB : meta->format;
    assert_refused (rig, buffer, "*do not fit*");
  }
  rig_play (rig, START);
  g_assert_true (rig_is_at (rig, 0, START));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  gst_init (NULL, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GstPlugin) plugin = gst_plugin_load_file (argv[1], &error);
  g_assert_no_error (error);

  g_test_add_func ("/element/nothing-there", test_nothing_there);
  g_test_add_func ("/element/metadata", test_metadata);
  g_test_add_func ("/element/formats", test_formats);
  g_test_add_func ("/element/new-size", test_new_size);
  g_test_add_func ("/element/seeks", test_seeks);
  g_test_add_func ("/element/restart", test_restart);
  g_test_add_func ("/element/signals", test_signals);
  g_test_add_func ("/element/wrong-signals", test_wrong_signals);
  g_test_add_func ("/element/threads", test_threads);
  g_test_add_func ("/element/wrong-properties", test_wrong_properties);
  g_test_add_func ("/element/failing-closed", test_failing_closed);
  g_test_add_func ("/element/wrong-buffers", test_wrong_buffers);
  return g_test_run ();
}
