#include "core/jobs/annotation/plan.h"
#include "tests/annotation/samples.h"

static void
test_how_far (void)
{
  static const struct {
    const char *letters;
    gint64 frame;
    int direction;
    gint64 from, to; /* equal if there is nothing to do */
  } cases[] = {
    { "P.........", 0, 1, 0, 9 },  { "PTTTTTPTTT", 2, 1, 2, 5 },  { "P...P...P.", 0, 1, 0, 9 },
    { "PTTTA...PT", 1, 1, 1, 3 },  { "PTTA......", 2, 1, 2, 9 },  { "PTTLL.....", 4, 1, 0, 9 },
    { "PTPTTTPTTT", 6, -1, 6, 3 }, { "....P.....", 4, -1, 4, 0 }, { "PPPPPPPPPP", 3, 1, 0, 0 },
    { "PTTTTTTTTT", 9, 1, 0, 0 },  { "PTTA......", 6, 1, 0, 0 },  { "TTDDD.....", 4, 1, 1, 9 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (LmpAnnotation) annotation = sample_new (10);
    sample_add_track (annotation, 1, cases[i].letters);
    g_autoptr (LmpRunPlan) plan =
        lmp_run_plan_new (annotation, cases[i].frame, cases[i].direction, 1, NULL);

    g_test_message ("%s", cases[i].letters);
    g_assert_cmpint (plan != NULL ? plan->request.from : 0, ==, cases[i].from);
    g_assert_cmpint (plan != NULL ? plan->request.to : 0, ==, cases[i].to);
  }
}

static gboolean
takes (const LmpRunPlan *plan, guint id, gint64 frame)
{
  return lmp_run_plan_find_leg (plan, &(LmpFinding){ frame, { id } }) != NULL;
}

static void
test_which_tracks (void)
{
  g_autoptr (LmpAnnotation) annotation = sample_new (10);

  sample_add_track (annotation, 1, "PTTTTTTPTT"); /* selected */
  sample_add_track (annotation, 2, "PTTTTTTTTT"); /* done */
  sample_add_track (annotation, 3, "....P");      /* just drawn */
  sample_add_track (annotation, 4, "PTTLL");      /* lost where the last run paused */
  sample_add_track (annotation, 5, "PTTTTA");     /* ended */

  g_autoptr (LmpRunPlan) plan = lmp_run_plan_new (annotation, 4, 1, 1, NULL);
  g_assert_cmpuint (plan->legs->len, ==, 3);
  g_assert_true (takes (plan, 1, 6) && takes (plan, 3, 9) && takes (plan, 4, 5));
  g_assert_false (takes (plan, 1, 4) || takes (plan, 1, 8) || takes (plan, 4, 3));
  lmp_run_plan_drop (plan, 3);
  g_assert_false (takes (plan, 3, 9));
}

static gboolean
is_second (gpointer unused, guint id)
{
  return id == 2;
}

static void
test_limits (void)
{
  const LmpRunLimits limits = { 3, 6, is_second };
  g_autoptr (LmpAnnotation) annotation = sample_new (10);

  sample_add_track (annotation, 1, "P.....P");
  sample_add_track (annotation, 2, "P");
  sample_add_track (annotation, 3, "P");

  g_autoptr (LmpRunPlan) plan = lmp_run_plan_new (annotation, 0, 1, 1, &limits);
  g_assert_cmpint (plan->request.to, ==, 6);
  g_assert_true (takes (plan, 1, 3) && takes (plan, 3, 6));
  g_assert_false (takes (plan, 1, 2) || takes (plan, 2, 4));
  g_assert_null (lmp_run_plan_new (annotation, 6, 1, 1, &limits));

  g_autoptr (LmpRunPlan) back = lmp_run_plan_new (annotation, 6, -1, 1, &limits);
  g_assert_cmpint (back->request.to, ==, 3);
}

static void
test_turning (void)
{
  g_autoptr (LmpAnnotation) annotation = sample_new (10);

  lmp_annotation_place_turned (annotation, 1, 0, &(LmpBox){ 50, 50, 40, 20 }, 30);
  lmp_annotation_set_turns (annotation, 1, TRUE);

  g_autoptr (LmpRunPlan) plan = lmp_run_plan_new (annotation, 0, 1, 1, NULL);
  const LmpPlacement *start = &g_array_index (plan->request.placements, LmpPlacement, 0);
  g_assert_true (start->turns);
  g_assert_cmpfloat (start->angle, ==, 30);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/plan/how-far", test_how_far);
  g_test_add_func ("/plan/which-tracks", test_which_tracks);
  g_test_add_func ("/plan/limits", test_limits);
  g_test_add_func ("/plan/turning", test_turning);
  return g_test_run ();
}
