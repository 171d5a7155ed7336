/* Where a box is expected next: a Kalman filter with a steady velocity for its centre, and a random
 * walk for the logarithms of its sides. All noise is in proportion to the box's size.
 *
 * Time is counted in ticks of a thirtieth of a second. */
#pragma once

#include "core/base/box.h"

#define LMP_TICKS_PER_SECOND 30

typedef struct {
  double value, velocity;
  double variance, covariance, velocity_variance;
} LmpKalmanAxis;

typedef struct {
  LmpKalmanAxis x, y, log_w, log_h;
  double agility; /* a factor on the process noise, learned from the filter's own errors */
} LmpKalman;

/* At @box, with an unknown velocity. */
LmpKalman lmp_kalman_start (const LmpBox *box);
void lmp_kalman_predict (LmpKalman *self, double ticks);
/* Moves the box with the picture, when the camera pans. */
void lmp_kalman_shift (LmpKalman *self, double dx, double dy);
/* For frames that now come in the other direction. */
void lmp_kalman_reverse (LmpKalman *self);
/* Takes in a measurement, whose standard deviation is @noise times that of a sure detection. */
void lmp_kalman_correct (LmpKalman *self, const LmpBox *box, double noise);

LmpBox lmp_kalman_get_box (const LmpKalman *self);
/* The log-likelihood of such a measurement. It is 0 for an exact prediction by a filter with no
 * uncertainty, and below that otherwise. */
double lmp_kalman_judge (const LmpKalman *self, const LmpBox *box, double noise);
/* Whether @box is near enough to be worth judging. This is much quicker. */
gboolean lmp_kalman_reaches (const LmpKalman *self, const LmpBox *box);
