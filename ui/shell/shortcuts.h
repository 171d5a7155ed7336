/* One table of LmpShortcut both handles keys and fills the shortcuts window. */
#pragma once

#include "ui/shell/view.h"

/* Activates the first action in @shortcuts (nullable) that the key @event calls for, but none of
 * @view's that is disabled. */
gboolean lmp_shortcuts_activate (const LmpShortcut *shortcuts, GdkEvent *event, LmpView *view);

/* Adds a section with @count @tables to @sections. */
void lmp_shortcuts_describe (GString *sections, const char *name, const char *title,
                             const LmpShortcut *const *tables, guint count);
/* Opens on the section named "general". */
void lmp_shortcuts_present (GtkWindow *parent, const GString *sections);
