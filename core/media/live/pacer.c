#include "core/media/live/pacer.h"

#define MOST_BEHIND (G_USEC_PER_SEC / 10)
#define MOST_AHEAD (5 * G_TIME_SPAN_SECOND)

gint64
lmp_pacer_get_due (LmpPacer *self, double time)
{
  double speed = self->speed != 0 ? self->speed : 1;
  gint64 now = g_get_monotonic_time (), offset = time / speed * G_USEC_PER_SEC;
  gint64 ahead = self->origin + offset - now;

  if (!self->started || ahead * ABS (speed) > MOST_AHEAD ||
      (ahead < -MOST_BEHIND && !self->catches_up))
    self->origin = now - offset;
  self->started = TRUE;
  return self->origin + offset;
}
