#include "ui/annotate/grip.h"

#define EPSILON 1e-9

/* Turned by a quarter, its own right side faces down, and it covers 90..110 by 80..120. */
static const LmpMark turned = { .box = { 80, 90, 40, 20 }, .angle = 90 };

static void
assert_box (LmpBox box, double x, double y, double w, double h)
{
  g_assert_cmpfloat_with_epsilon (box.x, x, EPSILON);
  g_assert_cmpfloat_with_epsilon (box.y, y, EPSILON);
  g_assert_cmpfloat_with_epsilon (box.w, w, EPSILON);
  g_assert_cmpfloat_with_epsilon (box.h, h, EPSILON);
}

static void
test_taking_hold (void)
{
  LmpGrip grip = lmp_grip_find (&turned, 100, 119, 3);
  LmpGrip facing = lmp_grip_get_facing (&turned, grip);

  g_assert_true (lmp_grip_touches (&turned, 100, 118, 0));
  g_assert_false (lmp_grip_touches (&turned, 115, 100, 3));
  g_assert_true (grip.x == 1 && grip.y == 0 && facing.x == 0 && facing.y == 1);
}

static void
test_dragging (void)
{
  assert_box (lmp_grip_drag (&turned, (LmpGrip){ 1, 0 }, 7, 10, 320, 240), 75, 95, 50, 20);
  assert_box (lmp_grip_drag (&turned, (LmpGrip){ 1, 0 }, 0, -90, 320, 240), 99, 71, 2, 20);
  assert_box (lmp_grip_drag (&turned, (LmpGrip){ 0, 0 }, -500, 10, 320, 240), -20, 100, 40, 20);
}

static void
test_turning (void)
{
  double x, y;

  lmp_grip_get_beyond (&turned, 1, 10, &x, &y);
  g_assert_cmpfloat_with_epsilon (x, 80, EPSILON);
  g_assert_cmpfloat_with_epsilon (lmp_grip_turn (&turned, x, y, 80, 80, FALSE), 135, EPSILON);
  g_assert_cmpfloat (lmp_grip_turn (&turned, x, y, 99, 120, TRUE), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/grip/taking-hold", test_taking_hold);
  g_test_add_func ("/grip/dragging", test_dragging);
  g_test_add_func ("/grip/turning", test_turning);
  return g_test_run ();
}
