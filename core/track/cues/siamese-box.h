/* Reads the cells of one search by the Siamese network as one box. */
#pragma once

#include "core/network/siamese.h"
#include "core/track/pose.h"

/* The side of a search crop in pixels. The network was trained on 256, which is no more accurate
 * here and takes far longer. */
#define LMP_NETWORK_SIDE 192
#define LMP_NETWORK_GRID (LMP_NETWORK_SIDE / LMP_SIAMESE_STRIDE)
#define LMP_NETWORK_CELLS (LMP_NETWORK_GRID * LMP_NETWORK_GRID)
/* The side of the target's box in that crop, as the network was trained. */
#define LMP_NETWORK_BOX 51.2

/* What one search found. */
typedef struct {
  LmpPose box;
  double logit; /* the network's score for that box */
  double rival; /* its best score for anything that is clear of the box */
} LmpSiameseBox;

/* The likeliest box near @centre, from the LMP_NETWORK_CELLS @cells of a search around it. If no
 * cell has a usable box, that is @centre itself, with scores that mean nothing was seen. */
LmpSiameseBox lmp_siamese_box_read (const LmpSiameseCell *cells, const LmpPose *centre);
