/* Hide Faces: the panel that takes the inspector's place, while the picture shows the masks. It
 * adds the actions annotate.hide-faces, which toggles it, and annotate.save-hidden. */
#pragma once

#include "ui/annotate/editor.h"

#define LMP_TYPE_FACES_PANEL (lmp_faces_panel_get_type ())
G_DECLARE_FINAL_TYPE (LmpFacesPanel, lmp_faces_panel, LMP, FACES_PANEL, GtkBox)

void lmp_faces_panel_set_editor (LmpFacesPanel *self, LmpEditor *editor);
/* Asks where the video with the faces hidden should go, and writes it. */
void lmp_faces_panel_save (LmpFacesPanel *self);
