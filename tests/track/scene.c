#include "tests/track/scene.h"

#include <math.h>

static double
corner (int x, int y, guint seed)
{
  guint32 h = (guint) x * 374761393U + (guint) y * 668265263U + seed * 2246822519U;

  h = (h ^ h >> 13) * 1274126177U;
  return ((h ^ h >> 16) & 255) / 255.0;
}

/* Random values at whole numbers, 0..1, and smooth between them. */
static double
blotches (double x, double y, guint seed)
{
  int left = floor (x), top = floor (y);
  double u = x - left, v = y - top;

  return (1 - v) * ((1 - u) * corner (left, top, seed) + u * corner (left + 1, top, seed)) +
         v * ((1 - u) * corner (left, top + 1, seed) + u * corner (left + 1, top + 1, seed));
}

LmpFrame *
scene_new (int width, int height)
{
  LmpFrame *frame = lmp_frame_new (LMP_PIXELS_RGB, width, height);

  for (int y = 0; y < height; y++) {
    for (int x = 0; x < width; x++) {
      double shade = 60 + 70 * blotches (x / 11.0, y / 11.0, 0);

      for (int c = 0; c < 3; c++)
        frame->planes[0][3 * (y * width + x) + c] =
            shade + 25 * blotches (x / 23.0, y / 23.0, c + 1);
    }
  }
  return frame;
}

void
scene_paint (LmpFrame *frame, LmpPose pose, guint look)
{
  double c = cosf (pose.angle), s = sinf (pose.angle);

  for (int y = 0; y < frame->height; y++) {
    for (int x = 0; x < frame->width; x++) {
      double dx = x + 0.5 - pose.x, dy = y + 0.5 - pose.y;
      double u = (c * dx + s * dy) / pose.w + 0.5, v = (c * dy - s * dx) / pose.h + 0.5;

      for (int channel = 0; channel < 3 && u >= 0 && u < 1 && v >= 0 && v < 1; channel++)
        frame->planes[0][3 * (y * frame->width + x) + channel] =
            255 * CLAMP (3 * blotches (4 * u, 4 * v, 10 * look + channel) - 1, 0, 1);
    }
  }
}

LmpTracker *
scene_new_tracker (LmpQueue *queue, const char *without)
{
  LmpTrackerSettings settings = lmp_tracker_settings_default ();

  g_assert_true (without == NULL || lmp_tracker_settings_leave_out (&settings, without, NULL));
  LmpTracker *tracker = lmp_tracker_new (queue, &settings);
  lmp_tracker_set_stock_cascade (tracker, LMP_STOCK_NONE, NULL);
  return tracker;
}
