/* Connections to PipeWire. GStreamer's elements and providers would otherwise all share one, and
 * notice neither that it is dead nor when it dies. Give each its own, as the property "fd". */
#pragma once

#include <gio/gio.h>

/* NULL if PipeWire is not running. It must outlive whatever was given its descriptor. */
GSocket *lmp_pipewire_connect (void);
gboolean lmp_pipewire_has_hung_up (GSocket *connection);
