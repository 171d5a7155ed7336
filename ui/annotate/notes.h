/* Tells how an import, an export or a render ended. */
#pragma once

#include "ui/shell/window.h"

/* @outcome passes by as a toast. If there are @notes, such as on what was left out, it stays in a
 * dialog with them. All is plain text. */
void lmp_notes_show (LmpWindow *window, const char *outcome, const GPtrArray *notes);
/* The same for what was written at @path, with its @counts (nullable) and a button that opens its
 * folder. */
void lmp_notes_show_written (LmpWindow *window, const char *path, const char *counts,
                             const GPtrArray *notes);
