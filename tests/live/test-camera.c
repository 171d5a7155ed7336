/* Sessions on the mock camera, which is linked in. */
#include <glib/gstdio.h>

#include "core/jobs/live/commands/camera.h"
#include "core/media/live/demo/demo.h"
#include "core/media/live/gstreamer.h"
#include "tests/live/waiting.h"

#define RAW(w, h, rate) "video/x-raw,format=YUY2,width=" #w ",height=" #h ",framerate=" rate ";"
#define JPEG(w, h, rate) "image/jpeg,width=" #w ",height=" #h ",framerate=" rate ";"
#define SMALL RAW (160, 90, "30/1")

void gst_plugin_limpetmock_register (void);

static const char *
plug (const char *file, const char *modes, const char *more)
{
  g_autofree char *text = g_strdup_printf ("[camera]\nname=Mock\nmodes=%s\n%s\n", modes, more);

  g_assert_true (g_file_set_contents (scratch (file), text, -1, NULL));
  return scratch (file);
}

static Watcher *
open_camera (const char *path)
{
  g_autoptr (LmpSource) source = lmp_source_new_camera (path, NULL);

  return watcher_new (lmp_session_new_for_source (source, NULL));
}

static void
test_default_mode (void)
{
  static const char *const cases[][2] = {
    { JPEG (640, 480, "30/1"), "640×480, 30 fps, MJPEG" },
    { RAW (1280, 720, "10/1") JPEG (1280, 720, "30/1") RAW (640, 480, "30/1"),
      "1280×720, 30 fps, MJPEG" },
    { RAW (1920, 1080, "5/1") RAW (640, 480, "30000/1001"), "640×480, 29.97 fps" },
    { JPEG (640, 480, "30/1") RAW (640, 480, "30/1"), "640×480, 30 fps" },
    { JPEG (3840, 2160, "30/1") JPEG (1920, 1080, "60/1") JPEG (1920, 1080, "30/1"),
      "1920×1080, 30 fps, MJPEG" },
    { "video/x-raw,width=640,height=480,framerate={5/1,15/1}", "640×480, 15 fps" },
    { "video/x-raw,width=[32,1296],height=[32,720],framerate=[1/1,90/1]", "1296×720, 30 fps" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    const char *path = plug ("a.camera", cases[i][0], "");
    g_autoptr (GPtrArray) cameras = lmp_camera_probe ();
    LmpCameraMode mode;

    g_assert_true (
        lmp_camera_choose_mode (lmp_camera_choose (cameras, path, NULL), NULL, &mode, NULL));
    g_autofree char *text = lmp_camera_mode_to_string (&mode);
    g_assert_cmpstr (text, ==, cases[i][1]);
    g_remove (path);
  }
}

static gboolean
lists (GListModel *list, const char *path)
{
  for (guint i = 0; i < g_list_model_get_n_items (list); i++) {
    g_autoptr (LmpCamera) camera = g_list_model_get_item (list, i);
    if (g_str_equal (lmp_camera_get_id (camera), path))
      return TRUE;
  }
  return FALSE;
}

static void
test_list (void)
{
  const char *first = plug ("a.camera", SMALL, "");
  g_autoptr (GListModel) list = lmp_camera_list_new ();

  WAIT_UNTIL (lists (list, first));
  const char *second = plug ("b.camera", SMALL, "");
  WAIT_UNTIL (lists (list, second));
  g_remove (first);
  WAIT_UNTIL (!lists (list, first));
  g_assert_true (lists (list, second));
  g_remove (second);
  WAIT_UNTIL (!lists (list, second));
}

static void
test_controls (void)
{
  const char *path = plug ("a.camera", SMALL, "controls=true");
  g_autoptr (Watcher) w = open_camera (path);
  const LmpControl *exposure = &w->status->controls[LMP_CONTROL_EXPOSURE];
  const LmpControl *focus = &w->status->controls[LMP_CONTROL_FOCUS];

  WAIT_UNTIL (w->input == LMP_INPUT_RUNNING);
  g_assert_true (exposure->available && exposure->automatic && focus->automatic);
  g_assert_cmpint (exposure->high, ==, 2047);

  lmp_session_set_control (w->session, LMP_CONTROL_EXPOSURE, FALSE, 100);
  lmp_session_set_control (w->session, LMP_CONTROL_FOCUS, FALSE, 35);
  WAIT_UNTIL (focus->value == 35);
  g_assert_true (!exposure->automatic && exposure->value == 100);
  lmp_session_set_control (w->session, LMP_CONTROL_EXPOSURE, TRUE, 0);
  WAIT_UNTIL (exposure->automatic);
  lmp_session_set_control (w->session, LMP_CONTROL_FOCUS, FALSE, 9999);
  WAIT_UNTIL (w->failures->len == 1);

  /* A camera forgets its settings when it is unplugged. */
  g_remove (path);
  WAIT_UNTIL (w->input == LMP_INPUT_LOST);
  g_remove (scratch ("a.camera.controls"));
  plug ("a.camera", SMALL, "controls=true");
  WAIT_UNTIL (w->input == LMP_INPUT_RUNNING);
  g_assert_true (!focus->automatic && focus->value == 35);
  g_remove (path);
}

static void
test_change_of_mode (void)
{
  const char *path = plug ("a.camera", JPEG (400, 226, "30/1") SMALL, "");
  g_autoptr (Watcher) w = open_camera (path);

  WAIT_UNTIL (w->last != NULL);
  g_assert_cmpint (w->last->frame->width, ==, 400);
  g_assert_false (w->status->controls[LMP_CONTROL_FOCUS].available);

  lmp_session_set_mode (w->session, &(LmpCameraMode){ 123, 45 });
  WAIT_UNTIL (w->failures->len == 1);
  lmp_session_set_mode (w->session, &(LmpCameraMode){ 160, 90 });
  WAIT_UNTIL (w->last->frame->width == 160);
  g_assert_true (w->last->jumped);
  WAIT_UNTIL (w->status->mode.width == 160);
  g_assert_cmpuint (w->losses, ==, 0);
  g_remove (path);
}

static void
test_twins (void)
{
  const char *path = plug ("b.camera", SMALL, ""), *twin = plug ("a.camera", SMALL, "");
  g_autoptr (Watcher) w = open_camera (path);

  WAIT_UNTIL (w->input == LMP_INPUT_RUNNING);
  g_remove (path);
  WAIT_UNTIL (w->input == LMP_INPUT_LOST);
  const char *moved = plug ("c.camera", SMALL, "");
  WAIT_UNTIL (w->input == LMP_INPUT_RUNNING);
  g_assert_cmpstr (lmp_camera_get_id (w->status->camera), ==, moved);
  g_remove (twin);
  g_remove (moved);
}

/* The kernel gives the lowest free device file to whichever camera is plugged in next. */
static void
test_back_in_anothers_place (gconstpointer name)
{
  const char *path = plug ("b.camera", SMALL, ""), *other = plug ("a.camera", SMALL, name);
  g_autoptr (Watcher) w = open_camera (path);

  WAIT_UNTIL (w->input == LMP_INPUT_RUNNING);
  g_remove (other);
  g_remove (path);
  WAIT_UNTIL (w->input == LMP_INPUT_LOST);
  plug ("a.camera", SMALL, "");
  WAIT_UNTIL (w->input == LMP_INPUT_RUNNING);
  g_assert_cmpstr (lmp_camera_get_id (w->status->camera), ==, other);
  g_remove (other);
}

static void
count_frame (LmpFrame *frame, gboolean may_wait, gpointer count)
{
  g_atomic_int_inc ((int *) count);
}

static void
ignore (gpointer unused)
{
}

static void
test_never_behind (void)
{
  const char *path = plug ("a.camera", SMALL, "");
  g_autoptr (LmpSource) source = lmp_source_new_camera (path, NULL);
  int arrived = 0;
  g_autoptr (LmpFeed) feed = lmp_feed_new (source, &(LmpFeedOptions){ 0 }, ignore, NULL);

  lmp_feed_set_tap (feed, count_frame, &arrived);
  lmp_feed_start (feed);
  WAIT_UNTIL (g_atomic_int_get (&arrived) >= 12);

  /* The first frame is kept, as a box may be meant for it. The twelfth may be on its way. */
  g_autoptr (LmpFrame) first = lmp_feed_take_frame (feed, NULL);
  g_autoptr (LmpFrame) newest = lmp_feed_take_frame (feed, NULL);
  g_assert_cmpint (first->number, ==, 0);
  g_assert_cmpint (newest->number, >=, 10);
  g_remove (path);
}

static void
test_demo (void)
{
  g_autoptr (LmpFrame) first = lmp_demo_draw (7);
  g_autoptr (LmpFrame) other = lmp_demo_draw (100);
  g_autoptr (LmpFrame) again = lmp_demo_draw (7 + LMP_DEMO_FRAMES);
  gsize size = lmp_frame_get_plane_size (first, 0);

  g_assert_cmpmem (first->planes[0], size, again->planes[0], size);
  g_assert_true (memcmp (first->planes[0], other->planes[0], size) != 0);

  g_autoptr (LmpSource) source = lmp_source_new_demo ();
  g_autoptr (Watcher) w = watcher_new (lmp_session_new_for_source (source, NULL));
  while (!is_tracked (w->last, 1)) {
    g_ptr_array_set_size (w->updates, 0);
    w->last = NULL;
    WAIT_UNTIL (w->last != NULL);
  }
  LmpBox face = lmp_demo_get_box (watcher_get_number (w));
  g_assert_cmpfloat (lmp_box_overlap (&find_target (w->last, 1)->box, &face), >, 0.6);
}

int
main (int argc, char **argv)
{
  start_tests (&argc, &argv);
  g_setenv ("LIMPET_MOCK_CAMERAS", scratch (""), TRUE);
  lmp_gst_init ();
  gst_plugin_limpetmock_register ();

  g_test_add_func ("/camera/default-mode", test_default_mode);
  g_test_add_func ("/camera/controls", test_controls);
  g_test_add_func ("/camera/change-of-mode", test_change_of_mode);
  g_test_add_func ("/camera/twins", test_twins);
  g_test_add_data_func ("/camera/back-in-a-twins-place", "", test_back_in_anothers_place);
  g_test_add_data_func ("/camera/back-in-a-strangers-place", "name=Other",
                        test_back_in_anothers_place);
  g_test_add_func ("/camera/never-behind", test_never_behind);
  /* After the others: until its monitor has stopped, probes see that monitor's lagging list. */
  g_test_add_func ("/camera/list", test_list);
  g_test_add_func ("/demo/starts-tracked", test_demo);
  return finish_tests ();
}
