/* What `track` was asked to do, and the two ways of doing it. */
#pragma once

#include "app/cli/detection/find-flags.h"
#include "core/annotation/rows.h"
#include "core/media/live/source.h"
#include "core/track/tracker.h"

typedef struct {
  const GArray *boxes;        /* LmpBox */
  const char *const *targets; /* target files, whose ids follow those of the boxes */
  guint n_targets;
  gint64 from, to;         /* -1 where not given */
  const char *save_target; /* nullable, as are the strings below */
  const char *format;
  const char *output;
  const char *record;
  const char *device;
  gboolean stats;
  LmpTrackerSettings settings;
  LmpStockUse stock_use;
  LmpCascade *stock_cascade;
  const LmpFindFlags *detector; /* as typed */
  const LmpFindSettings *find;  /* NULL unless objects are to be found */
  LmpRowExtras extras;
} LmpTrackRequest;

/* Each does it all, from opening the device to writing the output. */
gboolean lmp_cli_track_file (const char *path, const LmpTrackRequest *request,
                             GCancellable *interrupt, GError **error);
gboolean lmp_cli_track_live (LmpSource *source, const LmpTrackRequest *request,
                             GCancellable *interrupt, GError **error);
