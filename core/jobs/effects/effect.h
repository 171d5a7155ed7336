/* The effects of a render, on live video: each frame is painted as it comes, from what is known so
 * far. The GStreamer element and the window's virtual camera share it. It holds no tracker, and
 * belongs to one thread at a time. */
#pragma once

#include "core/jobs/effects/cover.h"
#include "core/jobs/effects/framing.h"
#include "core/jobs/effects/paint.h"

/* Zeroed, it starts afresh. */
typedef struct {
  LmpBox crop; /* the part of the last frame that was kept: all of it, unless it was followed */

  /*< private >*/
  LmpCover *cover; /* NULL unless the last effect was a mask */
  LmpFraming framing;
  double time;
} LmpLiveEffect;

/* Frees what it holds, and zeroes it. */
void lmp_live_effect_clear (LmpLiveEffect *self);

/* Paints @picture, whose frame @scene describes. Of @options it reads the effect, the padding, the
 * strength, and the track that it should rather follow. A frame may be painted again. */
void lmp_live_effect_apply (LmpLiveEffect *self, GstVideoFrame *picture, const LmpLiveScene *scene,
                            const LmpRenderOptions *options);
