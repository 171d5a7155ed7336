#include "core/jobs/live/commands/publishing.h"

#include "core/jobs/live/runner.h"

typedef struct {
  LmpRequest parent;
  LmpEffect effect;
} Publish;

static gboolean
publish (gpointer data, LmpRunner *runner, GError **error)
{
  const Publish *request = data;

  runner->input.owes_update = TRUE;
  return lmp_virtual_camera_start (&runner->camera, request->parent.path, request->effect, error);
}

void
lmp_session_publish (LmpSession *self, const char *device, LmpEffect effect)
{
  lmp_session_send (self, LMP_REQUEST (Publish, { publish, .path = g_strdup (device) }, effect));
}

static gboolean
stop (gpointer request, LmpRunner *runner, GError **error)
{
  lmp_virtual_camera_stop (&runner->camera);
  return TRUE;
}

void
lmp_session_stop_publishing (LmpSession *self)
{
  lmp_session_send (self, LMP_REQUEST (LmpRequest, stop));
}

typedef struct {
  LmpRequest parent;
  guint id;
} SetSubject;

static gboolean
set_subject (gpointer request, LmpRunner *runner, GError **error)
{
  runner->camera.subject = ((SetSubject *) request)->id;
  return TRUE;
}

void
lmp_session_set_subject (LmpSession *self, guint id)
{
  lmp_session_send (self, LMP_REQUEST (SetSubject, { set_subject }, id));
}
