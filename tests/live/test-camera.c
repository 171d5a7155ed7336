/* Sessions on cameras, through v4l2src and the stand-in for its driver, which is linked in. */
#include <glib/gstdio.h>
#include <linux/videodev2.h>

#include "core/jobs/live/commands/camera.h"
#include "core/media/live/demo/demo.h"
#include "tests/live/waiting.h"

#define RAW(w, h, rate) "YUYV " #w "x" #h " " rate ";"
#define JPEG(w, h, rate) "MJPG " #w "x" #h " " rate ";"
#define GREY(w, h, rate) "GREY " #w "x" #h " " rate ";"
#define SMALL RAW (160, 90, "30/1")

static const char *
plug (const char *file, const char *modes, const char *more)
{
  g_autofree char *text = g_strdup_printf ("[camera]\nname=Test\nmodes=%s\n%s\n", modes, more);
  g_autofree char *settings = g_strconcat (file, ".settings", NULL);

  g_assert_true (g_file_set_contents (scratch (settings), text, -1, NULL));
  g_assert_true (g_file_set_contents (scratch (file), "", 0, NULL));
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
    { RAW (640, 480, "5/1") RAW (640, 480, "15/1"), "640×480, 15 fps" },
    { RAW (1296, 720, "90/1 or less"), "1296×720, 30 fps" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    const char *path = plug ("video0", cases[i][0], "");
    g_autoptr (GPtrArray) cameras = lmp_camera_probe ();
    LmpCameraMode mode;

    g_assert_true (
        lmp_camera_choose_mode (lmp_camera_choose (cameras, path, NULL), NULL, &mode, NULL));
    g_autofree char *text = lmp_camera_mode_to_string (&mode);
    g_assert_cmpstr (text, ==, cases[i][1]);
    g_remove (path);
  }
}

static void
test_default_camera (void)
{
  static const struct {
    const char *name, *modes;
    gboolean is_infrared;
  } cases[] = {
    { "name=Integrated_Webcam_HD: Integrated_Webcam_HD", GREY (640, 360, "15/1"), TRUE },
    { "name=Integrated_Webcam_HD: Integrated_Webcam_HD", RAW (340, 374, "30/1"), TRUE },
    { "name=Integrated Camera: Integrated IR Camera", RAW (640, 360, "15/1"), TRUE },
    { "name=USB2.0 HD UVC WebCam: USB2.0 IR", RAW (640, 480, "30/1"), TRUE },
    { "name=Infrared Camera", RAW (640, 480, "30/1"), TRUE },
    { "name=Integrated Camera: Integrated Camera", RAW (640, 480, "30/1"), FALSE },
    { "name=MIRROR Iriun Mark I", RAW (352, 288, "30/1") GREY (352, 288, "30/1"), FALSE },
  };
  const char *second = plug ("video2", SMALL, "");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    const char *first = plug ("video0", cases[i].modes, cases[i].name);
    g_autoptr (GPtrArray) cameras = lmp_camera_probe ();

    g_assert_cmpstr (lmp_camera_get_id (lmp_camera_choose (cameras, NULL, NULL)), ==,
                     cases[i].is_infrared ? second : first);
    g_assert_nonnull (lmp_camera_choose (cameras, first, NULL));
    g_remove (first);
  }
  g_remove (second);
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
  const char *first = plug ("video0", SMALL, "");
  g_autoptr (GListModel) list = lmp_camera_list_new ();

  WAIT_UNTIL (lists (list, first));
  const char *second = plug ("video1", SMALL, "");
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
  const char *path = plug ("video0", SMALL, "controls=true");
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
  plug ("video0", SMALL, "controls=true");
  WAIT_UNTIL (w->input == LMP_INPUT_RUNNING);
  g_assert_true (!focus->automatic && focus->value == 35);
  g_remove (path);
}

/* The camera was left with a manual exposure, which is what the next program must find. */
static void
test_controls_are_put_back (void)
{
  static const gint32 before[] = { V4L2_EXPOSURE_MANUAL, 700, TRUE, 20 };
  const char *path = plug ("video0", SMALL, "controls=true");
  g_autofree char *after = NULL;
  gsize size;

  g_assert_true (g_file_set_contents (path, (const char *) before, sizeof before, NULL));
  Watcher *w = open_camera (path);
  WAIT_UNTIL (w->input == LMP_INPUT_RUNNING);
  lmp_session_set_control (w->session, LMP_CONTROL_EXPOSURE, FALSE, 100);
  lmp_session_set_control (w->session, LMP_CONTROL_EXPOSURE, TRUE, 0);
  lmp_session_set_control (w->session, LMP_CONTROL_FOCUS, FALSE, 35);
  WAIT_UNTIL (w->status->controls[LMP_CONTROL_FOCUS].value == 35);
  watcher_free (w);

  g_rename (path, scratch ("unplugged"));
  g_assert_true (g_file_get_contents (scratch ("unplugged"), &after, &size, NULL));
  g_assert_cmpmem (after, size, before, sizeof before);
}

static void
test_change_of_mode (void)
{
  const char *path = plug ("video0", JPEG (400, 226, "30/1") SMALL, "");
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
  const char *path = plug ("video1", SMALL, ""), *twin = plug ("video0", SMALL, "");
  g_autoptr (Watcher) w = open_camera (path);

  WAIT_UNTIL (w->input == LMP_INPUT_RUNNING);
  g_remove (path);
  WAIT_UNTIL (w->input == LMP_INPUT_LOST);
  const char *moved = plug ("video2", SMALL, "");
  WAIT_UNTIL (w->input == LMP_INPUT_RUNNING);
  g_assert_cmpstr (lmp_camera_get_id (w->status->camera), ==, moved);
  g_remove (twin);
  g_remove (moved);
}

/* The kernel gives the lowest free device file to whichever camera is plugged in next. */
static void
test_back_in_anothers_place (gconstpointer name)
{
  const char *path = plug ("video1", SMALL, ""), *other = plug ("video0", SMALL, name);
  g_autoptr (Watcher) w = open_camera (path);

  WAIT_UNTIL (w->input == LMP_INPUT_RUNNING);
  g_remove (other);
  g_remove (path);
  WAIT_UNTIL (w->input == LMP_INPUT_LOST);
  plug ("video0", SMALL, "");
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
  const char *path = plug ("video0", SMALL, "");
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
  g_setenv ("LIMPET_TEST_CAMERAS", scratch (""), TRUE);
  g_setenv ("GST_PLUGIN_FEATURE_RANK", "libcameraprovider:0", TRUE);

  g_test_add_func ("/camera/default-mode", test_default_mode);
  g_test_add_func ("/camera/default-camera", test_default_camera);
  g_test_add_func ("/camera/controls", test_controls);
  g_test_add_func ("/camera/controls-are-put-back", test_controls_are_put_back);
  g_test_add_func ("/camera/change-of-mode", test_change_of_mode);
  g_test_add_func ("/camera/twins", test_twins);
  g_test_add_data_func ("/camera/back-in-a-twins-place", "", test_back_in_anothers_place);
  g_test_add_data_func ("/camera/back-in-a-strangers-place", "name=Other",
                        test_back_in_anothers_place);
  g_test_add_func ("/camera/never-behind", test_never_behind);
  g_test_add_func ("/camera/list", test_list);
  g_test_add_func ("/demo/starts-tracked", test_demo);
  return finish_tests ();
}
