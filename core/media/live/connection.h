/* The GStreamer pipeline of a live source, from its start to its first fault. It belongs to one
 * thread. Its errors may quote a password, so redact them. */
#pragma once

#include "core/base/frame.h"
#include "core/media/live/source.h"

typedef struct LmpConnection LmpConnection;

/* @camera and @mode are for a camera's source. */
LmpConnection *lmp_connection_open (const LmpSource *source, LmpCamera *camera,
                                    const LmpCameraMode *mode, GError **error);
void lmp_connection_free (LmpConnection *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpConnection, lmp_connection_free)

/* The next frame, with the source's own time or else a negative one. NULL if none comes within
 * @timeout microseconds, at the end, and with @error on a fault. */
LmpFrame *lmp_connection_pull (LmpConnection *self, gint64 timeout, GError **error);
gboolean lmp_connection_is_at_end (const LmpConnection *self);

/* Whether frames come at their own pace, rather than as fast as they are asked for. */
gboolean lmp_connection_keeps_time (const LmpConnection *self);
/* Whether it plays something with a length, such as a file. Known once a frame has come. */
gboolean lmp_connection_has_length (const LmpConnection *self);
