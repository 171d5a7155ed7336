/* The selected box as numbers that can be typed: x, y, width, height and angle. */
#pragma once

#include "ui/annotate/editor.h"

#define LMP_TYPE_BOX_NUMBERS (lmp_box_numbers_get_type ())
G_DECLARE_FINAL_TYPE (LmpBoxNumbers, lmp_box_numbers, LMP, BOX_NUMBERS, GtkGrid)

void lmp_box_numbers_set_editor (LmpBoxNumbers *self, LmpEditor *editor);
