#include "core/jobs/tracking/prefetch.h"

#define FRAMES_AHEAD 4
#define DEEP_FRAMES 120
#define DEEP_PIXELS (128 << 20) /* 192 MB of most video, and 64 frames of 1080p */
/* Waking the thread for every frame would cost more than it gains. */
#define FRAMES_A_WAKING 2

struct LmpPrefetch {
  LmpVideo *video;
  gint64 from, to;
  guint ahead;
  GCancellable *cancellable; /* the caller's */
  GCancellable *stop;
  gulong handler;
  GThread *thread;

  GMutex lock;
  GCond changed;
  GQueue frames;
  GError *failure; /* what follows the frames */
};

static gpointer
read_ahead (gpointer data)
{
  LmpPrefetch *self = data;
  int step = self->to < self->from ? -1 : 1;

  for (gint64 number = self->from; number != self->to + step; number += step) {
    GError *failure = NULL;
    LmpFrame *frame = lmp_video_read (self->video, number, self->stop, &failure);
    g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

    g_cond_broadcast (&self->changed);
    if (frame == NULL) {
      self->failure = failure;
      break;
    }
    g_queue_push_tail (&self->frames, frame);
    while (self->frames.length >= self->ahead && !g_cancellable_is_cancelled (self->stop))
      g_cond_wait (&self->changed, &self->lock);
  }
  return NULL;
}

static void
stop (GCancellable *cancellable, LmpPrefetch *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_cancellable_cancel (self->stop);
  g_cond_broadcast (&self->changed);
}

static LmpPrefetch *
start (LmpVideo *video, gint64 from, gint64 to, guint ahead, GCancellable *cancellable)
{
  LmpPrefetch *self = g_new (LmpPrefetch, 1);

  *self = (LmpPrefetch){ video, from, to, ahead, cancellable, g_cancellable_new () };
  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
  if (cancellable != NULL)
    self->handler = g_cancellable_connect (cancellable, G_CALLBACK (stop), self, NULL);
  self->thread = g_thread_new ("limpet-decode", read_ahead, self);
  return self;
}

LmpPrefetch *
lmp_prefetch_new (LmpVideo *video, gint64 from, gint64 to, GCancellable *cancellable)
{
  return start (video, from, to, FRAMES_AHEAD, cancellable);
}

LmpPrefetch *
lmp_prefetch_new_deep (LmpVideo *video, gint64 from, gint64 to)
{
  const LmpVideoInfo *info = lmp_video_get_info (video);
  int room = DEEP_PIXELS / (info->width * info->height);

  return start (video, from, to, CLAMP (room, FRAMES_AHEAD, DEEP_FRAMES), NULL);
}

void
lmp_prefetch_free (LmpPrefetch *self)
{
  g_cancellable_disconnect (self->cancellable, self->handler);
  stop (NULL, self);
  g_thread_join (self->thread);
  g_queue_clear_full (&self->frames, (GDestroyNotify) lmp_frame_unref);
  g_clear_error (&self->failure);
  g_object_unref (self->stop);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->changed);
  g_free (self);
}

LmpFrame *
lmp_prefetch_next (LmpPrefetch *self, GError **error)
{
  if (g_cancellable_set_error_if_cancelled (self->stop, error))
    return NULL;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  while (self->frames.length == 0 && self->failure == NULL)
    g_cond_wait (&self->changed, &self->lock);
  if (self->frames.length == 0)
    g_propagate_error (error, g_error_copy (self->failure));
  if (self->frames.length <= self->ahead - FRAMES_A_WAKING)
    g_cond_broadcast (&self->changed);
  return g_queue_pop_head (&self->frames);
}
