/* A line or a parabola through a quantity over some frames, by least squares. Plain data. */
#pragma once

#include "core/annotation/motion/polynomial.h"
#include "core/annotation/motion/quantity.h"

/* Each is its degree. */
typedef enum {
  LMP_FIT_NONE,
  LMP_FIT_LINE,
  LMP_FIT_PARABOLA,
} LmpFitKind;

typedef struct {
  LmpFitKind kind;
  const LmpQuantity *quantity;
  LmpUnits units;
  LmpPolynomial curve;

  guint count;        /* of the points that were used */
  gint64 first, last; /* their frames */
  double start, end;  /* and their times */
  double rms;         /* of the residuals */
  /* The value and its derivatives at the start, up to the fit's degree, with their standard errors.
   * Those know only the scatter of the points, and not how well the scale was drawn. */
  double values[LMP_MOST_TERMS], errors[LMP_MOST_TERMS];
} LmpFit;

/* Fits the points from frame @first to frame @last. There must be more than the curve has terms, so
 * that the errors can be told; LMP_ERROR_INVALID says so. */
gboolean lmp_fit_compute (LmpFit *self, const LmpKinematics *kinematics,
                          const LmpQuantity *quantity, LmpFitKind kind, gint64 first, gint64 last,
                          GError **error);

/* For people, in their language and locale; free them with g_free(). The result is the highest
 * derivative, as in "Acceleration −9.81 ± 0.02 m/s²". The details are the rest, a line each. */
char *lmp_fit_describe_result (const LmpFit *self);
char *lmp_fit_describe_details (const LmpFit *self);
/* @value to so many @decimals, in the locale, with a true minus sign and none before a zero. */
char *lmp_format_decimal (double value, int decimals);
/* The decimals that show @digits digits of @value. */
int lmp_count_decimals (double value, int digits);
