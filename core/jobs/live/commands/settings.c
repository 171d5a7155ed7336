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
  gboolean finds;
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
  lmp_multi_find_with (runner->engine.multi, request->finds ? request->cascade : NULL);
  return TRUE;
}

void
lmp_session_set_stock_cascade (LmpSession *self, LmpStockUse use, LmpCascade *cascade,
                               gboolean finds)
{
  lmp_session_send (self,
                    LMP_REQUEST (SetStock, { .run_on_tracker = set_stock, .clear = clear_stock },
                                 use, cascade != NULL ? lmp_cascade_ref (cascade) : NULL, finds));
}
