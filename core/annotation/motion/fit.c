#include "core/annotation/motion/fit.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/base/error.h"

#define MOST_DECIMALS 12
#define ERROR_DIGITS 2
#define MOST_DIGITS 6

static gboolean
solve (LmpFit *self, const LmpMotionPoint *begin, const LmpMotionPoint *end)
{
  if (begin >= end)
    return FALSE;

  LmpSums sums = { (begin->time + end[-1].time) / 2, end[-1].time - begin->time };
  for (const LmpMotionPoint *point = begin; point < end; point++) {
    double value = lmp_quantity_get (self->quantity, point);

    if (!isfinite (value))
      continue;
    if (self->count++ == 0) {
      self->first = point->frame;
      self->start = point->time;
    }
    self->last = point->frame;
    self->end = point->time;
    lmp_sums_add (&sums, point->time, value);
  }
  return self->count > self->kind + 1 && lmp_sums_solve (&sums, self->kind + 1, &self->curve);
}

gboolean
lmp_fit_compute (LmpFit *self, const LmpKinematics *kinematics, const LmpQuantity *quantity,
                 LmpFitKind kind, gint64 first, gint64 last, GError **error)
{
  const LmpMotionPoint *begin = kinematics->points + lmp_kinematics_find (kinematics, first);
  const LmpMotionPoint *end =
      kinematics->points + lmp_kinematics_find (kinematics, MIN (last, LMP_LAST_FRAME) + 1);
  double squares = 0;

  *self = (LmpFit){ kind, quantity, kinematics->units };
  if (!solve (self, begin, end)) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 _ ("This fit needs at least %u measured frames, and the range has %u"), kind + 2,
                 self->count);
    return FALSE;
  }
  for (const LmpMotionPoint *point = begin; point < end; point++) {
    double residual =
        lmp_quantity_get (quantity, point) - lmp_polynomial_get (&self->curve, 0, point->time);

    squares += isfinite (residual) ? residual * residual : 0;
  }
  self->rms = sqrt (squares / self->count);

  /* Smoothed points share their errors, so a whole window of them counts as one. */
  double alike = quantity->order > 0 ? MIN ((guint) kinematics->window, self->count) : 1;
  double scatter = sqrt (alike * squares / (self->count - self->curve.terms));
  for (guint order = 0; order <= kind; order++) {
    self->values[order] = lmp_polynomial_get (&self->curve, order, self->start);
    self->errors[order] = scatter * lmp_polynomial_get_error (&self->curve, order, self->start);
  }
  return TRUE;
}

int
lmp_count_decimals (double value, int digits)
{
  return (int) fmin (fmax (digits - 1 - floor (log10 (fabs (value))), 0), MOST_DECIMALS);
}

char *
lmp_format_decimal (double value, int decimals)
{
  gboolean is_negative = value < 0 && round (value * pow (10, decimals)) != 0;

  return g_strdup_printf ("%s%.*f", is_negative ? "−" : "", decimals, fabs (value));
}

/* The error decides how many digits there are, unless the points lie exactly on the curve. */
static int
choose_decimals (double value, double error)
{
  int by_error = lmp_count_decimals (error, ERROR_DIGITS);
  int by_value = lmp_count_decimals (value, MOST_DIGITS);

  return MIN (by_error, by_value) < MOST_DECIMALS ? MIN (by_error, by_value) : 0;
}

static char *
describe_term (const LmpFit *self, guint order)
{
  int decimals = choose_decimals (self->values[order], self->errors[order]);
  g_autofree char *value = lmp_format_decimal (self->values[order], decimals);

  return g_strdup_printf ("%s %s ± %.*f %s", lmp_quantity_name_derivative (self->quantity, order),
                          value, decimals, self->errors[order],
                          lmp_quantity_get_unit (self->quantity, &self->units, order));
}

char *
lmp_fit_describe_result (const LmpFit *self)
{
  return describe_term (self, self->kind);
}

char *
lmp_fit_describe_details (const LmpFit *self)
{
  GString *text = g_string_new (NULL);

  for (guint order = self->kind; order-- > 0;) {
    g_autofree char *term = describe_term (self, order);

    /* Translators: a fitted value, such as "Velocity 5.0 ± 0.1 m/s", and its time in seconds. */
    g_string_append_printf (text, _ ("%s at %.3f s"), term, self->start);
    g_string_append_c (text, '\n');
  }
  /* Translators: the last two are the root mean square of the fit's residuals, and its unit. */
  g_string_append_printf (text, _ ("Frames %lld–%lld, RMS residual %.*f %s"),
                          (long long) self->first, (long long) self->last,
                          choose_decimals (self->values[0], self->rms), self->rms,
                          lmp_quantity_get_unit (self->quantity, &self->units, 0));
  return g_string_free (text, FALSE);
}
