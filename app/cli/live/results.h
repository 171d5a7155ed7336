/* Where `track` puts a live source's results: rows as they come, or a document at the end. */
#pragma once

#include "app/cli/tracking/request.h"
#include "core/jobs/live/update.h"

typedef struct LmpLiveResults LmpLiveResults;

/* Checks --format and all outputs for tracking @source, and touches none. @request must outlive it.
 */
LmpLiveResults *lmp_live_results_new (const LmpTrackRequest *request, const LmpSource *source,
                                      GError **error);
void lmp_live_results_free (LmpLiveResults *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpLiveResults, lmp_live_results_free)

/* The video to record, or NULL. A project needs one, and so implies it. */
const char *lmp_live_results_get_recording (const LmpLiveResults *self);

gboolean lmp_live_results_add (LmpLiveResults *self, const LmpUpdate *update, GError **error);
gboolean lmp_live_results_finish (LmpLiveResults *self, GError **error);
