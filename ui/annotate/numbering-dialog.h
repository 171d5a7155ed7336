/* Asks how a dataset's pictures are numbered, where an import cannot tell. */
#pragma once

#include "core/annotation/formats/read/import.h"
#include "ui/shell/window.h"

typedef void (*LmpNumberedFunc) (const LmpNumbering *numbering, gpointer data);

/* Shows the @cause, and calls @numbered unless the user cancels. Either way, @destroy then frees
 * @data. */
void lmp_numbering_dialog_show (LmpWindow *window, const char *cause, LmpNumberedFunc numbered,
                                gpointer data, GDestroyNotify destroy);
