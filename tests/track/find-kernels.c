/* Each kernel of the find program against its twin. */
#include <math.h>

#include "core/track/cues/booster.h"
#include "core/track/workspace.h"
#include "tests/reference/boosting.h"
#include "tests/support/support.h"
#include "tests/track/scene.h"

#define SLOT 1

static const LmpPose target = { 40, 36, 30, 38, 0 };

typedef struct {
  LmpQueue *queue;
  LmpFrame *frame;
  LmpSlots models;
  LmpWorkspace workspace;
  LmpBooster booster;
  LmpBoosting boosting;
} Rig;

static void
rig_init (Rig *rig, LmpQueue *queue)
{
  *rig = (Rig){ queue, scene_new (120, 80) };
  scene_paint (rig->frame, target, 1);
  lmp_workspace_init (&rig->workspace, queue);
  rig->models.size = sizeof (LmpBoostModel);
  lmp_booster_init (&rig->booster);
  lmp_workspace_begin (&rig->workspace, rig->frame);
  lmp_boosting_start (&rig->boosting, SLOT, 21, 27, queue, &rig->models,
                      &rig->workspace.finder.bank);
}

static void
rig_clear (Rig *rig)
{
  lmp_workspace_clear (&rig->workspace);
  lmp_booster_clear (&rig->booster);
  lmp_buffer_clear (&rig->models.buffer);
  lmp_frame_unref (rig->frame);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Rig, rig_clear)

static LmpBoostModel *
run_booster (Rig *rig)
{
  lmp_booster_run (&rig->booster, rig->queue, &rig->workspace.image, &rig->models,
                   &rig->workspace.finder.bank);
  return test_read (rig->queue, &rig->models.buffer, SLOT * sizeof (LmpBoostModel),
                    sizeof (LmpBoostModel));
}

static void
test_examples (LmpQueue *queue)
{
  g_auto (Rig) rig;
  rig_init (&rig, queue);
  lmp_booster_add_positives (&rig.booster, &rig.boosting, target, 2);
  lmp_booster_add_negative (&rig.booster, &rig.boosting, (LmpPose){ 15, 70, 45, 50 });

  g_autoptr (GArray) examples = g_array_copy (rig.booster.examples.items);
  g_autofree LmpBoostModel *model = run_booster (&rig);
  RefPicture frame = ref_convert (rig.frame);
  for (guint i = 0; i < examples->len; i++) {
    const LmpExample *example = &g_array_index (examples, LmpExample, i);
    double area = example->window.w * example->window.h / (example->width * example->height);
    RefPicture window =
        ref_sample (&frame, example->window, example->width, example->height, 0.8 * 0.8 * area);

    /* Rounding down costs a quarter of a level on average; the pixels' own rounding adds a little,
     * and most in the smallest features. */
    double errors = 0;
    for (int feature = 0; feature < LMP_POOL; feature++) {
      double error = fabs (model->levels[feature][example->index] + 0.5 -
                           ref_feature_level (&window, &model->pool[feature]));

      g_assert_cmpfloat (error, <, 2);
      errors += error;
    }
    g_assert_cmpfloat (errors / LMP_POOL, <, 0.3);
    g_free (window.pixels);
  }
  g_free (frame.pixels);
}

/* Levels in which each feature tells the classes apart a little. */
static void
invent_examples (Rig *rig)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  g_autofree LmpBoostModel *model = g_new (LmpBoostModel, 1);

  for (int feature = 0; feature < LMP_POOL; feature++)
    for (int i = 0; i < LMP_BOOST_EXAMPLES; i++)
      model->levels[feature][i] = g_rand_int_range (random, 0, LMP_LEVELS - 8) +
                                  (i < LMP_BOOST_POSITIVES ? feature % 9 : 4);
  lmp_slots_write (&rig->models, rig->queue, SLOT, 0, model->levels, sizeof model->levels);
  lmp_queue_finish (rig->queue, NULL);
  rig->boosting.examples.positives = 45;
  rig->boosting.examples.negatives = 83;
}

static void
test_train (LmpQueue *queue)
{
  g_auto (Rig) rig;
  float scores[LMP_BOOST_EXAMPLES] = { 0 };
  int stumps = test_is_simulated (queue) ? 4 : 16;

  rig_init (&rig, queue);
  invent_examples (&rig);
  lmp_booster_train (&rig.booster, &rig.boosting, &rig.workspace.finder.bank, 3);
  g_free (run_booster (&rig));
  lmp_booster_train (&rig.booster, &rig.boosting, &rig.workspace.finder.bank, stumps - 3);

  LmpBoostRequest job = g_array_index (rig.booster.requests.items, LmpBoostRequest, 0);
  g_autofree LmpBoostModel *model = run_booster (&rig);
  for (int n = 0, stage = 0; n < stumps; n++) {
    LmpStump twin = model->stumps[n];

    /* Rounding may choose either of two splits that are as good as each other. */
    g_assert_cmpfloat_with_epsilon (ref_stump_gain (model, &job, scores, &twin),
                                    ref_best_gain (model, &job, scores, n), 1e-4);
    g_assert_cmpfloat_with_epsilon (model->stumps[n].left, twin.left, 1e-3);
    g_assert_cmpfloat_with_epsilon (model->stumps[n].right, twin.right, 1e-3);
    ref_add_stump (model, &model->stumps[n], scores);
    if (n + 1 == 4 << stage) {
      g_assert_cmpfloat (model->thresholds[stage], ==, ref_stage_threshold (scores, stage));
      stage++;
    }
  }
  test_assert_floats (model->scores, scores, LMP_BOOST_EXAMPLES, 0);
}

/* The simulator has time for one stump only. */
static void
skip_to_last_stump (Rig *rig)
{
  LmpStump stumps[LMP_STUMPS];

  for (int i = 0; i < LMP_STUMPS; i++)
    stumps[i] = (LmpStump){ i, 1 + i % (LMP_LEVELS - 1), -1 / 64.0f, i / 4096.0f };
  lmp_slots_write (&rig->models, rig->queue, SLOT, offsetof (LmpBoostModel, stumps), stumps,
                   sizeof stumps);
  lmp_queue_finish (rig->queue, NULL);
  rig->boosting.stumps = LMP_STUMPS - 1;
}

/* The published cascade, run by the detector's scan, ranks the target first. */
static void
test_publish (LmpQueue *queue)
{
  g_auto (Rig) rig;
  g_autoptr (GArray) grids = g_array_new (FALSE, FALSE, sizeof (LmpSearchGrid));
  gboolean simulated = test_is_simulated (queue);

  rig_init (&rig, queue);
  lmp_booster_add_positives (&rig.booster, &rig.boosting, target, simulated ? 2 : 60);
  lmp_booster_add_background (&rig.booster, &rig.boosting, target, 120, 80,
                              simulated ? 2 : LMP_BOOST_HELD_OUT);
  if (simulated)
    skip_to_last_stump (&rig);
  lmp_booster_train (&rig.booster, &rig.boosting, &rig.workspace.finder.bank,
                     simulated ? 1 : LMP_STUMPS);

  g_autofree LmpBoostModel *model = run_booster (&rig);
  g_autoptr (LmpCascade) cascade =
      lmp_bank_read (&rig.workspace.finder.bank, queue, rig.boosting.bank_slot, NULL);
  g_assert_nonnull (cascade);
  for (int i = 0; i < LMP_STUMPS; i++) {
    g_assert_cmpfloat (cascade->nodes[i].leaves[LMP_RIGHT], ==, model->stumps[i].right);
    g_assert_cmpint (cascade->nodes[i].rects[1].x, ==,
                     model->pool[model->stumps[i].feature].rectangles[1][0]);
  }
  if (simulated)
    return;

  lmp_search_near (
      &(LmpSearch){
          lmp_boosting_get_fit (&rig.boosting), 120, 80, { 60, 40, target.w, target.h }, 5000 },
      2, grids);
  int best = lmp_workspace_add_scan (
      &rig.workspace,
      &(LmpScan){ SLOT, rig.boosting.bank_slot, lmp_boosting_get_fit (&rig.boosting), grids, 1 });
  lmp_buffer_reserve (queue, &rig.workspace.device.measurements, sizeof (LmpMeasurement));
  lmp_finder_run (&rig.workspace.finder, queue, &rig.workspace.image,
                  &rig.workspace.device.measurements);

  g_autofree LmpMeasurement *measurement =
      test_read (queue, &rig.workspace.device.measurements, best, sizeof *measurement);
  g_assert_cmpint (measurement->slot, ==, SLOT);
  g_assert_cmpfloat (lmp_pose_overlap (&measurement->pose, &target), >, 0.65);
}

static void
test_shortlist (LmpQueue *queue)
{
  enum {
    WINDOWS = 37 * 14 + 5 * 3,
    COUNT = 40
  };
  const LmpScoreMap maps[] = { { 0, 37, 14, 0, { 10, 12, 24, 30 }, 2.1f, 2.3f },
                               { 37 * 14, 5, 3, 20, { 31, 17, 29, 36 }, 2.5f, 2.7f } };
  const LmpShortlist list = { SLOT, 0, 2, 0, 21, 0, COUNT };
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_auto (LmpBuffer) lists = { 0 }, map_buffer = { 0 }, score_buffer = { 0 }, tiles = { 0 },
                     measurements = { 0 };
  float scores[WINDOWS];
  LmpMeasurement twin[COUNT];

  for (int i = 0; i < WINDOWS; i++)
    scores[i] = g_rand_double (random) < 0.15 ? g_rand_double_range (random, -9, 9) : -INFINITY;
  lmp_buffer_load (queue, &lists, &list, sizeof list);
  lmp_buffer_load (queue, &map_buffer, maps, sizeof maps);
  lmp_buffer_load (queue, &score_buffer, scores, sizeof scores);
  lmp_buffer_reserve (queue, &tiles, list.tiles * sizeof (cl_float4));
  lmp_buffer_reserve (queue, &measurements, sizeof twin);
  LMP_LAUNCH (queue, LMP_FIND_PROGRAM, "shortlist_windows", lmp_range_tasks (queue, 1, 1, 1),
              LMP_BUFFER (&lists), LMP_BUFFER (&map_buffer), LMP_BUFFER (&score_buffer),
              LMP_BUFFER (&tiles), LMP_BUFFER (&measurements));

  g_autofree LmpMeasurement *got = test_read (queue, &measurements, 0, sizeof twin);
  ref_shortlist (&list, maps, scores, twin);
  g_assert_cmpint (twin[3].slot, ==, SLOT);
  g_assert_cmpint (twin[COUNT - 1].slot, ==, -1);
  for (int i = 0; i < COUNT; i++) {
    g_assert_cmpint (got[i].slot, ==, twin[i].slot);
    g_assert_cmpfloat (got[i].strength, ==, twin[i].strength);
    g_assert_true (twin[i].slot < 0 || lmp_pose_overlap (&got[i].pose, &twin[i].pose) > 0.999);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_add_kernel ("/find/examples", test_examples);
  test_add_kernel ("/find/train", test_train);
  test_add_kernel ("/find/publish", test_publish);
  test_add_kernel ("/find/shortlist", test_shortlist);
  return g_test_run ();
}
