#include "core/jobs/live/commands/capture.h"

#include "core/jobs/live/runner.h"

static gboolean
run_record (gpointer request, LmpRunner *runner, GError **error)
{
  double rate = runner->input.status != NULL ? runner->input.status->mode.rate : 0;

  return lmp_outputs_record (&runner->outputs, ((LmpRequest *) request)->path, rate, error);
}

void
lmp_session_record (LmpSession *self, const char *path)
{
  lmp_session_send (self, LMP_REQUEST (LmpRequest, run_record, .path = g_strdup (path)));
}

static gboolean
run_log (gpointer request, LmpRunner *runner, GError **error)
{
  return lmp_outputs_log (&runner->outputs, ((LmpRequest *) request)->path, error);
}

void
lmp_session_log (LmpSession *self, const char *path)
{
  lmp_session_send (self, LMP_REQUEST (LmpRequest, run_log, .path = g_strdup (path)));
}

typedef struct {
  LmpRequest parent;
  LmpFrame *frame;
} Snapshot;

static void
clear_snapshot (gpointer request)
{
  lmp_frame_unref (((Snapshot *) request)->frame);
}

static gboolean
run_snapshot (gpointer data, LmpRunner *runner, GError **error)
{
  const Snapshot *request = data;

  return lmp_outputs_snapshot (&runner->outputs, request->frame, request->parent.path, error);
}

void
lmp_session_snapshot (LmpSession *self, LmpFrame *frame, const char *path)
{
  lmp_session_send (self,
                    LMP_REQUEST (Snapshot,
                                 { run_snapshot, .clear = clear_snapshot, .path = g_strdup (path) },
                                 lmp_frame_ref (frame)));
}
