/* The lab's answers, and settings as they are saved and copied. */
#include <math.h>

#include "core/jobs/tuning/lab.h"
#include "tests/detect/samples.h"

#define SIDE 12

static void
keep_answer (LmpLab *lab, const LmpAnswer *answer, GPtrArray *answers)
{
  g_assert_no_error (answer->error);
  g_ptr_array_add (answers, (gpointer) answer);
}

/* Only the last of the answers may be read. */
static GPtrArray *
wait_for_answers (LmpLab *lab)
{
  GPtrArray *answers = g_ptr_array_new ();
  gulong handler = g_signal_connect (lab, "answered", G_CALLBACK (keep_answer), answers);

  while (lmp_lab_is_busy (lab))
    g_main_context_iteration (NULL, TRUE);
  g_signal_handler_disconnect (lab, handler);
  return answers;
}

static const LmpAnswer *
ask (LmpLab *lab, const LmpQuestion *question)
{
  lmp_lab_ask (lab, question);
  g_autoptr (GPtrArray) answers = wait_for_answers (lab);
  g_assert_cmpuint (answers->len, ==, 1);
  return answers->pdata[0];
}

static LmpSetting *
sample_setting (SampleTraits traits)
{
  LmpSetting *setting = lmp_setting_new (NULL);

  setting->cascade = sample_cascade (traits, SIDE, SIDE);
  return setting;
}

static LmpUpdate *
sample_update (int width, int height)
{
  g_autoptr (LmpFrame) frame = sample_picture (width, height);

  return lmp_update_new (frame);
}

static void
test_only_the_newest (void)
{
  g_autoptr (LmpLab) lab = lmp_lab_new (NULL);
  g_autoptr (LmpUpdate) update = sample_update (64, 48);
  g_autoptr (LmpSetting) first = sample_setting (0);

  for (int neighbors = 0; neighbors <= 20; neighbors++) {
    g_autoptr (LmpSetting) setting = lmp_setting_copy (first);

    setting->options.min_neighbors = neighbors;
    lmp_lab_ask (lab, &(LmpQuestion){ update, { setting } });
  }

  g_autoptr (GPtrArray) answers = wait_for_answers (lab);
  const LmpAnswer *last = answers->pdata[answers->len - 1];
  LmpQuestion again = last->question;
  const LmpLabScan *scan = last->scans[0];

  g_assert_cmpuint (answers->len, <=, 2);
  g_assert_cmpint (again.settings[0]->options.min_neighbors, ==, 20);
  again.query = (LmpBox){ 10, 10, 20, 20 };
  g_assert_true (ask (lab, &again)->scans[0] == scan);
}

static void
test_heat_only_when_asked (void)
{
  g_autoptr (LmpLab) lab = lmp_lab_new (NULL);
  g_autoptr (LmpUpdate) update = sample_update (64, 48);
  g_autoptr (LmpSetting) setting = sample_setting (0);
  LmpQuestion question = { update, { setting } };

  g_assert_null (ask (lab, &question)->scans[0]->detection->map);
  question.heat = TRUE;
  const LmpLabScan *scan = ask (lab, &question)->scans[0];
  g_assert_nonnull (scan->detection->map);
  question.heat = FALSE;
  g_assert_true (ask (lab, &question)->scans[0] == scan);
}

/* The first setting would take many minutes. */
static void
test_slow_setting_is_given_up (void)
{
  g_autoptr (LmpLab) lab = lmp_lab_new (NULL);
  g_autoptr (LmpUpdate) large = sample_update (2000, 2000);
  g_autoptr (LmpUpdate) small = sample_update (64, 48);
  g_autoptr (LmpSetting) quick = lmp_setting_new ("frontalface_default");

  g_assert_true (lmp_setting_load (quick, NULL));
  g_autoptr (LmpSetting) slow = lmp_setting_copy (quick);
  slow->options.scale_factor = LMP_MIN_SCALE_FACTOR;
  slow->options.step = 1;
  lmp_lab_ask (lab, &(LmpQuestion){ large, { slow } });
  g_assert_true (ask (lab, &(LmpQuestion){ small, { quick } })->question.update == small);
}

static void
test_votes_add_up (gconstpointer traits)
{
  g_autoptr (LmpLab) lab = lmp_lab_new (NULL);
  g_autoptr (LmpUpdate) update = sample_update (64, 48);
  g_autoptr (LmpSetting) setting = sample_setting (GPOINTER_TO_INT (traits));
  LmpQuestion question = { update, { setting }, { 34, 22, 17, 17 }, .stage = -1 };
  const LmpAnswer *answer = ask (lab, &question);
  LmpWindowVerdict verdict = answer->diagnosis.verdict;
  int stage = answer->question.stage;

  g_assert_cmpint (verdict.fate, >=, LMP_FATE_REJECTED);
  g_assert_cmpint (stage, ==, MIN (verdict.stage, SAMPLE_STAGES - 1));

  g_autofree LmpStageVotes *votes = lmp_grey_window_vote (answer->inside.window, stage);
  g_assert_cmpint (votes->n_votes, ==, lmp_stage_count_trees (setting->cascade, stage));
  g_assert_cmpfloat_with_epsilon (votes->sum, verdict.score, 1e-5);
}

static void
test_levels_only_when_asked (void)
{
  g_autoptr (LmpLab) lab = lmp_lab_new (NULL);
  g_autoptr (LmpUpdate) update = sample_update (64, 48);
  g_autoptr (LmpSetting) setting = sample_setting (0);
  LmpQuestion question = { update, { setting }, { 34, 22, 17, 17 }, .inside.level = -1 };

  g_assert_null (ask (lab, &question)->inside.levels);
  question.inside.parts = LMP_INSIDE_LEVELS;
  const LmpAnswer *answer = ask (lab, &question);
  const GArray *levels = answer->inside.levels;
  g_assert_null (answer->inside.map);
  g_assert_cmpint (lmp_inside_get_level (&answer->inside)->grid.box_width, ==,
                   answer->diagnosis.verdict.window.w);

  question.inside = (LmpInsideQuestion){ LMP_INSIDE_MAP, .level = 0 };
  g_assert_cmpint (ask (lab, &question)->inside.map->width, ==, (64 - SIDE) / 2 + 1);
  question.inside.level = G_MAXINT;
  answer = ask (lab, &question);
  g_assert_true (answer->inside.levels == levels);
  g_assert_cmpint (answer->inside.level, ==, levels->len - 1);
  g_assert_cmpint (answer->inside.map->width, ==, lmp_inside_get_level (&answer->inside)->columns);

  g_autoptr (LmpUpdate) tiny = sample_update (SIDE - 1, SIDE - 1);
  question.update = tiny;
  g_assert_null (lmp_inside_get_level (&ask (lab, &question)->inside));
}

static LmpSetting *
unusual_setting (void)
{
  LmpSetting *setting = lmp_setting_new ("/a b/it's.xml");

  setting->options =
      (LmpDetectOptions){ 1.25, 30,   0, 90,  0, LMP_SCALING_AREA, 3, { 1, 2, 30, 40 },
                          NULL, TRUE, 5, 0.35 };
  setting->cascade = sample_cascade (0, 12, 18);
  lmp_setting_set_mask (setting, "mask.png");
  lmp_setting_fit_sizes (setting);
  return setting;
}

static void
test_command (void)
{
  g_autoptr (LmpSetting) setting = unusual_setting ();
  g_autoptr (GVariant) saved = g_variant_ref_sink (lmp_setting_to_variant (setting));
  g_autoptr (LmpSetting) restored = lmp_setting_from_variant (saved);

  restored->cascade = lmp_cascade_ref (setting->cascade);
  lmp_setting_fit_sizes (restored);
  g_autofree char *command = lmp_setting_format_command (restored, "--demo");
  g_assert_cmpstr (command, ==,
                   "limpet-cli detect --demo --cascade '/a b/it'\\''s.xml' --scale-factor 1.25 "
                   "--min-neighbors 5 --min-size 30x45 --max-size 90x135 --region 1,2,30,40 "
                   "--group-tolerance 0.35 --scaling area --step 3 --mask 'mask.png' --largest");
}

static void
test_opencv_says_what_it_lacks (void)
{
  g_autoptr (LmpSetting) setting = unusual_setting ();

  lmp_setting_set_cascade (setting, "eye", NULL);
  g_autofree char *code = lmp_setting_format_opencv (setting, NULL);
  g_assert_true (g_pattern_match_simple (
      "*haarcascade_eye.xml')\n*image[2:42, 1:31]*\n# *--scaling area --step 3*--largest\n", code));
}

static void
test_a_weak_score_reads_lower_than_needed (void)
{
  g_autoptr (LmpSetting) setting = lmp_setting_new (NULL);

  setting->least_score = 0.5;
  g_autofree char *text =
      lmp_network_verdict_explain (&(LmpNetworkVerdict){ LMP_NETWORK_WEAK, 0.498f }, setting);
  g_assert_nonnull (strstr (text, "0.49, but it needs 0.50"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lab/only-the-newest", test_only_the_newest);
  g_test_add_func ("/lab/heat-only-when-asked", test_heat_only_when_asked);
  g_test_add_func ("/lab/levels-only-when-asked", test_levels_only_when_asked);
  g_test_add_func ("/lab/slow-setting-is-given-up", test_slow_setting_is_given_up);
  g_test_add_data_func ("/lab/votes/haar", GINT_TO_POINTER (SAMPLE_TILTED), test_votes_add_up);
  g_test_add_data_func ("/lab/votes/lbp-trees", GINT_TO_POINTER (SAMPLE_LBP | SAMPLE_TREES),
                        test_votes_add_up);
  g_test_add_func ("/lab/weak-score", test_a_weak_score_reads_lower_than_needed);
  g_test_add_func ("/setting/command", test_command);
  g_test_add_func ("/setting/opencv", test_opencv_says_what_it_lacks);
  return g_test_run ();
}
