/* Ways to look at a box. The trainer sees each object many times, a little different each time, so
 * that the cascade also knows it as it has not yet appeared. */
#pragma once

#include "core/base/box.h"
#include "core/base/frame.h"
#include "kernels/detect/train/types.h"

/* The box as it is. The caller sets the index. */
LmpCut lmp_view_plainly (const LmpBox *box);
/* The box moved, resized and turned, and at times mirrored, blurred, lit unevenly, or partly
 * covered by another part of its frame of @width by @height. */
LmpCut lmp_view_at_random (const LmpBox *box, int width, int height, gboolean may_mirror,
                           guint32 *random);

/* Deals a number of random views out evenly among a number of boxes, which come frame by frame. */
typedef struct {
  int views;
  guint boxes;
  gboolean may_mirror;
  guint boxes_dealt;
} LmpViewDealer;

/* The LmpCut of each view of @boxes, an array of LmpBox on @frame. Their indices count from 0. */
GArray *lmp_view_dealer_deal (LmpViewDealer *self, const LmpFrame *frame, const GArray *boxes,
                              guint32 *random);
