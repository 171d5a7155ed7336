/* A session's commands that set up its tracker. */
#pragma once

#include "core/jobs/live/session.h"

/* Starts a failed engine again on @device, a wish for lmp_device_pick() or NULL. The targets and
 * the stock cascade went with the old one. */
void lmp_session_restart (LmpSession *self, const char *device, const LmpTrackerSettings *settings);
void lmp_session_set_settings (LmpSession *self, const LmpTrackerSettings *settings);
/* As lmp_tracker_set_stock_cascade(). With @finds, the cascade also starts targets on what it
 * finds. */
void lmp_session_set_stock_cascade (LmpSession *self, LmpStockUse use, LmpCascade *cascade,
                                    gboolean finds);
