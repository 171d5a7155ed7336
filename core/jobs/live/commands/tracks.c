#include "core/jobs/live/commands/tracks.h"

#include "core/jobs/live/runner.h"

/* The request of each command here. */
typedef struct {
  LmpRequest parent;
  guint id;
  LmpFrame *frame;
  LmpBox box;
} Request;

static gboolean
reserve_ids (gpointer request, LmpRunner *runner, GError **error)
{
  lmp_targets_reserve_ids (&runner->targets, ((Request *) request)->id);
  return TRUE;
}

void
lmp_session_reserve_ids (LmpSession *self, guint first)
{
  lmp_session_send (self, LMP_REQUEST (Request, { reserve_ids }, first));
}

static gboolean
vacate (gpointer request, LmpRunner *runner, GError **error)
{
  return lmp_targets_vacate (&runner->targets, ((Request *) request)->id, error);
}

void
lmp_session_vacate (LmpSession *self, guint id)
{
  lmp_session_send (self,
                    LMP_REQUEST (Request, { .run_on_tracker = vacate, .needs_frame = TRUE }, id));
}

static void
clear_frame (gpointer request)
{
  lmp_frame_unref (((Request *) request)->frame);
}

static gboolean
suggest (gpointer data, LmpRunner *runner, GError **error)
{
  const Request *request = data;

  if (!lmp_targets_visit (&runner->targets, request->frame, error))
    return FALSE;
  lmp_tracker_suggest (runner->engine.tracker, request->id, &request->box);
  return TRUE;
}

void
lmp_session_suggest (LmpSession *self, LmpFrame *frame, guint id, const LmpBox *box)
{
  lmp_session_send (self, LMP_REQUEST (Request, { .run_on_tracker = suggest, .clear = clear_frame },
                                       id, lmp_frame_ref (frame), *box));
}
