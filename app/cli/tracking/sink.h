/* Where `track` puts the results of a file: rows as they come, or a project or an export at the
 * end. Until it is finished, an earlier file stays as it was. */
#pragma once

#include "app/cli/tracking/request.h"
#include "core/media/video.h"

typedef struct LmpSink LmpSink;

/* Checks --format and all outputs for tracking the file @video, and touches none. @request must
 * outlive it. */
LmpSink *lmp_sink_new (const LmpTrackRequest *request, const char *video, GError **error);
void lmp_sink_free (LmpSink *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpSink, lmp_sink_free)

gboolean lmp_sink_open (LmpSink *self, LmpVideo *video, GCancellable *cancellable, GError **error);
/* An LmpFrameResultsFunc. */
gboolean lmp_sink_add (const LmpFrame *frame, const GArray *results, gpointer sink, GError **error);
/* Whether it writes nothing until it is finished. Only then can it take results in any order,
 * through the LmpResultFunc below. */
gboolean lmp_sink_allows_hindsight (const LmpSink *self);
void lmp_sink_add_late (gint64 frame, const LmpResult *result, gpointer sink);
/* Whether rows appear on a terminal as they come. */
gboolean lmp_sink_prints_rows (const LmpSink *self);
gint64 lmp_sink_count_frames (const LmpSink *self);
gboolean lmp_sink_finish (LmpSink *self, GCancellable *cancellable, GError **error);
