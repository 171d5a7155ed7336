/* A feature that boosting may choose, for the trainer and for the tracker's learner. */
#ifndef LMP_TRAIN_POOL_H
#define LMP_TRAIN_POOL_H

#include "kernels/shared.h"

/* Up to three rectangles as x, y, w, h. The first holds the others, and has the weight -1. For LBP
 * there is only the first, which is the top left cell. */
typedef struct {
  uint8_t rectangles[3][4];
  uint8_t weight; /* of each of the others */
  uint8_t unused[3];
} LmpPoolFeature;

#endif
