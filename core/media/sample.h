/* Between GStreamer's samples and frames. Safe to call from any thread. */
#pragma once

#include <gst/gst.h>

#include "core/image/frame.h"

/* The caps that become a frame with no copy: put them on an appsink, after a videoconvert. */
#define LMP_SAMPLE_CAPS                                                                            \
  "video/x-raw, format = (string) { I420, NV12, YV12, GRAY8, BGRx, BGRA, RGB }"

/* Whether a frame of this size is within the limit. The error names it, and @subject (nullable). */
gboolean lmp_frame_check_size (const char *subject, gint64 width, gint64 height, GError **error);

/* A frame that keeps the sample's buffer alive; raw formats outside LMP_SAMPLE_CAPS are converted.
 * The caller sets the number and the times. */
LmpFrame *lmp_frame_from_sample (GstSample *sample, GError **error);

/* A sample with no timestamps that keeps @frame alive. Its buffer has a GstVideoMeta. */
GstSample *lmp_frame_to_sample (LmpFrame *frame);
