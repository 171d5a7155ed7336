#include "core/media/live/tray.h"

struct LmpTray {
  GHookFunc wake;
  gpointer user_data;

  GMutex lock; /* guards all below */
  GCond changed;
  LmpFrame *first, *newest;
  gboolean had_frame, resumed, closed;
  GQueue statuses;
};

void
lmp_feed_status_free (LmpFeedStatus *self)
{
  g_clear_error (&self->error);
  g_clear_error (&self->refusal);
  g_clear_object (&self->camera);
  g_free (self);
}

LmpTray *
lmp_tray_new (GHookFunc wake, gpointer user_data)
{
  LmpTray *self = g_new (LmpTray, 1);

  *self = (LmpTray){ wake, user_data };
  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
  return self;
}

void
lmp_tray_free (LmpTray *self)
{
  g_clear_pointer (&self->first, lmp_frame_unref);
  g_clear_pointer (&self->newest, lmp_frame_unref);
  g_queue_clear_full (&self->statuses, (GDestroyNotify) lmp_feed_status_free);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->changed);
  g_free (self);
}

void
lmp_tray_close (LmpTray *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->closed = TRUE;
  g_cond_signal (&self->changed);
}

gboolean
lmp_tray_sleep_until (LmpTray *self, gint64 time)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  while (!self->closed && g_get_monotonic_time () < time)
    g_cond_wait_until (&self->changed, &self->lock, time);
  return !self->closed;
}

static gboolean
holds_frame (const LmpTray *self)
{
  return self->first != NULL || self->newest != NULL;
}

gboolean
lmp_tray_wait_until_empty (LmpTray *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  while (!self->closed && holds_frame (self))
    g_cond_wait (&self->changed, &self->lock);
  return !self->closed;
}

void
lmp_tray_put_frame (LmpTray *self, LmpFrame *frame, gboolean resumed)
{
  g_mutex_lock (&self->lock);
  LmpFrame **slot = self->had_frame ? &self->newest : &self->first;
  g_autoptr (LmpFrame) dropped = *slot;
  *slot = lmp_frame_ref (frame);
  self->had_frame = TRUE;
  self->resumed = self->resumed || resumed;
  g_mutex_unlock (&self->lock);

  self->wake (self->user_data);
}

void
lmp_tray_put_status (LmpTray *self, LmpFeedStatus *status)
{
  g_mutex_lock (&self->lock);
  g_queue_push_tail (&self->statuses, status);
  g_mutex_unlock (&self->lock);

  self->wake (self->user_data);
}

LmpFrame *
lmp_tray_take_frame (LmpTray *self, gboolean *resumed)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  gboolean is_first = self->first != NULL;

  if (resumed != NULL)
    *resumed = self->resumed && !is_first;
  self->resumed = self->resumed && is_first;
  g_cond_signal (&self->changed);
  return is_first ? g_steal_pointer (&self->first) : g_steal_pointer (&self->newest);
}

LmpFeedStatus *
lmp_tray_take_status (LmpTray *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const LmpFeedStatus *next = g_queue_peek_head (&self->statuses);

  if (next != NULL && holds_frame (self) &&
      (next->state == LMP_INPUT_ENDED || next->state == LMP_INPUT_FAILED))
    return NULL;
  return g_queue_pop_head (&self->statuses);
}
