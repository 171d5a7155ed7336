/* The See page's part on how a cascade works: one figure at a time, and what chooses its subject.
 *
 * Actions:
 *   explain (s)        shows "window", "value", "votes", "integral", "pyramid" or "slide"
 *   explain-step (i)   shows the figure so many places on
 *   stage (i)          chooses a stage, counted from 1; 0 is the one that decided
 *   level (i)          likewise, a level of the pyramid
 *   feature (i)        goes so many features on
 *   slide              plays or pauses the sliding window; its state is a boolean
 *   slide-step (i), slide-hit, slide-rewind   see slide.h */
#pragma once

#include "ui/tune/inside/sliding.h"
#include "ui/tune/page.h"

#define LMP_TYPE_INSIDE_PANEL (lmp_inside_panel_get_type ())
G_DECLARE_FINAL_TYPE (LmpInsidePanel, lmp_inside_panel, LMP, INSIDE_PANEL, LmpTunePage)

/* Whether a figure of the chosen feature is on show. */
gboolean lmp_inside_panel_shows_feature (LmpInsidePanel *self);
/* The sliding window while its figure is on show, else NULL. */
LmpSliding *lmp_inside_panel_get_slide (LmpInsidePanel *self);
