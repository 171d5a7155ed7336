/* What the host and the kernels share about hits. */
#ifndef LMP_DETECT_HITS_H
#define LMP_DETECT_HITS_H

#include "kernels/detect/layout.h"

#define LMP_DEPTHS 256
#define LMP_COLLECTED_RUN 16

typedef struct {
  int32_t x, y, w, h;
  int32_t neighbors; /* the raw hits that it stands for */
  float score;       /* the last stage's sum; for a group, that of its best member */
} LmpHit;

/* Leads the buffer of results. @raw goes on counting when the list of hits is full. */
typedef struct {
  int32_t raw, groups, results;
} LmpHitCounts;

/* Places a level's windows in the scanned region. */
typedef struct {
  int32_t offset, columns, rows; /* in the scanner's maps */
  int32_t first_row;             /* counted over all grids of the batch */
  int32_t top, step;
  float scale; /* of positions */
  int32_t box_width, box_height;
  int32_t skips; /* a rejection by the first stage skips the next window */
} LmpGrid;

/* For each length n: how far the edges of similar hits may differ if their smaller width and height
 * add up to n, and how far a group with a side of n reaches round the groups inside it. */
typedef struct {
  int32_t similar, around;
} LmpReach;

#define LMP_GROUP_SUMS_SIZE 40

#endif
