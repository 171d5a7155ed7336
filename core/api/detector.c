#include <glib/gi18n-lib.h>

#include "core/api/private.h"
#include "core/detect/cascade-file.h"
#include "core/detect/finder.h"

struct _LimpetDetector {
  GObject parent_instance;
  char *device;

  GMutex lock;
  LmpFindSettings settings;
  /* Made for the first detection, which a detector that only tells a tracker what to find never
   * has. */
  LmpQueue *queue;
  LmpObjectFinder *finder;
  LmpImage image;
};

G_DEFINE_FINAL_TYPE (LimpetDetector, limpet_detector, G_TYPE_OBJECT)

static void
limpet_detector_finalize (GObject *object)
{
  LimpetDetector *self = LIMPET_DETECTOR (object);

  g_clear_pointer (&self->finder, lmp_object_finder_free);
  lmp_image_clear (&self->image);
  g_clear_pointer (&self->queue, lmp_queue_free);
  lmp_find_settings_clear (&self->settings);
  g_mutex_clear (&self->lock);
  g_free (self->device);
  G_OBJECT_CLASS (limpet_detector_parent_class)->finalize (object);
}

static void
limpet_detector_class_init (LimpetDetectorClass *class)
{
  G_OBJECT_CLASS (class)->finalize = limpet_detector_finalize;
}

static void
limpet_detector_init (LimpetDetector *self)
{
  g_mutex_init (&self->lock);
  self->settings = lmp_find_settings_default ();
}

LimpetDetector *
limpet_detector_new (const char *classes, const char *device, GError **error)
{
  g_return_val_if_fail (classes != NULL, NULL);

  g_autoptr (LimpetDetector) self = g_object_new (LIMPET_TYPE_DETECTOR, NULL);
  self->device = g_strdup (device);
  self->settings = lmp_find_settings_for_classes (classes);
  return lmp_find_settings_check_installed (&self->settings, error) ? g_steal_pointer (&self)
                                                                    : NULL;
}

LimpetDetector *
limpet_detector_new_for_cascade (const char *cascade, const char *class_name, const char *device,
                                 GError **error)
{
  g_return_val_if_fail (cascade != NULL, NULL);

  g_autoptr (LimpetDetector) self = g_object_new (LIMPET_TYPE_DETECTOR, NULL);
  GError *failure = NULL;

  self->device = g_strdup (device);
  if (class_name != NULL)
    self->settings.classes = g_strdupv ((char *[]){ (char *) class_name, NULL });
  /* The neighbours alone decide what a cascade reports. */
  self->settings.least_score = LMP_MIN_LEAST_SCORE;
  self->settings.cascade = lmp_cascade_load (cascade, &failure);
  if (self->settings.cascade != NULL)
    return g_steal_pointer (&self);
  g_propagate_error (error, failure);
  return NULL;
}

LmpFindSettings
lmp_api_detector_copy_settings (LimpetDetector *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return lmp_find_settings_copy (&self->settings);
}

/* @changed is the detector's settings with other numbers. */
static gboolean
change_settings (LimpetDetector *self, const LmpFindSettings *changed, GError **error)
{
  if (!lmp_find_settings_check (changed, error))
    return FALSE;
  self->settings = *changed;
  g_clear_pointer (&self->finder, lmp_object_finder_free);
  return TRUE;
}

gboolean
limpet_detector_set_network_options (LimpetDetector *self, double min_score, double detail,
                                     GError **error)
{
  g_return_val_if_fail (LIMPET_IS_DETECTOR (self), FALSE);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  LmpFindSettings changed = self->settings;

  if (changed.cascade != NULL)
    return lmp_api_refuse (error, _ ("This detector has a cascade, and no network"));
  changed.least_score = min_score;
  changed.detail = detail;
  return change_settings (self, &changed, error);
}

gboolean
limpet_detector_set_cascade_options (LimpetDetector *self, double scale_factor, int min_neighbors,
                                     GError **error)
{
  g_return_val_if_fail (LIMPET_IS_DETECTOR (self), FALSE);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  LmpFindSettings changed = self->settings;

  if (changed.cascade == NULL)
    return lmp_api_refuse (error, _ ("This detector has no cascade"));
  changed.scan.scale_factor = scale_factor;
  changed.scan.min_neighbors = min_neighbors;
  return change_settings (self, &changed, error);
}

gboolean
limpet_detector_set_size_range (LimpetDetector *self, int min_side, int max_side, GError **error)
{
  g_return_val_if_fail (LIMPET_IS_DETECTOR (self), FALSE);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  LmpFindSettings changed = self->settings;

  if (max_side > 0 && max_side < min_side)
    return lmp_api_refuse (error, _ ("The greatest size is below the least"));
  changed.scan.min_width = changed.scan.min_height = min_side;
  changed.scan.max_width = changed.scan.max_height = max_side;
  return change_settings (self, &changed, error);
}

/* An array of LmpObject. */
static GArray *
find_objects (LimpetDetector *self, LimpetFrame *frame, GError **error)
{
  g_autoptr (LmpFrame) picture = lmp_api_frame_unwrap (frame, error);

  if (picture == NULL)
    return NULL;
  if (self->queue == NULL)
    self->queue = lmp_api_open_queue (self->device, error);
  if (self->queue != NULL && self->finder == NULL)
    self->finder = lmp_object_finder_new (self->queue, &self->settings, error);
  if (self->finder == NULL)
    return NULL;

  /* A cascade makes its own grey copy on the device, and takes only the frame from the image. */
  if (self->settings.cascade != NULL)
    return lmp_object_finder_find (self->finder, &(LmpImage){ .frame = picture }, error);
  lmp_image_upload (&self->image, self->queue, picture, LMP_IMAGE_COLOUR | LMP_IMAGE_OCTAVES);
  GArray *objects = lmp_object_finder_find (self->finder, &self->image, error);
  lmp_queue_finish (self->queue, NULL); /* A refusal leaves the upload under way. */
  return objects;
}

GPtrArray *
limpet_detector_detect (LimpetDetector *self, LimpetFrame *frame, GError **error)
{
  g_return_val_if_fail (LIMPET_IS_DETECTOR (self), NULL);
  g_return_val_if_fail (LIMPET_IS_FRAME (frame), NULL);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  GError *failure = NULL;
  g_autoptr (GArray) objects = find_objects (self, frame, &failure);
  if (objects == NULL) {
    g_propagate_error (error, failure);
    return NULL;
  }

  g_autoptr (GArray) results = g_array_new (FALSE, FALSE, sizeof (LmpResult));
  for (guint i = 0; i < objects->len; i++) {
    const LmpObject *object = &g_array_index (objects, LmpObject, i);
    const char *name = lmp_object_finder_get_class_name (self->finder, object->class);
    LmpResult result = { 0, LMP_STATE_TRACKED, object->box, object->score,
                         .class_name = g_intern_string (name) };

    g_array_append_val (results, result);
  }
  return lmp_api_publish_results (results);
}
