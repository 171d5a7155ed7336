/* The mean-shift filter, against the plain twin. */
#include "tests/reference/smooth.h"
#include "tests/support/support.h"

/* Faint noise on two colours that meet at a slant. */
static LmpFrame *
two_colours (int width, int height)
{
  LmpFrame *frame = test_noise_frame (LMP_PIXELS_RGB, width, height, 1);

  for (int i = 0; i < 3 * width * height; i++) {
    gboolean right = i / 3 % width > width / 3 + i / 3 / width / 4;
    frame->planes[0][i] = frame->planes[0][i] % 16 + (right ? 200 - 70 * (i % 3) : 30 * (i % 3));
  }
  return frame;
}

static void
check (LmpQueue *queue, LmpFrame *frame, LmpSmoothOptions options)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LmpSmoothed) got = lmp_smooth (queue, frame, &options, NULL, &error);
  g_autoptr (LmpSmoothed) expected = reference_smooth (frame, &options);
  gsize size = (gsize) 4 * frame->width * frame->height;

  g_assert_no_error (error);
  g_assert_cmpmem (got->colours->planes[0], size, expected->colours->planes[0], size);
  g_assert_cmpmem (got->modes, size, expected->modes, size);
  g_assert_cmpmem (got->segments, size, expected->segments, size);
}

static void
test_twin (LmpQueue *queue)
{
  int width = test_is_simulated (queue) ? 13 : 75, height = test_is_simulated (queue) ? 6 : 47;
  g_autoptr (LmpFrame) noise = test_noise_frame (LMP_PIXELS_RGB, width, height, 2);
  g_autoptr (LmpFrame) colours = two_colours (width, height), narrow = two_colours (5, 9);

  check (queue, colours, lmp_smooth_options_default ());
  check (queue, colours, (LmpSmoothOptions){ 3, 9, 20, 0 });
  check (queue, noise, (LmpSmoothOptions){ 5, 110, 4, 300 });
  check (queue, noise, (LmpSmoothOptions){ 1, 0, 1, 0 });
  check (queue, narrow,
         (LmpSmoothOptions){ LMP_MAX_SPATIAL_RADIUS, LMP_MAX_COLOUR_RADIUS,
                             LMP_MAX_SMOOTH_ITERATIONS });
}

static void
test_segments (LmpQueue *queue)
{
  g_autoptr (LmpFrame) frame = two_colours (14, 8);
  g_autoptr (LmpSmoothed) smoothed =
      lmp_smooth (queue, frame, &(LmpSmoothOptions){ 4, 40, 5, 1 }, NULL, NULL);
  g_autoptr (LmpFrame) painted = lmp_smoothed_paint_segments (smoothed);

  for (int i = 0; i < 14 * 8; i++) {
    gboolean right = frame->planes[0][3 * i] >= 200;

    g_assert_cmpint (smoothed->segments[i], ==, right ? 5 : 0);
    g_assert_cmpfloat_with_epsilon (painted->planes[0][4 * i + 2], right ? 207 : 7, 3);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_add_kernel ("/smooth/twin", test_twin);
  test_add_on_device ("/smooth/segments", test_segments);
  return g_test_run ();
}
