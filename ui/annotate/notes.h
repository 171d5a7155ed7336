/* Tells how an import, an export or a render ended. */
#pragma once

#include "ui/shell/window.h"

/* @outcome passes by as a toast. If there are @notes, such as on what was left out, it stays in a
 * dialog with them. All is plain text. */
void lmp_notes_show (LmpWindow *window, const char *outcome, const GPtrArray *notes);
