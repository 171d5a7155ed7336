/* What a launch needs to fill the inputs of a batch. It travels in the kernels' arguments, so the
 * host need not keep it. */
#ifndef LMP_NETWORK_CROP_H
#define LMP_NETWORK_CROP_H

#include "kernels/shared.h"

#define LMP_MAX_BATCH 32

/* A part of a frame, by its centre and its full size in pixels, turned clockwise by @angle radians.
 * It is stretched to the network's input. */
typedef struct {
  float x, y, w, h, angle;
} LmpCrop;

typedef struct {
  LmpCrop crops[LMP_MAX_BATCH];
} LmpCrops;

/* Each channel becomes scale * pixel + bias, of pixels from 0 to 255. */
typedef struct {
  float scale[3], bias[3];
  int32_t blue_first; /* B, G, R instead of R, G, B */
  int32_t outside;    /* the grey beyond the frame's edge; negative for the frame's mean colour */
} LmpCropStyle;

typedef struct {
  int32_t at[LMP_MAX_BATCH];
} LmpBatchIndices;

#endif
