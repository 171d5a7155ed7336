/* Tells whether two frames show the same picture, however each was compressed. */
#pragma once

#include "core/annotation/clip.h"
#include "core/base/frame.h"

/* The thumbnail of @frame, as frame @number of its video. */
LmpThumbnail lmp_thumbnail_take (LmpFrame *frame, gint64 number);

/* How far apart two thumbnails of frames with @pixels pixels are. Above 1, it is more than
 * compression and a change of tones or of the colour matrix explain. */
double lmp_thumbnail_compare (const LmpThumbnail *a, const LmpThumbnail *b, gint64 pixels);
