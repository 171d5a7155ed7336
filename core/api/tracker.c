#include <glib/gi18n-lib.h>

#include "core/api/private.h"
#include "core/jobs/guard.h"
#include "core/jobs/tracking/targets.h"
#include "core/multi/multi.h"

#define USUAL_INTERVAL (1.0 / 30) /* seconds between frames that have no time */

struct _LimpetTracker {
  GObject parent_instance;
  char *device;

  GMutex lock;
  LmpQueue *queue; /* after a bare g_object_new(), these three are made on first use */
  LmpMulti *multi;
  LmpTracker *targets;
  LmpFrame *frame; /* the current one, or NULL */
  gboolean has_cascade;
  GError *fault; /* of the device; it ends the tracker's work */
};

G_DEFINE_FINAL_TYPE (LimpetTracker, limpet_tracker, G_TYPE_OBJECT)

static void
close_device (LimpetTracker *self)
{
  self->targets = NULL;
  g_clear_pointer (&self->multi, lmp_multi_free);
  g_clear_pointer (&self->queue, lmp_queue_free);
  g_clear_pointer (&self->frame, lmp_frame_unref);
}

static void
limpet_tracker_finalize (GObject *object)
{
  LimpetTracker *self = LIMPET_TRACKER (object);

  close_device (self);
  g_clear_error (&self->fault);
  g_mutex_clear (&self->lock);
  g_free (self->device);
  G_OBJECT_CLASS (limpet_tracker_parent_class)->finalize (object);
}

static void
limpet_tracker_class_init (LimpetTrackerClass *class)
{
  G_OBJECT_CLASS (class)->finalize = limpet_tracker_finalize;
}

static void
limpet_tracker_init (LimpetTracker *self)
{
  g_mutex_init (&self->lock);
}

/* Starts a call: takes the lock, and opens the device. Whatever it returns, leave() must follow. */
static gboolean
enter (LimpetTracker *self, GError **failure)
{
  g_mutex_lock (&self->lock);
  if (self->fault != NULL) {
    *failure = g_error_copy (self->fault);
  } else if (self->queue == NULL &&
             (self->queue = lmp_api_open_queue (self->device, failure)) != NULL) {
    LmpTrackerSettings settings = lmp_tracker_settings_default ();

    self->multi = lmp_multi_new (self->queue, &settings);
    self->targets = lmp_multi_get_tracker (self->multi);
  }
  return self->queue != NULL;
}

/* Ends a call, and hands its @failure (nullable) to the caller. Returns whether there is none. */
static gboolean
leave (LimpetTracker *self, GError *failure, GError **error)
{
  if (self->fault == NULL && g_error_matches (failure, LMP_ERROR, LMP_ERROR_DEVICE)) {
    self->fault = g_error_copy (failure);
    close_device (self);
  }
  g_mutex_unlock (&self->lock);
  if (failure == NULL)
    return TRUE;
  g_propagate_error (error, failure);
  return FALSE;
}

LimpetTracker *
limpet_tracker_new (const char *device, GError **error)
{
  g_autoptr (LimpetTracker) self = g_object_new (LIMPET_TYPE_TRACKER, NULL);
  GError *failure = NULL;

  self->device = g_strdup (device);
  enter (self, &failure);
  return leave (self, failure, error) ? g_steal_pointer (&self) : NULL;
}

gboolean
limpet_tracker_warm_up (LimpetTracker *self, GError **error)
{
  g_return_val_if_fail (LIMPET_IS_TRACKER (self), FALSE);

  GError *failure = NULL;
  if (enter (self, &failure))
    lmp_multi_warm_up (self->multi, &failure);
  return leave (self, failure, error);
}

gboolean
limpet_tracker_set_turning (LimpetTracker *self, gboolean turning, GError **error)
{
  g_return_val_if_fail (LIMPET_IS_TRACKER (self), FALSE);

  LmpTrackerSettings settings = lmp_tracker_settings_default ();
  GError *failure = NULL;

  settings.turning = turning != FALSE;
  if (enter (self, &failure))
    lmp_tracker_set_settings (self->targets, &settings);
  return leave (self, failure, error);
}

static gboolean
set_frame (LimpetTracker *self, LimpetFrame *frame, GError **error)
{
  LmpFrame *picture = lmp_api_frame_unwrap (frame, error);

  if (picture == NULL)
    return FALSE;
  if (picture->time < 0)
    picture->time = self->frame != NULL ? self->frame->time + USUAL_INTERVAL : 0;
  g_clear_pointer (&self->frame, lmp_frame_unref);
  self->frame = picture;
  return TRUE;
}

gboolean
limpet_tracker_update (LimpetTracker *self, LimpetFrame *frame, GError **error)
{
  g_return_val_if_fail (LIMPET_IS_TRACKER (self), FALSE);
  g_return_val_if_fail (LIMPET_IS_FRAME (frame), FALSE);

  GError *failure = NULL;
  if (enter (self, &failure) && set_frame (self, frame, &failure))
    lmp_multi_step (self->multi, self->frame, &failure);
  return leave (self, failure, error);
}

gboolean
limpet_tracker_jump (LimpetTracker *self, LimpetFrame *frame, GError **error)
{
  g_return_val_if_fail (LIMPET_IS_TRACKER (self), FALSE);
  g_return_val_if_fail (LIMPET_IS_FRAME (frame), FALSE);

  GError *failure = NULL;
  if (enter (self, &failure) && set_frame (self, frame, &failure))
    lmp_multi_jump (self->multi, self->frame, &failure);
  return leave (self, failure, error);
}

static guint
get_free_id (LimpetTracker *self)
{
  return lmp_multi_reserve_ids (self->multi, 1);
}

static gboolean
check_id (LimpetTracker *self, guint id, GError **error)
{
  return lmp_results_find (lmp_multi_get_results (self->multi), id) != NULL ||
         lmp_api_refuse (error, _ ("There is no target %u"), id);
}

static gboolean
place (LimpetTracker *self, guint id, const LmpBox *box, GError **error)
{
  if (self->frame == NULL)
    return lmp_api_refuse (error, _ ("The tracker needs a frame before it can take a box"));
  return lmp_tracker_place (self->targets, id, box, error);
}

guint
limpet_tracker_add (LimpetTracker *self, double x, double y, double width, double height,
                    GError **error)
{
  g_return_val_if_fail (LIMPET_IS_TRACKER (self), 0);

  GError *failure = NULL;
  guint id = enter (self, &failure) ? get_free_id (self) : 0;
  if (id != 0)
    place (self, id, &(LmpBox){ x, y, width, height }, &failure);
  return leave (self, failure, error) ? id : 0;
}

gboolean
limpet_tracker_correct (LimpetTracker *self, guint id, double x, double y, double width,
                        double height, GError **error)
{
  g_return_val_if_fail (LIMPET_IS_TRACKER (self), FALSE);

  GError *failure = NULL;
  if (enter (self, &failure) && check_id (self, id, &failure))
    place (self, id, &(LmpBox){ x, y, width, height }, &failure);
  return leave (self, failure, error);
}

gboolean
limpet_tracker_remove (LimpetTracker *self, guint id, GError **error)
{
  g_return_val_if_fail (LIMPET_IS_TRACKER (self), FALSE);

  GError *failure = NULL;
  if (enter (self, &failure) && check_id (self, id, &failure))
    lmp_multi_remove (self->multi, id);
  return leave (self, failure, error);
}

/* As in the terminal, a cascade that finds objects also helps to find lost targets. */
static void
set_cascade (LimpetTracker *self, LmpCascade *cascade)
{
  if (cascade != NULL || self->has_cascade)
    lmp_tracker_set_stock_cascade (self->targets, cascade != NULL ? LMP_STOCK_HELP : LMP_STOCK_AUTO,
                                   cascade);
  self->has_cascade = cascade != NULL;
}

gboolean
limpet_tracker_find (LimpetTracker *self, LimpetDetector *detector, GError **error)
{
  g_return_val_if_fail (LIMPET_IS_TRACKER (self), FALSE);
  g_return_val_if_fail (detector == NULL || LIMPET_IS_DETECTOR (detector), FALSE);

  g_auto (LmpFindSettings) settings =
      detector != NULL ? lmp_api_detector_copy_settings (detector) : lmp_find_settings_default ();
  GError *failure = NULL;
  if (enter (self, &failure) &&
      lmp_multi_find (self->multi, detector != NULL ? &settings : NULL, &failure)) {
    set_cascade (self, settings.cascade);
    if (self->frame != NULL)
      lmp_multi_look (self->multi, self->frame, &failure);
  }
  return leave (self, failure, error);
}

GPtrArray *
limpet_tracker_get_results (LimpetTracker *self)
{
  g_return_val_if_fail (LIMPET_IS_TRACKER (self), NULL);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  return self->multi != NULL ? lmp_api_publish_results (lmp_multi_get_results (self->multi))
                             : g_ptr_array_new ();
}

GPtrArray *
limpet_tracker_get_detections (LimpetTracker *self)
{
  g_return_val_if_fail (LIMPET_IS_TRACKER (self), NULL);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  if (self->multi == NULL)
    return g_ptr_array_new ();

  g_autoptr (GArray) detections = lmp_multi_list_detections (self->multi);
  return lmp_api_publish_results (detections);
}

static gboolean
save_target (LimpetTracker *self, guint id, const char *path, GError **error)
{
  g_autoptr (LmpGuard) guard = lmp_guard_new ();
  /* Only in the terminal does this name stand for standard output. */
  const char *file = g_str_equal (path, "-") ? "./-" : path;

  if (!check_id (self, id, error) || !lmp_guard_check (guard, file, LMP_WRITES_TARGET, error) ||
      !lmp_multi_adopt (self->multi, id, error))
    return FALSE;
  if (lmp_results_find (lmp_tracker_get_results (self->targets), id) == NULL)
    return lmp_api_refuse (error, _ ("Object %u can be saved only while it is in sight"), id);
  return lmp_target_save (self->targets, id, file, error);
}

gboolean
limpet_tracker_save_target (LimpetTracker *self, guint id, const char *path, GError **error)
{
  g_return_val_if_fail (LIMPET_IS_TRACKER (self), FALSE);
  g_return_val_if_fail (path != NULL, FALSE);

  GError *failure = NULL;
  if (enter (self, &failure))
    save_target (self, id, path, &failure);
  return leave (self, failure, error);
}

guint
limpet_tracker_load_target (LimpetTracker *self, const char *path, GError **error)
{
  g_return_val_if_fail (LIMPET_IS_TRACKER (self), 0);
  g_return_val_if_fail (path != NULL, 0);

  GError *failure = NULL;
  guint id = enter (self, &failure) ? get_free_id (self) : 0;
  if (id != 0)
    lmp_target_load (self->targets, id, path, &failure);
  return leave (self, failure, error) ? id : 0;
}
