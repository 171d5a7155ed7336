/* A session's commands that set up its tracker. */
#pragma once

#include "core/detect/find-settings.h"
#include "core/jobs/live/session.h"

/* Starts a failed engine again on @device, a wish for lmp_device_pick() or NULL. The targets,
 * the stock cascade and the detector went with the old one. */
void lmp_session_restart (LmpSession *self, const char *device, const LmpTrackerSettings *settings);
void lmp_session_set_settings (LmpSession *self, const LmpTrackerSettings *settings);
/* As lmp_tracker_set_stock_cascade(). */
void lmp_session_set_stock_cascade (LmpSession *self, LmpStockUse use, LmpCascade *cascade);

/* As lmp_multi_find(). @cancellable and @callback are nullable; cancelling affects only the answer.
 * If the detector fails later, on a frame, that is signalled, and the status says that finding has
 * stopped. */
void lmp_session_find (LmpSession *self, const LmpFindSettings *settings, GCancellable *cancellable,
                       GAsyncReadyCallback callback, gpointer user_data);
gboolean lmp_session_find_finish (LmpSession *self, GAsyncResult *result, GError **error);
