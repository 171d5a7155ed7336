/* A session's commands for its camera. Other sources ignore them. */
#pragma once

#include "core/jobs/live/session.h"

/* The targets and a recording go on. @mode is a wish, and may be NULL. */
void lmp_session_set_mode (LmpSession *self, const LmpCameraMode *mode);
void lmp_session_set_control (LmpSession *self, LmpControlKind kind, gboolean automatic, int value);
