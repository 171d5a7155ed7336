/* Plans the inputs that a network gets from a frame: a pyramid whose finest level is for the small
 * objects, and whose coarser levels are for those beyond the network's reach. A level that is too
 * large for one input is cut into tiles that overlap. */
#pragma once

#include "core/base/box.h"
#include "core/detect/network/model.h"

/* What is to be searched, and how closely. */
typedef struct {
  LmpBox region; /* in the frame, and not empty */
  double pixel_aspect, detail;
} LmpSurvey;

/* Lengths are in pixels of the frame, but for the input's size. */
typedef struct {
  int level;         /* from 0, the finest */
  int width, height; /* of the input; the same for all tiles of a level */
  LmpBox source;     /* what the input shows; it may reach past the region */
  LmpBox inside;     /* an object that reaches out of this is cut off, and left to another tile */
  /* An object whose longer side is not between these is left to another level. */
  double least_side, most_side;
} LmpTile;

/* A new array of LmpTile, level by level. */
GArray *lmp_levels_plan (const LmpSurvey *survey, const LmpInputRange *range);
