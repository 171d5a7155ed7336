/* A session's commands for its virtual camera, which ends with the session. The status says whether
 * it is on, and why it hides the whole picture if it does. */
#pragma once

#include "core/jobs/live/session.h"
#include "core/jobs/tracking/render/render.h"

/* Turns it on, or changes it. @device is a v4l2loopback device's file, or NULL for PipeWire. */
void lmp_session_publish (LmpSession *self, const char *device, LmpEffect effect);
void lmp_session_stop_publishing (LmpSession *self);
/* LMP_EFFECT_FOLLOW keeps to the target @id while that is in sight. With 0 it chooses by itself. */
void lmp_session_set_subject (LmpSession *self, guint id);
