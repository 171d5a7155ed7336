/* Where a mask covers a track. */
#pragma once

#include "core/jobs/tracking/render/conceal.h"

/* The padded area that covers @track on @frame; FALSE if none does. A short loss is covered by the
 * boxes on both sides of it, joined. The area may reach outside the frame. An elliptical mask fits
 * into it. */
gboolean lmp_mask_find (const LmpTrack *track, const LmpClip *clip, const LmpRenderOptions *options,
                        const LmpFrame *frame, LmpBox *area);

/* Finds and applies the mask of each track that @options include. */
void lmp_masks_draw (LmpFrame *frame, const LmpAnnotation *annotation,
                     const LmpRenderOptions *options);
