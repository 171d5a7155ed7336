#include "core/jobs/live/commands/inspection.h"

#include "core/detect/cascade.h"
#include "core/jobs/live/runner.h"

typedef struct {
  LmpRequest parent;
  guint id;
} Question;

static gboolean
explain (gpointer request, LmpRunner *runner, GError **error)
{
  runner->targets.explained = ((Question *) request)->id;
  runner->input.owes_update = TRUE;
  return TRUE;
}

void
lmp_session_explain (LmpSession *self, guint id)
{
  lmp_session_send (self, LMP_REQUEST (Question, { explain }, id));
}

static gboolean
answer (const Question *request, gpointer result, GDestroyNotify free_result)
{
  if (result != NULL)
    g_task_return_pointer (request->parent.task, result, free_result);
  return result != NULL;
}

static gboolean
fetch_samples (gpointer request, LmpRunner *runner, GError **error)
{
  return answer (
      request, lmp_tracker_get_samples (runner->engine.tracker, ((Question *) request)->id, error),
      (GDestroyNotify) g_array_unref);
}

void
lmp_session_fetch_samples (LmpSession *self, guint id, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer user_data)
{
  GTask *task = g_task_new (self, cancellable, callback, user_data);

  lmp_session_send (self,
                    LMP_REQUEST (Question, { .run_on_tracker = fetch_samples, .task = task }, id));
}

GArray *
lmp_session_fetch_samples_finish (LmpSession *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static gboolean
fetch_cascade (gpointer request, LmpRunner *runner, GError **error)
{
  return lmp_multi_adopt (runner->engine.multi, ((Question *) request)->id, error) &&
         answer (
             request,
             lmp_tracker_get_cascade (runner->engine.tracker, ((Question *) request)->id, error),
             (GDestroyNotify) lmp_cascade_unref);
}

void
lmp_session_fetch_cascade (LmpSession *self, guint id, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer user_data)
{
  GTask *task = g_task_new (self, cancellable, callback, user_data);

  lmp_session_send (self,
                    LMP_REQUEST (Question, { .run_on_tracker = fetch_cascade, .task = task }, id));
}

LmpCascade *
lmp_session_fetch_cascade_finish (LmpSession *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
