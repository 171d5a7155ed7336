/* The virtual camera: its menu, the actions track.virtual-camera, track.virtual-camera-effect and
 * track.virtual-camera-device, and a button that is there only while it is on. */
#pragma once

#include "ui/shell/view.h"

#define LMP_TYPE_VIRTUAL_CAMERA_BUTTON (lmp_virtual_camera_button_get_type ())
G_DECLARE_FINAL_TYPE (LmpVirtualCameraButton, lmp_virtual_camera_button, LMP, VIRTUAL_CAMERA_BUTTON,
                      AdwBin)

/* Call it once. @view owns the button, and its menu gains a submenu. */
void lmp_virtual_camera_button_attach (LmpVirtualCameraButton *self, LmpView *view);
