/* The actions that edit tracks or move among them. */
#pragma once

#include "ui/annotate/editor.h"

/* Adds them to the editor's view. */
void lmp_commands_add (LmpEditor *editor);
/* Enables those that can act on the selected tracks and the frame on show. */
void lmp_commands_update (LmpEditor *editor);
