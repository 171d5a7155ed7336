/* The OpenCL devices in the window. They are listed in the background, since loading the drivers
 * and checking a device can take seconds. */
#pragma once

#include <gio/gio.h>

/* @owner is kept alive, and is the callback's source object. */
void lmp_devices_list (gpointer owner, GAsyncReadyCallback callback);
/* An array of LmpDevice, in which those that the automatic choice passes over are marked. */
GArray *lmp_devices_list_finish (GAsyncResult *result, GError **error);

/* From now on, a toast tells of a device that is passed over. */
void lmp_devices_announce (void);
