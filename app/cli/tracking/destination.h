/* What --format and -o ask `track` to write, for files and live sources alike. */
#pragma once

#include "app/cli/tracking/request.h"
#include "core/annotation/formats/write/export.h"
#include "core/annotation/rows.h"

typedef enum {
  LMP_TO_ROWS,
  LMP_TO_PROJECT,
  LMP_TO_EXPORT,
} LmpDestinationKind;

typedef struct {
  LmpDestinationKind kind;
  const char *path;        /* the request's; NULL for standard output */
  LmpRowFormat rows;       /* for LMP_TO_ROWS */
  LmpRowExtras extras;     /* likewise */
  LmpExportOptions export; /* for LMP_TO_EXPORT; not yet checked */
} LmpDestination;

/* It touches no file. A failure is wrong usage. */
gboolean lmp_destination_choose (LmpDestination *self, const LmpTrackRequest *request,
                                 GError **error);
