/* What the host and the kernels share about the outputs of a network that detects objects. */
#ifndef LMP_DETECT_HEADS_H
#define LMP_DETECT_HEADS_H

#include "kernels/shared.h"

#define LMP_MAX_HEADS 12

/* How a cell's channels give a box. */
#define LMP_BOX_FROM_LOGARITHMS 0 /* an offset, and the logarithms of the sides */
#define LMP_BOX_FROM_ANCHOR 1     /* sigmoids, which move and scale an anchor */
#define LMP_BOX_FROM_DISTANCES 2  /* to the left, top, right and bottom edge */

/* Consecutive channels of a map in the arena: those of cell n start at offset + n * stride. */
typedef struct {
  int32_t offset, stride;
} LmpChannels;

/* A grid of cells, each of which predicts one box. */
typedef struct {
  int32_t first_cell; /* counted over all heads */
  int32_t columns;
  float stride; /* pixels of the input from cell to cell */
  float anchor_w, anchor_h;
  /* Scores are logits. Objectness has a stride of 0 if there is none. */
  LmpChannels box, objectness, classes;
} LmpHead;

typedef struct {
  int32_t count, cells;
  int32_t coding, bins; /* the latter for each distance */
  LmpHead at[LMP_MAX_HEADS];
} LmpHeads;

typedef struct {
  int32_t channel; /* among a head's classes */
  int32_t label;   /* what its predictions are to carry */
} LmpWantedClass;

/* The centre and the size are in pixels of the input. */
typedef struct {
  float x, y, w, h, score;
  int32_t label, tile;
} LmpPrediction;

#endif
