/* The plain twin of kernels/detect/decode.cl. */
#pragma once

#include <glib.h>

#include "kernels/detect/heads.h"

/* An array of LmpPrediction, head by head and cell by cell. */
GArray *reference_decode (const float *arena, const LmpHeads *heads, const LmpWantedClass *wanted,
                          int n_wanted, double least_score);
