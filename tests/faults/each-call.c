/* Makes each OpenCL call of each job fail in turn. The job must end with the device's error, and
 * leave no buffer behind. Without "-m slow", only some of the calls are tried. */
#include <glib/gstdio.h>

#include "core/detect/detector.h"
#include "core/detect/finder.h"
#include "core/detect/train/trainer.h"
#include "core/image/image.h"
#include "core/image/smooth/smooth.h"
#include "core/track/pose.h"
#include "core/track/tracker.h"
#include "tests/detect/samples.h"
#include "tests/detect/toys.h"
#include "tests/faults/injector.h"
#include "tests/support/support.h"
#include "tests/track/scene.h"

#define WIDTH 96
#define HEIGHT 72
#define STEADY_FRAMES 60
#define QUICK_TRIALS 12

static const LmpPose object = { 40, 36, 24, 28 };

typedef gboolean (*JobFunc) (LmpQueue *queue, GError **error);

typedef struct {
  const char *path;
  JobFunc run;
  LmpQueueFlags flags;
} Job;

static LmpFrame *
new_frame (gboolean with_object)
{
  LmpFrame *frame = scene_new (WIDTH, HEIGHT);

  if (with_object)
    scene_paint (frame, object, 1);
  return frame;
}

static LmpTracker *
new_tracker (LmpQueue *queue)
{
  g_autoptr (LmpCascade) stock = sample_cascade (0, 12, 12);
  LmpTracker *tracker = scene_new_tracker (queue, NULL);

  lmp_tracker_set_stock_cascade (tracker, LMP_STOCK_HELP, stock);
  return tracker;
}

static gboolean
inspect (LmpTracker *tracker, GError **error)
{
  g_autofree LmpInsight *insight = g_new (LmpInsight, 1);
  if (!lmp_tracker_explain (tracker, 1, insight, error))
    return FALSE;

  g_autoptr (GArray) samples = lmp_tracker_get_samples (tracker, 1, error);
  if (samples == NULL)
    return FALSE;

  g_autoptr (LmpCascade) cascade = lmp_tracker_get_cascade (tracker, 1, error);
  return cascade != NULL;
}

/* A target is placed, followed, lost, saved, and sought together with its copy. */
static gboolean
track (LmpQueue *queue, GError **error)
{
  g_autoptr (LmpTracker) tracker = new_tracker (queue);
  g_autoptr (LmpFrame) seen = new_frame (TRUE), gone = new_frame (FALSE);
  LmpBox box = lmp_pose_to_box (&object);

  if (!lmp_tracker_step (tracker, seen, error) || !lmp_tracker_place (tracker, 1, &box, error) ||
      !lmp_tracker_step (tracker, seen, error) || !inspect (tracker, error) ||
      !lmp_tracker_step (tracker, gone, error))
    return FALSE;

  g_autoptr (GBytes) saved = lmp_tracker_save_target (tracker, 1, error);
  return saved != NULL && lmp_tracker_load_target (tracker, 2, saved, error) &&
         lmp_tracker_jump (tracker, seen, error) && lmp_tracker_step (tracker, seen, error);
}

/* The target is small, so that the motion cue takes part too. */
static gboolean
track_with_network (LmpQueue *queue, GError **error)
{
  g_autoptr (LmpTracker) tracker = scene_new_tracker (queue, "detector");
  g_autoptr (LmpFrame) frame = new_frame (TRUE);

  g_assert_true (lmp_tracker_uses_network (tracker));
  return lmp_tracker_step (tracker, frame, error) &&
         lmp_tracker_place (tracker, 1, &(LmpBox){ 36, 32, 9, 9 }, error) &&
         lmp_tracker_step (tracker, frame, error);
}

static gboolean
find (LmpQueue *queue, GError **error)
{
  g_auto (LmpFindSettings) settings = lmp_find_settings_default ();
  g_auto (LmpImage) image = { 0 };

  settings.model_path = toy_save (TOY_V8);
  settings.scan.mask = new_frame (TRUE);

  g_autoptr (LmpObjectFinder) finder = lmp_object_finder_new (queue, &settings, error);
  g_unlink (settings.model_path);
  if (finder == NULL || !lmp_object_finder_warm_up (finder, error))
    return FALSE;
  lmp_image_upload (&image, queue, settings.scan.mask, LMP_IMAGE_COLOUR | LMP_IMAGE_OCTAVES);

  g_autoptr (GArray) objects = lmp_object_finder_find (finder, &image, error);
  return objects != NULL;
}

static gboolean
detect (LmpQueue *queue, GError **error)
{
  g_autoptr (LmpCascade) cascade = sample_cascade (0, 12, 12);
  g_autoptr (LmpDetector) detector = lmp_detector_new (queue, cascade);
  g_autoptr (LmpFrame) frame = sample_picture (WIDTH, HEIGHT);
  LmpDetectOptions options = lmp_detect_options_default ();
  LmpWindowVerdict verdict;

  options.mask = frame;
  for (int i = 0; i < 2; i++, options.scaling = LMP_SCALING_FEATURES) {
    g_autoptr (LmpDetection) found =
        lmp_detector_run (detector, frame, &options,
                          LMP_DETECT_RAW | LMP_DETECT_COUNTS | LMP_DETECT_MAP, NULL, error);
    if (found == NULL)
      return FALSE;
  }

  g_autoptr (GArray) hits = lmp_detector_regroup (detector, 1, 0.3, NULL, error);
  return hits != NULL && lmp_detector_explain (detector, frame, &options, &(LmpBox){ 9, 9, 20, 20 },
                                               TRUE, &verdict, NULL, error);
}

static gboolean
smooth (LmpQueue *queue, GError **error)
{
  g_autoptr (LmpFrame) frame = new_frame (TRUE);
  LmpSmoothOptions options = lmp_smooth_options_default ();
  g_autoptr (LmpSmoothed) smoothed = lmp_smooth (queue, frame, &options, NULL, error);

  return smoothed != NULL;
}

static gboolean
train (LmpQueue *queue, GError **error)
{
  LmpTrainOptions options = lmp_train_options_default ();
  g_autoptr (LmpFrame) frame = sample_picture (WIDTH, HEIGHT);
  g_autoptr (GArray) positives = g_array_new (FALSE, FALSE, sizeof (LmpBox));
  g_autoptr (GArray) objects = g_array_new (FALSE, FALSE, sizeof (LmpKeepOut));
  LmpStageReport report;

  options.width = options.height = 8;
  options.views = 100;
  g_array_append_vals (positives, &(LmpBox){ 60, 40, 20, 20 }, 1);

  g_autoptr (LmpTrainer) trainer = lmp_trainer_new (queue, &options, positives->len);
  return lmp_trainer_add_frame (trainer, frame, positives, objects, error) &&
         lmp_trainer_step (trainer, &report, NULL, error) == LMP_TRAINING_GOES_ON;
}

/* Large enough to be staged. */
static gboolean
upload (LmpQueue *queue, GError **error)
{
  g_autoptr (LmpFrame) frame = lmp_frame_new (LMP_PIXELS_I420, 1280, 720);
  g_auto (LmpImage) image = { 0 };

  lmp_image_upload (&image, queue, frame, LMP_IMAGE_GREY);
  return lmp_queue_finish (queue, error);
}

/* Returns the calls that the job made. */
static guint
run_job (const Job *job, guint doomed, GError **error)
{
  LmpDevice device;

  g_assert_true (lmp_device_pick (NULL, &device, NULL));
  device.caches_programs = TRUE; /* a cached program that fails to load is built again, unnoticed */
  fault_arm (doomed);

  g_autoptr (LmpQueue) queue = lmp_queue_new (&device, job->flags, error);
  /* Nobody waits for what a job enqueues last, so the next one would hear of that failure. */
  gboolean worked = queue != NULL && job->run (queue, error) && lmp_queue_finish (queue, error);

  g_assert_cmpint (worked, ==, *error == NULL);
  g_assert_cmpuint (lmp_buffer_count_live (), ==, 0);
  return fault_count_calls ();
}

static void
test_job (gconstpointer data)
{
  g_autoptr (GError) error = NULL;
  guint calls = run_job (data, 0, &error);

  g_assert_no_error (error);
  g_test_message ("%u calls", calls);
  for (guint doomed = 1; doomed <= calls; doomed += g_test_slow () ? 1 : calls / QUICK_TRIALS) {
    run_job (data, doomed, &error);
    g_assert_error (error, LMP_ERROR, LMP_ERROR_DEVICE);
    g_clear_error (&error);
  }
}

static void
test_network (void)
{
  if (test_use_models ())
    test_job (&(Job){ .run = track_with_network });
}

static void
test_steady_run_allocates_nothing (void)
{
  g_autoptr (LmpQueue) queue = lmp_queue_open (NULL, LMP_QUEUE_DEFAULT, NULL);
  g_autoptr (LmpTracker) tracker = new_tracker (queue);
  g_autoptr (LmpCascade) cascade = sample_cascade (0, 12, 12);
  g_autoptr (LmpDetector) detector = lmp_detector_new (queue, cascade);
  g_autoptr (LmpFrame) seen = new_frame (TRUE), gone = new_frame (FALSE);
  LmpDetectOptions options = lmp_detect_options_default ();
  LmpBox box = lmp_pose_to_box (&object);

  g_assert_true (lmp_tracker_step (tracker, seen, NULL));
  g_assert_true (lmp_tracker_place (tracker, 1, &box, NULL));
  for (int round = 0; round < 2; round++) {
    fault_arm (0);
    for (int i = 0; i < STEADY_FRAMES; i++) {
      LmpFrame *frame = i < STEADY_FRAMES / 2 ? gone : seen;
      g_autoptr (LmpDetection) found = lmp_detector_run (detector, frame, &options, 0, NULL, NULL);

      g_assert_nonnull (found);
      g_assert_true (lmp_tracker_step (tracker, frame, NULL));
    }
  }
  g_assert_cmpuint (fault_count_allocations (), ==, 0);
}

int
main (int argc, char **argv)
{
  static const Job jobs[] = {
    { "/faults/upload", upload, LMP_QUEUE_GPU_FORM },
    { "/faults/smooth", smooth },
    { "/faults/detect", detect },
    { "/faults/find", find },
    { "/faults/track", track },
    { "/faults/train", train },
  };

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/faults/steady-run-allocates-nothing", test_steady_run_allocates_nothing);
  g_test_add_func ("/faults/track-with-network", test_network);
  for (guint i = 0; i < G_N_ELEMENTS (jobs); i++)
    g_test_add_data_func (jobs[i].path, &jobs[i], test_job);
  return g_test_run ();
}
