/* What the trainer and its kernels share. */
#ifndef LMP_TRAIN_TYPES_H
#define LMP_TRAIN_TYPES_H

#include "kernels/detect/layout.h"
#include "kernels/detect/train/pool.h"

#define LMP_BLOCK 8        /* examples whose integral images are interleaved */
#define LMP_HAAR_LEVELS 64 /* a Haar feature's value is stored as one of this many */
#define LMP_LBP_CODES 256

typedef struct {
  int32_t is_lbp;
  int32_t width, height; /* of the window */
  int32_t count;         /* of the places for examples: a multiple of LMP_BLOCK */
} LmpExampleLayout;

/* A request to store a view of the frame as an example. A point (u, v) of the window, each from
 * -1/2 to 1/2, shows the frame at centre + u x across + v x down. */
typedef struct {
  int32_t index;
  float centre[2], across[2], down[2];
  float smear[2]; /* the length and direction of a blur, in pixels of the frame */
  float light[2]; /* the brightness is multiplied by 1 + light . (u, v) */
  /* Where cover . (u, v) exceeds 1, or rim x (u, v) . (u, v) does, the window shows what lies
   * @elsewhere from there. */
  float cover[2], rim;
  float elsewhere[2];
} LmpCut;

/* An example that weighs enough to be counted. The lowest bit of @weight is set for a negative. */
typedef struct {
  int32_t index, weight;
} LmpWeighed;

/* The best stump that one feature makes. */
typedef struct {
  float gain;
  float leaves[2];
  int32_t level;     /* Haar: the lowest that goes right */
  uint32_t codes[8]; /* LBP: those that go left */
} LmpSplit;

#endif
