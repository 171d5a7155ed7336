/* Makes one track of the two runs through a stretch. This is private to the folder.
 *
 * Where the runs agree, their boxes are mixed. Elsewhere each run's box, and the one that the track
 * has already, is a candidate. The result is the cheapest path through the candidates from one
 * hand-placed box to the other, where jumps, doubts and skipped frames cost. */
#pragma once

#include "core/jobs/fill/runs.h"

/* A new array with a mark for each frame of @runs. It is LMP_MARK_NONE where the path skips the
 * frame. @annotation has the track as it is now, and the other tracks to keep away from. */
LmpMark *lmp_runs_blend (const LmpRuns *runs, const LmpAnnotation *annotation);
