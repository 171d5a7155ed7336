#include "core/jobs/tuning/lab-scanner.h"

#include "core/jobs/detection/report.h"

#define USUAL_PARTS (LMP_DETECT_RAW | LMP_DETECT_COUNTS)
/* A network's raw hits go down to this score. */
#define WEAKEST_SCORE 0.05

LmpLabScan *
lmp_lab_scan_ref (LmpLabScan *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_scan (gpointer data)
{
  LmpLabScan *scan = data;

  lmp_detection_free (scan->detection);
  g_strfreev (scan->classes);
  g_array_unref (scan->timings);
}

void
lmp_lab_scan_unref (LmpLabScan *self)
{
  g_atomic_rc_box_release_full (self, clear_scan);
}

void
lmp_lab_scanner_clear (LmpLabScanner *self)
{
  g_clear_pointer (&self->detector, lmp_detector_free);
  g_clear_pointer (&self->finder, lmp_object_finder_free);
  g_clear_pointer (&self->setting, lmp_setting_unref);
  lmp_image_clear (&self->image);
}

/* A detector takes its options with each scan, but a finder keeps those that it was made with. */
static gboolean
suits (const LmpLabScanner *self, const LmpSetting *setting)
{
  return self->setting != NULL && lmp_setting_same_detector (self->setting, setting) &&
         (self->detector != NULL ||
          (self->setting->detail == setting->detail &&
           MIN (self->setting->least_score, WEAKEST_SCORE) ==
               MIN (setting->least_score, WEAKEST_SCORE) &&
           lmp_detect_options_scan_alike (&self->setting->options, &setting->options)));
}

gboolean
lmp_lab_scanner_prepare (LmpLabScanner *self, LmpQueue *queue, LmpSetting *setting, GError **error)
{
  if (suits (self, setting))
    return TRUE;
  lmp_lab_scanner_clear (self);
  if (!lmp_setting_is_network (setting)) {
    self->setting = lmp_setting_ref (setting);
    self->detector = lmp_detector_new (queue, setting->cascade);
    return lmp_detector_warm_up (self->detector, &setting->options, USUAL_PARTS | LMP_DETECT_MAP,
                                 error);
  }

  g_auto (LmpFindSettings) find = lmp_setting_to_find (setting);
  find.least_score = MIN (setting->least_score, WEAKEST_SCORE);
  find.scan.largest_only = FALSE;
  self->finder = lmp_object_finder_new (queue, &find, error);
  if (self->finder == NULL)
    return FALSE;
  self->setting = lmp_setting_ref (setting);
  return lmp_object_finder_warm_up (self->finder, error);
}

static void
run_network (LmpLabScanner *self, LmpQueue *queue, LmpFrame *frame, const LmpSetting *setting,
             LmpLabScan *scan, GError **error)
{
  lmp_image_upload (&self->image, queue, frame, LMP_IMAGE_COLOUR | LMP_IMAGE_OCTAVES);

  g_autoptr (GArray) objects = lmp_object_finder_find (self->finder, &self->image, error);
  if (objects == NULL)
    return;
  scan->detection = g_new0 (LmpDetection, 1);
  scan->detection->raw = lmp_report_round (objects);
  lmp_objects_select (objects, setting->least_score, setting->options.largest_only);
  scan->detection->hits = lmp_report_round (objects);
  scan->classes = g_new0 (char *, objects->len + 1);
  for (guint i = 0; i < objects->len; i++)
    scan->classes[i] = g_strdup (lmp_object_finder_get_class_name (
        self->finder, g_array_index (objects, LmpObject, i).class));
}

LmpLabScan *
lmp_lab_scanner_run (LmpLabScanner *self, LmpQueue *queue, LmpSetting *setting, LmpFrame *frame,
                     gboolean with_map, GCancellable *cancellable, GError **error)
{
  LmpDetectParts parts = USUAL_PARTS | (with_map ? LMP_DETECT_MAP : 0);
  LmpLabScan scan = { 0 };

  if (!lmp_lab_scanner_prepare (self, queue, setting, error) ||
      (self->finder != NULL && !lmp_object_finder_plan (self->finder, frame, error)))
    return NULL;

  g_array_unref (lmp_queue_take_timings (queue));
  gint64 start = g_get_monotonic_time ();
  if (self->finder != NULL)
    run_network (self, queue, frame, setting, &scan, error);
  else
    scan.detection =
        lmp_detector_run (self->detector, frame, &setting->options, parts, cancellable, error);
  if (scan.detection == NULL)
    return NULL;
  scan.seconds = (double) (g_get_monotonic_time () - start) / G_USEC_PER_SEC;
  scan.timings = lmp_queue_take_timings (queue);
  return (LmpLabScan *) g_atomic_rc_box_dup (sizeof scan, &scan);
}
