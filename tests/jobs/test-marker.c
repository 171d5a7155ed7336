/* What a click takes for a marker. */
#include <math.h>

#include "core/jobs/motion/marker.h"
#include "tests/support/support.h"
#include "tests/track/scene.h"

static void
paint_ellipse (LmpFrame *frame, double x, double y, double across, double down)
{
  static const guint8 orange[] = { 255, 120, 20 };

  for (int row = 0; row < frame->height; row++)
    for (int column = 0; column < frame->width; column++)
      if (hypot ((column + 0.5 - x) / across, (row + 0.5 - y) / down) < 1)
        memcpy (&frame->planes[0][3 * (row * frame->width + column)], orange, sizeof orange);
}

static void
test_marker (void)
{
  g_autoptr (LmpFrame) frame = scene_new (320, 240);
  LmpBox box;

  for (int y = -10; y < 260; y += 13)
    for (int x = -10; x < 340; x += 13)
      g_assert_false (lmp_marker_find (frame, x, y, &box));

  paint_ellipse (frame, 50.3, 60.6, 8, 8);
  paint_ellipse (frame, 150, 60, 3, 3);
  paint_ellipse (frame, 250, 60, 20, 3);
  paint_ellipse (frame, 160, 170, 50, 50);

  g_assert_true (lmp_marker_find (frame, 54, 57, &box));
  g_assert_cmpfloat_with_epsilon (lmp_box_centre_x (&box), 50.3, 0.2);
  g_assert_cmpfloat_with_epsilon (lmp_box_centre_y (&box), 60.6, 0.2);
  g_assert_cmpfloat_with_epsilon (box.w, 19, 1);
  g_assert_true (lmp_marker_find (frame, 150, 60, &box));
  g_assert_cmpfloat (box.w, ==, 10);
  g_assert_false (lmp_marker_find (frame, 250, 60, &box));
  g_assert_false (lmp_marker_find (frame, 160, 170, &box));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/marker/find", test_marker);
  return g_test_run ();
}
