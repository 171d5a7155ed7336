/* Removing targets, with an offer to undo it. They are only hidden until the offer has passed, so
 * they come back with all that they have learned, and where they are by then. */
#pragma once

#include "ui/track/project-link.h"

typedef struct LmpRemoval LmpRemoval;

/* Adds the action "undo" to @view, which owns the result. */
LmpRemoval *lmp_removal_attach (LmpView *view, LmpProjectLink *link);
/* Makes the last removal final now. */
void lmp_removal_finish (LmpRemoval *self);
/* @ids is an array of guint, not empty. An earlier removal becomes final. */
void lmp_removal_start (LmpRemoval *self, const GArray *ids);
