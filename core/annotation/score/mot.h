/* The scores of MOTChallenge, for many tracks at once. A share that has nothing to count is NaN. */
#pragma once

#include "core/annotation/score/overlaps.h"
#include "core/annotation/score/score.h"

typedef struct {
  LmpTally tally; /* of the boxes, matched as for MOTA */
  double mota;    /* CLEAR MOT (Bernardin and Stiefelhagen, 2008) */
  double idf1;    /* Ristani et al., 2016 */
  double hota;    /* Luiten et al., 2021 */
} LmpMotScore;

LmpMotScore lmp_score_mot (const LmpOverlaps *overlaps);
