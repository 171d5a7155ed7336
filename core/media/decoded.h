/* Makes a decoder's picture into a frame: progressive, of standard dynamic range, 8 bits deep and
 * upright. Files and live sources both pass through here. Safe to call from any thread. */
#pragma once

#include "core/media/av.h"
#include "core/media/convert.h"

gboolean lmp_decoded_is_interlaced (const AVFrame *picture);
void lmp_decoded_set_interlaced (AVFrame *picture, gboolean interlaced, gboolean top_field_first);

/* The frame shares the pixels of @picture where it can. The pictures @before and @after it, which
 * are nullable, help to deinterlace it. The caller sets the number and the times. */
LmpFrame *lmp_decoded_to_frame (const AVFrame *picture, const AVFrame *before, const AVFrame *after,
                                LmpTurn turn, GError **error);
