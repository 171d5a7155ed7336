/* Conversions of frames on the host. */
#include <gst/video/video.h>

#include "core/image/image.h"
#include "core/media/convert.h"
#include "core/media/live/gstreamer.h"
#include "core/media/live/sample.h"
#include "tests/support/support.h"

#define WIDTH 21
#define HEIGHT 13

static const guint8 *
pixel (const LmpFrame *bgrx, int x, int y)
{
  return bgrx->planes[0] + y * bgrx->strides[0] + 4 * x;
}

static void
assert_same_picture (const LmpFrame *a, const LmpFrame *b)
{
  g_autoptr (LmpFrame) first = lmp_frame_copy_bgrx (a);
  g_autoptr (LmpFrame) second = lmp_frame_copy_bgrx (b);

  g_assert_cmpmem (first->planes[0], lmp_frame_get_plane_size (first, 0), second->planes[0],
                   lmp_frame_get_plane_size (second, 0));
}

static void
test_host_agrees_with_device (LmpQueue *queue)
{
  for (int variant = 0; variant < 2 * (LMP_PIXELS_BGRX + 1); variant++) {
    g_autoptr (LmpFrame) frame = test_noise_frame (variant / 2, WIDTH, HEIGHT, variant);
    g_auto (LmpImage) image = { 0 };

    if (variant % 2 == 1) {
      frame->kr = 0.2126;
      frame->kb = 0.0722;
      frame->full_range = TRUE;
    }
    lmp_image_upload (&image, queue, frame, LMP_IMAGE_COLOUR);

    int stride = image.pyramid.octaves[0].stride;
    g_autofree guint8 *device = test_read (queue, &image.colour, 0, 4 * stride * HEIGHT);
    g_autoptr (LmpFrame) host = lmp_frame_copy_bgrx (frame);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
      const guint8 *bgr = pixel (host, i % WIDTH, i / WIDTH);
      g_assert_cmpmem (device + 4 * (i / WIDTH * stride + i % WIDTH), 3,
                       ((guint8[]){ bgr[2], bgr[1], bgr[0] }), 3);
    }
  }
}

static void
test_colours_survive_yuv (void)
{
  for (int colour = 0; colour < 27; colour++) {
    g_autoptr (LmpFrame) frame = lmp_frame_new (LMP_PIXELS_RGB, 3, 3);
    const guint8 rgb[] = { colour % 3 * 127, colour / 3 % 3 * 127, colour / 9 * 127 };

    for (int i = 0; i < 9; i++)
      memcpy (frame->planes[0] + 3 * i, rgb, 3);
    g_autoptr (LmpFrame) yuv = lmp_frame_to_yuv (frame);
    g_autoptr (LmpFrame) back = lmp_frame_to_bgrx (yuv);
    for (int channel = 0; channel < 3; channel++)
      g_assert_cmpint (ABS (pixel (back, 2, 2)[2 - channel] - rgb[channel]), <=, 1);
  }
}

static void
test_turns (void)
{
  for (int variant = 0; variant < 8 * (LMP_PIXELS_BGRX + 1); variant++) {
    LmpTurn turn = variant % 8;
    g_autoptr (LmpFrame) frame = test_noise_frame (variant / 8, 6, 4, variant);
    g_autoptr (LmpFrame) turned = lmp_frame_turn (frame, turn);
    g_autoptr (LmpFrame) before = lmp_frame_copy_bgrx (frame);
    g_autoptr (LmpFrame) after = lmp_frame_copy_bgrx (turned);

    for (int i = 0; i < 6 * 4; i++) {
      int x = i % after->width, y = i / after->width;
      int u = turn & LMP_TURN_MIRROR ? after->width - 1 - x : x;
      int v = turn & LMP_TURN_UPSIDE_DOWN ? after->height - 1 - y : y;
      g_assert_cmpmem (pixel (after, x, y), 4,
                       turn & LMP_TURN_TRANSPOSE ? pixel (before, v, u) : pixel (before, u, v), 4);
    }
  }
}

static void
test_samples_share_pixels (void)
{
  static const char *const names[] = { "GRAY8", "I420", "NV12", "RGB", "BGRx" };

  for (LmpPixelFormat format = 0; format <= LMP_PIXELS_BGRX; format++) {
    /* At this size GStreamer pads no row either. */
    g_autoptr (LmpFrame) frame = test_noise_frame (format, 16, 8, format);
    g_autoptr (GstBuffer) buffer =
        gst_buffer_new_memdup (frame->planes[0], 16 * 8 * (int[]){ 2, 3, 3, 6, 8 }[format] / 2);
    g_autofree char *type = g_strdup_printf (
        "video/x-raw, format=%s, width=16, height=8, pixel-aspect-ratio=3/2", names[format]);
    g_autoptr (GstCaps) caps = gst_caps_from_string (type);
    g_autoptr (GstSample) sample = gst_sample_new (buffer, caps, NULL, NULL);
    g_autoptr (LmpFrame) back = lmp_frame_from_sample (sample, LMP_TURN_NONE, NULL);
    GstMapInfo map;

    g_assert_true (gst_buffer_map (buffer, &map, GST_MAP_READ));
    g_assert_true (back->planes[0] == map.data);
    gst_buffer_unmap (buffer, &map);
    g_assert_cmpfloat (back->pixel_aspect, ==, 1.5);
    assert_same_picture (frame, back);
  }
}

static void
test_bad_samples (void)
{
  static const char *const types[] = {
    "audio/x-raw",
    "image/jpeg, width=8, height=8",
    "video/x-raw, format=GRAY8, width=20000, height=1",
  };

  for (guint i = 0; i < G_N_ELEMENTS (types); i++) {
    g_autoptr (GstCaps) caps = gst_caps_from_string (types[i]);
    g_autoptr (GstBuffer) buffer = gst_buffer_new_allocate (NULL, 20000, NULL);
    g_autoptr (GstSample) sample = gst_sample_new (buffer, caps, NULL, NULL);
    g_autoptr (GError) error = NULL;

    g_assert_null (lmp_frame_from_sample (sample, LMP_TURN_NONE, &error));
    g_assert_error (error, LMP_ERROR, LMP_ERROR_FORMAT);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  lmp_gst_init ();
  test_add_on_device ("/frames/host-agrees-with-device", test_host_agrees_with_device);
  g_test_add_func ("/frames/colours-survive-yuv", test_colours_survive_yuv);
  g_test_add_func ("/frames/turns", test_turns);
  g_test_add_func ("/frames/samples-share-pixels", test_samples_share_pixels);
  g_test_add_func ("/frames/bad-samples", test_bad_samples);
  return g_test_run ();
}
