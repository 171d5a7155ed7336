/* The stretches of a track that someone has looked at and found right. An edit or a run that
 * changes the box on a frame, or whether there is one, takes that frame out of them. */
#pragma once

#include "core/annotation/annotation.h"

typedef struct {
  gint64 first, last;
} LmpStretch;

void lmp_annotation_set_reviewed (LmpAnnotation *self, guint id, gint64 first, gint64 last,
                                  gboolean reviewed);
gboolean lmp_track_is_reviewed (const LmpTrack *self, gint64 frame);
/* A new array of LmpStretch, in order. No two touch. */
GArray *lmp_track_list_reviewed (const LmpTrack *self);
