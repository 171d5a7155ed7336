/* Makes GStreamer's samples into frames. Safe to call from any thread. */
#pragma once

#include <gst/gst.h>

#include "core/media/convert.h"

/* The caps that can be taken: put them on an appsink, after a videoconvert. */
#define LMP_SAMPLE_CAPS                                                                            \
  "video/x-raw, format = (string) "                                                                \
  "{ I420, NV12, YV12, GRAY8, BGRx, BGRA, RGB, I420_10LE, P010_10LE }"

/* What makes pictures upright whose tag GST_TAG_IMAGE_ORIENTATION has the value @tag. */
LmpTurn lmp_turn_parse_tag (const char *tag);

/* As lmp_decoded_to_frame(). The frame may keep the sample's buffer alive. */
LmpFrame *lmp_frame_from_sample (GstSample *sample, LmpTurn turn, GError **error);
