/* Decides which parts of a live picture to hide. It cannot look ahead, and one frame is enough to
 * identify someone, so it covers a detection from its first frame, and goes on covering a widening
 * area where an object has just been lost. It needs no pixels. */
#pragma once

#include "core/jobs/effects/scene.h"

/* The longest that a lost object stays covered, in seconds. */
#define LMP_COVER_HOLD 3.0

typedef struct LmpCover LmpCover;

LmpCover *lmp_cover_new (void);
void lmp_cover_free (LmpCover *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpCover, lmp_cover_free)

/* Moves on by @seconds to @scene, and gives a new array with an LmpBox for each area to hide, which
 * may reach outside the picture. @padding is as in LmpRenderOptions.
 *
 * A target that is lost when it is first heard of may be anywhere, so the whole picture is covered
 * until it is found, or for LMP_COVER_HOLD. */
GArray *lmp_cover_step (LmpCover *self, const LmpLiveScene *scene, double seconds, double padding);
