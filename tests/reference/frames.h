/* Plain C twins of kernels/image/convert.cl and kernels/track/sample.cl. */
#pragma once

#include "core/base/frame.h"
#include "kernels/track/types.h"

/* Four bytes a pixel, as in LmpImage's colour, without padding. Free the pixels with g_free(). */
typedef struct {
  int width, height;
  guint8 *pixels;
} RefPicture;

RefPicture ref_convert (const LmpFrame *frame);
RefPicture ref_halve (const RefPicture *from);
/* @width by @height samples that span @pose, from the octave that suits @step_area: the square
 * pixels of the frame for each sample. */
RefPicture ref_sample (const RefPicture *frame, LmpPose pose, int width, int height,
                       double step_area);
