/* How a cascade lies in memory, on the host and on the device alike.
 *
 * A Haar node is judged in a window of W x H pixels like this. Take the window less a rim of one
 * pixel: its area A = (W - 2) (H - 2), the sum m of its pixels and the sum q of their squares. Then
 *
 *   inverse = 1 / sqrt (A q - m m)        which is 1 / (A x the standard deviation)
 *   value   = (weight0 sum0 + weight1 sum1 + weight2 sum2) x inverse
 *
 * in single precision, where each sum is that of a rectangle's pixels. The node goes left if value
 * < threshold. A stage adds up its trees' leaves exactly, and rejects the window if they come to
 * less than its threshold - LMP_STAGE_SLACK. */
#ifndef LMP_DETECT_LAYOUT_H
#define LMP_DETECT_LAYOUT_H

#include "kernels/shared.h"

#define LMP_MAX_STAGES 250
#define LMP_STAGE_SLACK 1e-5f
/* Leaves are summed as 64-bit multiples of 2^-40. All of them together must stay under this. */
#define LMP_MAX_SUM 4194304.0f

#define LMP_LEFT 0
#define LMP_RIGHT 1

/* A tilted rectangle has its top corner at (x, y), and runs w down to the right and h down to the
 * left. For LBP this is the top left cell of three by three. An unused one is all zeros. */
typedef struct {
  uint8_t x, y, w, h;
  float weight;
} LmpRect;

/* A tree's nodes lie together, each before its children. An upright Haar stump is a zeroed node
 * with its rectangles, threshold and leaves filled in. */
typedef struct {
  LmpRect rects[3];
  float threshold;
  float leaves[2];     /* what each side adds to the sum, unless it has a child */
  uint8_t children[2]; /* each side's child, as a place in this tree; 0 for a leaf */
  uint8_t place;       /* in its tree; 0 for the root */
  uint8_t tilted;
  uint32_t codes[8]; /* LBP: the set of codes that go left */
} LmpTreeNode;

typedef struct {
  int32_t first, count; /* its nodes, counted from the cascade's first */
  float threshold;
} LmpStage;

/* A map of depths holds the number of stages that each window passed, or one of these. */
#define LMP_DEPTH_FLAT 253    /* too little contrast to be judged */
#define LMP_DEPTH_SKIPPED 254 /* follows a window that the first stage rejected */
#define LMP_DEPTH_MASKED 255

#endif
