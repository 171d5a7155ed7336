/* Tracks a range of a video, in either direction, and never drops a frame. */
#pragma once

#include "core/jobs/worker.h"
#include "core/media/video.h"
#include "core/multi/multi.h"

/* A box that the user placed. */
typedef struct {
  gint64 frame;
  guint id;
  LmpBox box;
  float angle;    /* degrees by which the box is turned, clockwise */
  gboolean turns; /* the target is tracked with its angle; if not, it starts from the box's hull */
} LmpPlacement;

/* Gives @self to @tracker, which is on its frame. */
gboolean lmp_placement_apply (const LmpPlacement *self, LmpTracker *tracker, GError **error);

/* Gets an LmpResult for each target on @frame, by id. Returning FALSE ends the job. */
typedef gboolean (*LmpFrameResultsFunc) (const LmpFrame *frame, const GArray *results,
                                         gpointer user_data, GError **error);

typedef struct {
  gint64 from, to; /* both included; backwards if @to is the lower */
  /* LmpPlacement, in any order; nullable. A target starts at its first box in the range, and the
   * later ones correct it. A target that starts on @from first learns from its nearest boxes
   * outside the range. */
  const GArray *placements;
  gboolean pause_in_doubt; /* stop after the frame on which a target ceases to be tracked */
  /* Nullable. It gets each frame's results before the boxes on that frame correct them. */
  LmpFrameResultsFunc uncorrected;
} LmpRangeRequest;

/* Blocks, while another thread decodes ahead from @video. @multi may hold targets already, and
 * keeps what it learned. @progress is nullable; it and the two result functions get @user_data. */
gboolean lmp_range_track (LmpMulti *multi, LmpVideo *video, const LmpRangeRequest *request,
                          LmpFrameResultsFunc deliver, LmpProgressFunc progress, gpointer user_data,
                          GCancellable *cancellable, GError **error);

typedef struct {
  gint64 frame;
  LmpResult result;
} LmpFinding;

/* Gets the LmpFinding that have come since the last call, in order, and how many of the range's
 * frames are done. */
typedef void (*LmpFindingsFunc) (const GArray *findings, gint64 done, gint64 total,
                                 gpointer user_data);

/* The same for the main loop, with a thread, an OpenCL queue and a tracker of its own. All that it
 * is given is copied; @device and @settings are nullable. @found and @callback are called in the
 * caller's main context. @found gets every result before @callback, also on a failure, but is never
 * called once @cancellable is cancelled. */
void lmp_range_track_async (LmpVideo *video, const LmpRangeRequest *request, const char *device,
                            const LmpTrackerSettings *settings, GCancellable *cancellable,
                            LmpFindingsFunc found, GAsyncReadyCallback callback,
                            gpointer user_data);
/* Sets @last (nullable) to the last frame that was tracked, or -1. If the job succeeded and that
 * is not the range's end, it paused in doubt. */
gboolean lmp_range_track_finish (GAsyncResult *result, gint64 *last, GError **error);
