#include "core/jobs/live/status.h"

LmpSessionStatus
lmp_session_status_copy (const LmpSessionStatus *self)
{
  LmpSessionStatus copy = *self;

  copy.input_error = self->input_error != NULL ? g_error_copy (self->input_error) : NULL;
  copy.engine_error = self->engine_error != NULL ? g_error_copy (self->engine_error) : NULL;
  copy.camera = self->camera != NULL ? g_object_ref (self->camera) : NULL;
  return copy;
}

void
lmp_session_status_clear (LmpSessionStatus *self)
{
  g_clear_error (&self->input_error);
  g_clear_error (&self->engine_error);
  g_clear_object (&self->camera);
}
