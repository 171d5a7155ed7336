#include "core/jobs/live/update.h"

G_DEFINE_BOXED_TYPE (LmpUpdate, lmp_update, lmp_update_ref, lmp_update_unref)

LmpUpdate *
lmp_update_new (LmpFrame *frame)
{
  LmpUpdate *self = g_atomic_rc_box_new0 (LmpUpdate);

  self->frame = lmp_frame_ref (frame);
  self->results = g_array_new (FALSE, FALSE, sizeof (LmpResult));
  self->frozen = g_array_new (FALSE, FALSE, sizeof (guint));
  self->trace = g_array_new (FALSE, FALSE, sizeof (LmpTraceEntry));
  return self;
}

void
lmp_update_take_over (LmpUpdate *self, const LmpUpdate *earlier)
{
  self->jumped = self->jumped || earlier->jumped;
  g_array_prepend_vals (self->trace, earlier->trace->data, earlier->trace->len);
}

LmpUpdate *
lmp_update_ref (LmpUpdate *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  LmpUpdate *self = data;

  lmp_frame_unref (self->frame);
  g_bytes_unref (self->picture);
  g_array_unref (self->results);
  g_array_unref (self->frozen);
  g_array_unref (self->trace);
  g_free (self->insight);
}

void
lmp_update_unref (LmpUpdate *self)
{
  g_atomic_rc_box_release_full (self, clear);
}
