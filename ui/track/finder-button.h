/* Chooses what the session finds and follows by itself. */
#pragma once

#include "ui/shell/view.h"

#define LMP_TYPE_FINDER_BUTTON (lmp_finder_button_get_type ())
G_DECLARE_FINAL_TYPE (LmpFinderButton, lmp_finder_button, LMP, FINDER_BUTTON, AdwBin)

/* Call it once. @view owns the button, and gains the actions track.find and track.find-file. */
void lmp_finder_button_attach (LmpFinderButton *self, LmpView *view);
/* Finds with exactly these @settings, and shows them as @choice; see find-menu.h. */
void lmp_finder_button_start (LmpFinderButton *self, const char *choice,
                              const LmpFindSettings *settings);
