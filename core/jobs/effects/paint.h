/* Paints masks, labels and crops into a picture in one of GStreamer's 8-bit formats, which must be
 * mapped for reading and writing. Only the part that changes is converted, so the other pixels stay
 * as they are. */
#pragma once

#include <gst/video/video.h>

#include "core/jobs/tracking/render/render.h"

/* A picture on the pixels of the BGRX frame @frame. It has no buffer, and is not to be unmapped. */
GstVideoFrame lmp_paint_view_frame (LmpFrame *frame);

/* As lmp_mask_apply(), for a rectangle. */
void lmp_paint_mask (GstVideoFrame *picture, const LmpBox *area, const LmpRenderOptions *options);
/* @labels is an array of LmpLabel. */
void lmp_paint_labels (GstVideoFrame *picture, const GArray *labels);
/* Fills @picture with its own part @crop. */
void lmp_paint_crop (GstVideoFrame *picture, const LmpBox *crop);
