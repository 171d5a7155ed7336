#include "core/jobs/live/commands/settings.h"

#include "core/detect/cascade.h"
#include "core/jobs/live/runner.h"

typedef struct {
  LmpRequest parent;
  LmpTrackerSettings settings;
  const char *device; /* interned */
} SetUp;

static gboolean
restart (gpointer data, LmpRunner *runner, GError **error)
{
  const SetUp *request = data;

  if (runner->engine.state == LMP_ENGINE_FAILED) {
    lmp_engine_clear (&runner->engine);
    lmp_engine_start (&runner->engine,
                      &(LmpSessionOptions){ runner->flags, request->device, &request->settings },
                      lmp_channel_nudge, runner->channel);
  }
  return TRUE;
}

void
lmp_session_restart (LmpSession *self, const char *device, const LmpTrackerSettings *settings)
{
  lmp_session_send (self, LMP_REQUEST (SetUp, { restart }, *settings, g_intern_string (device)));
}

static gboolean
set_settings (gpointer request, LmpRunner *runner, GError **error)
{
  lmp_tracker_set_settings (runner->engine.tracker, &((SetUp *) request)->settings);
  return TRUE;
}

void
lmp_session_set_settings (LmpSession *self, const LmpTrackerSettings *settings)
{
  lmp_session_send (self, LMP_REQUEST (SetUp, { .run_on_tracker = set_settings }, *settings));
}

typedef struct {
  LmpRequest parent;
  LmpStockUse use;
  LmpCascade *cascade;
} SetStock;

static void
clear_stock (gpointer request)
{
  g_clear_pointer (&((SetStock *) request)->cascade, lmp_cascade_unref);
}

static gboolean
set_stock (gpointer data, LmpRunner *runner, GError **error)
{
  const SetStock *request = data;

  lmp_tracker_set_stock_cascade (runner->engine.tracker, request->use, request->cascade);
  return TRUE;
}

void
lmp_session_set_stock_cascade (LmpSession *self, LmpStockUse use, LmpCascade *cascade)
{
  lmp_session_send (self,
                    LMP_REQUEST (SetStock, { .run_on_tracker = set_stock, .clear = clear_stock },
                                 use, cascade != NULL ? lmp_cascade_ref (cascade) : NULL));
}

typedef struct {
  LmpRequest parent;
  gboolean finds;
  LmpFindSettings settings;
} Find;

static void
clear_find (gpointer request)
{
  lmp_find_settings_clear (&((Find *) request)->settings);
}

static gboolean
find (gpointer data, LmpRunner *runner, GError **error)
{
  const Find *request = data;

  runner->input.owes_update = TRUE;
  if (!lmp_targets_find (&runner->targets, request->finds ? &request->settings : NULL, error) ||
      (request->finds && !lmp_multi_warm_up (runner->engine.multi, error)))
    return FALSE;
  g_task_return_boolean (request->parent.task, TRUE);
  return TRUE;
}

void
lmp_session_find (LmpSession *self, const LmpFindSettings *settings, GCancellable *cancellable,
                  GAsyncReadyCallback callback, gpointer user_data)
{
  GTask *task = g_task_new (self, cancellable, callback, user_data);

  lmp_session_send (
      self, LMP_REQUEST (Find, { .run_on_tracker = find, .clear = clear_find, .task = task },
                         settings != NULL,
                         settings != NULL ? lmp_find_settings_copy (settings)
                                          : lmp_find_settings_default ()));
}

gboolean
lmp_session_find_finish (LmpSession *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
