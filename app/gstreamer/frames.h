/* Makes GStreamer's buffers into the library's frames. */
#pragma once

#include <gst/video/video.h>
#include <limpet.h>

#define LMP_GST_CAPS                                                                               \
  "video/x-raw, format = (string) { I420, NV12, YV12, YUY2, BGRx, BGRA, RGBx, RGBA, xRGB, ARGB, "  \
  "xBGR, ABGR, RGB, BGR, GRAY8 }, width = (int) [ 1, 16384 ], height = (int) [ 1, 16384 ], "       \
  "framerate = (fraction) [ 0, max ]"

/* What negotiated caps say. Plain data. */
typedef struct {
  GstVideoInfo info;
  LimpetPixelFormat format;
  LimpetColorMatrix matrix;
  gboolean full_range;
} LmpGstLayout;

gboolean lmp_gst_layout_read (LmpGstLayout *self, const GstCaps *caps);

/* As gst_video_frame_map(). It also checks that the buffer holds the picture that the caps state.
 */
gboolean lmp_gst_map (const LmpGstLayout *layout, GstBuffer *buffer, GstMapFlags flags,
                      GstVideoFrame *picture, GError **error);

/* A frame with a copy of the pixels: the tracker keeps several, which would drain a camera's pool,
 * and must not see what is painted. @first_plane gets the bytes by which to know the picture again.
 */
LimpetFrame *lmp_gst_copy_frame (const LmpGstLayout *layout, GstBuffer *buffer,
                                 GBytes **first_plane, GError **error);
