/* Exports the tracks in a format that the user chooses. */
#pragma once

#include "ui/annotate/editor.h"

void lmp_export_dialog_present (LmpEditor *editor);
