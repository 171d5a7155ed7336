#include "tests/reference/smooth.h"

/* x, y, red, green and blue. */
typedef struct {
  int at[5];
} Point;

static Point
point_at (const LmpFrame *frame, int x, int y)
{
  const guint8 *rgb = frame->planes[0] + y * frame->strides[0] + 3 * x;

  return (Point){ { x, y, rgb[0], rgb[1], rgb[2] } };
}

static int
unlikeness (const Point *a, const Point *b)
{
  int sum = 0;

  for (int i = 2; i < 5; i++)
    sum += (a->at[i] - b->at[i]) * (a->at[i] - b->at[i]);
  return sum;
}

/* Returns @from itself if no pixel is near it. */
static Point
shift (const LmpFrame *frame, const LmpSmoothOptions *options, const Point *from)
{
  int radius = options->spatial_radius, count = 0;
  Point sum = { 0 };

  for (int y = MAX (from->at[1] - radius, 0); y <= MIN (from->at[1] + radius, frame->height - 1);
       y++) {
    for (int x = MAX (from->at[0] - radius, 0); x <= MIN (from->at[0] + radius, frame->width - 1);
         x++) {
      Point pixel = point_at (frame, x, y);

      if (unlikeness (&pixel, from) > options->colour_radius * options->colour_radius)
        continue;
      count++;
      for (int i = 0; i < 5; i++)
        sum.at[i] += pixel.at[i];
    }
  }
  for (int i = 0; i < 5; i++)
    sum.at[i] = count > 0 ? sum.at[i] / count : from->at[i];
  return sum;
}

static Point
climb (const LmpFrame *frame, const LmpSmoothOptions *options, Point point)
{
  for (int i = 0; i < options->iterations; i++) {
    Point from = point;

    point = shift (frame, options, &from);
    int moved = abs (point.at[0] - from.at[0]) + abs (point.at[1] - from.at[1]);
    if (moved == 0 || moved + unlikeness (&point, &from) <= options->tolerance)
      break;
  }
  return point;
}

/* Gives pixels @a and @b the lower of their labels if they share a mode. Tells of a change. */
static gboolean
spread (const Point *modes, gint32 *labels, int a, int b, const LmpSmoothOptions *options)
{
  if (labels[a] == labels[b] || abs (modes[a].at[0] - modes[b].at[0]) > options->spatial_radius ||
      abs (modes[a].at[1] - modes[b].at[1]) > options->spatial_radius ||
      4 * unlikeness (&modes[a], &modes[b]) > options->colour_radius * options->colour_radius)
    return FALSE;
  labels[a] = labels[b] = MIN (labels[a], labels[b]);
  return TRUE;
}

LmpSmoothed *
reference_smooth (const LmpFrame *frame, const LmpSmoothOptions *options)
{
  int width = frame->width, count = width * frame->height;
  g_autofree Point *modes = g_new0 (Point, count);
  LmpSmoothed *result = g_new (LmpSmoothed, 1);

  *result = (LmpSmoothed){ lmp_frame_new (LMP_PIXELS_BGRX, width, frame->height),
                           g_new (LmpMode, count), g_new (gint32, count) };
  for (int i = 0; i < count; i++) {
    const int *at = modes[i].at;

    modes[i] = climb (frame, options, point_at (frame, i % width, i / width));
    memcpy (result->colours->planes[0] + 4 * i, (guint8[]){ at[4], at[3], at[2], 255 }, 4);
    result->modes[i] = (LmpMode){ at[0], at[1] };
    result->segments[i] = i;
  }
  for (gboolean changed = TRUE; changed;) {
    changed = FALSE;
    for (int i = 1; i < count; i++) {
      changed |= i % width > 0 && spread (modes, result->segments, i, i - 1, options);
      changed |= i >= width && spread (modes, result->segments, i, i - width, options);
    }
  }
  return result;
}
