/* Exports the tracks in a format that the user chooses. */
#pragma once

#include "ui/annotate/editor.h"

void lmp_export_dialog_present (LmpEditor *editor);
/* It starts at the format called @name, and not at the last one used. */
void lmp_export_dialog_present_as (LmpEditor *editor, const char *name);
