/* The size of a crop that follows a target, and its pixels. It knows no tracks, so live video uses
 * it too. */
#pragma once

#include "core/base/box.h"
#include "core/base/frame.h"

/* The share of the frame's sides that a crop takes, for a target that takes the share @usual, and
 * @largest at most. It never cuts the target. */
double lmp_crop_choose_share (double usual, double largest);

/* The part @crop of the BGRX frame @frame, which may lie between pixels, stretched to this size. */
LmpFrame *lmp_crop_cut (LmpFrame *frame, const LmpBox *crop, int width, int height);
