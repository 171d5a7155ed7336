#include "core/jobs/live/request.h"

#include <glib/gi18n.h>

void
lmp_request_free (LmpRequest *self)
{
  if (self->task != NULL)
    g_task_return_new_error (self->task, G_IO_ERROR, G_IO_ERROR_CANCELLED,
                             _ ("The source was closed"));
  if (self->clear != NULL)
    self->clear (self);
  g_clear_object (&self->task);
  g_free (self->path);
  g_free (self);
}
