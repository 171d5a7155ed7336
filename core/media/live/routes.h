/* Asks GStreamer's device providers for their cameras. Safe to call from any thread; each call may
 * block.
 *
 * A GstDeviceMonitor will not do: it lets PipeWire's provider hide Video4Linux's, and it starts and
 * stops the former, which that does not survive. */
#pragma once

#include "core/media/live/camera.h"

/* An array of the LmpCamera on @route. For PipeWire only the first call takes time, and a camera
 * is the same object for as long as it stays. */
GPtrArray *lmp_route_list (LmpCameraRoute route);

/* A started provider that pushes a token to @changes whenever a Video4Linux device comes or goes.
 * Stop it before you let go of it. NULL if there is none. */
GstDeviceProvider *lmp_route_watch_v4l2 (GAsyncQueue *changes);
