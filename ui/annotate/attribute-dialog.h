/* Adds an attribute to a class, or changes one. Nothing changes until the user confirms. */
#pragma once

#include "ui/annotate/editor.h"

/* An @index of -1 adds one. The result is the dialog, which signals "saved" if it has changed
 * anything, and destroys itself. */
GtkWindow *lmp_attribute_dialog_present (LmpEditor *editor, GtkWindow *parent, guint class_index,
                                         int index);
