/* Checks the files that `track` is to write, for files and live sources alike. */
#pragma once

#include "app/cli/tracking/destination.h"

/* The source is the file @video or else the live @source. @recording is nullable. */
gboolean lmp_track_check_outputs (const LmpTrackRequest *request, const LmpDestination *to,
                                  const char *video, const LmpSource *source, const char *recording,
                                  GError **error);
