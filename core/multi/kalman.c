#include "core/multi/kalman.h"

#include <math.h>

/* Standard deviations, as shares of the box's size: of a sure detection, ... */
#define X_NOISE 0.07
#define Y_NOISE 0.04
#define WIDTH_NOISE 0.12
#define HEIGHT_NOISE 0.06
/* ...and of what happens in one tick. */
#define FIRST_SPEED 0.06
#define ACCELERATION 0.002
#define WANDER 0.015
#define WIDTH_CHANGE 0.03
#define HEIGHT_CHANGE 0.015

#define AGILITY_RATE 0.05
#define MOST_AGILITY 400
#define FREEDOM 5.0 /* errors follow Student's t, since detectors now and then make large ones */
#define REACH 6     /* standard deviations */

static double
square (double value)
{
  return value * value;
}

LmpKalman
lmp_kalman_start (const LmpBox *box)
{
  double speed = square (FIRST_SPEED) * box->w * box->h;

  return (LmpKalman){
    { lmp_box_centre_x (box), 0, square (X_NOISE * box->w), 0, speed },
    { lmp_box_centre_y (box), 0, square (Y_NOISE * box->h), 0, speed },
    { log (box->w), 0, square (WIDTH_NOISE) },
    { log (box->h), 0, square (HEIGHT_NOISE) },
    1,
  };
}

static void
predict_axis (LmpKalmanAxis *axis, double ticks, double wander, double acceleration)
{
  axis->value += ticks * axis->velocity;
  axis->variance += ticks * (wander + 2 * axis->covariance +
                             ticks * (axis->velocity_variance + ticks * acceleration / 3));
  axis->covariance += ticks * (axis->velocity_variance + ticks * acceleration / 2);
  axis->velocity_variance += ticks * acceleration;
}

void
lmp_kalman_predict (LmpKalman *self, double ticks)
{
  double scale = self->agility * exp (self->log_w.value + self->log_h.value);

  predict_axis (&self->x, ticks, scale * square (WANDER), scale * square (ACCELERATION));
  predict_axis (&self->y, ticks, scale * square (WANDER), scale * square (ACCELERATION));
  predict_axis (&self->log_w, ticks, square (WIDTH_CHANGE), 0);
  predict_axis (&self->log_h, ticks, square (HEIGHT_CHANGE), 0);
}

void
lmp_kalman_shift (LmpKalman *self, double dx, double dy)
{
  self->x.value += dx;
  self->y.value += dy;
}

void
lmp_kalman_reverse (LmpKalman *self)
{
  self->x.velocity = -self->x.velocity;
  self->y.velocity = -self->y.velocity;
}

/* How a measurement differs from the prediction on one axis. */
typedef struct {
  double error;
  double variance; /* of that error */
} Innovation;

static void
compare (const LmpKalman *self, const LmpBox *box, double noise, Innovation innovations[4])
{
  LmpBox own = lmp_kalman_get_box (self);

  innovations[0] = (Innovation){ lmp_box_centre_x (box) - self->x.value,
                                 self->x.variance + square (noise * X_NOISE * own.w) };
  innovations[1] = (Innovation){ lmp_box_centre_y (box) - self->y.value,
                                 self->y.variance + square (noise * Y_NOISE * own.h) };
  innovations[2] = (Innovation){ log (box->w) - self->log_w.value,
                                 self->log_w.variance + square (noise * WIDTH_NOISE) };
  innovations[3] = (Innovation){ log (box->h) - self->log_h.value,
                                 self->log_h.variance + square (noise * HEIGHT_NOISE) };
}

static double
surprise (const Innovation *innovation)
{
  return square (innovation->error) / innovation->variance;
}

static void
correct_axis (LmpKalmanAxis *axis, const Innovation *innovation)
{
  double gain = axis->variance / innovation->variance;
  double velocity_gain = axis->covariance / innovation->variance;

  axis->value += gain * innovation->error;
  axis->velocity += velocity_gain * innovation->error;
  axis->velocity_variance -= velocity_gain * axis->covariance;
  axis->covariance *= 1 - gain;
  axis->variance *= 1 - gain;
}

void
lmp_kalman_correct (LmpKalman *self, const LmpBox *box, double noise)
{
  Innovation innovations[4];

  compare (self, box, noise, innovations);
  correct_axis (&self->x, &innovations[0]);
  correct_axis (&self->y, &innovations[1]);
  correct_axis (&self->log_w, &innovations[2]);
  correct_axis (&self->log_h, &innovations[3]);

  /* A box that moves without changing its size has really moved, rather than been partly hidden. */
  double moved = (surprise (&innovations[0]) + surprise (&innovations[1])) / 2;
  double resized = (surprise (&innovations[2]) + surprise (&innovations[3])) / 2;
  self->agility *= 1 + AGILITY_RATE * (moved / MAX (resized, 1) - 1);
  self->agility = CLAMP (self->agility, 1, MOST_AGILITY);
}

LmpBox
lmp_kalman_get_box (const LmpKalman *self)
{
  return lmp_box_around (self->x.value, self->y.value, exp (self->log_w.value),
                         exp (self->log_h.value));
}

double
lmp_kalman_judge (const LmpKalman *self, const LmpBox *box, double noise)
{
  Innovation innovations[4];
  double distance = 0, volume = 1;

  compare (self, box, noise, innovations);
  for (guint i = 0; i < G_N_ELEMENTS (innovations); i++) {
    distance += surprise (&innovations[i]);
    volume *= innovations[i].variance;
  }
  volume /= square (X_NOISE * Y_NOISE * WIDTH_NOISE * HEIGHT_NOISE *
                    exp (self->log_w.value + self->log_h.value));
  return -(FREEDOM + 4) / 2.0 * log1p (distance / FREEDOM) - log (volume) / 2;
}

gboolean
lmp_kalman_reaches (const LmpKalman *self, const LmpBox *box)
{
  return square (lmp_box_centre_x (box) - self->x.value) <
             square (REACH) * self->x.variance + square (box->w) &&
         square (lmp_box_centre_y (box) - self->y.value) <
             square (REACH) * self->y.variance + square (box->h);
}
