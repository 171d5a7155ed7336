/* A session's commands that show what the tracker sees and knows. */
#pragma once

#include "core/jobs/live/session.h"

/* Updates carry the insight of target @id from now on; 0 turns that off. */
void lmp_session_explain (LmpSession *self, guint id);

/* As lmp_tracker_get_samples() and lmp_tracker_get_cascade(). The caller owns the result. */
void lmp_session_fetch_samples (LmpSession *self, guint id, GCancellable *cancellable,
                                GAsyncReadyCallback callback, gpointer user_data);
GArray *lmp_session_fetch_samples_finish (LmpSession *self, GAsyncResult *result, GError **error);
void lmp_session_fetch_cascade (LmpSession *self, guint id, GCancellable *cancellable,
                                GAsyncReadyCallback callback, gpointer user_data);
LmpCascade *lmp_session_fetch_cascade_finish (LmpSession *self, GAsyncResult *result,
                                              GError **error);
