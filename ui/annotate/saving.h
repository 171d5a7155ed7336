/* Naming the editor's document, and what to do when it cannot be saved. */
#pragma once

#include "ui/annotate/editor.h"

/* Adds the actions annotate.save and annotate.save-as, and from now on shows failures to save. */
void lmp_saving_add (LmpEditor *editor);
/* Serves LmpView's confirm_leave(). */
void lmp_saving_confirm_leave (LmpEditor *editor, GTask *answer);
