/* The numbers of a calibration, each of which goes into the project as it is typed. */
#pragma once

#include "ui/annotate/editor.h"

#define LMP_TYPE_MOTION_FORM (lmp_motion_form_get_type ())
G_DECLARE_FINAL_TYPE (LmpMotionForm, lmp_motion_form, LMP, MOTION_FORM, GtkBox)

void lmp_motion_form_set_editor (LmpMotionForm *self, LmpEditor *editor);
/* Shows the smoothing @window that is in use, where the user has chosen none. */
void lmp_motion_form_show_window (LmpMotionForm *self, int window);
/* Puts the focus where the line's length is typed. */
void lmp_motion_form_ask_length (LmpMotionForm *self);
