/* The sliding window: it goes through the scan's real windows, row by row and level by level, and
 * passes over those that the scan skips or masks. It moves only while the answer has a level's map.
 *
 * Properties:
 *   playing (boolean)
 *   speed (double)      windows a second
 * Signals:
 *   moved () */
#pragma once

#include "ui/picture/canvas.h"
#include "ui/tune/workbench.h"

#define LMP_TYPE_SLIDING (lmp_sliding_get_type ())
G_DECLARE_FINAL_TYPE (LmpSliding, lmp_sliding, LMP, SLIDING, GObject)

LmpSliding *lmp_sliding_new (LmpWorkbench *workbench);

/* The present window, as an index in the map of @answer. */
int lmp_sliding_get_position (LmpSliding *self, const LmpAnswer *answer);

/* These pause it. */
/* Goes so many windows on, or back, within the level. From its last window it enters the next. */
void lmp_sliding_step (LmpSliding *self, int windows);
/* Goes to the level's next window of that @depth, starting again from the top if need be. */
void lmp_sliding_seek (LmpSliding *self, int depth);
/* Goes to the next raw hit, on whichever level that is. */
void lmp_sliding_seek_hit (LmpSliding *self);
/* Goes to the level's first window. */
void lmp_sliding_rewind (LmpSliding *self);

/* Draws the present window, and what became of the level's windows before it. */
void lmp_sliding_draw (LmpSliding *self, const LmpCanvas *canvas, const LmpAnswer *answer);
/* What a window of that @depth comes to, in a few words. Free it with g_free(). */
char *lmp_depth_get_title (int depth, int n_stages);
