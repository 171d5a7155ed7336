/* Target files: every version still opens, nothing is lost, and no wild number gets in. */
#include "core/track/target-file.h"

#include <gio/gio.h>
#include <math.h>

#include "core/track/pose.h"
#include "core/track/tracker.h"
#include "tests/support/support.h"
#include "tests/track/scene.h"

#define FRAMES_TO_FIND 8

/* Object 1 of scene.h, learned at 60, 70 and 36×44. To keep the file small, its filters were
 * rounded and most of its examples dropped. */
static GBytes *
read_sample (int version)
{
  g_autofree char *name = g_strdup_printf ("%d.target", version);
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "annotation/versions", name, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GBytes *contents = g_file_load_bytes (file, NULL, NULL, NULL);

  g_assert_nonnull (contents);
  return contents;
}

static const LmpResult *
show (LmpTracker *tracker, LmpPose pose, guint look)
{
  g_autoptr (LmpFrame) frame = scene_new (240, 160);

  scene_paint (frame, pose, look);
  for (int i = 0; i < FRAMES_TO_FIND; i++)
    g_assert_true (lmp_tracker_step (tracker, frame, NULL));
  return &g_array_index (lmp_tracker_get_results (tracker), LmpResult, 0);
}

static void
test_every_version_finds_its_target (LmpQueue *queue)
{
  const LmpPose elsewhere = { 180, 100, 36, 44 };
  const LmpBox box = lmp_pose_to_box (&elsewhere);

  for (int version = 1; version <= LMP_TARGET_VERSION; version++) {
    g_autoptr (LmpTracker) tracker = scene_new_tracker (queue, 0);
    g_autoptr (GBytes) sample = read_sample (version);

    g_assert_true (lmp_tracker_load_target (tracker, 1, sample, NULL));
    g_assert_cmpint (show (tracker, elsewhere, 2)->state, ==, LMP_STATE_LOST);

    const LmpResult *result = show (tracker, elsewhere, 1);
    g_assert_cmpint (result->state, ==, LMP_STATE_TRACKED);
    g_assert_cmpfloat (lmp_box_overlap (&result->box, &box), >, 0.8);
  }
}

/* Whatever tracking leaves in a target is sound, and is saved again as the same bytes. */
static void
test_round_trips (LmpQueue *queue)
{
  static const LmpBox boxes[] = {
    { 0, 0, 120, 80 }, { 50, 30, 4, 4 }, { 0, 30, 120, 4 }, { 116, 0, 4, 80 }
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < 2 * G_N_ELEMENTS (boxes); round++) {
    gboolean extreme = round < G_N_ELEMENTS (boxes);
    g_autoptr (LmpTracker) tracker =
        scene_new_tracker (queue, extreme ? 0 : 1 << (round - G_N_ELEMENTS (boxes)));
    g_autoptr (LmpFrame) frame = scene_new (120, 80);
    g_autoptr (LmpFrame) other = test_noise_frame (
        LMP_PIXELS_GREY, g_rand_int_range (random, 8, 99), g_rand_int_range (random, 8, 99), round);
    LmpBox box = { g_rand_int_range (random, 0, 80), g_rand_int_range (random, 0, 40),
                   g_rand_int_range (random, 9, 40), g_rand_int_range (random, 9, 40) };
    g_autoptr (GError) error = NULL;

    scene_paint (frame, lmp_pose_from_box (&box), round);
    g_assert_true (lmp_tracker_step (tracker, frame, NULL));
    g_assert_true (lmp_tracker_place (tracker, 1, extreme ? &boxes[round] : &box, NULL));
    for (int i = 0; i < 6; i++)
      g_assert_true (lmp_tracker_step (tracker, i < 4 ? frame : other, NULL));

    g_autoptr (GBytes) first = lmp_tracker_save_target (tracker, 1, NULL);
    lmp_tracker_load_target (tracker, 2, first, &error);
    g_assert_no_error (error);
    g_autoptr (GBytes) second = lmp_tracker_save_target (tracker, 2, NULL);
    g_assert_true (g_bytes_equal (first, second));
  }
}

/* Under a checksum that is right. */
static void
assert_refused (const LmpSavedTarget *saved, const char *change)
{
  g_autoptr (GBytes) file = lmp_saved_target_pack (saved, 0);
  g_autoptr (GError) error = NULL;

  g_test_message ("%s", change);
  g_assert_null (lmp_saved_target_unpack (file, &error));
  g_assert_error (error, LMP_ERROR, LMP_ERROR_FORMAT);
}

#define ASSERT_REFUSED(field, value)                                                               \
  G_STMT_START                                                                                     \
  {                                                                                                \
    saved->field = value;                                                                          \
    assert_refused (saved, #field " = " #value);                                                   \
    saved->field = sound->field;                                                                   \
  }                                                                                                \
  G_STMT_END

static void
test_wild_numbers (void)
{
  g_autoptr (GBytes) sample = read_sample (LMP_TARGET_VERSION);
  g_autofree LmpSavedTarget *sound = lmp_saved_target_unpack (sample, NULL);
  g_autofree LmpSavedTarget *saved = g_memdup2 (sound, sizeof *sound);

  ASSERT_REFUSED (filter.recent.values[0][0][0], NAN);
  ASSERT_REFUSED (filter.lasting.values[1][LMP_GRID_CELLS - 1][15], 1e30);
  ASSERT_REFUSED (shapes[2].imaginary[3][9], -INFINITY);
  ASSERT_REFUSED (shapes[1].energy[0], -1);
  ASSERT_REFUSED (colour.surround[7], -1);
  ASSERT_REFUSED (colour.mask[7], 2);
  ASSERT_REFUSED (pose.x, 1e8);
  ASSERT_REFUSED (pose.w, 0);
  ASSERT_REFUSED (pose.h, 1e5);
  ASSERT_REFUSED (usual.spread_x, -0.05);
  ASSERT_REFUSED (usual.mode_y, 1e9);
  ASSERT_REFUSED (cells_w, LMP_GRID + 1);
  ASSERT_REFUSED (aspect, 1e-40);
  ASSERT_REFUSED (frame_height, 0);
  ASSERT_REFUSED (window_width, 5);
  ASSERT_REFUSED (window_height, LMP_WINDOW_MAX_SIDE);
  ASSERT_REFUSED (positives, LMP_BOOST_POSITIVES + 1);
  ASSERT_REFUSED (negatives, G_MAXUINT32);
  ASSERT_REFUSED (held_out, LMP_BOOST_HELD_OUT + 1);
  ASSERT_REFUSED (stock_fit, ((LmpWindowFit){ 24, 24, 1, 1, NAN }));
  ASSERT_REFUSED (stock_fit, ((LmpWindowFit){ 24, 24, 0.01f, 0.02f }));
  ASSERT_REFUSED (memory.revision, G_MAXUINT32);
  ASSERT_REFUSED (memory.serials[3], G_MAXINT32);
  ASSERT_REFUSED (levels[LMP_POOL - 1][LMP_BOOST_EXAMPLES - 1], LMP_LEVELS);

  /* Each float from the pose on, in turn. */
  for (gsize at = offsetof (LmpSavedTarget, pose); at < offsetof (LmpSavedTarget, frame_width);
       at += sizeof (float)) {
    memcpy ((char *) saved + at, &(float){ NAN }, sizeof (float));
    g_assert_false (lmp_saved_target_is_sound (saved));
    memcpy ((char *) saved + at, (char *) sound + at, sizeof (float));
  }
  g_assert_true (lmp_saved_target_is_sound (saved));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_add_on_device ("/target-file/every-version", test_every_version_finds_its_target);
  test_add_on_device ("/target-file/round-trips", test_round_trips);
  g_test_add_func ("/target-file/wild-numbers", test_wild_numbers);
  return g_test_run ();
}
