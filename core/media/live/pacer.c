#include "core/media/live/pacer.h"

#define MOST_BEHIND (G_USEC_PER_SEC / 10)

gint64
lmp_pacer_get_due (LmpPacer *self, double time)
{
  gint64 now = g_get_monotonic_time (), offset = time * G_USEC_PER_SEC;

  if (!self->started || self->origin + offset < now - MOST_BEHIND)
    self->origin = now - offset;
  self->started = TRUE;
  return self->origin + offset;
}
