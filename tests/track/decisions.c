/* The tracker's decisions, which need no device. */
#include <math.h>

#include "core/track/cues/ncc.h"
#include "core/track/cues/siamese-box.h"
#include "core/track/tracker.h"

static const LmpPose home = { 100, 100, 20, 20 }, far = { 400, 300, 20, 20 };

static LmpCandidate
seen (LmpPose pose, double score)
{
  return (LmpCandidate){ .pose = pose, .evidence = { score, score, TRUE } };
}

static LmpState
fuse_one (LmpEstimate *estimate, LmpCandidate candidate)
{
  lmp_estimate_update (estimate, lmp_thresholds_new (1), &candidate, 1);
  return estimate->state;
}

static void
test_states (void)
{
  LmpEstimate estimate = { LMP_STATE_TRACKED, home, 0, 640, 480 };
  double middling = (lmp_thresholds_new (1).trust + lmp_thresholds_new (1).lose) / 2;
  guint patience = 0;

  g_assert_cmpint (fuse_one (&estimate, seen (home, 4)), ==, LMP_STATE_TRACKED);
  g_assert_cmpint (fuse_one (&estimate, seen (lmp_pose_shift (home, 0.5, 0), middling)), ==,
                   LMP_STATE_DOUBTFUL);
  g_assert_cmpfloat (estimate.pose.x, ==, 110);
  /* Doubt does not last for ever, and a lost target stays where it was last seen. */
  while (fuse_one (&estimate, seen (estimate.pose, middling)) == LMP_STATE_DOUBTFUL)
    g_assert_cmpuint (++patience, <, 100);
  g_assert_cmpuint (patience, >, 5);
  g_assert_cmpint (fuse_one (&estimate, seen (far, -5)), ==, LMP_STATE_LOST);
  g_assert_cmpfloat (estimate.pose.x, ==, 110);
}

static void
test_break (void)
{
  const LmpCandidate same = seen (home, 5), other = { 0, home, { 1, 0, FALSE } };
  LmpEstimate estimate = { LMP_STATE_TRACKED, home, 0, 640, 480 };

  g_assert_cmpint (fuse_one (&estimate, same), ==, LMP_STATE_TRACKED);
  g_assert_cmpint (fuse_one (&estimate, other), ==, LMP_STATE_DOUBTFUL);
  g_assert_cmpint (fuse_one (&estimate, same), ==, LMP_STATE_TRACKED);
  for (int i = 0; i < LMP_PROBATION; i++)
    g_assert_cmpint (fuse_one (&estimate, other), ==, LMP_STATE_DOUBTFUL);
  g_assert_cmpint (fuse_one (&estimate, other), ==, LMP_STATE_LOST);
}

static void
test_far_jump_needs_agreement (void)
{
  LmpEstimate estimate = { LMP_STATE_LOST, home, 30, 640, 480 };

  /* However good, candidates that disagree lead nowhere. */
  for (int i = 0; i < 6; i++)
    g_assert_cmpint (fuse_one (&estimate, seen (lmp_pose_shift (far, 3 * (i % 2), 0), 12)), ==,
                     LMP_STATE_LOST);
  g_assert_cmpint (fuse_one (&estimate, seen (far, 12)), ==, LMP_STATE_LOST);
  g_assert_cmpint (fuse_one (&estimate, seen (far, 12)), ==, LMP_STATE_TRACKED);
  g_assert_cmpfloat (estimate.pose.x, ==, far.x);
}

static void
test_distractor_is_passed_over (void)
{
  LmpEstimate estimate = { LMP_STATE_LOST, home, 5, 640, 480 };
  LmpCandidate both[] = { seen (lmp_pose_shift (home, 1, 0), 3),
                          seen (lmp_pose_shift (home, -1.5, 0), 2.5) };

  both[0].is_taken = TRUE;
  for (int i = 0; i < 10 && estimate.state == LMP_STATE_LOST; i++)
    g_assert_cmpuint (lmp_estimate_update (&estimate, lmp_thresholds_new (1), both, 2), ==, 1);
  g_assert_cmpint (estimate.state, ==, LMP_STATE_TRACKED);
}

static void
test_prior_widens (void)
{
  LmpEstimate early = { LMP_STATE_LOST, home, 1, 640, 480 },
              late = { LMP_STATE_LOST, home, 60, 640, 480 };

  g_assert_cmpfloat (lmp_estimate_get_cost (&early, &home, FALSE), <,
                     lmp_estimate_get_cost (&early, &far, FALSE));
  g_assert_cmpfloat (lmp_estimate_get_cost (&late, &far, FALSE), <,
                     lmp_estimate_get_cost (&early, &far, FALSE));
}

static void
test_relative_score (void)
{
  g_assert_cmpfloat_with_epsilon (lmp_relative_score (0.7, 0.65), 0.54, 0.005);
  g_assert_cmpfloat_with_epsilon (lmp_relative_score (0.95, 0.75), 0.83, 0.005);
  g_assert_cmpfloat (lmp_relative_score (1, 1), ==, 0.5);
}

static void
test_distractors_are_followed (void)
{
  LmpDistractors distractors = { 0 };
  LmpPose pose = home;

  lmp_distractors_observe (&distractors, &pose, FALSE);
  g_assert_false (lmp_distractors_has (&distractors, &pose));
  lmp_distractors_observe (&distractors, &pose, TRUE);
  for (int i = 0; i < 40; i++) {
    pose.x += 4;
    lmp_distractors_age (&distractors);
    lmp_distractors_observe (&distractors, &pose, FALSE);
  }
  g_assert_true (lmp_distractors_has (&distractors, &pose));
  g_assert_false (lmp_distractors_has (&distractors, &home));
  for (int i = 0; i < 40; i++)
    lmp_distractors_age (&distractors);
  g_assert_cmpuint (distractors.count, ==, 0);
}

static void
test_full_memory (void)
{
  LmpMemory memory = { 0 };
  guint8 kinds[LMP_SAMPLES];

  for (int i = 0; i < LMP_POSITIVES; i++)
    g_assert_cmpint (lmp_memory_add (&memory, TRUE, i == 0, 0), ==, i);
  g_assert_cmpint (lmp_memory_add (&memory, TRUE, FALSE, 40), ==, 40);
  g_assert_cmpint (lmp_memory_add (&memory, TRUE, FALSE, 0), ==, 1);
  g_assert_cmpint (lmp_memory_add (&memory, FALSE, FALSE, 40), ==, LMP_POSITIVES);
  g_assert_false (lmp_memory_forget (&memory, 1));

  lmp_memory_get_kinds (&memory, kinds);
  g_assert_cmpint (kinds[0], ==, LMP_KIND_EARLY);
  g_assert_cmpint (kinds[2], ==, LMP_KIND_EARLY);
  g_assert_cmpint (kinds[40], ==, LMP_KIND_LATE);
  g_assert_cmpint (kinds[LMP_POSITIVES], ==, LMP_KIND_NEGATIVE);
  g_assert_cmpint (kinds[LMP_POSITIVES + 1], ==, LMP_KIND_NONE);

  /* Not even more boxes from the user than there is room for push the first one out. */
  for (int i = 0; i < 3 * LMP_POSITIVES; i++)
    g_assert_cmpint (lmp_memory_add (&memory, TRUE, TRUE, i % 7), >, 0);
  g_assert_cmpint (lmp_memory_add (&memory, TRUE, FALSE, 3), ==, -1);
  g_assert_cmpuint (memory.serials[0], ==, 1);
}

static void
test_sweep_covers_the_frame (void)
{
  const LmpSearch search = { { 24, 24, 1.25f, 1.25f }, 640, 480, { 50, 50, 40, 40 }, 3000 };
  g_autoptr (GArray) grids = g_array_new (FALSE, FALSE, sizeof (LmpSearchGrid));
  LmpSweep sweep = { 0 };
  double reached = 0;

  g_assert_cmpuint (lmp_search_near (&search, 100, grids), <=, search.budget);
  g_array_set_size (grids, 0);
  while (sweep.size == 0)
    g_assert_cmpuint (lmp_search_sweep (&search, 3, &sweep, grids), <=, search.budget);
  for (guint i = 0; i < grids->len && g_array_index (grids, LmpSearchGrid, i).first.w == 40; i++) {
    const LmpSearchGrid *grid = &g_array_index (grids, LmpSearchGrid, i);

    g_assert_cmpfloat_with_epsilon (grid->first.y, i == 0 ? 8 : reached, 1e-3);
    g_assert_cmpfloat (grid->first.x + grid->columns * grid->step_x, >, 630);
    reached = grid->first.y + grid->rows * grid->step_y;
  }
  g_assert_cmpfloat (reached, >, 470);
}

static void
test_settings (void)
{
  LmpTrackerSettings settings = lmp_tracker_settings_default ();

  for (const LmpTrackerSetting *setting = lmp_tracker_setting_list; setting->name; setting++) {
    double value = G_STRUCT_MEMBER (double, &settings, setting->offset);
    g_assert_true (value >= setting->low && value <= setting->high);
  }
  g_assert_true (lmp_tracker_settings_parse (&settings, "caution=1.25", NULL));
  g_assert_cmpfloat (lmp_thresholds_new (settings.caution).lose, >, lmp_thresholds_new (1).lose);
  g_assert_false (lmp_tracker_settings_parse (&settings, "caution=nan", NULL));
  g_assert_false (lmp_tracker_settings_parse (&settings, "caution=1,25", NULL));
  g_assert_false (lmp_tracker_settings_parse (&settings, "", NULL));
  g_assert_true (lmp_tracker_settings_leave_out (&settings, "filter", NULL));
  g_assert_false (lmp_tracker_settings_leave_out (&settings, "mean-shift", NULL));
}

/* A damaged template can make the network say NaN. */
static void
test_siamese_box (void)
{
  const int middle = LMP_NETWORK_GRID / 2 * (LMP_NETWORK_GRID + 1);
  const float half = LMP_NETWORK_BOX / 2;
  LmpSiameseCell cells[LMP_NETWORK_CELLS];

  for (int i = 0; i < LMP_NETWORK_CELLS; i++)
    cells[i] = (LmpSiameseCell){ NAN, half, half, half, half };

  LmpSiameseBox nothing = lmp_siamese_box_read (cells, &home);
  g_assert_cmpmem (&nothing.box, sizeof home, &home, sizeof home);
  g_assert_cmpfloat (nothing.logit, <, -5);

  /* The box that is nearer wins over one in the corner that scores more. */
  cells[middle] = (LmpSiameseCell){ 2, half, half, 3 * half, half };
  cells[0].score = 3;

  LmpSiameseBox found = lmp_siamese_box_read (cells, &home);
  g_assert_cmpfloat_with_epsilon (found.box.x, home.x + home.w / 2, 1e-3);
  g_assert_cmpfloat_with_epsilon (found.box.w, 2 * home.w, 1e-3);
  g_assert_cmpfloat_with_epsilon (found.box.h, home.h, 1e-3);
  g_assert_cmpfloat (found.logit, ==, 2);
  g_assert_cmpfloat (found.rival, ==, 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/fuse/states", test_states);
  g_test_add_func ("/fuse/break", test_break);
  g_test_add_func ("/fuse/far-jump-needs-agreement", test_far_jump_needs_agreement);
  g_test_add_func ("/fuse/distractor-is-passed-over", test_distractor_is_passed_over);
  g_test_add_func ("/fuse/prior-widens", test_prior_widens);
  g_test_add_func ("/fuse/relative-score", test_relative_score);
  g_test_add_func ("/distractors/followed", test_distractors_are_followed);
  g_test_add_func ("/memory/full", test_full_memory);
  g_test_add_func ("/search/sweep-covers-the-frame", test_sweep_covers_the_frame);
  g_test_add_func ("/siamese-box/nearest-box-and-rival", test_siamese_box);
  g_test_add_func ("/settings/ranges", test_settings);
  return g_test_run ();
}
