/* Shows where a file is, and opens to go to a frame or a time that is typed. */
#pragma once

#include <adwaita.h>

#include "ui/shell/player.h"

#define LMP_TYPE_POSITION_BUTTON (lmp_position_button_get_type ())
G_DECLARE_FINAL_TYPE (LmpPositionButton, lmp_position_button, LMP, POSITION_BUTTON, AdwBin)

/* Call it once. @player must outlive the button. */
void lmp_position_button_set_player (LmpPositionButton *self, LmpPlayer *player);
/* Opens it, as a click does. */
void lmp_position_button_ask (LmpPositionButton *self);
