/* lmp_device_list() in the background, since loading the drivers can take seconds. */
#pragma once

#include <gio/gio.h>

/* @owner is kept alive, and is the callback's source object. */
void lmp_devices_list (gpointer owner, GAsyncReadyCallback callback);
/* An array of LmpDevice. */
GArray *lmp_devices_list_finish (GAsyncResult *result, GError **error);
