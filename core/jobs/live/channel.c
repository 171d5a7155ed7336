#include "core/jobs/live/channel.h"

/* Reports come when the main loop is idle, so that a fast source starves nothing. An animation that
 * is slow to draw can keep it from ever being idle, so after this long they come all the same. */
#define LONGEST_WAIT (250 * G_TIME_SPAN_MILLISECOND)

/* The channel is the source that delivers its reports, so it lives through a dispatch. */
struct LmpChannel {
  GSource source;
  GSource *overdue;
  GFunc receive;
  gpointer user_data;

  GMutex lock; /* guards all below */
  GCond changed;
  gboolean nudged;
  GQueue requests, reports;
  LmpReport *update; /* among the reports, or NULL */
};

void
lmp_report_free (LmpReport *self)
{
  g_clear_pointer (&self->update, lmp_update_unref);
  g_clear_pointer (&self->timings, g_array_unref);
  g_clear_object (&self->task);
  lmp_session_status_clear (&self->status);
  g_clear_error (&self->error);
  g_free (self->path);
  g_free (self);
}

static void
nudge_locked (LmpChannel *self)
{
  self->nudged = TRUE;
  g_cond_signal (&self->changed);
}

static gboolean
deliver_one (GSource *source, GSourceFunc unused, gpointer unused_data)
{
  LmpChannel *self = (LmpChannel *) source;

  g_mutex_lock (&self->lock);
  LmpReport *report = g_queue_pop_head (&self->reports);
  if (report == self->update) {
    self->update = NULL;
    nudge_locked (self);
  }
  if (g_queue_is_empty (&self->reports)) {
    g_source_set_ready_time (source, -1);
    g_source_set_ready_time (self->overdue, -1);
  }
  g_mutex_unlock (&self->lock);

  if (report != NULL)
    self->receive (report, self->user_data);
  return G_SOURCE_CONTINUE;
}

static gboolean
deliver_overdue (GSource *overdue, GSourceFunc unused, gpointer channel)
{
  return deliver_one (channel, NULL, NULL);
}

static void
finalize (GSource *source)
{
  LmpChannel *self = (LmpChannel *) source;

  g_mutex_clear (&self->lock);
  g_cond_clear (&self->changed);
}

LmpChannel *
lmp_channel_new (GFunc receive, gpointer user_data)
{
  static GSourceFuncs funcs = { .dispatch = deliver_one, .finalize = finalize };
  static GSourceFuncs overdue_funcs = { .dispatch = deliver_overdue };
  LmpChannel *self = (LmpChannel *) g_source_new (&funcs, sizeof (LmpChannel));

  self->receive = receive;
  self->user_data = user_data;
  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
  g_source_set_priority (&self->source, G_PRIORITY_DEFAULT_IDLE);
  g_source_attach (&self->source, g_main_context_get_thread_default ());

  self->overdue = g_source_new (&overdue_funcs, sizeof (GSource));
  g_source_set_callback (self->overdue, NULL, self, NULL);
  g_source_attach (self->overdue, g_main_context_get_thread_default ());
  return self;
}

void
lmp_channel_free (LmpChannel *self)
{
  g_queue_clear_full (&self->requests, (GDestroyNotify) lmp_request_free);
  g_queue_clear_full (&self->reports, (GDestroyNotify) lmp_report_free);
  g_source_destroy (self->overdue);
  g_source_unref (self->overdue);
  g_source_destroy (&self->source);
  g_source_unref (&self->source);
}

void
lmp_channel_send_request (LmpChannel *self, LmpRequest *request)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_queue_push_tail (&self->requests, request);
  nudge_locked (self);
}

LmpRequest *
lmp_channel_take_request (LmpChannel *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return g_queue_pop_head (&self->requests);
}

void
lmp_channel_wait (LmpChannel *self, gint64 deadline)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  while (!self->nudged && g_get_monotonic_time () < deadline)
    g_cond_wait_until (&self->changed, &self->lock, deadline);
  self->nudged = FALSE;
}

void
lmp_channel_nudge (gpointer self)
{
  LmpChannel *channel = self;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&channel->lock);

  nudge_locked (channel);
}

void
lmp_channel_send_report (LmpChannel *self, const LmpReport *report)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (report->kind == LMP_REPORT_UPDATE && self->update != NULL) {
    lmp_update_take_over (report->update, self->update->update);
    lmp_update_unref (self->update->update);
    *self->update = *report;
    return;
  }

  if (g_queue_is_empty (&self->reports))
    g_source_set_ready_time (self->overdue, g_get_monotonic_time () + LONGEST_WAIT);
  g_queue_push_tail (&self->reports, g_memdup2 (report, sizeof *report));
  if (report->kind == LMP_REPORT_UPDATE)
    self->update = g_queue_peek_tail (&self->reports);
  g_source_set_ready_time (&self->source, 0);
}

void
lmp_channel_send_failure (LmpChannel *self, GError *error)
{
  lmp_channel_send_report (self, &(LmpReport){ LMP_REPORT_FAILED, .error = error });
}

void
lmp_channel_send_saved (LmpChannel *self, const char *path)
{
  lmp_channel_send_report (self, &(LmpReport){ LMP_REPORT_SAVED, .path = g_strdup (path) });
}

void
lmp_channel_conclude (LmpChannel *self, LmpRequest *request, const GError *error)
{
  if (error != NULL && request->task != NULL)
    g_task_return_error (request->task, g_error_copy (error));
  else if (error != NULL)
    lmp_channel_send_failure (self, g_error_copy (error));
  if (request->task != NULL)
    lmp_channel_send_report (
        self, &(LmpReport){ LMP_REPORT_TASK, .task = g_steal_pointer (&request->task) });
  lmp_request_free (request);
}

gboolean
lmp_channel_holds_update (LmpChannel *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return self->update != NULL;
}
