/* One table of LmpShortcut both handles keys and fills the shortcuts window. Any table may be NULL.
 */
#pragma once

#include "ui/shell/view.h"

/* Activates the first action that the key @event calls for, but none of @view's that is disabled.
 */
gboolean lmp_shortcuts_activate (const LmpShortcut *shortcuts, GdkEvent *event, LmpView *view);

/* Adds a section to @sections. lmp_shortcuts_present() opens on the one named "general". */
void lmp_shortcuts_describe (GString *sections, const char *name, const char *title,
                             const LmpShortcut *shortcuts);
void lmp_shortcuts_present (GtkWindow *parent, const GString *sections);
