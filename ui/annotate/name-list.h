/* A drop-down list of names that users have given. */
#pragma once

#include <gtk/gtk.h>

/* For a list of GtkStringObject. GTK's own items never shorten a name, and a long one would widen
 * the whole panel. */
GtkListItemFactory *lmp_name_list_new_factory (void);
