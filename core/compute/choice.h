/* Chooses the device to work on. Safe to call from any thread.
 *
 * A wish is a number, "gpu", "cpu", or part of a name. Of the devices that it matches, or of all
 * without one, the best that passes a check is taken. The check takes seconds the first time, and
 * is then remembered for that device, driver and kernel source. PoCL on the processor needs none.
 */
#pragma once

#include "core/compute/device.h"

/* The best of @devices for @wish (nullable) as they are marked, with no check. NULL on error. */
const LmpDevice *lmp_device_choose (const GArray *devices, const char *wish, GError **error);
/* The same, but it checks each that it would take, and marks those that fail as unusable. */
const LmpDevice *lmp_device_settle (GArray *devices, const char *wish, GError **error);
/* Marks @device if it is known to fail the check. This is quick. */
void lmp_device_recall (LmpDevice *device);
/* Checks @device anew, whatever it is, and marks it if it fails. The result is what the check and
 * the compiler printed, or NULL if no check could be run. */
char *lmp_device_check_again (LmpDevice *device);

/* As lmp_device_settle() among all devices, where a NULL @wish stands for $LIMPET_DEVICE. If a
 * better device is passed over, the listener is told. */
gboolean lmp_device_pick (const char *wish, LmpDevice *device, GError **error);
/* The same, and a device is also passed over if @open fails on it. */
typedef gboolean (*LmpDeviceFunc) (const LmpDevice *device, gpointer user_data, GError **error);
gboolean lmp_device_open (const char *wish, LmpDeviceFunc open, gpointer user_data, GError **error);

/* The listener gets one line, once for each device that is passed over, on the thread that chose.
 * Set it before any thread chooses. Without one, the line goes to g_message(). */
void lmp_device_set_listener (void (*listener) (const char *line));
