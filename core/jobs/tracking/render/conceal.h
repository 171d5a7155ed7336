/* Pads a mask, and hides the pixels under it. It knows no tracks, so live video uses it too. */
#pragma once

#include "core/jobs/tracking/render/render.h"

/* Whether the edge of a frame of this size may have cut the object in @box. */
gboolean lmp_mask_touches_edge (const LmpBox *box, int width, int height);
/* @box, grown past each side by @share of its size. Where the frame's edge cuts the object, the
 * padding follows the size of @whole, the largest that it has been seen at. */
LmpBox lmp_mask_pad (const LmpBox *box, const LmpBox *whole, int width, int height, double share);

/* Hides @area of the BGRX frame @frame, which must not be shared. */
void lmp_mask_apply (LmpFrame *frame, const LmpBox *area, const LmpRenderOptions *options);
