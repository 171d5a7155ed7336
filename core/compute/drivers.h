/* Loads the OpenCL drivers, but none that would crash the program. For use by device.c. */
#pragma once

#include <glib.h>

/* Gives the interned names of the libraries that were left out. Only the first call loads. It is
 * not for two threads at once. */
const GPtrArray *lmp_drivers_load (void);
