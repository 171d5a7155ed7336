/* The files that Limpet has opened, kept in the desktop's list of recent files. */
#pragma once

#include <gtk/gtk.h>

void lmp_recent_add (const char *path);
/* The paths of at most @most that still exist, the latest first. Watch for changes with the
 * "changed" signal of gtk_recent_manager_get_default(). */
GStrv lmp_recent_list (guint most);
