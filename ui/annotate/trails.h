/* Paints the way that a track's centre has come, and the way that it will go. */
#pragma once

#include "core/annotation/annotation.h"
#include "ui/picture/canvas.h"

typedef enum {
  LMP_TRAIL_FAINT, /* so that another stands out */
  LMP_TRAIL_PLAIN,
  LMP_TRAIL_STRONG, /* edged, and dotted onwards into the frames to come */
} LmpTrailLook;

/* A trail ends where its track has no box. */
void lmp_trail_draw (const LmpCanvas *canvas, const LmpClip *clip, const LmpTrack *track,
                     gint64 frame, LmpTrailLook look);
