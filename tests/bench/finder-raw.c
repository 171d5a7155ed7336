/* Times the finder on an I420 frame from standard input, with no need of GStreamer or FFmpeg.
 *
 *   finder-raw CLASSES|FILE.onnx WIDTH HEIGHT RUNS
 *
 * It prints the objects. On standard error it prints the mean time of RUNS
 * detections, upload included, and then each kernel's share. */
#include <stdio.h>

#include "core/detect/finder.h"

static void
check (GError *error)
{
  if (error != NULL) {
    g_printerr ("finder-raw: %s\n", error->message);
    exit (EXIT_FAILURE);
  }
}

static GArray *
find (LmpQueue *queue, LmpObjectFinder *finder, LmpImage *image, LmpFrame *frame)
{
  g_autoptr (GError) error = NULL;

  lmp_image_upload (image, queue, frame, LMP_IMAGE_COLOUR | LMP_IMAGE_OCTAVES);
  GArray *objects = lmp_object_finder_find (finder, image, &error);
  check (error);
  return objects;
}

static void
print_objects (const LmpObjectFinder *finder, const GArray *objects)
{
  for (guint i = 0; i < objects->len; i++) {
    const LmpObject *object = &g_array_index (objects, LmpObject, i);

    printf ("%.1f,%.1f,%.1f,%.1f,%.3f,%s\n", object->box.x, object->box.y, object->box.w,
            object->box.h, object->score, lmp_object_finder_get_class_name (finder, object->class));
  }
}

/* Collecting the kernels' times slows a GPU, so that is a pass of its own. */
static void
time_runs (const LmpFindSettings *settings, LmpFrame *frame, int runs, LmpQueueFlags flags)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LmpQueue) queue = lmp_queue_open (NULL, flags, &error);
  check (error);
  g_autoptr (LmpObjectFinder) finder = lmp_object_finder_new (queue, settings, &error);
  check (error);
  g_auto (LmpImage) image = { 0 };
  g_autoptr (GArray) objects = find (queue, finder, &image, frame);

  g_array_unref (lmp_queue_take_timings (queue));
  gint64 start = g_get_monotonic_time ();
  for (int i = 0; i < runs; i++)
    g_array_unref (find (queue, finder, &image, frame));
  if (flags != LMP_QUEUE_TIMED) {
    g_printerr ("%s: mean %.3f ms\n", lmp_queue_get_device (queue)->name,
                (g_get_monotonic_time () - start) / 1e3 / runs);
    print_objects (finder, objects);
  }

  g_autoptr (GArray) timings = lmp_queue_take_timings (queue);
  for (guint i = 0; i < timings->len; i++) {
    const LmpTiming *row = &g_array_index (timings, LmpTiming, i);
    g_printerr ("  %-8s %-16s %8.3f ms\n", row->stage, row->kernel, row->seconds * 1e3 / runs);
  }
}

static int
read_count (const char *text)
{
  g_autoptr (GError) error = NULL;
  gint64 count = 0;

  g_ascii_string_to_signed (text, 10, 1, LMP_MAX_FRAME_SIDE, &count, &error);
  check (error);
  return count;
}

int
main (int argc, char **argv)
{
  if (argc != 5) {
    g_printerr ("Usage: finder-raw CLASSES|FILE.onnx WIDTH HEIGHT RUNS\n");
    return 2;
  }

  gboolean is_file = g_str_has_suffix (argv[1], ".onnx");
  g_auto (LmpFindSettings) settings =
      is_file ? lmp_find_settings_default () : lmp_find_settings_for_classes (argv[1]);
  g_autoptr (LmpFrame) frame =
      lmp_frame_new (LMP_PIXELS_I420, read_count (argv[2]), read_count (argv[3]));

  settings.model_path = is_file ? g_strdup (argv[1]) : NULL;
  for (int i = 0; i < lmp_frame_count_planes (frame); i++) {
    if (fread (frame->planes[i], lmp_frame_get_plane_size (frame, i), 1, stdin) != 1) {
      g_printerr ("finder-raw: the input ends before a whole frame\n");
      return EXIT_FAILURE;
    }
  }
  time_runs (&settings, frame, read_count (argv[4]), LMP_QUEUE_DEFAULT);
  time_runs (&settings, frame, read_count (argv[4]), LMP_QUEUE_TIMED);
  return EXIT_SUCCESS;
}
