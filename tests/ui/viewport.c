#include "ui/picture/viewport.h"

#define EXACT 1e-9

static LmpViewport
make_viewport (int width, int height)
{
  LmpViewport viewport = LMP_VIEWPORT_INIT;

  viewport.width = width;
  viewport.height = height;
  viewport.frame_width = 320;
  viewport.frame_height = 240;
  return viewport;
}

static void
assert_box (LmpBox box, double x, double y, double w, double h)
{
  g_assert_cmpfloat_with_epsilon (box.x, x, EXACT);
  g_assert_cmpfloat_with_epsilon (box.y, y, EXACT);
  g_assert_cmpfloat_with_epsilon (box.w, w, EXACT);
  g_assert_cmpfloat_with_epsilon (box.h, h, EXACT);
}

static void
test_letterbox (void)
{
  LmpViewport wide = make_viewport (1000, 480), tall = make_viewport (160, 500);

  assert_box (lmp_viewport_get_bounds (&wide), 180, 0, 640, 480);
  assert_box (lmp_viewport_get_bounds (&tall), 0, 190, 160, 120);
}

static void
test_pixel_aspect (void)
{
  LmpViewport viewport = make_viewport (1280, 1000);

  viewport.pixel_aspect = 4.0 / 3;
  assert_box (lmp_viewport_get_bounds (&viewport), 0, 140, 1280, 720);
  assert_box (lmp_viewport_box_to_widget (&viewport, &(LmpBox){ 10, 10, 20, 20 }), 40, 170, 80, 60);
}

static void
test_mirror (void)
{
  LmpViewport viewport = make_viewport (640, 480);
  double x = 620, y = 40;

  viewport.mirrored = TRUE;
  assert_box (lmp_viewport_box_to_widget (&viewport, &(LmpBox){ 10, 20, 30, 40 }), 560, 40, 60, 80);
  lmp_viewport_to_frame (&viewport, &x, &y);
  assert_box ((LmpBox){ x, y }, 10, 20, 0, 0);
}

static void
test_zoom_keeps_the_point (void)
{
  for (int mirrored = FALSE; mirrored <= TRUE; mirrored++) {
    LmpViewport viewport = make_viewport (640, 480);
    double x = 100, y = 400;

    viewport.mirrored = mirrored;
    lmp_viewport_to_frame (&viewport, &x, &y);
    lmp_viewport_zoom (&viewport, 3, 100, 400);
    lmp_viewport_to_widget (&viewport, &x, &y);
    assert_box ((LmpBox){ x, y, viewport.zoom }, 100, 400, 3, 0);
  }
}

static void
test_limits (void)
{
  LmpViewport viewport = make_viewport (640, 480);

  lmp_viewport_zoom (&viewport, 2, 320, 240);
  lmp_viewport_pan (&viewport, 5000, -5000);
  assert_box (lmp_viewport_get_bounds (&viewport), 0, -480, 1280, 960);
  lmp_viewport_zoom (&viewport, 1e6, 0, 0);
  g_assert_cmpfloat_with_epsilon (lmp_viewport_get_scale (&viewport), 32, EXACT);
  lmp_viewport_zoom (&viewport, 1e-6, 17, 300);
  assert_box (lmp_viewport_get_bounds (&viewport), 0, 0, 640, 480);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/viewport/letterbox", test_letterbox);
  g_test_add_func ("/viewport/pixel-aspect", test_pixel_aspect);
  g_test_add_func ("/viewport/mirror", test_mirror);
  g_test_add_func ("/viewport/zoom-keeps-the-point", test_zoom_keeps_the_point);
  g_test_add_func ("/viewport/limits", test_limits);
  return g_test_run ();
}
