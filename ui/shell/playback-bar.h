/* Play, pause and seek, with a place for the current view's tools. */
#pragma once

#include <adwaita.h>

#include "ui/shell/player.h"

#define LMP_TYPE_PLAYBACK_BAR (lmp_playback_bar_get_type ())
G_DECLARE_FINAL_TYPE (LmpPlaybackBar, lmp_playback_bar, LMP, PLAYBACK_BAR, GtkBox)

/* Call it once. @player must outlive the bar. */
void lmp_playback_bar_set_player (LmpPlaybackBar *self, LmpPlayer *player);
AdwBin *lmp_playback_bar_get_tools_bin (LmpPlaybackBar *self);

/* Such as "2:05" or "1:02:05". */
char *lmp_format_duration (double seconds);
