#include "core/jobs/tuning/sweep.h"

#include <glib/gi18n.h>

#include "core/detect/detector.h"
#include "core/detect/finder.h"
#include "core/jobs/tuning/hits.h"

typedef struct {
  GArray *points;
  LmpQueue *queue;
  const LmpFindSettings *settings;
  const LmpAnnotation *truth;
  GCancellable *cancellable;

  LmpDetector *detector; /* for a cascade */
  GPtrArray *finders;    /* for a network: one for each scale */
  LmpImage image;
} Sweep;

static void
sweep_clear (Sweep *self)
{
  g_clear_pointer (&self->detector, lmp_detector_free);
  g_clear_pointer (&self->finders, g_ptr_array_unref);
  lmp_image_clear (&self->image);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sweep, sweep_clear)

static void
clear_point (gpointer data)
{
  LmpSweepPoint *point = data;

  for (int kind = 0; kind < LMP_KINDS_OF_MISTAKE; kind++)
    g_array_unref (point->mistakes[kind]);
}

GArray *
lmp_sweep_new (void)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (LmpSweepPoint));

  g_array_set_clear_func (points, clear_point);
  return points;
}

static int
compare_settings (gconstpointer a, gconstpointer b)
{
  const LmpSweepPoint *one = a, *other = b;

  if (one->scale != other->scale)
    return one->scale < other->scale ? -1 : 1;
  return (one->threshold > other->threshold) - (one->threshold < other->threshold);
}

LmpSweepPoint
lmp_sweep_locate (const LmpFindSettings *settings)
{
  if (settings->cascade != NULL)
    return (LmpSweepPoint){ settings->scan.scale_factor, settings->scan.min_neighbors };
  return (LmpSweepPoint){ settings->detail, settings->least_score };
}

const LmpSweepPoint *
lmp_sweep_find (GArray *points, const LmpSweepPoint *place)
{
  guint index;

  return g_array_binary_search (points, place, compare_settings, &index)
             ? &g_array_index (points, LmpSweepPoint, index)
             : NULL;
}

void
lmp_sweep_add (GArray *points, double scale, double threshold)
{
  LmpSweepPoint point = { scale, threshold };

  if (lmp_sweep_find (points, &point) != NULL)
    return;
  for (int kind = 0; kind < LMP_KINDS_OF_MISTAKE; kind++)
    point.mistakes[kind] = g_array_new (FALSE, FALSE, sizeof (LmpJudgedBox));
  g_array_append_val (points, point);
  g_array_sort (points, compare_settings);
}

void
lmp_sweep_put (GArray *points, const LmpSweepPoint *point)
{
  guint index;

  for (int kind = 0; kind < LMP_KINDS_OF_MISTAKE; kind++)
    g_array_ref (point->mistakes[kind]);
  if (g_array_binary_search (points, point, compare_settings, &index))
    g_array_remove_index (points, index);
  g_array_append_vals (points, point, 1);
  g_array_sort (points, compare_settings);
}

/* @usual ends with 0. */
static GArray *
choose_values (const GArray *given, const double *usual, double own)
{
  if (given != NULL)
    return g_array_copy ((GArray *) given);

  GArray *values = g_array_new (FALSE, FALSE, sizeof (double));
  for (; *usual != 0; usual++)
    g_array_append_vals (values, usual, 1);
  return g_array_append_val (values, own);
}

void
lmp_sweep_add_grid (GArray *points, const LmpFindSettings *settings, const GArray *scales,
                    const GArray *thresholds)
{
  static const double factors[] = { 1.05, 1.1, 1.2, 1.4, 0 };
  static const double neighbors[] = { 1, 2, 3, 5, 8, 12, 20, 30, 0 };
  static const double details[] = { 0.5, 1, 1.5, 2, 0 };
  static const double scores[] = { 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0 };
  gboolean is_cascade = settings->cascade != NULL;
  LmpSweepPoint own = lmp_sweep_locate (settings);
  g_autoptr (GArray) across = choose_values (scales, is_cascade ? factors : details, own.scale);
  g_autoptr (GArray) down =
      choose_values (thresholds, is_cascade ? neighbors : scores, own.threshold);

  for (guint i = 0; i < across->len; i++)
    for (guint n = 0; n < down->len; n++)
      lmp_sweep_add (points, g_array_index (across, double, i), g_array_index (down, double, n));
}

static void
count_boxes (LmpSweepPoint *point, const LmpAnnotation *truth, gint64 frame, const LmpBox *boxes,
             guint count)
{
  g_autoptr (GArray) judged = g_array_new (FALSE, FALSE, sizeof (LmpJudgedBox));

  lmp_tally_add_frame (&point->tally, truth, frame, boxes, count, judged);
  point->frames++;
  for (guint i = 0; i < judged->len; i++) {
    const LmpJudgedBox *each = &g_array_index (judged, LmpJudgedBox, i);

    if (each->outcome < LMP_KINDS_OF_MISTAKE &&
        point->mistakes[each->outcome]->len < LMP_MOST_MISTAKES)
      g_array_append_vals (point->mistakes[each->outcome], each, 1);
  }
}

static void
count_hits (LmpSweepPoint *point, const LmpAnnotation *truth, gint64 frame, const GArray *hits)
{
  g_autofree LmpBox *boxes = g_new (LmpBox, hits->len);

  for (guint i = 0; i < hits->len; i++)
    boxes[i] = lmp_hit_get_box (&g_array_index (hits, LmpHit, i));
  count_boxes (point, truth, frame, boxes, hits->len);
}

static void
count_objects (LmpSweepPoint *point, const Sweep *self, gint64 frame, GArray *seen)
{
  g_autoptr (GArray) objects = g_array_copy (seen);
  g_autofree LmpBox *boxes = g_new (LmpBox, seen->len);

  lmp_objects_select (objects, point->threshold, self->settings->scan.largest_only);
  for (guint i = 0; i < objects->len; i++)
    boxes[i] = g_array_index (objects, LmpObject, i).box;
  count_boxes (point, self->truth, frame, boxes, objects->len);
}

static gboolean
starts_scale (const GArray *points, guint index)
{
  return index == 0 || g_array_index (points, LmpSweepPoint, index).scale !=
                           g_array_index (points, LmpSweepPoint, index - 1).scale;
}

static GArray *
detect (const Sweep *self, LmpFrame *frame, const LmpDetectOptions *options, GError **error)
{
  g_autoptr (LmpDetection) detection =
      lmp_detector_run (self->detector, frame, options, LMP_DETECT_HITS, self->cancellable, error);

  return detection != NULL ? g_array_ref (detection->hits) : NULL;
}

/* Only grouping depends on the neighbours, unless the scan stops at the first group. */
static gboolean
measure_cascade (Sweep *self, LmpFrame *frame, GError **error)
{
  LmpDetectOptions options = self->settings->scan;
  double seconds = 0;

  for (guint i = 0; i < self->points->len; i++) {
    LmpSweepPoint *point = &g_array_index (self->points, LmpSweepPoint, i);
    gboolean scans = starts_scale (self->points, i) || options.largest_only;
    gint64 start = g_get_monotonic_time ();

    options.scale_factor = point->scale;
    options.min_neighbors = point->threshold;
    g_autoptr (GArray) hits =
        scans ? detect (self, frame, &options, error)
              : lmp_detector_regroup (self->detector, options.min_neighbors, options.tolerance,
                                      self->cancellable, error);
    if (hits == NULL)
      return FALSE;
    if (scans)
      seconds = (double) (g_get_monotonic_time () - start) / G_USEC_PER_SEC;
    point->seconds += seconds;
    count_hits (point, self->truth, frame->number, hits);
  }
  return TRUE;
}

/* A weaker object never suppresses a stronger one, so the lowest threshold's run serves all. */
static gboolean
measure_network (Sweep *self, LmpFrame *frame, GError **error)
{
  g_autoptr (GArray) seen = NULL;
  double seconds = 0;

  for (guint i = 0, scales = 0; i < self->points->len; i++) {
    LmpSweepPoint *point = &g_array_index (self->points, LmpSweepPoint, i);

    if (starts_scale (self->points, i)) {
      LmpObjectFinder *finder = self->finders->pdata[scales++];

      if (g_cancellable_set_error_if_cancelled (self->cancellable, error) ||
          !lmp_object_finder_plan (finder, frame, error))
        return FALSE;

      gint64 start = g_get_monotonic_time ();
      lmp_image_upload (&self->image, self->queue, frame, LMP_IMAGE_COLOUR | LMP_IMAGE_OCTAVES);
      g_clear_pointer (&seen, g_array_unref);
      seen = lmp_object_finder_find (finder, &self->image, error);
      seconds = (double) (g_get_monotonic_time () - start) / G_USEC_PER_SEC;
    }
    if (seen == NULL)
      return FALSE;
    point->seconds += seconds;
    count_objects (point, self, frame->number, seen);
  }
  return TRUE;
}

static gboolean
make_detectors (Sweep *self, GError **error)
{
  LmpFindSettings varied = *self->settings;

  if (varied.cascade != NULL) {
    self->detector = lmp_detector_new (self->queue, varied.cascade);
    return lmp_detector_warm_up (self->detector, &varied.scan, LMP_DETECT_HITS, error);
  }
  self->finders = g_ptr_array_new_with_free_func ((GDestroyNotify) lmp_object_finder_free);
  varied.scan.largest_only = FALSE;
  for (guint i = 0; i < self->points->len; i++) {
    if (!starts_scale (self->points, i))
      continue;
    varied.detail = g_array_index (self->points, LmpSweepPoint, i).scale;
    varied.least_score = g_array_index (self->points, LmpSweepPoint, i).threshold;

    LmpObjectFinder *finder = lmp_object_finder_new (self->queue, &varied, error);
    if (finder == NULL)
      return FALSE;
    g_ptr_array_add (self->finders, finder);
    if (!lmp_object_finder_warm_up (finder, error))
      return FALSE;
  }
  return TRUE;
}

gboolean
lmp_sweep_run (GArray *points, LmpQueue *queue, const LmpFindSettings *settings,
               const LmpTruth *truth, guint most_frames, LmpProgressFunc progress,
               gpointer progress_data, GCancellable *cancellable, GError **error)
{
  g_auto (Sweep) self = { points, queue, settings, truth->annotation, cancellable };
  g_autoptr (GArray) frames = lmp_truth_list_frames (truth);

  if (frames->len == 0) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 _ ("None of frames %lld to %lld is annotated, so there is nothing to measure"),
                 (long long) truth->from, (long long) truth->to);
    return FALSE;
  }
  if (!make_detectors (&self, error))
    return FALSE;
  lmp_thin_out (frames, most_frames);
  for (guint i = 0; i < frames->len; i++) {
    g_autoptr (LmpFrame) frame =
        lmp_video_read (truth->video, g_array_index (frames, gint64, i), cancellable, error);

    progress (i, frames->len, progress_data);
    if (frame == NULL ||
        !(self.finders != NULL ? measure_network : measure_cascade) (&self, frame, error))
      return FALSE;
  }
  return TRUE;
}
