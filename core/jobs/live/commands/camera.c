#include "core/jobs/live/commands/camera.h"

#include "core/jobs/live/runner.h"

typedef struct {
  LmpRequest parent;
  LmpCameraMode mode;
} SetMode;

static gboolean
run_set_mode (gpointer request, LmpRunner *runner, GError **error)
{
  if (runner->input.feed != NULL)
    lmp_feed_set_mode (runner->input.feed, &((SetMode *) request)->mode);
  return TRUE;
}

void
lmp_session_set_mode (LmpSession *self, const LmpCameraMode *mode)
{
  lmp_session_send (
      self, LMP_REQUEST (SetMode, { run_set_mode }, mode != NULL ? *mode : (LmpCameraMode){ 0 }));
}

typedef struct {
  LmpRequest parent;
  LmpControlKind kind;
  gboolean automatic;
  int value;
} SetControl;

static gboolean
run_set_control (gpointer data, LmpRunner *runner, GError **error)
{
  const SetControl *request = data;

  if (runner->input.feed != NULL)
    lmp_feed_set_control (runner->input.feed, request->kind, request->automatic, request->value);
  return TRUE;
}

void
lmp_session_set_control (LmpSession *self, LmpControlKind kind, gboolean automatic, int value)
{
  lmp_session_send (self, LMP_REQUEST (SetControl, { run_set_control }, kind, automatic, value));
}
