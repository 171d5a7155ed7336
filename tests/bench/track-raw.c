/* Tracks raw I420 frames from standard input, so that it needs no GStreamer:
 *
 *   track-raw WIDTH HEIGHT [X,Y,W,H]... [--find CLASS,...] [--without PART]...
 *             [--set NAME=VALUE]... [--stats]
 *
 * It prints the first target's box for each frame, and the tracker's own speed on standard error.
 */
#include <stdio.h>

#include "core/multi/multi.h"

#define BATCH_BYTES (256 << 20)

/* Frames are read ahead in batches, so that no work of the device hides behind the reading. */
static GPtrArray *
read_frames (int width, int height, gsize most)
{
  GPtrArray *frames = g_ptr_array_new_with_free_func ((GDestroyNotify) lmp_frame_unref);

  while (frames->len < most) {
    g_autoptr (LmpFrame) frame = lmp_frame_new (LMP_PIXELS_I420, width, height);
    gsize size = lmp_frame_get_plane_size (frame, 0) + 2 * lmp_frame_get_plane_size (frame, 1);

    if (fread (frame->planes[0], size, 1, stdin) != 1)
      break;
    g_ptr_array_add (frames, g_steal_pointer (&frame));
  }
  return frames;
}

static gboolean
place_boxes (LmpTracker *tracker, char **boxes, GError **error)
{
  for (; *boxes != NULL; boxes++) {
    g_auto (GStrv) parts = g_strsplit (*boxes, ",", -1);
    double v[4] = { 0 };

    for (guint i = 0; i < MIN (g_strv_length (parts), 4); i++)
      v[i] = g_ascii_strtod (parts[i], NULL);
    if (!lmp_tracker_place (tracker, lmp_tracker_next_id (tracker),
                            &(LmpBox){ v[0], v[1], v[2], v[3] }, error))
      return FALSE;
  }
  return TRUE;
}

static void
print_result (LmpMulti *multi)
{
  const GArray *results = lmp_multi_get_results (multi);
  const LmpResult *result = results->len > 0 ? &g_array_index (results, LmpResult, 0)
                                             : &(LmpResult){ .state = LMP_STATE_LOST };

  if (result->state == LMP_STATE_LOST)
    printf ("nan,nan,nan,nan");
  else
    printf ("%.2f,%.2f,%.2f,%.2f", result->box.x, result->box.y, result->box.w, result->box.h);
  printf (",%.3f,%s\n", result->confidence, lmp_state_to_string (result->state));
}

static void
print_timings (LmpQueue *queue, guint frames)
{
  g_autoptr (GArray) timings = lmp_queue_take_timings (queue);

  for (guint i = 0; i < timings->len; i++) {
    const LmpTiming *row = &g_array_index (timings, LmpTiming, i);
    fprintf (stderr, "%-8s %-20s %6.2f calls %7.3f ms\n", row->stage, row->kernel,
             (double) row->calls / frames, 1000 * row->seconds / frames);
  }
}

static gboolean
follow (LmpMulti *multi, const GPtrArray *frames, GError **error)
{
  for (guint i = 0; i < frames->len; i++) {
    if (!lmp_multi_step (multi, frames->pdata[i], error))
      return FALSE;
    print_result (multi);
  }
  return TRUE;
}

static gboolean
track (LmpQueue *queue, const LmpTrackerSettings *settings, const char *classes, int width,
       int height, char **boxes, GError **error)
{
  g_autoptr (LmpMulti) multi = lmp_multi_new (queue, settings);
  g_auto (LmpFindSettings) find = lmp_find_settings_for_classes (classes != NULL ? classes : "");
  g_autoptr (GPtrArray) first = read_frames (width, height, 1);
  guint count = 0;
  gint64 spent = 0;

  if (classes != NULL &&
      !(lmp_multi_find (multi, &find, error) && lmp_multi_warm_up (multi, error)))
    return FALSE;
  if (first->len == 0 || !lmp_multi_step (multi, first->pdata[0], error) ||
      !place_boxes (lmp_multi_get_tracker (multi), boxes, error))
    return FALSE;
  print_result (multi);
  g_array_unref (lmp_queue_take_timings (queue));

  while (!feof (stdin) && !ferror (stdin)) {
    g_autoptr (GPtrArray) frames =
        read_frames (width, height, 1 + BATCH_BYTES / ((gsize) width * height));
    gint64 start = g_get_monotonic_time ();

    if (!follow (multi, frames, error) || !lmp_queue_finish (queue, error))
      return FALSE;
    spent += g_get_monotonic_time () - start;
    count += frames->len;
  }
  print_timings (queue, count);
  fprintf (stderr, "%.1f fps on %s\n", count * 1e6 / spent, lmp_queue_get_device (queue)->name);
  return TRUE;
}

static gboolean
run (int argc, char **argv, GError **error)
{
  g_autoptr (GOptionContext) context = g_option_context_new ("WIDTH HEIGHT [X,Y,W,H]...");
  g_auto (GStrv) without = NULL;
  g_auto (GStrv) changes = NULL;
  g_autofree char *classes = NULL;
  gboolean stats = FALSE;
  LmpTrackerSettings settings = lmp_tracker_settings_default ();
  const GOptionEntry entries[] = {
    { "find", 0, 0, G_OPTION_ARG_STRING, &classes },
    { "without", 0, 0, G_OPTION_ARG_STRING_ARRAY, &without },
    { "set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &changes },
    { "stats", 0, 0, G_OPTION_ARG_NONE, &stats },
    { NULL },
  };

  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse (context, &argc, &argv, error) || argc < (classes != NULL ? 3 : 4))
    return FALSE;
  for (char **part = without; part != NULL && *part != NULL; part++)
    if (!lmp_tracker_settings_leave_out (&settings, *part, error))
      return FALSE;
  for (char **change = changes; change != NULL && *change != NULL; change++)
    if (!lmp_tracker_settings_parse (&settings, *change, error))
      return FALSE;

  int width = atoi (argv[1]), height = atoi (argv[2]);
  if (width < 1 || height < 1)
    return FALSE;

  g_autoptr (LmpQueue) queue =
      lmp_queue_open (NULL, stats ? LMP_QUEUE_TIMED : LMP_QUEUE_DEFAULT, error);
  return queue != NULL && track (queue, &settings, classes, width, height, argv + 3, error);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  if (run (argc, argv, &error))
    return EXIT_SUCCESS;
  fprintf (stderr, "track-raw: %s\n",
           error != NULL ? error->message : "expected a size, a box or --find, and frames");
  return EXIT_FAILURE;
}
