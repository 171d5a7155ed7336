/* The crop that stands for a person. Safe to call from any thread. */
#pragma once

#include "core/annotation/track.h"
#include "core/base/frame.h"

/* The box of @track with the highest confidence, which is where it shows best; NULL if it has none.
 */
const LmpMark *lmp_portrait_choose (const LmpTrack *track);

/* How many pixels of a portrait that is @side high one row of the frame becomes. */
double lmp_portrait_get_scale (const LmpBox *box, double pixel_aspect, double side);
/* A BGRX frame of @side by @side pixels, with @box of @frame and a little of its surroundings. */
LmpFrame *lmp_portrait_crop (LmpFrame *frame, const LmpBox *box, int side);
