#include "core/annotation/motion/polynomial.h"

#include <math.h>

#define LEAST_PIVOT 1e-11 /* as a share of the sum that it comes from */

void
lmp_sums_add (LmpSums *self, double time, double value)
{
  double u = (time - self->centre) / self->span, power = 1;

  if (self->powers[0] == 0)
    self->offset = value;
  for (guint i = 0; i < G_N_ELEMENTS (self->powers); i++) {
    self->powers[i] += power;
    if (i < LMP_MOST_TERMS)
      self->products[i] += power * (value - self->offset);
    power *= u;
  }
}

/* Inverts the normal matrix in place, by Gauss-Jordan elimination. It is positive definite, and so
 * needs no pivoting. */
static gboolean
invert (const LmpSums *sums, guint size, double matrix[LMP_MOST_TERMS][LMP_MOST_TERMS])
{
  for (guint row = 0; row < size; row++)
    for (guint column = 0; column < size; column++)
      matrix[row][column] = sums->powers[row + column];

  for (guint step = 0; step < size; step++) {
    double pivot = matrix[step][step];

    if (!(pivot > LEAST_PIVOT * sums->powers[step + step]))
      return FALSE;
    matrix[step][step] = 1;
    for (guint column = 0; column < size; column++)
      matrix[step][column] /= pivot;
    for (guint row = 0; row < size; row++) {
      double factor = matrix[row][step];

      if (row == step)
        continue;
      matrix[row][step] = 0;
      for (guint column = 0; column < size; column++)
        matrix[row][column] -= factor * matrix[step][column];
    }
  }
  return TRUE;
}

gboolean
lmp_sums_solve (const LmpSums *self, guint terms, LmpPolynomial *result)
{
  g_return_val_if_fail (terms <= LMP_MOST_TERMS, FALSE);

  *result = (LmpPolynomial){ terms, self->centre, self->span, { self->offset } };
  if (!invert (self, terms, result->inverse))
    return FALSE;
  for (guint row = 0; row < terms; row++)
    for (guint column = 0; column < terms; column++)
      result->coefficients[row] += result->inverse[row][column] * self->products[column];
  return TRUE;
}

/* What each coefficient adds to a derivative. */
static void
weigh (const LmpPolynomial *self, guint order, double time, double weights[LMP_MOST_TERMS])
{
  double u = (time - self->centre) / self->span;

  for (guint term = 0; term < LMP_MOST_TERMS; term++) {
    weights[term] = term >= order;
    for (guint i = 0; i < term; i++)
      weights[term] *= i < order ? (term - i) / self->span : u;
  }
}

double
lmp_polynomial_get (const LmpPolynomial *self, guint order, double time)
{
  double weights[LMP_MOST_TERMS], sum = 0;

  weigh (self, order, time, weights);
  for (guint term = 0; term < LMP_MOST_TERMS; term++)
    sum += weights[term] * self->coefficients[term];
  return sum;
}

double
lmp_polynomial_get_error (const LmpPolynomial *self, guint order, double time)
{
  double weights[LMP_MOST_TERMS], variance = 0;

  weigh (self, order, time, weights);
  for (guint row = 0; row < LMP_MOST_TERMS; row++)
    for (guint column = 0; column < LMP_MOST_TERMS; column++)
      variance += weights[row] * self->inverse[row][column] * weights[column];
  return sqrt (fmax (variance, 0));
}
