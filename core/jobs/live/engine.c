#include "core/jobs/live/engine.h"

/* The thread's own, until it is joined. */
typedef struct {
  char *device;
  LmpQueueFlags flags;
  LmpTrackerSettings settings;
  int *started;
  GHookFunc wake;
  gpointer user_data;

  LmpQueue *queue;
  LmpMulti *multi;
  GError *error;
} Start;

static gpointer
compile (gpointer data)
{
  Start *start = data;

  start->queue = lmp_queue_open (start->device, start->flags, &start->error);
  if (start->queue != NULL) {
    start->multi = lmp_multi_new (start->queue, &start->settings);
    lmp_tracker_warm_up (lmp_multi_get_tracker (start->multi), &start->error);
    g_array_unref (lmp_queue_take_timings (start->queue));
  }
  g_atomic_int_set (start->started, TRUE);
  start->wake (start->user_data);
  return start;
}

void
lmp_engine_start (LmpEngine *self, const LmpSessionOptions *options, GHookFunc wake,
                  gpointer user_data)
{
  Start start = {
    .device = g_strdup (options->device),
    .flags = options->flags & LMP_SESSION_TIMED ? LMP_QUEUE_TIMED : LMP_QUEUE_DEFAULT,
    .settings = options->settings != NULL ? *options->settings : lmp_tracker_settings_default (),
    .started = &self->started,
    .wake = wake,
    .user_data = user_data,
  };

  *self = (LmpEngine){ LMP_ENGINE_COMPILING };
  self->thread = g_thread_new ("limpet-compile", compile, g_memdup2 (&start, sizeof start));
}

static void
take_over (LmpEngine *self)
{
  g_autofree Start *start = g_thread_join (g_steal_pointer (&self->thread));
  g_autoptr (GError) error = start->error;

  g_free (start->device);
  self->state = LMP_ENGINE_READY;
  self->queue = start->queue;
  self->multi = start->multi;
  if (self->queue != NULL) {
    self->tracker = lmp_multi_get_tracker (self->multi);
    self->device = lmp_queue_get_device (self->queue)->name;
  }
  if (error != NULL)
    lmp_engine_fail (self, error);
}

void
lmp_engine_poll (LmpEngine *self)
{
  if (self->thread != NULL && g_atomic_int_get (&self->started))
    take_over (self);
}

static void
free_tracker (LmpEngine *self)
{
  self->tracker = NULL;
  g_clear_pointer (&self->multi, lmp_multi_free);
  g_clear_pointer (&self->queue, lmp_queue_free);
}

void
lmp_engine_fail (LmpEngine *self, const GError *error)
{
  free_tracker (self);
  self->state = LMP_ENGINE_FAILED;
  self->error = g_error_copy (error);
}

void
lmp_engine_clear (LmpEngine *self)
{
  if (self->thread != NULL)
    take_over (self);
  free_tracker (self);
  g_clear_error (&self->error);
}
