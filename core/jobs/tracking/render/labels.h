/* Draws a track's box and its label into a frame. */
#pragma once

#include "core/annotation/annotation.h"
#include "core/base/frame.h"

/* Draws each LmpTrackMark of @marks on the BGRX frame @frame, which must not be shared. */
void lmp_labels_draw (LmpFrame *frame, const LmpAnnotation *annotation, const GArray *marks);
