/* The open camera's size and rate, exposure and focus. It hides itself for other sources. */
#pragma once

#include <adwaita.h>

#include "ui/shell/player.h"

#define LMP_TYPE_CAMERA_BUTTON (lmp_camera_button_get_type ())
G_DECLARE_FINAL_TYPE (LmpCameraButton, lmp_camera_button, LMP, CAMERA_BUTTON, AdwBin)

/* Call it once. @player must outlive the button. */
void lmp_camera_button_set_player (LmpCameraButton *self, LmpPlayer *player);
