#include "tests/reference/frames.h"

#include <math.h>

static RefPicture
make_picture (int width, int height)
{
  return (RefPicture){ width, height, g_malloc0_n ((gsize) width * height, 4) };
}

static guint8
to_byte (double value)
{
  return lround (CLAMP (value, 0, 255));
}

static void
read_yuv (const LmpFrame *frame, int x, int y, guint8 *rgb)
{
  gboolean paired = frame->format == LMP_PIXELS_NV12;
  const guint8 *u = frame->planes[1] + y / 2 * frame->strides[1] + x / 2 * (paired ? 2 : 1);
  const guint8 *v = paired ? u + 1 : frame->planes[2] + y / 2 * frame->strides[2] + x / 2;
  double luma = frame->planes[0][y * frame->strides[0] + x],
         gain = frame->full_range ? 1 : 255.0 / 224;

  if (!frame->full_range)
    luma = (luma - 16) * 255 / 219;

  double red = luma + 2 * (1 - frame->kr) * (*v - 128) * gain,
         blue = luma + 2 * (1 - frame->kb) * (*u - 128) * gain;
  rgb[0] = to_byte (red);
  rgb[1] = to_byte ((luma - frame->kr * red - frame->kb * blue) / (1 - frame->kr - frame->kb));
  rgb[2] = to_byte (blue);
}

RefPicture
ref_convert (const LmpFrame *frame)
{
  RefPicture picture = make_picture (frame->width, frame->height);

  for (int i = 0; i < frame->width * frame->height; i++) {
    int x = i % frame->width, y = i / frame->width;
    const guint8 *row = frame->planes[0] + y * frame->strides[0];
    guint8 *out = picture.pixels + 4 * i;

    if (frame->format == LMP_PIXELS_GREY)
      memset (out, row[x], 3);
    else if (frame->format == LMP_PIXELS_RGB)
      memcpy (out, row + 3 * x, 3);
    else if (frame->format == LMP_PIXELS_BGRX)
      memcpy (out, (guint8[]){ row[4 * x + 2], row[4 * x + 1], row[4 * x] }, 3);
    else
      read_yuv (frame, x, y, out);
    out[3] = (9798 * out[0] + 19235 * out[1] + 3735 * out[2] + 16384) >> 15;
  }
  return picture;
}

static int
byte_at (const RefPicture *picture, int x, int y, int channel)
{
  return picture
      ->pixels[4 * (MIN (y, picture->height - 1) * picture->width + MIN (x, picture->width - 1)) +
               channel];
}

RefPicture
ref_halve (const RefPicture *from)
{
  RefPicture to = make_picture (from->width / 2, from->height / 2);

  for (int i = 0; i < 4 * to.width * to.height; i++) {
    int x = 2 * (i / 4 % to.width), y = 2 * (i / 4 / to.width), c = i % 4;
    to.pixels[i] = (byte_at (from, x, y, c) + byte_at (from, x + 1, y, c) +
                    byte_at (from, x, y + 1, c) + byte_at (from, x + 1, y + 1, c) + 2) /
                   4;
  }
  return to;
}

RefPicture
ref_sample (const RefPicture *frame, LmpPose pose, int width, int height, double step_area)
{
  RefPicture octave = *frame, to = make_picture (width, height);
  double shrink = 1, c = cosf (pose.angle), s = sinf (pose.angle);
  g_autofree guint8 *halved = NULL;

  while (step_area * shrink * shrink > 1.6 * 1.6 && MIN (octave.width, octave.height) >= 16) {
    octave = ref_halve (&octave);
    g_free (halved);
    halved = octave.pixels;
    shrink /= 2;
  }
  for (int i = 0; i < 4 * width * height; i++) {
    int column = i / 4 % width, row = i / 4 / width;
    double u = ((column + 0.5) / width - 0.5) * pose.w, v = ((row + 0.5) / height - 0.5) * pose.h;
    double x = CLAMP ((pose.x + c * u - s * v) * shrink - 0.5, 0, octave.width - 1);
    double y = CLAMP ((pose.y + s * u + c * v) * shrink - 0.5, 0, octave.height - 1);
    double across = x - floor (x), down = y - floor (y);

    to.pixels[i] = to_byte ((1 - down) * ((1 - across) * byte_at (&octave, x, y, i % 4) +
                                          across * byte_at (&octave, x + 1, y, i % 4)) +
                            down * ((1 - across) * byte_at (&octave, x, y + 1, i % 4) +
                                    across * byte_at (&octave, x + 1, y + 1, i % 4)));
  }
  return to;
}
