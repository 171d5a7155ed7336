#include "core/track/cues/siamese-box.h"

#include <math.h>

#include "core/track/cue.h"
#include "core/track/fitted.h"

#define LEAST_LOGIT (-7) /* a lower one says no more */
#define LEAST_SIDE 0.1   /* of a usable box, in boxes */
#define MOST_SIDE 12
#define LEAST_WEIGHT 1e-4 /* of a cell that counts in the mean */

LMP_FITTED (network_reach, 1.9f); /* the sigma of the prior on movement, in boxes */

/* The box of a cell, in boxes from the crop's centre. */
static LmpPose
decode (const LmpSiameseCell *cells, int index)
{
  const LmpSiameseCell *cell = &cells[index];
  int row = index / LMP_NETWORK_GRID - LMP_NETWORK_GRID / 2;
  int column = index % LMP_NETWORK_GRID - LMP_NETWORK_GRID / 2;

  return (LmpPose){
    .x = (column * LMP_SIAMESE_STRIDE + (cell->right - cell->left) / 2) / LMP_NETWORK_BOX,
    .y = (row * LMP_SIAMESE_STRIDE + (cell->bottom - cell->top) / 2) / LMP_NETWORK_BOX,
    .w = (cell->left + cell->right) / LMP_NETWORK_BOX,
    .h = (cell->top + cell->bottom) / LMP_NETWORK_BOX,
  };
}

/* The cell on which the score and the prior on movement agree best, or -1. */
static int
choose_cell (const LmpSiameseCell *cells)
{
  double most = 0;
  int best = -1;

  for (int i = 0; i < LMP_NETWORK_CELLS; i++) {
    LmpPose box = decode (cells, i);
    double merit = lmp_sigmoid (cells[i].score) *
                   exp (-(box.x * box.x + box.y * box.y) / (2.0 * network_reach * network_reach));

    if (merit > most && lmp_is_within (box.w, LEAST_SIDE, MOST_SIDE) &&
        lmp_is_within (box.h, LEAST_SIDE, MOST_SIDE)) {
      most = merit;
      best = i;
    }
  }
  return best;
}

/* The box is the mean of all cells that give much the same one as the best. */
LmpSiameseBox
lmp_siamese_box_read (const LmpSiameseCell *cells, const LmpPose *centre)
{
  LmpSiameseBox found = { *centre, LEAST_LOGIT, LEAST_LOGIT };
  int best = choose_cell (cells);

  if (best < 0)
    return found;

  LmpPose first = decode (cells, best), mean = first;
  double total = 0;

  for (int i = 0; i < LMP_NETWORK_CELLS; i++) {
    LmpPose box = decode (cells, i);
    double weight = pow (lmp_sigmoid (cells[i].score), 2);

    if (cells[i].score > found.rival && lmp_pose_overlap (&box, &first) < LMP_CLEAR_OVERLAP)
      found.rival = cells[i].score;
    if (weight > LEAST_WEIGHT && lmp_pose_overlap (&box, &first) > LMP_SAME_OBJECT) {
      total += weight;
      mean = lmp_pose_mix (&mean, &box, weight / total);
    }
  }
  found.logit = cells[best].score;
  found.box = lmp_pose_shift (*centre, mean.x, mean.y);
  found.box.w = MAX (centre->w * mean.w, LMP_MIN_BOX_SIDE);
  found.box.h = MAX (centre->h * mean.h, LMP_MIN_BOX_SIDE);
  return found;
}
