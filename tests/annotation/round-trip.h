/* What must hold for any annotation: it comes back from a project and from each export. */
#pragma once

#include "core/annotation/annotation.h"

/* Everything comes back exactly. */
void round_trip_project (const LmpAnnotation *annotation);
/* Each format that is one document is written. Those that can be imported give the same boxes back,
 * and whatever else they hold. It takes time for each frame of each track. */
void round_trip_exports (const LmpAnnotation *annotation);
