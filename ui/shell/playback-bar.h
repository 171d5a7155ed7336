/* Play, pause and seek, with a place for the current view's tools. */
#pragma once

#include <adwaita.h>

#include "ui/shell/player.h"

#define LMP_TYPE_PLAYBACK_BAR (lmp_playback_bar_get_type ())
G_DECLARE_FINAL_TYPE (LmpPlaybackBar, lmp_playback_bar, LMP, PLAYBACK_BAR, GtkBox)

/* Call it once. @player must outlive the bar. */
void lmp_playback_bar_set_player (LmpPlaybackBar *self, LmpPlayer *player);
AdwBin *lmp_playback_bar_get_tools_bin (LmpPlaybackBar *self);

/* Asks for a frame or a time to go to. */
void lmp_playback_bar_ask_position (LmpPlaybackBar *self);

/* The speed that is @steps faster than @speed among those on offer, or the nearest there is. */
double lmp_speed_step (double speed, int steps);
