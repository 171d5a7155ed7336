/* Seeded random annotations, through a project and every export that can be read again. */
#include "tests/annotation/round-trip.h"
#include "tests/annotation/samples.h"

#define SEEDS 24
#define EDITS 90
#define FRAMES 300 /* more than a page of marks */

static void
test_random_edits (void)
{
  for (guint seed = 0; seed < SEEDS; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autoptr (LmpAnnotation) annotation = sample_new (FRAMES);

    g_test_message ("seed %u", seed);
    for (int i = 0; i < EDITS; i++)
      sample_edit_at_random (annotation, random);
    round_trip_project (annotation);
    round_trip_exports (annotation);
  }
}

static void
test_names (void)
{
  static const char *const names[][2] = {
    { "<b>&amp;</b> ]]> <!--" },
    { "\"a\", 'b'; c\\" },
    { "=1+1" },
    { "+1" },
    { "-1" },
    { "@SUM(A1)" },
    { "# 007" },
    { "'); DROP TABLE mark; --" },
    { "%s%n {0} 🐚 עברית" },
    { " one\r\ntwo\tthree\n", "one  two three" },
    { "a\x1f\x7f\xc2\x85\u2028\u2029z", "a     z" },
    { "\ufeffa\ufffe\uffffz", "a  z" },
    { "caf\xe9", "caf\ufffd" },
  };
  g_autoptr (LmpAnnotation) annotation = sample_new (3);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    const char *kept = names[i][names[i][1] != NULL];

    sample_add_track (annotation, i + 1, "PT");
    lmp_annotation_set_name (annotation, i + 1, names[i][0]);
    lmp_annotation_set_class (annotation, i + 1,
                              lmp_annotation_add_class (annotation, names[i][0]));
    g_assert_cmpstr (lmp_annotation_get_track (annotation, i)->name, ==, kept);
    g_assert_cmpstr (lmp_annotation_get_class (annotation, i + 1), ==, kept);
  }
  round_trip_project (annotation);
  round_trip_exports (annotation);
}

static void
test_extremes (void)
{
  g_autoptr (LmpAnnotation) annotation = sample_new (4);

  lmp_annotation_place (annotation, 1, 0, &(LmpBox){ 5, 5, 0.001, 0.004 });
  lmp_annotation_place (annotation, 1, 3, &(LmpBox){ -1e6, 1e6, 99999.999, 1 });
  lmp_annotation_place (annotation, 2, 2, &(LmpBox){ -1, -1, 1, 1 });
  lmp_annotation_place (annotation, 2, LMP_LAST_FRAME, &(LmpBox){ 0, 0, 1, 1 });
  lmp_annotation_place (annotation, LMP_MAX_TRACK_ID, 1, &(LmpBox){ 0, 0, 9, 9 });
  g_assert_cmpuint (lmp_annotation_next_id (annotation), ==, 3);
  round_trip_project (annotation);
  round_trip_exports (annotation);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/round-trips/random-edits", test_random_edits);
  g_test_add_func ("/round-trips/names", test_names);
  g_test_add_func ("/round-trips/extremes", test_extremes);
  return g_test_run ();
}
