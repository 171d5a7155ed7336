/* Loads the OpenCL drivers, but none that would crash the program. For use by device.c. */
#pragma once

#include <glib.h>

/* Gives the interned names of the libraries that were left out. If there are some and they cannot
 * be, it fails, and OpenCL must not be called. It is not for two threads at once. */
const GPtrArray *lmp_drivers_load (GError **error);

/* For exclusion.c. @load_only loads no drivers but these libraries, or else gives FALSE. */
void lmp_drivers_set_loader (gboolean (*load_only) (const GPtrArray *libraries));
/* The loader takes every driver that is named in one folder. This makes a temporary one that names
 * only the @count @libraries, or gives NULL. */
char *lmp_drivers_make_folder (const char *const *libraries, guint count);
