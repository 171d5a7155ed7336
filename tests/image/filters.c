/* Equalising and blurring, against their twins. tests/tuning/test_alter.py compares with OpenCV. */
#include <math.h>

#include "core/image/blur.h"
#include "core/image/equalise.h"
#include "tests/reference/frames.h"
#include "tests/support/support.h"

/* A level becomes the share of pixels up to it, among those above the darkest level. */
static int
ref_equalise (const RefPicture *picture, int level)
{
  int count = picture->width * picture->height, darkest = 255, above = 0, up_to = 0;

  for (int i = 0; i < count; i++)
    darkest = MIN (darkest, picture->pixels[4 * i + 3]);
  for (int i = 0; i < count; i++) {
    above += picture->pixels[4 * i + 3] > darkest;
    up_to += picture->pixels[4 * i + 3] > darkest && picture->pixels[4 * i + 3] <= level;
  }
  return above == 0 ? level : (int) lrintf ((float) up_to * (255.0F / (float) above));
}

static void
check_frame (LmpQueue *queue, LmpFrame *frame)
{
  RefPicture picture = ref_convert (frame);
  g_autoptr (LmpFrame) result = lmp_equalise (queue, frame, NULL);
  int table[256];

  for (guint level = 0; level < G_N_ELEMENTS (table); level++)
    table[level] = ref_equalise (&picture, level);
  for (int i = 0; i < frame->width * frame->height; i++)
    g_assert_cmpint (result->planes[0][i], ==, table[picture.pixels[4 * i + 3]]);
  g_free (picture.pixels);
}

static void
test_equalise (LmpQueue *queue)
{
  g_autoptr (LmpFrame) colours = test_noise_frame (LMP_PIXELS_RGB, 67, 5, 1);
  g_autoptr (LmpFrame) tall = test_noise_frame (LMP_PIXELS_GREY, 3, 70, 2);
  g_autoptr (LmpFrame) even = lmp_frame_new (LMP_PIXELS_GREY, 4, 2);

  memset (even->planes[0], 77, lmp_frame_get_plane_size (even, 0));
  check_frame (queue, colours);
  check_frame (queue, tall);
  check_frame (queue, even);
}

static double
ref_blur (const RefPicture *picture, int x, int y, int channel, double sigma)
{
  int radius = ceil (3 * sigma);
  double sum = 0, total = 0;

  for (int dy = -radius; dy <= radius; dy++) {
    for (int dx = -radius; dx <= radius; dx++) {
      double weight = exp (-(dx * dx + dy * dy) / (2 * sigma * sigma));
      int row = CLAMP (y + dy, 0, picture->height - 1),
          column = CLAMP (x + dx, 0, picture->width - 1);

      sum += weight * picture->pixels[4 * (row * picture->width + column) + channel];
      total += weight;
    }
  }
  return sum / total;
}

/* The blur reaches past both the top and the bottom. */
static void
test_blur (LmpQueue *queue)
{
  const double sigma = 1.2;
  g_autoptr (LmpFrame) frame = test_noise_frame (LMP_PIXELS_RGB, 67, 5, 3);
  g_autoptr (LmpFrame) result = lmp_blur (queue, frame, sigma, NULL);
  RefPicture picture = ref_convert (frame);

  for (int y = 0; y < frame->height; y++)
    for (int x = 0; x < frame->width; x++)
      for (int channel = 0; channel < 3; channel++)
        g_assert_cmpfloat_with_epsilon (
            result->planes[0][y * result->strides[0] + 4 * x + 2 - channel],
            ref_blur (&picture, x, y, channel, sigma), 1);
  g_free (picture.pixels);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_add_kernel ("/filters/equalise", test_equalise);
  test_add_kernel ("/filters/blur", test_blur);
  return g_test_run ();
}
