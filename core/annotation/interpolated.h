/* The stretches of a track that the user has chosen to have interpolated. Filling passes them over,
 * also when their hand-placed boxes are moved or more are added between them. */
#pragma once

#include "core/annotation/annotation.h"

/* Makes or takes back that choice for the frames from @first to @last. No box changes. */
void lmp_annotation_keep_interpolated (LmpAnnotation *self, guint id, gint64 first, gint64 last,
                                       gboolean keep);
/* Whether the choice holds for all frames between @before and @after, and no run has put boxes
 * there since. */
gboolean lmp_track_keeps_interpolated (const LmpTrack *self, gint64 before, gint64 after);
