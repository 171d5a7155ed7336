/* What the host code for many objects and its kernels pass to each other. */
#ifndef LMP_MULTI_TYPES_H
#define LMP_MULTI_TYPES_H

#include "kernels/track/types.h"

/* A box's colours are counted in bands from top to bottom, by brightness and by 4×4 tints. */
#define LMP_BANDS 4
#define LMP_BRIGHTNESSES 6
#define LMP_TINTS 16
#define LMP_PALETTE (LMP_BANDS * LMP_BRIGHTNESSES * LMP_TINTS)
#define LMP_TINT_STEP 24.0f /* between neighbouring tints, in levels of a colour channel */

/* What an object looks like. Both parts have unit length, so that a dot product gives the NCC of
 * the first and the Bhattacharyya coefficient of the second. */
typedef struct {
  float gradients[LMP_DESCRIPTOR]; /* the tracker's descriptor of a patch */
  float colours[LMP_PALETTE];      /* the square roots of a histogram */
} LmpSignature;

#define LMP_COLOUR_SHARE 0.5f /* of the likeness of two signatures */

/* Two signatures to compare, by their places in a list. */
typedef struct {
  int32_t first, second;
} LmpSignaturePair;

/* A whole frame is reduced to a square grey miniature, which is compared with the one before at
 * every shift up to a reach. */
#define LMP_MINIATURE_SIDE 96
#define LMP_MINIATURE_PIXELS (LMP_MINIATURE_SIDE * LMP_MINIATURE_SIDE)
#define LMP_SHIFT_REACH 8
#define LMP_SHIFT_SIDE (2 * LMP_SHIFT_REACH + 1)
#define LMP_SCENE_NOISE 16.0f  /* the variance below which a picture is flat, in grey levels */
#define LMP_SCENE_CHANGE 12.0f /* a pixel that differs by more has changed */

typedef struct {
  float correlation; /* up to 1, which two flat pictures have too */
  float changed;     /* the share of the pixels */
} LmpShiftMatch;

#endif
