/* Target files: every version still opens, nothing is lost, and no wild number gets in. */
#include "core/track/saved.h"

#include <gio/gio.h>
#include <math.h>

#include "core/track/cues/cascade.h"
#include "core/track/cues/colour.h"
#include "core/track/cues/ncc.h"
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
    g_autoptr (LmpTracker) tracker = scene_new_tracker (queue, NULL);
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
  static const char *const parts[] = { "detector", "ncc", "mean-shift", "filter" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < 2 * G_N_ELEMENTS (boxes); round++) {
    gboolean extreme = round < G_N_ELEMENTS (boxes);
    g_autoptr (LmpTracker) tracker =
        scene_new_tracker (queue, extreme ? NULL : parts[round - G_N_ELEMENTS (boxes)]);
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

/* A target that was learned without a cue is found without it, and a tracker does without the
 * sections that it has no use for. */
static void
test_other_cues (LmpQueue *queue)
{
  const LmpPose elsewhere = { 180, 100, 36, 44 };
  static const char *const tags[] = { "NCCS", "COLR", "SHAP", "STCK" };
  g_autoptr (GBytes) sample = read_sample (LMP_TARGET_VERSION);

  for (guint i = 0; i < G_N_ELEMENTS (tags); i++) {
    g_autoptr (GArray) sections = lmp_sections_unpack (sample, NULL);
    g_autoptr (LmpTracker) tracker = scene_new_tracker (queue, NULL);

    lmp_sections_find (sections, tags[i])->tag[0] = '?';
    g_autoptr (GBytes) file = lmp_sections_pack (sections, 0);
    g_assert_true (lmp_tracker_load_target (tracker, 1, file, NULL));
    g_assert_cmpint (show (tracker, elsewhere, 1)->state, ==, LMP_STATE_TRACKED);
  }
}

/* Sets a field of a @Type that lies @at bytes into a section. */
#define ASSERT_REFUSED(tag, at, Type, field, value)                                                \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autoptr (GArray) sections = lmp_sections_unpack (sample, NULL);                              \
                                                                                                   \
    g_assert_true (lmp_saved_is_sound (sections));                                                 \
    ((Type *) (lmp_sections_find (sections, tag)->bytes + (at)))->field = value;                   \
    g_assert_false (lmp_saved_is_sound (sections));                                                \
  }                                                                                                \
  G_STMT_END

static void
test_wild_numbers (void)
{
  g_autoptr (GBytes) sample = read_sample (LMP_TARGET_VERSION);
  gsize colours = sizeof (LmpColourState);

  ASSERT_REFUSED ("FILT", 8, LmpFilters, recent.values[0][0][0], NAN);
  ASSERT_REFUSED ("FILT", 8, LmpFilters, lasting.values[1][LMP_GRID_CELLS - 1][15], 1e30);
  ASSERT_REFUSED ("SHAP", 2 * sizeof (LmpShapeFilter), LmpShapeFilter, imaginary[3][9], -INFINITY);
  ASSERT_REFUSED ("SHAP", 0, LmpShapeFilter, energy[0], -1);
  ASSERT_REFUSED ("COLR", colours, LmpColourModel, surround[7], -1);
  ASSERT_REFUSED ("COLR", 0, LmpColourState, spread_x, -0.05);
  ASSERT_REFUSED ("COLR", 0, LmpColourState, mode_y, 1e9);
  ASSERT_REFUSED ("TRGT", 0, LmpSavedTarget, mask.shares[7], 2);
  ASSERT_REFUSED ("TRGT", 0, LmpSavedTarget, pose.x, 1e8);
  ASSERT_REFUSED ("TRGT", 0, LmpSavedTarget, pose.w, 0);
  ASSERT_REFUSED ("TRGT", 0, LmpSavedTarget, pose.angle, NAN);
  ASSERT_REFUSED ("TRGT", 0, LmpSavedTarget, cells_w, LMP_GRID + 1);
  ASSERT_REFUSED ("TRGT", 0, LmpSavedTarget, aspect, 1e-40);
  ASSERT_REFUSED ("TRGT", 0, LmpSavedTarget, frame_height, 0);
  ASSERT_REFUSED ("CASC", 0, LmpBoosting, width, 5);
  ASSERT_REFUSED ("CASC", 0, LmpBoosting, height, LMP_WINDOW_MAX_SIDE);
  ASSERT_REFUSED ("CASC", 0, LmpBoosting, examples.positives, LMP_BOOST_POSITIVES + 1);
  ASSERT_REFUSED ("CASC", 0, LmpBoosting, examples.negatives, G_MAXUINT32);
  ASSERT_REFUSED ("CASC", lmp_cascade_cue.saved_state_size, LmpBoostModel,
                  levels[LMP_POOL - 1][LMP_BOOST_EXAMPLES - 1], LMP_LEVELS);
  ASSERT_REFUSED ("STCK", 0, LmpWindowFit, width, 24);
  ASSERT_REFUSED ("NCCS", 0, LmpNccState, positive, NAN);
  ASSERT_REFUSED ("NCCS", 0, LmpNccState, memory.revision, G_MAXUINT32);
  ASSERT_REFUSED ("NCCS", 0, LmpNccState, memory.serials[3], G_MAXINT32);

  g_autoptr (GArray) sections = lmp_sections_unpack (sample, NULL);
  for (guint i = 0; i < sections->len; i++) {
    g_array_index (sections, LmpSection, i).size--;
    g_assert_false (lmp_saved_is_sound (sections));
    g_array_index (sections, LmpSection, i).size++;
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_add_on_device ("/target-file/every-version", test_every_version_finds_its_target);
  test_add_on_device ("/target-file/round-trips", test_round_trips);
  test_add_on_device ("/target-file/other-cues", test_other_cues);
  g_test_add_func ("/target-file/wild-numbers", test_wild_numbers);
  return g_test_run ();
}
