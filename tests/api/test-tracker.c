/* Trackers and detectors, used well and badly. */
#include <math.h>

#include "tests/api/samples.h"
#include "tests/faults/injector.h"
#include "tests/support/support.h"

#define CASCADE "frontalface_default"
#define ROUNDS 10

static void
show (LimpetTracker *tracker, int left)
{
  g_autoptr (LimpetFrame) frame = sample_frame (left);
  g_autoptr (GError) error = NULL;

  limpet_tracker_update (tracker, frame, &error);
  g_assert_no_error (error);
}

static guint
add (LimpetTracker *tracker, int left, GError **error)
{
  return limpet_tracker_add (tracker, left, SAMPLE_TOP, SAMPLE_SIDE, SAMPLE_SIDE, error);
}

static guint
count_results (LimpetTracker *tracker)
{
  g_autoptr (GPtrArray) results = limpet_tracker_get_results (tracker);

  return results->len;
}

/* The only object must be @id, and at @left or else lost. */
static void
assert_at (LimpetTracker *tracker, guint id, int left)
{
  g_autoptr (GPtrArray) results = limpet_tracker_get_results (tracker);
  g_assert_cmpuint (results->len, ==, 1);

  g_autoptr (LimpetResult) result = limpet_result_copy (results->pdata[0]);
  g_assert_cmpuint (result->id, ==, id);
  g_assert_cmpint (result->state, ==,
                   left == SAMPLE_NOWHERE ? LIMPET_STATE_LOST : LIMPET_STATE_TRACKED);
  if (left != SAMPLE_NOWHERE) {
    g_assert_cmpfloat_with_epsilon (result->x + result->width / 2, left + SAMPLE_SIDE / 2.0, 2);
    g_assert_cmpfloat_with_epsilon (result->y + result->height / 2, SAMPLE_TOP + SAMPLE_SIDE / 2.0,
                                    2);
  }
}

static void
test_life_of_a_target (void)
{
  g_autoptr (LimpetTracker) tracker = limpet_tracker_new (NULL, NULL);
  g_autoptr (LimpetTracker) other = g_object_new (LIMPET_TYPE_TRACKER, NULL);
  g_autoptr (LimpetFrame) far = sample_frame (60);
  g_autofree char *path = sample_path ("square.target");

  g_assert_true (limpet_tracker_warm_up (tracker, NULL));
  show (tracker, 10);
  g_assert_cmpuint (add (tracker, 10, NULL), ==, 1);
  for (int left = 12; left < 24; left += 2) {
    show (tracker, left);
    assert_at (tracker, 1, left);
  }
  g_assert_true (limpet_tracker_jump (tracker, far, NULL));
  assert_at (tracker, 1, SAMPLE_NOWHERE);
  g_assert_true (
      limpet_tracker_correct (tracker, 1, 60, SAMPLE_TOP, SAMPLE_SIDE, SAMPLE_SIDE, NULL));
  show (tracker, 58);
  assert_at (tracker, 1, 58);

  g_assert_true (limpet_tracker_save_target (tracker, 1, path, NULL));
  g_assert_true (limpet_tracker_remove (tracker, 1, NULL));
  g_assert_cmpuint (add (tracker, 58, NULL), ==, 2);
  assert_at (tracker, 2, 58);

  g_assert_cmpuint (count_results (other), ==, 0);
  g_assert_cmpuint (limpet_tracker_load_target (other, path, NULL), ==, 1);
  assert_at (other, 1, SAMPLE_NOWHERE);
  for (int i = 0; i < ROUNDS; i++)
    show (other, 30);
  assert_at (other, 1, 30);
}

static void
test_wrong_boxes_ids_and_order (void)
{
  static const double boxes[][4] = {
    { NAN, 0, 9, 9 },      { 0, NAN, 9, 9 },       { 0, 0, NAN, 9 }, { 0, 0, 9, NAN },
    { 0, 0, INFINITY, 9 }, { -INFINITY, 0, 9, 9 }, { 0, 0, 0, 9 },   { 20, 20, -9, -9 },
    { 1e300, 0, 9, 9 },    { -20, 0, 9, 9 },       { 0, 0, 3, 9 },   { SAMPLE_WIDTH - 1, 0, 9, 9 },
  };
  static const guint ids[] = { 0, 2, 3, G_MAXUINT };
  g_autoptr (LimpetTracker) tracker = limpet_tracker_new (NULL, NULL);
  g_autoptr (LimpetFrame) empty = g_object_new (LIMPET_TYPE_FRAME, NULL);
  g_autofree char *path = sample_path ("none.target");
  g_autoptr (GError) error = NULL;

  assert_refused (add (tracker, 10, &error), "needs a frame");
  assert_refused (limpet_tracker_update (tracker, empty, &error), "no pixels");
  assert_refused (limpet_tracker_jump (tracker, empty, &error), "no pixels");
  show (tracker, 10);
  for (gsize i = 0; i < G_N_ELEMENTS (boxes); i++) {
    const double *box = boxes[i];

    assert_refused (limpet_tracker_add (tracker, box[0], box[1], box[2], box[3], &error), "box");
    if (i == 0)
      g_assert_cmpuint (add (tracker, 10, NULL), ==, 1);
    assert_refused (limpet_tracker_correct (tracker, 1, box[0], box[1], box[2], box[3], &error),
                    "box");
  }
  g_assert_true (limpet_tracker_remove (tracker, add (tracker, 50, NULL), NULL));
  for (gsize i = 0; i < G_N_ELEMENTS (ids); i++) {
    assert_refused (limpet_tracker_correct (tracker, ids[i], 0, 0, 9, 9, &error), "no target");
    assert_refused (limpet_tracker_remove (tracker, ids[i], &error), "no target");
    assert_refused (limpet_tracker_save_target (tracker, ids[i], path, &error), "no target");
    g_assert_false (limpet_tracker_remove (tracker, ids[i], NULL));
  }
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
  show (tracker, 12);
  assert_at (tracker, 1, 12);

  g_assert_null (limpet_tracker_new ("no such device", &error));
  g_assert_nonnull (strstr (error->message, "no such device"));
}

static void
test_wrong_files (void)
{
  g_autoptr (LimpetTracker) tracker = limpet_tracker_new (NULL, NULL);
  g_autofree char *clip = sample_video (2), *path = sample_path ("square.target");
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (limpet_tracker_load_target (tracker, path, NULL), ==, 0);
  g_assert_cmpuint (limpet_tracker_load_target (tracker, clip, &error), ==, 0);
  g_assert_error (error, LIMPET_ERROR, LIMPET_ERROR_FORMAT);
  g_clear_error (&error);
  g_assert_null (limpet_detector_new_for_cascade (path, NULL, NULL, NULL));
  g_assert_null (limpet_detector_new_for_cascade (clip, NULL, NULL, &error));
  g_assert_error (error, LIMPET_ERROR, LIMPET_ERROR_FORMAT);
  g_clear_error (&error);

  show (tracker, 10);
  g_assert_cmpuint (add (tracker, 10, NULL), ==, 1);
  assert_refused (limpet_tracker_save_target (tracker, 1, clip, &error), clip);
  g_autoptr (LimpetVideo) video = limpet_video_open (clip, NULL, NULL);
  g_assert_cmpint (limpet_video_get_n_frames (video), ==, 2);

  g_autoptr (LimpetTracker) frameless = limpet_tracker_new (NULL, NULL);
  g_assert_true (limpet_tracker_save_target (tracker, 1, path, NULL));
  g_assert_cmpuint (limpet_tracker_load_target (frameless, path, NULL), ==, 1);
  assert_refused (limpet_tracker_correct (frameless, 1, 0, 0, 9, 9, &error), "needs a frame");
  g_assert_true (limpet_tracker_save_target (frameless, 1, path, NULL));
}

static void
test_wrong_detectors (void)
{
  g_autoptr (LimpetDetector) cascade =
      limpet_detector_new_for_cascade (CASCADE, NULL, "no such", NULL);
  g_autoptr (LimpetDetector) bare = g_object_new (LIMPET_TYPE_DETECTOR, NULL);
  g_autoptr (LimpetTracker) tracker = limpet_tracker_new (NULL, NULL);
  g_autoptr (LimpetFrame) frame = sample_frame (10);
  g_autoptr (GError) error = NULL;

  assert_refused (limpet_detector_new ("", NULL, &error), "Name a class");
  assert_refused (limpet_detector_new ("face,dragon", NULL, &error), "dragon");
  assert_refused (limpet_detector_detect (bare, frame, &error), "Name a class");
  assert_refused (limpet_tracker_find (tracker, bare, &error), "Name a class");
  assert_refused (limpet_detector_set_network_options (bare, NAN, 1, &error), "score");
  assert_refused (limpet_detector_set_network_options (bare, 0.5, 9, &error), "detail");
  assert_refused (limpet_detector_set_cascade_options (bare, 1.1, 3, &error), "no cascade");
  assert_refused (limpet_detector_set_network_options (cascade, 0.5, 1, &error), "no network");
  assert_refused (limpet_detector_set_cascade_options (cascade, 1, 3, &error), "scale factor");
  assert_refused (limpet_detector_set_cascade_options (cascade, NAN, 3, &error), "scale factor");
  assert_refused (limpet_detector_set_cascade_options (cascade, 1.1, -1, &error), "negative");
  assert_refused (limpet_detector_set_size_range (cascade, -1, 0, &error), "negative");
  assert_refused (limpet_detector_set_size_range (cascade, 30, 20, &error), "below");
  g_assert_null (limpet_detector_detect (cascade, frame, NULL));

  g_assert_null (limpet_detector_new ("face", NULL, &error));
  g_assert_error (error, LIMPET_ERROR, LIMPET_ERROR_UNAVAILABLE);
}

/* Takes a target and @detector through frames of absurd sizes, times and pixel shapes. */
static void
try_odd_frames (LimpetDetector *detector)
{
  static const int sizes[][2] = { { 1, 1 }, { 2, 301 }, { 301, 2 }, { 7, 5 } };
  static const double oddities[] = { NAN, 1e300, -INFINITY, 1e-300 };
  g_autoptr (LimpetTracker) tracker = limpet_tracker_new (NULL, NULL);
  g_autoptr (GError) error = NULL;

  show (tracker, 10);
  add (tracker, 10, NULL);
  g_assert_true (limpet_tracker_find (tracker, detector, NULL));
  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++) {
    gsize size = 3 * sizes[i][0] * sizes[i][1];
    g_autofree guint8 *pixels = g_malloc0 (size);
    g_autoptr (LimpetFrame) frame =
        limpet_frame_new (LIMPET_PIXEL_FORMAT_BGR, sizes[i][0], sizes[i][1], 0, pixels, size, NULL);

    limpet_frame_set_time (frame, oddities[i]);
    limpet_frame_set_pixel_aspect (frame, oddities[i]);
    limpet_tracker_update (tracker, frame, &error);
    g_assert_no_error (error);

    g_autoptr (GPtrArray) found = limpet_detector_detect (detector, frame, &error);
    g_assert_no_error (error);
    g_assert_cmpuint (found->len, ==, 0);
  }
  g_assert_true (limpet_tracker_find (tracker, NULL, NULL));
  show (tracker, 10);
  g_assert_true (
      limpet_tracker_correct (tracker, 1, 10, SAMPLE_TOP, SAMPLE_SIDE, SAMPLE_SIDE, NULL));
  show (tracker, 12);
  assert_at (tracker, 1, 12);
}

static void
test_odd_frames (void)
{
  g_autoptr (LimpetDetector) detector = limpet_detector_new_for_cascade (CASCADE, NULL, NULL, NULL);
  g_autoptr (LimpetFrame) frame = sample_frame (10);

  try_odd_frames (detector);
  g_assert_true (limpet_detector_set_cascade_options (detector, 1e300, G_MAXINT, NULL));
  try_odd_frames (detector);
  g_assert_true (limpet_detector_set_size_range (detector, G_MAXINT, G_MAXINT, NULL));

  g_autoptr (GPtrArray) found = limpet_detector_detect (detector, frame, NULL);
  g_assert_cmpuint (found->len, ==, 0);
}

static void
test_odd_frames_with_networks (void)
{
  if (!test_use_models ())
    return;

  g_autoptr (LimpetDetector) detector = limpet_detector_new ("face", NULL, NULL);
  try_odd_frames (detector);
}

static void
test_device_fails (void)
{
  g_autoptr (LimpetTracker) tracker = limpet_tracker_new (NULL, NULL);
  g_autoptr (LimpetFrame) frame = sample_frame (12);
  g_autoptr (GError) error = NULL;

  show (tracker, 10);
  add (tracker, 10, NULL);
  fault_arm (1);
  g_assert_false (limpet_tracker_update (tracker, frame, NULL));
  fault_arm (0);
  g_assert_cmpuint (count_results (tracker), ==, 0);
  g_assert_cmpuint (add (tracker, 10, &error), ==, 0);
  g_assert_error (error, LIMPET_ERROR, LIMPET_ERROR_DEVICE);
}

static gpointer
come_and_go (gpointer tracker)
{
  for (int i = 0; i < ROUNDS / 2; i++) {
    show (tracker, 10);
    g_assert_true (limpet_tracker_remove (tracker, add (tracker, 10, NULL), NULL));
  }
  return NULL;
}

static void
test_threads_take_turns (void)
{
  g_autoptr (LimpetTracker) tracker = g_object_new (LIMPET_TYPE_TRACKER, NULL);
  GThread *thread = g_thread_new ("other", come_and_go, tracker);

  come_and_go (tracker);
  g_thread_join (thread);
  g_assert_cmpuint (add (tracker, 10, NULL), ==, ROUNDS + 1);
  assert_at (tracker, ROUNDS + 1, 10);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/api/life-of-a-target", test_life_of_a_target);
  g_test_add_func ("/api/wrong-boxes-ids-and-order", test_wrong_boxes_ids_and_order);
  g_test_add_func ("/api/wrong-files", test_wrong_files);
  g_test_add_func ("/api/wrong-detectors", test_wrong_detectors);
  g_test_add_func ("/api/odd-frames", test_odd_frames);
  g_test_add_func ("/api/odd-frames-with-networks", test_odd_frames_with_networks);
  g_test_add_func ("/api/device-fails", test_device_fails);
  g_test_add_func ("/api/threads-take-turns", test_threads_take_turns);
  return g_test_run ();
}
