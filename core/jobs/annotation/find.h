/* Finds and follows every object of some kind in a video, with hindsight, for a project. */
#pragma once

#include "core/annotation/annotation.h"
#include "core/detect/find-settings.h"
#include "core/jobs/worker.h"
#include "core/media/video.h"
#include "core/track/settings.h"

typedef struct {
  gint64 from, to; /* both included */
  const LmpFindSettings *find;
  LmpTrackerSettings settings;
  const char *device; /* for lmp_device_pick(); nullable */
} LmpFindRequest;

/* Blocks, and puts a track for each object into @found, which is empty. If it is cancelled or fails
 * on the way, @found has the tracks up to there. @notes gets a line for each limit that was
 * reached. */
gboolean lmp_find_run (LmpVideo *video, const LmpFindRequest *request, LmpAnnotation *found,
                       GPtrArray *notes, LmpProgressFunc progress, gpointer progress_data,
                       GCancellable *cancellable, GError **error);

/* Adds the tracks of @found, and returns how many are new. One that is of an object that has a
 * track already only fills in the frames of which that knows nothing, or on which it is lost,
 * unless that track is locked. */
guint lmp_annotation_add_found (LmpAnnotation *self, const LmpAnnotation *found);
