/* Two targets that pass each other. While they overlap, what is measured of one may be the other,
 * so each is held to the path that it came on. */
#pragma once

#include "core/track/target.h"

/* Call it before the frame's candidates change the estimates of @targets... */
void lmp_crossings_predict (const GPtrArray *targets);
/* ...and this afterwards. A target that has strayed onto the other, or is hidden by it, becomes
 * doubtful on its own path. */
void lmp_crossings_resolve (const GPtrArray *targets);
