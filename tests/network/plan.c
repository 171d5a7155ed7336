/* What a plan fuses and shares, and what it refuses. */
#include "core/network/plan/planner.h"
#include "tests/network/sketch.h"

static LmpPlan *
plan_output (Sketch *s, int value)
{
  g_autoptr (GError) error = NULL;

  sketch_output (s, value);

  LmpPlan *plan = lmp_plan_new (s->graph, &(LmpPlanOptions){ 0 }, &error);
  g_assert_no_error (error);
  return plan;
}

static void
assert_refused (Sketch *s, int value, const char *words)
{
  g_autoptr (GError) error = NULL;

  sketch_output (s, value);
  g_assert_null (lmp_plan_new (s->graph, &(LmpPlanOptions){ 0 }, &error));
  g_assert_error (error, LMP_ERROR, LMP_ERROR_FORMAT);
  if (strstr (error->message, words) == NULL)
    g_error ("“%s” does not say “%s”", error->message, words);
}

static void
test_inverted_residual (void)
{
  g_autoptr (Sketch) s = sketch_new (1);
  int x = sketch_input (s, 8, 8, 16);
  int wide = sketch_silu (s, sketch_dense (s, x, 96, 1, 1));
  int filtered = SKETCH_OP (s, LMP_OP_RELU, sketch_depthwise (s, wide, 5, 1));
  g_autoptr (LmpPlan) plan =
      plan_output (s, SKETCH_OP (s, LMP_OP_ADD, x, sketch_dense (s, filtered, 16, 1, 1)));

  g_assert_cmpuint (plan->steps->len, ==, 2);
}

static void
test_concat_in_place (void)
{
  g_autoptr (Sketch) s = sketch_new (1);
  int x = sketch_input (s, 8, 8, 3);
  int even = sketch_slice (s, sketch_slice (s, x, 2, 0, 8, 2), 3, 0, 8, 2);
  int whole = sketch_concat (s, 1, even, sketch_dense (s, x, 5, 3, 2));
  g_autoptr (LmpPlan) plan = plan_output (s, sketch_transpose (s, whole, LMP_TUPLE (0, 2, 3, 1)));

  g_assert_cmpuint (plan->steps->len, ==, 2);
}

static void
test_arena_is_reused (void)
{
  g_autoptr (Sketch) s = sketch_new (1);
  int x = sketch_input (s, 10, 10, 8);

  for (int i = 0; i < 20; i++)
    x = sketch_dense (s, x, 8, 3, 1);

  g_autoptr (LmpPlan) plan = plan_output (s, x);
  g_assert_cmpint (plan->arena, ==, 2 * (800 + LMP_CACHE_LINE));
}

/* The result of use number @use of @x, which has 6 by 4 pixels and 8 channels. */
static int
misuse (Sketch *s, int x, guint use)
{
  switch (use) {
  case 0:
    return sketch_depthwise (s, x, 7, 1);
  case 1:
    return sketch_dense (s, x, LMP_MAX_DEPTH + 1, 1, 1);
  case 2:
    return sketch_node (
        s, (LmpNode){
               LMP_OP_CONV, { x, sketch_floats (s, LMP_TUPLE (8, 4, 1, 1), 1) }, 2, .groups = 2 });
  case 3:
    return sketch_pool (s, x, 2, 0);
  case 4:
    return sketch_reshape (s, x, LMP_TUPLE (1, 4, -1));
  case 5:
    return sketch_reshape (s, x, LMP_TUPLE (1, 8, 6, 4));
  case 6:
    return sketch_transpose (s, x, LMP_TUPLE (0, 1, 3, 2));
  case 7:
    return sketch_concat (s, 3, x, x);
  case 8:
    return sketch_slice (s, x, 1, 0, 4, 2);
  case 9:
    return sketch_slice (s, x, 2, 3, 3, 1);
  case 10:
    return sketch_enlarge (s, x, 1.5f);
  case 11:
    return SKETCH_OP (s, LMP_OP_ADD, x, sketch_dense (s, x, 1, 1, 1));
  default:
    return SKETCH_OP (s, LMP_OP_MAT_MUL, x, x);
  }
}

static void
test_misuse (void)
{
  static const char *const named[] = { "Conv",    "Conv",      "Conv",   "MaxPool", "Reshape",
                                       "Reshape", "Transpose", "Concat", "Slice",   "Slice",
                                       "Resize",  "Add",       "MatMul" };

  for (guint use = 0; use < G_N_ELEMENTS (named); use++) {
    g_autoptr (Sketch) s = sketch_new (1);

    assert_refused (s, misuse (s, sketch_input (s, 6, 4, 8), use), named[use]);
  }
}

static void
test_too_much_memory (void)
{
  g_autoptr (Sketch) s = sketch_new (1);

  assert_refused (s, sketch_pool (s, sketch_input (s, 4096, 4096, 12), 1, 1), "too large");
}

static void
test_too_much_work (void)
{
  g_autoptr (Sketch) s = sketch_new (1);

  assert_refused (s, sketch_pool (s, sketch_input (s, 4096, 4096, 1), 31, 1), "too large");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/network/plan/inverted-residual", test_inverted_residual);
  g_test_add_func ("/network/plan/concat-in-place", test_concat_in_place);
  g_test_add_func ("/network/plan/arena-is-reused", test_arena_is_reused);
  g_test_add_func ("/network/plan/misuse", test_misuse);
  g_test_add_func ("/network/plan/too-much-memory", test_too_much_memory);
  g_test_add_func ("/network/plan/too-much-work", test_too_much_work);
  return g_test_run ();
}
