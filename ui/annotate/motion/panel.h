/* Motion: the side panel that calibrates a project. While it is open, the plot takes the place of
 * the view's bottom panel. It is hidden until the action annotate.motion opens it. */
#pragma once

#include "ui/annotate/box-tool.h"

#define LMP_TYPE_MOTION_PANEL (lmp_motion_panel_get_type ())
G_DECLARE_FINAL_TYPE (LmpMotionPanel, lmp_motion_panel, LMP, MOTION_PANEL, GtkBox)

void lmp_motion_panel_set_editor (LmpMotionPanel *self, LmpEditor *editor);
void lmp_motion_panel_draw (LmpMotionPanel *self, const LmpCanvas *canvas);
/* Whether it has taken the event. A click on a marker goes on to @boxes as a drag around it. */
gboolean lmp_motion_panel_pointer (LmpMotionPanel *self, const LmpPointer *pointer,
                                   LmpBoxTool *boxes);
/* Puts down the tool that is in hand; FALSE if there was none. */
gboolean lmp_motion_panel_escape (LmpMotionPanel *self);
