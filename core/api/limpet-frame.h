#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

/**
 * LimpetPixelFormat:
 * @LIMPET_PIXEL_FORMAT_GRAY8: one byte a pixel, from 0 for black to 255 for white
 * @LIMPET_PIXEL_FORMAT_RGB: the bytes red, green and blue
 * @LIMPET_PIXEL_FORMAT_BGR: the bytes blue, green and red, as in OpenCV
 * @LIMPET_PIXEL_FORMAT_RGBX: red, green, blue and a byte that is ignored, such as alpha
 * @LIMPET_PIXEL_FORMAT_BGRX: blue, green, red and a byte that is ignored
 * @LIMPET_PIXEL_FORMAT_XRGB: a byte that is ignored, red, green and blue
 * @LIMPET_PIXEL_FORMAT_XBGR: a byte that is ignored, blue, green and red
 * @LIMPET_PIXEL_FORMAT_I420: planes of Y, U and V; the last two have half the width and half the
 *   height, rounded up
 * @LIMPET_PIXEL_FORMAT_NV12: as I420, with U and V side by side in a second plane
 * @LIMPET_PIXEL_FORMAT_YUY2: the bytes Y, U, Y and V for each pair of pixels
 *
 * How pixels lie in memory. The names are GStreamer's, and give the order of the bytes.
 *
 * GRAY8, RGB, BGRX, I420 and NV12 are used as they are. The others are converted as the frame is
 * made.
 */
typedef enum {
  LIMPET_PIXEL_FORMAT_GRAY8,
  LIMPET_PIXEL_FORMAT_RGB,
  LIMPET_PIXEL_FORMAT_BGR,
  LIMPET_PIXEL_FORMAT_RGBX,
  LIMPET_PIXEL_FORMAT_BGRX,
  LIMPET_PIXEL_FORMAT_XRGB,
  LIMPET_PIXEL_FORMAT_XBGR,
  LIMPET_PIXEL_FORMAT_I420,
  LIMPET_PIXEL_FORMAT_NV12,
  LIMPET_PIXEL_FORMAT_YUY2,
} LimpetPixelFormat;

/**
 * LimpetColorMatrix:
 * @LIMPET_COLOR_MATRIX_BT601: that of webcams, JPEG and standard definition, and of video that
 *   names none
 * @LIMPET_COLOR_MATRIX_BT709: that of high definition
 * @LIMPET_COLOR_MATRIX_BT2020: that of ultra-high definition
 *
 * How Y, U and V stand for colours.
 */
typedef enum {
  LIMPET_COLOR_MATRIX_BT601,
  LIMPET_COLOR_MATRIX_BT709,
  LIMPET_COLOR_MATRIX_BT2020,
} LimpetColorMatrix;

#define LIMPET_TYPE_FRAME (limpet_frame_get_type ())

/**
 * LimpetFrame:
 *
 * One picture, of up to 16,384 pixels a side, whose pixels never change.
 *
 * It comes from a [class@Limpet.Video], or from your own memory.
 */
G_DECLARE_FINAL_TYPE (LimpetFrame, limpet_frame, LIMPET, FRAME, GObject)

/**
 * limpet_frame_new:
 * @format: the layout of the pixels. Y, U and V are taken as BT.601 in the limited range.
 * @width: the width in pixels
 * @height: the height in pixels
 * @stride: the bytes from the start of one row to the next, or 0 if rows have no padding. In I420,
 *   the rows of U and V have half of this, rounded up; in NV12 they have twice that half.
 * @pixels: (array length=size) (element-type guint8): the rows from the top down, and one plane
 *   straight after another
 * @size: the number of bytes at @pixels. With a @stride of 0 it must be just what the picture
 *   takes, so that a wrong size or format is noticed.
 * @error: set if the format, the size, the stride or the number of bytes cannot be right
 *
 * Makes a frame from a copy of your pixels. You may change or free them as soon as it returns.
 *
 * Returns: (transfer full): the frame, or `NULL` on error
 */
LimpetFrame *limpet_frame_new (LimpetPixelFormat format, int width, int height, int stride,
                               const guint8 *pixels, gsize size, GError **error);

/**
 * limpet_frame_new_from_planes:
 * @format: the layout of the pixels
 * @width: the width in pixels
 * @height: the height in pixels
 * @planes: (array length=n_planes): the rows of each plane, from the top down. The last row needs
 *   no padding.
 * @n_planes: 3 for I420, 2 for NV12, and otherwise 1
 * @strides: (array length=n_strides): for each plane, the bytes from the start of one row to the
 *   next
 * @n_strides: the same as @n_planes
 * @matrix: the meaning of Y, U and V; ignored for the other formats
 * @full_range: whether Y spans 0 to 255 and not 16 to 235; ignored likewise
 * @error: set if the format, the size, a stride or the length of a plane cannot be right
 *
 * Makes a frame that shares your pixels, unless their format has to be converted.
 *
 * The frame holds references to @planes, whose bytes must not change until those are dropped. A
 * tracker or a detector keeps up to eight earlier frames, and may read them again, so do not draw
 * in a buffer that you have shared, and do not share one of a small pool.
 *
 * Returns: (transfer full): the frame, or `NULL` on error
 */
LimpetFrame *limpet_frame_new_from_planes (LimpetPixelFormat format, int width, int height,
                                           GBytes *const *planes, gsize n_planes,
                                           const int *strides, gsize n_strides,
                                           LimpetColorMatrix matrix, gboolean full_range,
                                           GError **error);

/**
 * limpet_frame_get_width:
 * @self: a frame
 *
 * Gets the frame's width.
 *
 * Returns: the width in pixels
 */
int limpet_frame_get_width (LimpetFrame *self);

/**
 * limpet_frame_get_height:
 * @self: a frame
 *
 * Gets the frame's height.
 *
 * Returns: the height in pixels
 */
int limpet_frame_get_height (LimpetFrame *self);

/**
 * limpet_frame_get_time:
 * @self: a frame
 *
 * Gets the time at which the frame is shown.
 *
 * Returns: seconds, which in a video count from its first frame; -1 if the frame has no time
 */
double limpet_frame_get_time (LimpetFrame *self);

/**
 * limpet_frame_set_time:
 * @self: a frame
 * @seconds: the time on any steady clock; a negative number for none
 *
 * Says when the frame was taken.
 *
 * A tracker that finds objects uses this to judge how far they may have moved, and how long they
 * have been gone. It takes frames without a time to come at 30 a second.
 */
void limpet_frame_set_time (LimpetFrame *self, double seconds);

/**
 * limpet_frame_set_pixel_aspect:
 * @self: a frame
 * @aspect: a pixel's width over its height when it is shown; what is not positive counts as 1
 *
 * Says that the pixels are not square, so that networks see the picture in its true shape.
 *
 * Boxes are always in stored pixels.
 */
void limpet_frame_set_pixel_aspect (LimpetFrame *self, double aspect);

/**
 * limpet_frame_to_bgrx:
 * @self: a frame
 *
 * Copies the pixels, in the colours that Limpet sees.
 *
 * Returns: (transfer full): the rows from the top down, without padding. Each pixel is the bytes
 *   blue, green, red and 255.
 */
GBytes *limpet_frame_to_bgrx (LimpetFrame *self);

G_END_DECLS
