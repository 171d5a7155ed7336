#include <glib/gi18n-lib.h>

#include "core/api/private.h"
#include "core/jobs/tracking/prefetch.h"

struct _LimpetVideo {
  GObject parent_instance;
  LmpVideo *video; /* NULL after a bare g_object_new() */

  GMutex lock;
  LmpPrefetch *prefetch; /* while frames are read in order; it gives frame @next */
  gint64 next;           /* the one after the last that was read, or -1 */
};

G_DEFINE_FINAL_TYPE (LimpetVideo, limpet_video, G_TYPE_OBJECT)

static void
limpet_video_finalize (GObject *object)
{
  LimpetVideo *self = LIMPET_VIDEO (object);

  g_clear_pointer (&self->prefetch, lmp_prefetch_free);
  g_clear_pointer (&self->video, lmp_video_free);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (limpet_video_parent_class)->finalize (object);
}

static void
limpet_video_class_init (LimpetVideoClass *class)
{
  G_OBJECT_CLASS (class)->finalize = limpet_video_finalize;
}

static void
limpet_video_init (LimpetVideo *self)
{
  g_mutex_init (&self->lock);
  self->next = -1;
}

LimpetVideo *
limpet_video_open (const char *path, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (path != NULL, NULL);
  g_return_val_if_fail (cancellable == NULL || G_IS_CANCELLABLE (cancellable), NULL);

  g_autoptr (LimpetVideo) self = g_object_new (LIMPET_TYPE_VIDEO, NULL);
  g_autoptr (GError) failure = NULL;

  self->video = lmp_video_open (path, cancellable, &failure);
  if (self->video != NULL)
    return g_steal_pointer (&self);
  g_propagate_error (error, g_steal_pointer (&failure));
  return NULL;
}

gint64
limpet_video_get_n_frames (LimpetVideo *self)
{
  g_return_val_if_fail (LIMPET_IS_VIDEO (self), 0);

  return self->video != NULL ? lmp_video_get_info (self->video)->frames : 0;
}

double
limpet_video_get_rate (LimpetVideo *self)
{
  g_return_val_if_fail (LIMPET_IS_VIDEO (self), 0);

  return self->video != NULL ? lmp_video_get_info (self->video)->rate : 0;
}

static LmpFrame *
read_picture (LimpetVideo *self, gint64 number, GCancellable *cancellable, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (number != self->next)
    g_clear_pointer (&self->prefetch, lmp_prefetch_free);
  else if (self->prefetch == NULL)
    self->prefetch =
        lmp_prefetch_new (self->video, number, limpet_video_get_n_frames (self) - 1, NULL);

  LmpFrame *picture = self->prefetch != NULL
                          ? lmp_prefetch_next (self->prefetch, error)
                          : lmp_video_read (self->video, number, cancellable, error);
  self->next = picture != NULL ? number + 1 : -1;
  return picture;
}

LimpetFrame *
limpet_video_read (LimpetVideo *self, gint64 number, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (LIMPET_IS_VIDEO (self), NULL);
  g_return_val_if_fail (cancellable == NULL || G_IS_CANCELLABLE (cancellable), NULL);

  if (self->video == NULL) {
    lmp_api_refuse (error, _ ("No video has been opened"));
    return NULL;
  }
  if (!lmp_video_check_frame (self->video, number, error) ||
      g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  GError *failure = NULL;
  LmpFrame *picture = read_picture (self, number, cancellable, &failure);
  if (picture == NULL) {
    g_propagate_error (error, failure);
    return NULL;
  }

  LimpetFrame *frame = lmp_api_frame_take (picture);
  limpet_frame_set_time (frame, picture->time);
  return frame;
}

char *
limpet_video_describe_damage (LimpetVideo *self)
{
  g_return_val_if_fail (LIMPET_IS_VIDEO (self), NULL);

  return self->video != NULL ? lmp_video_describe_damage (self->video) : NULL;
}
