/* Decides whether a run's box replaces the one that an earlier run left on its frame. */
#pragma once

#include "core/annotation/annotation.h"

/* Whether @old is a sure box on the same object as @found, which is only doubtful. */
gboolean lmp_mark_confirms (const LmpMark *old, const LmpMark *found);

/* As lmp_annotation_record(), for a run in @direction (1 or -1), but a better box stays. That is
 * one that was reviewed, a sure one where the run is in doubt, or one whose way to a hand-placed
 * box ahead is shorter and steadier than the run's way back to its own. */
void lmp_annotation_record_better (LmpAnnotation *self, gint64 frame, int direction,
                                   const LmpResult *result);
