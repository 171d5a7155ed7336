/* The assignment problem: pairs rows with columns, each at most once, for the greatest total gain.
 */
#pragma once

#include <glib.h>

/* A pair that may be chosen. Rows and columns count from 0, and the gain is above 0. */
typedef struct {
  guint row, column;
  double gain;
} LmpPairing;

/* Leaves only the chosen ones in @pairings, an array of LmpPairing, in the order of their rows.
 * The work follows the number of pairings, so there may be very many rows and columns. */
void lmp_assign (GArray *pairings);
