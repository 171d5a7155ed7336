/* The input that a network gets from a frame, seen through a graph that passes it on. */
#include <math.h>

#include "tests/network/compare.h"
#include "tests/network/sketch.h"
#include "tests/reference/network.h"
#include "tests/support/support.h"

#define WIDTH 13
#define HEIGHT 10
#define FLOATS (WIDTH * HEIGHT * 3)

static const float scale[3] = { 0.5f, 1, 0.25f }, bias[3] = { -10, 3, 0 };

/* What the network gets for each of @crops, with the scaling undone. */
static float *
cut (LmpQueue *queue, LmpFrame *frame, const LmpCrop *crops, guint count, LmpCropOptions options)
{
  g_autoptr (Sketch) s = sketch_new (1);
  g_auto (LmpImage) image = { 0 };
  float *pixels = g_new (float, count *FLOATS);

  sketch_output (s, sketch_input (s, WIDTH, HEIGHT, 3));
  memcpy (s->graph->scale, scale, sizeof scale);
  memcpy (s->graph->bias, bias, sizeof bias);

  g_autoptr (LmpNetwork) network = lmp_network_new (queue, s->graph, &(LmpPlanOptions){ 0 }, NULL);
  lmp_image_upload (&image, queue, frame, LMP_IMAGE_COLOUR | LMP_IMAGE_OCTAVES);
  lmp_network_begin (network, count);
  lmp_network_crop (network, &image, crops, &options);
  lmp_network_run (network);
  lmp_network_read (network, 0, pixels);
  g_assert_true (lmp_queue_finish (queue, NULL));
  for (guint i = 0; i < count * FLOATS; i++)
    pixels[i] = (pixels[i] - bias[i % 3]) / scale[i % 3];
  return pixels;
}

/* The kernel interpolates in steps of 1/256, and rounds to whole levels twice. */
static void
test_sampling (LmpQueue *queue)
{
  static const LmpCrop crops[] = { { 20.5f, 15, 13, 10 },
                                   { 17.3f, 12.1f, 9, 14, 0.7f },
                                   { 1.2f, 2.3f, 15, 8 },
                                   { 38, 29, 7, 7, -2 } };
  g_autoptr (LmpFrame) frame = test_noise_frame (LMP_PIXELS_RGB, 40, 30, 1);
  g_autofree float *pixels = cut (queue, frame, crops, 4, (LmpCropOptions){ .outside = 114 });
  float expected[FLOATS];

  for (int i = 0; i < 4; i++) {
    reference_crop (frame, crops[i], WIDTH, HEIGHT, (float[]){ 114, 114, 114 }, expected);
    test_assert_floats (pixels + i * FLOATS, expected, FLOATS, i == 0 ? 1e-3 : 2);
  }
}

/* Red alternates from column to column, and so has a mean of 100. Green is 30, and blue 240. */
static LmpFrame *
make_stripes (void)
{
  LmpFrame *frame = lmp_frame_new (LMP_PIXELS_RGB, 64, 48);

  for (int i = 0; i < 64 * 48; i++)
    memcpy (frame->planes[0] + 3 * i, (guint8[]){ i % 2 * 200, 30, 240 }, 3);
  return frame;
}

static void
assert_flat (const float *pixels, guint count, const float colour[3])
{
  for (guint i = 0; i < count * FLOATS; i += 3)
    test_assert_floats (pixels + i, colour, 3, 1e-3);
}

static void
test_shrinking (LmpQueue *queue)
{
  g_autoptr (LmpFrame) frame = make_stripes ();
  g_autofree float *pixels = cut (queue, frame, &(LmpCrop){ 32.5f, 24, 26, 20 }, 1,
                                  (LmpCropOptions){ .blue_first = TRUE });

  assert_flat (pixels, 1, (float[]){ 240, 30, 100 });
}

static void
test_outside (LmpQueue *queue)
{
  const LmpCrop crops[] = {
    { -50, 10, 20, 20 }, { NAN, 5, 5, 5 }, { 5, 5, INFINITY, 5 }, { 5, 5, 3e38f, 3e38f }
  };
  g_autoptr (LmpFrame) frame = make_stripes ();
  g_autofree float *pixels =
      cut (queue, frame, crops, 4, (LmpCropOptions){ .outside = LMP_OUTSIDE_MEAN });

  assert_flat (pixels, 4, (float[]){ 100, 30, 240 });
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_add_kernel ("/network/crop/sampling", test_sampling);
  test_add_kernel ("/network/crop/shrinking", test_shrinking);
  test_add_kernel ("/network/crop/outside", test_outside);
  return g_test_run ();
}
