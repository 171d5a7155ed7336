/* Which measurements are shown together, and what is made of each box. */
#include "core/jobs/tuning/comparison.h"
#include "tests/detect/samples.h"

#define PRESENT 10

static LmpSetting *
sample_setting (SampleTraits traits)
{
  LmpSetting *setting = lmp_setting_new (NULL);

  setting->cascade = sample_cascade (traits, 12, 12);
  return setting;
}

static const LmpSeries *
add (LmpComparison *comparison, const char *basis, LmpSetting *setting, int neighbors, int right,
     int reported)
{
  g_autoptr (GArray) points = lmp_sweep_new ();

  lmp_sweep_add (points, 1.1, neighbors);
  g_array_index (points, LmpSweepPoint, 0).tally = (LmpTally){ right, reported, PRESENT };
  return lmp_comparison_add (comparison, basis, setting, "a.xml", points);
}

static void
assert_listed (const LmpComparison *comparison, const char *expected)
{
  const GPtrArray *listed = lmp_comparison_list (comparison);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < listed->len; i++) {
    const LmpSeries *series = listed->pdata[i];

    g_string_append_printf (text, "%u:%s;", series->style, series->name);
  }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_series (void)
{
  g_autoptr (LmpComparison) comparison = lmp_comparison_new ();
  g_autoptr (LmpSetting) first = sample_setting (0), reloaded = sample_setting (0);
  g_autoptr (LmpSetting) retrained = sample_setting (SAMPLE_LBP), stepped = sample_setting (0);

  stepped->options.step = 4;
  guint id = add (comparison, "faces", first, 3, 5, 6)->id;
  add (comparison, "faces", reloaded, 1, 7, 20);
  const LmpSeries *series = add (comparison, "faces", reloaded, 3, 4, 6);
  g_assert_cmpuint (series->id, ==, id);
  g_assert_cmpuint (series->points->len, ==, 2);
  g_assert_cmpint (lmp_series_find_point (series, first)->tally.right, ==, 4);

  add (comparison, "faces", retrained, 3, 5, 6);
  add (comparison, "faces", stepped, 3, 5, 6);
  assert_listed (comparison, "0:a.xml;1:a.xml (2);2:a.xml --step 4;");

  add (comparison, "cars", retrained, 3, 0, 6);
  assert_listed (comparison, "0:a.xml;");
  g_assert_cmpuint (lmp_comparison_count_others (comparison), ==, 3);
  g_assert_null (lmp_comparison_find (comparison, first));

  add (comparison, "faces", first, 3, 5, 6);
  lmp_comparison_remove (comparison, id);
  assert_listed (comparison, "1:a.xml (2);2:a.xml --step 4;");
  lmp_comparison_remove (comparison, 0);
  assert_listed (comparison, "");
  g_assert_true (lmp_comparison_restore (comparison));
  assert_listed (comparison, "1:a.xml (2);2:a.xml --step 4;");
}

static void
test_best_points (void)
{
  static const int counts[][2] = { { 9, 30 }, { 8, 10 }, { 8, 12 }, { 6, 10 },
                                   { 5, 5 },  { 9, 40 }, { 0, 0 } };
  static const int expected[] = { 6, 4, 1, 2, 0, 5 };
  g_autoptr (LmpComparison) comparison = lmp_comparison_new ();
  g_autoptr (LmpSetting) setting = sample_setting (0);
  const LmpSeries *series = NULL;

  for (int i = 0; i < (int) G_N_ELEMENTS (counts); i++)
    series = add (comparison, "faces", setting, i, counts[i][0], counts[i][1]);

  g_autoptr (GPtrArray) best = lmp_series_list_best (series);
  g_assert_cmpuint (best->len, ==, G_N_ELEMENTS (expected));
  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_cmpfloat (((LmpSweepPoint *) best->pdata[i])->threshold, ==, expected[i]);
}

static void
test_outcomes (void)
{
  static const LmpBox hits[] = { { 13, 10, 20, 20 }, { 11, 10, 20, 20 }, { 60, 10, 20, 20 } };
  static const LmpOutcome expected[] = { LMP_OUTCOME_FALSE, LMP_OUTCOME_RIGHT, LMP_OUTCOME_FALSE,
                                         LMP_OUTCOME_MISSED, LMP_OUTCOME_FOUND };
  g_autoptr (LmpClip) clip = lmp_clip_new (NULL, 10, 160, 120, 30);
  g_autoptr (LmpAnnotation) truth = lmp_annotation_new (clip);
  g_autoptr (GArray) judged = g_array_new (FALSE, FALSE, sizeof (LmpJudgedBox));
  LmpTally tally = { 0 };

  lmp_annotation_place (truth, 1, 4, &(LmpBox){ 68, 10, 20, 20 });
  lmp_annotation_place (truth, 2, 4, &(LmpBox){ 10, 10, 20, 20 });
  lmp_tally_add_frame (&tally, truth, 4, hits, G_N_ELEMENTS (hits), judged);
  g_assert_cmpint (tally.right, ==, 1);
  g_assert_cmpuint (judged->len, ==, G_N_ELEMENTS (expected));
  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_cmpint (g_array_index (judged, LmpJudgedBox, i).outcome, ==, expected[i]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/comparison/series", test_series);
  g_test_add_func ("/comparison/best-points", test_best_points);
  g_test_add_func ("/comparison/outcomes", test_outcomes);
  return g_test_run ();
}
