/* Least squares for a polynomial in time, up to a parabola, with the samples added one by one. */
#pragma once

#include <glib.h>

#define LMP_MOST_TERMS 3

/* Fill in the first two, and leave the rest zero. */
typedef struct {
  double centre, span; /* of the times, roughly; they keep the sums well conditioned */

  /*< private >*/
  double powers[2 * LMP_MOST_TERMS - 1], products[LMP_MOST_TERMS];
  double offset; /* the first value */
} LmpSums;

typedef struct {
  guint terms;

  /*< private >*/
  double centre, span;
  double coefficients[LMP_MOST_TERMS], inverse[LMP_MOST_TERMS][LMP_MOST_TERMS];
} LmpPolynomial;

void lmp_sums_add (LmpSums *self, double time, double value);
/* FALSE if there are fewer distinct times than @terms. */
gboolean lmp_sums_solve (const LmpSums *self, guint terms, LmpPolynomial *result);

/* Its derivative of @order at @time; order 0 is its value. */
double lmp_polynomial_get (const LmpPolynomial *self, guint order, double time);
/* The standard error of that, if each sample has an independent error of 1. */
double lmp_polynomial_get_error (const LmpPolynomial *self, guint order, double time);
