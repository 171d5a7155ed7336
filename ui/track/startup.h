/* Follows what the command line has asked for. */
#pragma once

#include "ui/track/finder-button.h"

/* Waits for the first picture of any source. @view is Track, and owns @finder. */
void lmp_startup_schedule (const LmpStartup *startup, LmpView *view, LmpFinderButton *finder);
