/* The whole tracker, on made-up scenes. */
#include "core/track/tracker.h"

#include <math.h>

#include "core/detect/cascade.h"
#include "core/track/pose.h"
#include "tests/support/support.h"
#include "tests/track/scene.h"

#define WIDTH 240
#define HEIGHT 160

static const LmpPose start = { 60, 70, 36, 44 }, elsewhere = { 190, 110, 36, 44 };

static const LmpResult *
result_of (LmpTracker *tracker, guint index)
{
  return &g_array_index (lmp_tracker_get_results (tracker), LmpResult, index);
}

/* Steps into a frame with object 1 at @first and object 2 at @second, where they are given. */
static const LmpResult *
show (LmpTracker *tracker, const LmpPose *first, const LmpPose *second)
{
  static LmpFrame *background;
  g_autoptr (LmpFrame) frame = lmp_frame_new (LMP_PIXELS_RGB, WIDTH, HEIGHT);
  g_autoptr (GError) error = NULL;

  if (background == NULL)
    background = scene_new (WIDTH, HEIGHT);
  memcpy (frame->planes[0], background->planes[0], lmp_frame_get_plane_size (frame, 0));
  if (first != NULL)
    scene_paint (frame, *first, 1);
  if (second != NULL)
    scene_paint (frame, *second, 2);
  lmp_tracker_step (tracker, frame, &error);
  g_assert_no_error (error);
  return lmp_tracker_get_results (tracker)->len > 0 ? result_of (tracker, 0) : NULL;
}

static void
place (LmpTracker *tracker, guint id, LmpPose pose)
{
  g_autoptr (GError) error = NULL;
  LmpBox box = lmp_pose_to_box (&pose);

  lmp_tracker_place (tracker, id, &box, &error);
  g_assert_no_error (error);
}

static double
overlap (const LmpResult *result, LmpPose pose)
{
  LmpBox box = lmp_pose_to_box (&pose);

  return result->state == LMP_STATE_LOST ? 0 : lmp_box_overlap (&result->box, &box);
}

/* A tracker that has followed object 1 for a while, and ends with it at the start. */
static LmpTracker *
new_trained (LmpQueue *queue, const char *without)
{
  LmpTracker *tracker = scene_new_tracker (queue, without);

  show (tracker, &start, NULL);
  place (tracker, 1, start);
  for (int i = 1; i <= 24; i++) {
    LmpPose pose = lmp_pose_shift (start, 0.4 * sin (i * G_PI / 12), 0.2 * sin (i * G_PI / 6));
    g_assert_cmpfloat (overlap (show (tracker, &pose, NULL), pose), >, 0.7);
  }
  return tracker;
}

static void
assert_found (LmpTracker *tracker, LmpPose pose)
{
  for (int i = 0; i < 8; i++)
    show (tracker, &pose, NULL);
  g_assert_cmpfloat (overlap (result_of (tracker, 0), pose), >, 0.7);
}

static void
test_size_aspect_and_turn (LmpQueue *queue)
{
  g_autoptr (LmpTracker) tracker = new_trained (queue, NULL);
  LmpPose pose = start;

  for (int i = 0; i < 60; i++) {
    pose = (LmpPose){ pose.x + 1.5f, pose.y, pose.w * 1.01f, pose.h * 1.004f, pose.angle + 0.02f };
    g_assert_cmpfloat (overlap (show (tracker, &pose, NULL), pose), >, 0.75);
    g_assert_cmpint (result_of (tracker, 0)->state, ==, LMP_STATE_TRACKED);
  }
}

/* Two and a half turns, from a box that was drawn askew. */
static void
test_turning (LmpQueue *queue)
{
  g_autoptr (LmpTracker) tracker = scene_new_tracker (queue, NULL);
  LmpPose pose = { 60, 80, 56, 32, G_PI / 6 };
  LmpBox box = lmp_box_around (pose.x, pose.y, pose.w, pose.h);

  show (tracker, &pose, NULL);
  g_assert_false (lmp_tracker_place_turned (tracker, 1, &box, NAN, NULL));
  g_assert_true (lmp_tracker_place_turned (tracker, 1, &box, 390, NULL));
  g_assert_cmpfloat (result_of (tracker, 0)->angle, ==, 390);
  for (int i = 1; i <= 100; i++) {
    pose.x += 1;
    pose.angle += G_PI / 20;
    box = lmp_box_around (pose.x, pose.y, pose.w, pose.h);

    const LmpResult *result = show (tracker, &pose, NULL);
    g_assert_cmpfloat_with_epsilon (result->angle, 390 + 9 * i, i < 10 ? 4 : 2);
    g_assert_cmpfloat (lmp_box_overlap (&result->box, &box), >, 0.8);
  }

  place (tracker, 1, pose);
  g_assert_false (show (tracker, &pose, NULL)->turns);
  g_assert_cmpfloat (result_of (tracker, 0)->angle, ==, 0);
}

static void
test_fast_motion (LmpQueue *queue)
{
  g_autoptr (LmpTracker) tracker = new_trained (queue, NULL);
  LmpPose pose = lmp_pose_shift (start, 2, 0.5);

  g_assert_cmpfloat (overlap (show (tracker, &pose, NULL), pose), >, 0.7);
}

static void
test_learns_nothing_while_lost (LmpQueue *queue)
{
  g_autoptr (LmpTracker) tracker = new_trained (queue, NULL);
  g_autoptr (LmpFrame) black = lmp_frame_new (LMP_PIXELS_GREY, WIDTH, HEIGHT);
  g_autoptr (GBytes) before = lmp_tracker_save_target (tracker, 1, NULL);

  for (int i = 0; i < 20; i++) {
    if (i < 10)
      g_assert_true (lmp_tracker_step (tracker, black, NULL));
    else
      show (tracker, NULL, &start);
    g_assert_cmpint (result_of (tracker, 0)->state, ==, LMP_STATE_LOST);
    g_assert_true (result_of (tracker, 0)->confidence >= 0 &&
                   result_of (tracker, 0)->confidence < 0.5);
  }

  g_autoptr (GBytes) after = lmp_tracker_save_target (tracker, 1, NULL);
  g_assert_true (g_bytes_equal (before, after));
  assert_found (tracker, elsewhere);
}

static void
test_partly_hidden_is_doubtful (LmpQueue *queue)
{
  g_autoptr (LmpTracker) tracker = new_trained (queue, NULL);
  const LmpResult *result = result_of (tracker, 0);
  guint revision = 0;

  /* Object 2 slides over it. */
  for (int i = 0; i < 14 && result->state == LMP_STATE_TRACKED; i++) {
    LmpPose cover = lmp_pose_shift (start, 1 - i / 14.0, 0);

    revision = result->revision;
    result = show (tracker, &start, &cover);
  }
  g_assert_cmpint (result->state, ==, LMP_STATE_DOUBTFUL);
  g_assert_cmpfloat (overlap (result, start), >, 0.6);
  g_assert_cmpuint (result->revision, ==, revision);
}

static void
test_two_targets_cross (LmpQueue *queue)
{
  g_autoptr (LmpTracker) tracker = scene_new_tracker (queue, NULL);
  LmpPose first = start, second = { 180, 72, 40, 48 };

  show (tracker, &first, &second);
  place (tracker, 7, second);
  place (tracker, 3, first);
  g_assert_cmpuint (lmp_tracker_next_id (tracker), ==, 8);
  for (int i = 0; i < 40; i++) {
    first.x += 3;
    second.x -= 3;
    show (tracker, &first, &second);
    /* The one behind keeps its path, and does not claim to be seen. */
    g_assert_cmpfloat (overlap (result_of (tracker, 0), first), >, 0.6);
    g_assert_cmpfloat (overlap (result_of (tracker, 1), second), >, 0.6);
    if (lmp_pose_overlap (&first, &second) > 0.75)
      g_assert_cmpint (result_of (tracker, 0)->state, ==, LMP_STATE_DOUBTFUL);
  }
  g_assert_cmpuint (result_of (tracker, 0)->id, ==, 3);
  g_assert_cmpfloat (overlap (result_of (tracker, 0), first), >, 0.7);
  g_assert_cmpfloat (overlap (result_of (tracker, 1), second), >, 0.7);

  lmp_tracker_remove (tracker, 7);
  g_assert_cmpuint (lmp_tracker_get_results (tracker)->len, ==, 1);
  g_assert_cmpfloat (overlap (show (tracker, &first, &second), first), >, 0.7);
}

static void
test_same_input_same_result (LmpQueue *queue)
{
  g_autoptr (LmpTracker) one = new_trained (queue, NULL);
  g_autoptr (LmpTracker) other = new_trained (queue, NULL);
  g_autoptr (GBytes) first = lmp_tracker_save_target (one, 1, NULL);
  g_autoptr (GBytes) second = lmp_tracker_save_target (other, 1, NULL);

  g_assert_true (g_bytes_equal (first, second));
}

static void
test_each_part_left_out (LmpQueue *queue)
{
  static const char *const parts[] = { "detector", "ncc", "mean-shift", "filter" };

  for (guint part = 0; part < G_N_ELEMENTS (parts); part++) {
    g_autoptr (LmpTracker) tracker = new_trained (queue, parts[part]);

    for (int i = 0; i < 4; i++)
      show (tracker, NULL, NULL);
    g_assert_cmpint (result_of (tracker, 0)->state, ==, LMP_STATE_LOST);
    g_assert_cmpint (result_of (tracker, 0)->windows == 0, ==, part == 0);
    assert_found (tracker, part == 0 ? start : elsewhere);
  }
}

/* Only two targets that were drawn on each other may stay on one object. */
static void
test_sharing_is_between_two (LmpQueue *queue)
{
  g_autoptr (LmpTracker) tracker = new_trained (queue, NULL);
  g_autoptr (GBytes) twin = lmp_tracker_save_target (tracker, 1, NULL);

  place (tracker, 2, start);
  show (tracker, &start, NULL);
  g_assert_cmpint (result_of (tracker, 1)->state, ==, LMP_STATE_TRACKED);

  lmp_tracker_remove (tracker, 2);
  g_assert_true (lmp_tracker_load_target (tracker, 3, twin, NULL));
  for (int i = 0; i < 20; i++) {
    show (tracker, &start, NULL);
    g_assert_true (result_of (tracker, 0)->state == LMP_STATE_LOST ||
                   result_of (tracker, 1)->state == LMP_STATE_LOST);
  }
}

static void
test_correction (LmpQueue *queue)
{
  g_autoptr (LmpTracker) tracker = new_trained (queue, NULL);

  show (tracker, &start, &elsewhere);
  place (tracker, 1, elsewhere);
  for (int i = 0; i < 20; i++) {
    LmpPose pose = lmp_pose_shift (elsewhere, -0.03 * i, 0);
    g_assert_cmpfloat (overlap (show (tracker, &start, &pose), pose), >, 0.7);
  }

  g_autoptr (GArray) samples = lmp_tracker_get_samples (tracker, 1, NULL);
  guint pinned = 0;
  for (guint i = 0; i < samples->len; i++)
    pinned += g_array_index (samples, LmpSample, i).pinned;
  g_assert_cmpuint (pinned, ==, 2);
}

static void
test_samples_and_freezing (LmpQueue *queue)
{
  g_autoptr (LmpTracker) tracker = new_trained (queue, NULL);
  g_autoptr (GArray) samples = lmp_tracker_get_samples (tracker, 1, NULL);
  LmpResult before = *result_of (tracker, 0);

  g_assert_cmpuint (samples->len, ==, before.positives + before.negatives);
  g_assert_false (
      lmp_tracker_forget_sample (tracker, 1, g_array_index (samples, LmpSample, 0).serial));
  g_assert_true (lmp_tracker_forget_sample (
      tracker, 1, g_array_index (samples, LmpSample, samples->len - 1).serial));
  g_assert_cmpuint (result_of (tracker, 0)->negatives, ==, before.negatives - 1);

  before = *result_of (tracker, 0);
  lmp_tracker_freeze (tracker, 1, TRUE);
  for (int i = 0; i < 20; i++) {
    LmpPose pose = lmp_pose_shift (start, 0.1 * i, 0);
    g_assert_cmpfloat (overlap (show (tracker, &pose, NULL), pose), >, 0.7);
  }
  g_assert_cmpuint (result_of (tracker, 0)->revision, ==, before.revision);
}

static void
test_insight (LmpQueue *queue)
{
  g_autoptr (LmpTracker) tracker = new_trained (queue, NULL);
  g_autofree LmpInsight *insight = g_new (LmpInsight, 1);
  g_autoptr (LmpCascade) cascade = lmp_tracker_get_cascade (tracker, 1, NULL);
  int highest = 0;

  g_assert_true (cascade->carries_sum);
  g_assert_true (lmp_tracker_explain (tracker, 1, insight, NULL));
  for (int i = 0; i < LMP_INSIGHT_SIDE * LMP_INSIGHT_SIDE; i++)
    highest = insight->response[i] > insight->response[highest] ? i : highest;
  g_assert_cmpfloat_with_epsilon (insight->region.x + (highest % LMP_INSIGHT_SIDE + 0.5) *
                                                          insight->region.w / LMP_INSIGHT_SIDE,
                                  start.x, 4);
  g_assert_cmpfloat (insight->colour[highest], >, insight->colour[5 * LMP_INSIGHT_SIDE + 5] + 0.3);
  g_assert_false (lmp_tracker_explain (tracker, 2, insight, NULL));
}

static void
test_insight_outlasts_other_boxes (LmpQueue *queue)
{
  g_autoptr (LmpTracker) tracker = scene_new_tracker (queue, NULL);
  g_autofree LmpInsight *before = g_new (LmpInsight, 1), *after = g_new (LmpInsight, 1);

  show (tracker, &start, &elsewhere);
  place (tracker, 1, start);
  g_assert_true (lmp_tracker_explain (tracker, 1, before, NULL));
  place (tracker, 2, elsewhere);
  g_assert_true (lmp_tracker_explain (tracker, 1, after, NULL));
  g_assert_true (lmp_box_contains (&after->region, start.x, start.y));
  test_assert_floats (after->response, before->response, G_N_ELEMENTS (after->response), 0);
}

static void
test_frame_size_changes (LmpQueue *queue)
{
  g_autoptr (LmpTracker) tracker = new_trained (queue, NULL);
  g_autoptr (LmpFrame) large = scene_new (2 * WIDTH, 2 * HEIGHT);
  g_autoptr (LmpFrame) dot = scene_new (1, 1);
  LmpPose doubled = { 2 * start.x, 2 * start.y, 2 * start.w, 2 * start.h };

  scene_paint (large, doubled, 1);
  g_assert_true (lmp_tracker_step (tracker, large, NULL));
  g_assert_cmpfloat (overlap (result_of (tracker, 0), doubled), >, 0.7);
  g_assert_true (lmp_tracker_step (tracker, dot, NULL));
  g_assert_cmpint (result_of (tracker, 0)->state, ==, LMP_STATE_LOST);
}

/* Flow and motion compare a frame with the one before, which a seek makes meaningless. */
static void
test_seek_forgets_the_last_frame (LmpQueue *queue)
{
  g_autoptr (LmpFrame) sought = scene_new (WIDTH, HEIGHT);
  LmpBox box = lmp_pose_to_box (&start), found[2];
  LmpPose larger = { start.x, start.y, 1.1f * start.w, 1.1f * start.h };

  scene_paint (sought, start, 1);
  for (int i = 0; i < 2; i++) {
    g_autoptr (LmpTracker) tracker = new_trained (queue, NULL);
    g_autoptr (LmpFrame) last = scene_new (WIDTH, HEIGHT);

    /* A second target is drawn to get a frame uploaded, with no effect on the first. */
    scene_paint (last, i == 0 ? start : larger, 1);
    g_assert_true (lmp_tracker_jump (tracker, last, NULL));
    place (tracker, 2, elsewhere);
    lmp_tracker_remove (tracker, 2);

    g_assert_true (lmp_tracker_jump (tracker, sought, NULL));
    lmp_tracker_suggest (tracker, 1, &box);
    found[i] = show (tracker, &start, NULL)->box;
    g_assert_cmpfloat (overlap (result_of (tracker, 0), start), >, 0.7);
  }
  g_assert_cmpmem (&found[0], sizeof box, &found[1], sizeof box);
}

/* One overtakes the other as both go over the edge. */
static void
test_crossing_out_of_the_frame (LmpQueue *queue)
{
  g_autoptr (LmpTracker) tracker = scene_new_tracker (queue, NULL);
  LmpPose first = { 110, 70, 36, 44 }, second = { 50, 72, 40, 48 };

  show (tracker, &first, &second);
  place (tracker, 1, first);
  place (tracker, 2, second);
  for (int i = 0; i < 60; i++) {
    first.x += 4;
    second.x += 6;
    show (tracker, &first, &second);
    for (guint k = 0; k < 2; k++)
      g_assert_true (result_of (tracker, k)->state == LMP_STATE_LOST ||
                     result_of (tracker, k)->box.w > 0);
  }
  g_assert_cmpint (result_of (tracker, 0)->state, ==, LMP_STATE_LOST);
  g_assert_cmpint (result_of (tracker, 1)->state, ==, LMP_STATE_LOST);
}

static void
assert_refused (LmpTracker *tracker, const guint8 *data, gsize size, const char *cause)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (GError) error = NULL;

  g_assert_false (lmp_tracker_load_target (tracker, 1, bytes, &error));
  g_assert_error (error, LMP_ERROR, LMP_ERROR_FORMAT);
  g_assert_nonnull (strstr (error->message, cause));
  g_assert_cmpuint (lmp_tracker_get_results (tracker)->len, ==, 0);
}

static void
test_target_files (LmpQueue *queue)
{
  g_autoptr (LmpTracker) teacher = new_trained (queue, NULL);
  g_autoptr (LmpTracker) tracker = scene_new_tracker (queue, NULL);
  g_autoptr (GBytes) file = lmp_tracker_save_target (teacher, 1, NULL);
  gsize size = g_bytes_get_size (file);
  g_autofree guint8 *copy = g_memdup2 (g_bytes_get_data (file, NULL), size);

  assert_refused (tracker, NULL, 0, "not a Limpet target");
  assert_refused (tracker, copy, size - 1, "cut short");
  memset (copy + size / 2, 0x55, 16);
  assert_refused (tracker, copy, size, "damaged");
  copy[16] = 99;
  assert_refused (tracker, copy, size, "newer");

  g_assert_true (lmp_tracker_load_target (tracker, 1, file, NULL));
  g_assert_cmpint (show (tracker, NULL, &start)->state, ==, LMP_STATE_LOST);
  assert_found (tracker, elsewhere);
}

static void
test_memory_stays_flat (LmpQueue *queue)
{
  g_autoptr (LmpTracker) tracker = new_trained (queue, NULL);
  guint buffers = lmp_buffer_count_live ();

  for (guint id = 2; id < 12; id++) {
    show (tracker, &start, &elsewhere);
    place (tracker, id, elsewhere);
    show (tracker, &start, &elsewhere);
    g_assert_cmpfloat (overlap (result_of (tracker, 1), elsewhere), >, 0.8);
    lmp_tracker_remove (tracker, id);
  }
  g_assert_cmpuint (lmp_buffer_count_live (), ==, buffers);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_add_on_device ("/tracker/size-aspect-and-turn", test_size_aspect_and_turn);
  test_add_on_device ("/tracker/fast-motion", test_fast_motion);
  test_add_on_device ("/tracker/turning", test_turning);
  test_add_on_device ("/tracker/learns-nothing-while-lost", test_learns_nothing_while_lost);
  test_add_on_device ("/tracker/partly-hidden-is-doubtful", test_partly_hidden_is_doubtful);
  test_add_on_device ("/tracker/two-targets-cross", test_two_targets_cross);
  test_add_on_device ("/tracker/same-input-same-result", test_same_input_same_result);
  test_add_on_device ("/tracker/each-part-left-out", test_each_part_left_out);
  test_add_on_device ("/tracker/sharing-is-between-two", test_sharing_is_between_two);
  test_add_on_device ("/tracker/correction", test_correction);
  test_add_on_device ("/tracker/samples-and-freezing", test_samples_and_freezing);
  test_add_on_device ("/tracker/insight", test_insight);
  test_add_on_device ("/tracker/insight-outlasts-other-boxes", test_insight_outlasts_other_boxes);
  test_add_on_device ("/tracker/frame-size-changes", test_frame_size_changes);
  test_add_on_device ("/tracker/seek-forgets-the-last-frame", test_seek_forgets_the_last_frame);
  test_add_on_device ("/tracker/crossing-out-of-the-frame", test_crossing_out_of_the_frame);
  test_add_on_device ("/tracker/target-files", test_target_files);
  test_add_on_device ("/tracker/memory-stays-flat", test_memory_stays_flat);
  return g_test_run ();
}
