/* Turns the boxes of a track in CVAT for video into rows. */
#pragma once

#include "core/annotation/formats/read/cvat-meta.h"

typedef struct {
  LmpRow row; /* ABSENT if it is outside, and NONE if it has no state */
  gboolean is_keyframe;
  const char *layer; /* kept in the reader's strings; "" for the usual one */
} LmpCvatBox;

/* Adds the rows of an @array of LmpCvatBox, which it changes. @track is their <track>. */
void lmp_cvat_track_add (LmpReader *reader, const LmpCvatTask *task, const LmpElement *track,
                         GArray *array);
