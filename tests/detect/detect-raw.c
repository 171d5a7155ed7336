/* Runs the detector on grey frames from standard input, with no need of GStreamer.
 *
 *   detect-raw CASCADE WIDTH HEIGHT SCALE_FACTOR MIN_NEIGHBORS [RUNS]
 *
 * It prints each frame's hits. With RUNS it repeats each frame, and prints on standard error the
 * median time of a whole detection and each kernel's share. */
#include <stdio.h>

#include "core/detect/cascade-file.h"
#include "core/detect/detector.h"

static void
check (GError *error)
{
  if (error != NULL) {
    g_printerr ("detect-raw: %s\n", error->message);
    exit (EXIT_FAILURE);
  }
}

static int
whole (const char *text)
{
  return g_ascii_strtoll (text, NULL, 10);
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return *(const gint64 *) a - *(const gint64 *) b;
}

/* Collecting the kernels' times slows a GPU, so that is a pass of its own. */
static void
time_runs (LmpCascade *cascade, LmpFrame *frame, const LmpDetectOptions *options, int runs,
           LmpQueueFlags flags)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LmpQueue) queue = lmp_queue_open (NULL, flags, &error);
  check (error);
  g_autoptr (LmpDetector) detector = lmp_detector_new (queue, cascade);
  g_autofree gint64 *times = g_new (gint64, runs + 1);

  for (int i = 0; i <= runs; i++) {
    gint64 start = g_get_monotonic_time ();
    g_autoptr (LmpDetection) found = lmp_detector_run (detector, frame, options, 0, NULL, &error);

    times[i] = g_get_monotonic_time () - start;
    check (error);
    if (i == 0)
      g_array_unref (lmp_queue_take_timings (queue));
  }
  qsort (times + 1, runs, sizeof *times, compare_times);
  gint64 median = times[1 + runs / 2];
  if (flags != LMP_QUEUE_TIMED)
    g_printerr ("%s: median %.3f ms\n", lmp_queue_get_device (queue)->name, median / 1e3);

  g_autoptr (GArray) timings = lmp_queue_take_timings (queue);
  for (guint i = 0; i < timings->len; i++) {
    const LmpTiming *row = &g_array_index (timings, LmpTiming, i);
    g_printerr ("  %-8s %-16s %8.3f ms\n", row->stage, row->kernel, row->seconds * 1e3 / runs);
  }
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  LmpDetectOptions options = lmp_detect_options_default ();

  if (argc != 6 && argc != 7) {
    g_printerr ("Usage: detect-raw CASCADE WIDTH HEIGHT SCALE_FACTOR MIN_NEIGHBORS [RUNS]\n");
    return 2;
  }
  options.scale_factor = g_ascii_strtod (argv[4], NULL);
  options.min_neighbors = whole (argv[5]);

  g_autoptr (LmpCascade) cascade = lmp_cascade_load (argv[1], &error);
  check (error);
  g_autoptr (LmpQueue) queue = lmp_queue_open (NULL, LMP_QUEUE_DEFAULT, &error);
  check (error);
  g_autoptr (LmpDetector) detector = lmp_detector_new (queue, cascade);
  g_autoptr (LmpFrame) frame = lmp_frame_new (LMP_PIXELS_GREY, whole (argv[2]), whole (argv[3]));

  for (int n = 0; fread (frame->planes[0], lmp_frame_get_plane_size (frame, 0), 1, stdin); n++) {
    g_autoptr (LmpDetection) found = lmp_detector_run (detector, frame, &options, 0, NULL, &error);

    check (error);
    for (guint i = 0; i < found->hits->len; i++) {
      const LmpHit *hit = &g_array_index (found->hits, LmpHit, i);
      printf ("%d,%d,%d,%d,%d,%d\n", n, hit->x, hit->y, hit->w, hit->h, hit->neighbors);
    }
    if (argc == 7) {
      time_runs (cascade, frame, &options, whole (argv[6]), LMP_QUEUE_DEFAULT);
      time_runs (cascade, frame, &options, whole (argv[6]), LMP_QUEUE_TIMED);
    }
  }
  return EXIT_SUCCESS;
}
