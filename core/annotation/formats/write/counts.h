/* How much an export holds. */
#pragma once

#include <glib.h>

typedef struct {
  guint tracks;
  gint64 boxes, frames; /* only frames with a box */
  guint files;
} LmpExportCounts;

/* Such as "2 tracks, 260 boxes, 130 frames, 1 file". Free it with g_free(). */
char *lmp_export_counts_describe (const LmpExportCounts *self);
