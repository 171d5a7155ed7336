/* The pictures that the lesson works on. Each is a new update, without results. */
#pragma once

#include "ui/shell/player.h"

/* A frame of the demo on which the face is upright and in full view. */
LmpUpdate *lmp_still_new_demo (void);
/* The picture that is open, shrunk if it would be slow to scan. NULL for any other source. */
LmpUpdate *lmp_still_new_own (LmpPlayer *player);
