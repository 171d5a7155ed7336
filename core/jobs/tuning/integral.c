#include "core/jobs/tuning/integral.h"

static void
sum_upright (LmpIntegral *self)
{
  const LmpFrame *pixels = self->pixels;
  gsize stride = pixels->width + 1;

  self->upright = g_new0 (guint32, stride * (pixels->height + 1));
  for (int y = 0; y < pixels->height; y++) {
    guint32 *above = self->upright + y * stride, run = 0;

    for (int x = 0; x < pixels->width; x++) {
      run += pixels->planes[0][y * pixels->strides[0] + x];
      above[stride + x + 1] = above[x + 1] + run;
    }
  }
}

/* A wedge is all that lies left of its right edge, less all that lies left of its left edge. Each
 * of the two grows by a part of one row from its diagonal neighbour in the row above. */
static void
sum_tilted (LmpIntegral *self)
{
  int width = self->pixels->width;
  gsize stride = width + 1;
  g_autofree guint32 *right = g_new0 (guint32, stride), *left = g_new0 (guint32, stride);

  self->tilted = g_new0 (guint32, stride * (self->pixels->height + 1));
  for (int y = 1; y <= self->pixels->height; y++) {
    const guint32 *row = self->upright + y * stride, *above = row - stride;

    for (int x = 0; x <= width; x++)
      right[x] = right[MIN (x + 1, width)] + row[x] - above[x];
    for (int x = width; x > 0; x--)
      left[x] = left[x - 1] + row[x - 1] - above[x - 1];
    for (int x = 0; x <= width; x++)
      self->tilted[y * stride + x] = right[x] - left[x];
  }
}

void
lmp_integral_init (LmpIntegral *self, LmpFrame *pixels, gboolean with_tilted)
{
  *self = (LmpIntegral){ lmp_frame_ref (pixels) };
  sum_upright (self);
  if (with_tilted)
    sum_tilted (self);
}

void
lmp_integral_clear (LmpIntegral *self)
{
  g_clear_pointer (&self->pixels, lmp_frame_unref);
  g_clear_pointer (&self->upright, g_free);
  g_clear_pointer (&self->tilted, g_free);
}

gint64
lmp_integral_get (const LmpIntegral *self, gboolean tilted, int x, int y)
{
  return (tilted ? self->tilted : self->upright)[(gsize) y * (self->pixels->width + 1) + x];
}

gint64
lmp_integral_sum (const LmpIntegral *self, const LmpPixelRect *rect, LmpCorner corners[LMP_CORNERS])
{
  LmpCorner at[LMP_CORNERS];

  for (int i = 0; i < LMP_CORNERS; i++) {
    int across = i % 2 * rect->w, down = i / 2 * rect->h;

    at[i].x = rect->x + across - (rect->tilted ? down : 0);
    at[i].y = rect->y + down + (rect->tilted ? across : 0);
    at[i].value = lmp_integral_get (self, rect->tilted, at[i].x, at[i].y);
  }
  if (corners != NULL)
    memcpy (corners, at, sizeof at);
  return at[LMP_CORNER_D].value - at[LMP_CORNER_B].value - at[LMP_CORNER_C].value +
         at[LMP_CORNER_A].value;
}

int
lmp_pixel_rect_count_rows (const LmpPixelRect *self)
{
  return self->tilted ? self->w + self->h : self->h;
}

int
lmp_pixel_rect_count_pixels (const LmpPixelRect *self)
{
  return (self->tilted ? 2 : 1) * self->w * self->h;
}

void
lmp_pixel_rect_get_row (const LmpPixelRect *self, int y, int *first, int *end)
{
  int down = y - self->y;

  if (down < 0 || down >= lmp_pixel_rect_count_rows (self) || self->w == 0 || self->h == 0) {
    *first = *end = self->x;
  } else if (self->tilted) {
    *first = self->x + MAX (-1 - down, down - 2 * self->h);
    *end = self->x + MIN (down, 2 * self->w - 1 - down);
  } else {
    *first = self->x;
    *end = self->x + self->w;
  }
}

gint64
lmp_pixel_rect_add_up (const LmpPixelRect *self, const LmpFrame *pixels)
{
  gint64 sum = 0;

  for (int y = self->y; y < self->y + lmp_pixel_rect_count_rows (self); y++) {
    int first, end;

    lmp_pixel_rect_get_row (self, y, &first, &end);
    for (int x = first; x < end; x++)
      sum += pixels->planes[0][y * pixels->strides[0] + x];
  }
  return sum;
}
