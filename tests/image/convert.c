/* Colour conversion and the pyramid, against their twins. */
#include "core/image/image.h"
#include "tests/reference/frames.h"
#include "tests/support/support.h"

static RefPicture
read_octave (LmpQueue *queue, const LmpImage *image, int n)
{
  const LmpOctave *octave = &image->pyramid.octaves[n];
  gsize pixels = (gsize) octave->stride * octave->height;
  g_autofree guint8 *colour =
      test_read (queue, &image->colour, 4 * (gsize) octave->offset, 4 * pixels);
  g_autofree guint8 *grey = test_read (queue, &image->grey, octave->offset, pixels);
  RefPicture picture = { octave->width, octave->height, g_malloc0_n (pixels, 4) };

  for (int i = 0; i < octave->width * octave->height; i++) {
    int at = i / octave->width * octave->stride + i % octave->width;

    memcpy (picture.pixels + 4 * i, colour + 4 * at, 4);
    g_assert_cmpint (grey[at], ==, colour[4 * at + 3]);
  }
  return picture;
}

static void
check_frame (LmpQueue *queue, LmpFrame *frame, int octaves)
{
  g_auto (LmpImage) image = { 0 };
  RefPicture expected = ref_convert (frame);
  /* YUV is converted in fixed point; the rest is exact. */
  int tolerance = lmp_frame_count_planes (frame) > 1;

  lmp_image_upload (&image, queue, frame, LMP_IMAGE_COLOUR | LMP_IMAGE_OCTAVES);
  g_assert_cmpint (image.pyramid.count, ==, octaves);
  for (int n = 0; n < octaves; n++) {
    RefPicture got = read_octave (queue, &image, n);

    g_assert_cmpint (got.width * got.height, ==, expected.width * expected.height);
    for (int i = 0; i < 4 * got.width * got.height; i++)
      g_assert_cmpint (abs (got.pixels[i] - expected.pixels[i]), <=, n == 0 ? tolerance : 0);
    g_free (expected.pixels);
    expected = ref_halve (&got);
    g_free (got.pixels);
  }
  g_free (expected.pixels);
}

static void
test_formats (LmpQueue *queue)
{
  for (LmpPixelFormat format = LMP_PIXELS_GREY; format <= LMP_PIXELS_BGRX; format++) {
    g_autoptr (LmpFrame) odd = test_noise_frame (format, 35, 19, format);
    g_autoptr (LmpFrame) dot = test_noise_frame (format, 1, 1, format);

    check_frame (queue, odd, 2);
    check_frame (queue, dot, 1);
  }
}

static void
test_colorimetry_and_padding (LmpQueue *queue)
{
  g_autoptr (LmpFrame) frame = test_noise_frame (LMP_PIXELS_I420, 40, 12, 1);

  frame->width = 30;
  frame->kr = 0.2126;
  frame->kb = 0.0722;
  frame->full_range = TRUE;
  check_frame (queue, frame, 1);
}

static void
test_deep_pyramid (LmpQueue *queue)
{
  gboolean small = test_is_simulated (queue);
  g_autoptr (LmpFrame) frame =
      test_noise_frame (LMP_PIXELS_NV12, small ? 70 : 1283, small ? 67 : 719, 2);

  check_frame (queue, frame, small ? 4 : LMP_MAX_OCTAVES);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_add_kernel ("/convert/formats", test_formats);
  test_add_kernel ("/convert/colorimetry-and-padding", test_colorimetry_and_padding);
  test_add_kernel ("/convert/deep-pyramid", test_deep_pyramid);
  return g_test_run ();
}
