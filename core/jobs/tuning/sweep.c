#include "core/jobs/tuning/sweep.h"

#include <glib/gi18n.h>

GArray *
lmp_sweep_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (LmpSweepPoint));
}

static int
compare_settings (gconstpointer a, gconstpointer b)
{
  const LmpSweepPoint *one = a, *other = b;

  if (one->scale_factor != other->scale_factor)
    return one->scale_factor < other->scale_factor ? -1 : 1;
  return one->min_neighbors - other->min_neighbors;
}

void
lmp_sweep_add (GArray *points, double scale_factor, int min_neighbors)
{
  const LmpSweepPoint point = { scale_factor, min_neighbors };

  if (g_array_binary_search (points, &point, compare_settings, NULL))
    return;
  g_array_append_val (points, point);
  g_array_sort (points, compare_settings);
}

static GArray *
choose_values (const GArray *given, const double *usual, guint count, double own)
{
  if (given != NULL)
    return g_array_copy ((GArray *) given);

  GArray *values = g_array_new (FALSE, FALSE, sizeof (double));
  g_array_append_vals (values, usual, count);
  return g_array_append_val (values, own);
}

void
lmp_sweep_add_grid (GArray *points, const LmpDetectOptions *options, const GArray *factors,
                    const GArray *neighbors)
{
  static const double usual_factors[] = { 1.05, 1.1, 1.2, 1.4 };
  static const double usual_neighbors[] = { 1, 2, 3, 5, 8, 12, 20, 30 };
  g_autoptr (GArray) across =
      choose_values (factors, usual_factors, G_N_ELEMENTS (usual_factors), options->scale_factor);
  g_autoptr (GArray) down = choose_values (neighbors, usual_neighbors,
                                           G_N_ELEMENTS (usual_neighbors), options->min_neighbors);

  for (guint i = 0; i < across->len; i++)
    for (guint n = 0; n < down->len; n++)
      lmp_sweep_add (points, g_array_index (across, double, i), g_array_index (down, double, n));
}

static void
count_hits (LmpSweepPoint *point, const LmpAnnotation *truth, gint64 frame, const GArray *hits)
{
  g_autofree LmpBox *boxes = g_new (LmpBox, hits->len);

  for (guint i = 0; i < hits->len; i++)
    boxes[i] = lmp_hit_get_box (&g_array_index (hits, LmpHit, i));
  lmp_tally_add_frame (&point->tally, truth, frame, boxes, hits->len);
  point->frames++;
}

static GArray *
detect (LmpDetector *detector, LmpFrame *frame, const LmpDetectOptions *options,
        GCancellable *cancellable, GError **error)
{
  g_autoptr (LmpDetection) detection =
      lmp_detector_run (detector, frame, options, LMP_DETECT_HITS, cancellable, error);

  return detection != NULL ? g_array_ref (detection->hits) : NULL;
}

/* Only grouping depends on the neighbours, unless the scan stops at the first group. */
static gboolean
measure_frame (GArray *points, LmpDetector *detector, LmpDetectOptions options, LmpFrame *frame,
               const LmpAnnotation *truth, GCancellable *cancellable, GError **error)
{
  double seconds = 0;

  for (guint i = 0; i < points->len; i++) {
    LmpSweepPoint *point = &g_array_index (points, LmpSweepPoint, i);
    gboolean scans = i == 0 || point->scale_factor != options.scale_factor || options.largest_only;
    gint64 start = g_get_monotonic_time ();

    options.scale_factor = point->scale_factor;
    options.min_neighbors = point->min_neighbors;
    g_autoptr (GArray) hits = scans ? detect (detector, frame, &options, cancellable, error)
                                    : lmp_detector_regroup (detector, options.min_neighbors,
                                                            options.tolerance, cancellable, error);
    if (hits == NULL)
      return FALSE;
    if (scans)
      seconds = (double) (g_get_monotonic_time () - start) / G_USEC_PER_SEC;
    point->seconds += seconds;
    count_hits (point, truth, frame->number, hits);
  }
  return TRUE;
}

gboolean
lmp_sweep_run (GArray *points, LmpDetector *detector, const LmpDetectOptions *options,
               const LmpTruth *truth, guint most_frames, LmpProgressFunc progress,
               gpointer progress_data, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) frames = lmp_truth_list_frames (truth);

  if (frames->len == 0) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 _ ("None of frames %lld to %lld is annotated, so there is nothing to measure"),
                 (long long) truth->from, (long long) truth->to);
    return FALSE;
  }
  if (!lmp_detector_warm_up (detector, options, LMP_DETECT_HITS, error))
    return FALSE;
  lmp_thin_out (frames, most_frames);
  for (guint i = 0; i < frames->len; i++) {
    g_autoptr (LmpFrame) frame =
        lmp_video_read (truth->video, g_array_index (frames, gint64, i), cancellable, error);

    progress (i, frames->len, progress_data);
    if (frame == NULL ||
        !measure_frame (points, detector, *options, frame, truth->annotation, cancellable, error))
      return FALSE;
  }
  return TRUE;
}
