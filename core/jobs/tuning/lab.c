#include "core/jobs/tuning/lab.h"

#include <math.h>

#include "core/detect/finder.h"
#include "core/jobs/detection/report.h"
#include "core/jobs/worker.h"

#define USUAL_PARTS (LMP_DETECT_RAW | LMP_DETECT_COUNTS)
/* A scan that ends within this time is shown even though a newer setting waits, so that the picture
 * follows a slider that keeps moving. */
#define PATIENCE_MS 300
/* A network's raw hits go down to this score. */
#define WEAKEST_SCORE 0.05

/* What scans for one side: a cascade's detector or a network's finder, made for @setting. */
typedef struct {
  LmpSetting *setting;
  LmpDetector *detector;
  LmpObjectFinder *finder;
} Side;

struct _LmpLab {
  GObject parent_instance;

  LmpQuestion waiting; /* has no update if there is none */
  LmpAnswer *working, *last;
  GCancellable *cancellable;
  gint64 started;
  guint patience;

  /* These belong to the thread while there is one. */
  char *device;
  LmpQueue *queue;
  LmpImage image;
  Side sides[LMP_COMPARED];
};

G_DEFINE_FINAL_TYPE (LmpLab, lmp_lab, G_TYPE_OBJECT)

static guint answered_signal;

static void
clear_question (LmpQuestion *question)
{
  g_clear_pointer (&question->update, lmp_update_unref);
  for (int i = 0; i < LMP_COMPARED; i++)
    g_clear_pointer (&question->settings[i], lmp_setting_unref);
}

static void
clear_scan (gpointer data)
{
  LmpLabScan *scan = data;

  lmp_detection_free (scan->detection);
  g_strfreev (scan->classes);
  g_array_unref (scan->timings);
}

static void
free_answer (LmpAnswer *answer)
{
  clear_question (&answer->question);
  for (int i = 0; i < LMP_COMPARED; i++)
    if (answer->scans[i] != NULL)
      g_atomic_rc_box_release_full (answer->scans[i], clear_scan);
  g_clear_pointer (&answer->smoothed, lmp_frame_unref);
  g_clear_error (&answer->error);
  g_free (answer);
}

static double
seconds_since (gint64 start)
{
  return (double) (g_get_monotonic_time () - start) / G_USEC_PER_SEC;
}

static void
clear_side (Side *side)
{
  g_clear_pointer (&side->detector, lmp_detector_free);
  g_clear_pointer (&side->finder, lmp_object_finder_free);
  g_clear_pointer (&side->setting, lmp_setting_unref);
}

static void
close_device (LmpLab *self)
{
  for (int i = 0; i < LMP_COMPARED; i++)
    clear_side (&self->sides[i]);
  lmp_image_clear (&self->image);
  g_clear_pointer (&self->queue, lmp_queue_free);
}

/* A detector takes its options with each scan, but a finder keeps those that it was made with. */
static gboolean
suits (const Side *side, const LmpSetting *setting)
{
  return side->setting != NULL && lmp_setting_same_detector (side->setting, setting) &&
         (side->detector != NULL ||
          (side->setting->detail == setting->detail &&
           MIN (side->setting->least_score, WEAKEST_SCORE) ==
               MIN (setting->least_score, WEAKEST_SCORE) &&
           lmp_detect_options_scan_alike (&side->setting->options, &setting->options)));
}

static gboolean
prepare_side (LmpLab *self, Side *side, LmpSetting *setting, GError **error)
{
  if (suits (side, setting))
    return TRUE;
  clear_side (side);
  if (!lmp_setting_is_network (setting)) {
    side->setting = lmp_setting_ref (setting);
    side->detector = lmp_detector_new (self->queue, setting->cascade);
    return lmp_detector_warm_up (side->detector, &setting->options, USUAL_PARTS | LMP_DETECT_MAP,
                                 error);
  }

  g_auto (LmpFindSettings) find = lmp_setting_to_find (setting);
  find.least_score = MIN (setting->least_score, WEAKEST_SCORE);
  find.scan.largest_only = FALSE;
  side->finder = lmp_object_finder_new (self->queue, &find, error);
  if (side->finder == NULL)
    return FALSE;
  side->setting = lmp_setting_ref (setting);
  return lmp_object_finder_warm_up (side->finder, error);
}

static void
run_network (LmpLab *self, LmpObjectFinder *finder, LmpFrame *frame, const LmpSetting *setting,
             LmpLabScan *scan, GError **error)
{
  lmp_image_upload (&self->image, self->queue, frame, LMP_IMAGE_COLOUR | LMP_IMAGE_OCTAVES);

  g_autoptr (GArray) objects = lmp_object_finder_find (finder, &self->image, error);
  if (objects == NULL)
    return;
  scan->detection = g_new0 (LmpDetection, 1);
  scan->detection->raw = lmp_report_round (objects);
  lmp_objects_select (objects, setting->least_score, setting->options.largest_only);
  scan->detection->hits = lmp_report_round (objects);
  scan->classes = g_new0 (char *, objects->len + 1);
  for (guint i = 0; i < objects->len; i++)
    scan->classes[i] = g_strdup (
        lmp_object_finder_get_class_name (finder, g_array_index (objects, LmpObject, i).class));
}

static gboolean
scan (LmpLab *self, LmpAnswer *answer, int index, GCancellable *cancellable, GError **error)
{
  LmpSetting *setting = answer->question.settings[index];
  LmpFrame *frame = answer->question.update->frame;
  LmpDetectParts parts = USUAL_PARTS | (answer->question.heat ? LMP_DETECT_MAP : 0);
  Side *side = &self->sides[index];
  LmpLabScan fresh = { 0 };

  if (setting == NULL)
    return TRUE;
  if (!prepare_side (self, side, setting, error))
    return FALSE;
  if (answer->scans[index] != NULL)
    return TRUE;
  if (side->finder != NULL && !lmp_object_finder_plan (side->finder, frame, error))
    return FALSE;

  g_array_unref (lmp_queue_take_timings (self->queue));
  gint64 start = g_get_monotonic_time ();
  if (side->finder != NULL)
    run_network (self, side->finder, frame, setting, &fresh, error);
  else
    fresh.detection =
        lmp_detector_run (side->detector, frame, &setting->options, parts, cancellable, error);
  if (fresh.detection == NULL)
    return FALSE;
  fresh.seconds = seconds_since (start);
  fresh.timings = lmp_queue_take_timings (self->queue);
  answer->scans[index] = g_atomic_rc_box_dup (sizeof fresh, &fresh);
  return TRUE;
}

static gboolean
probe (LmpLab *self, LmpAnswer *answer, GCancellable *cancellable, GError **error)
{
  LmpQuestion *question = &answer->question;
  const LmpSetting *setting = question->settings[0];
  const LmpWindowVerdict *verdict = &answer->diagnosis.verdict;

  if (lmp_setting_is_network (setting)) {
    if (question->probe.w > 0)
      answer->diagnosis =
          (LmpDiagnosis){ question->probe,
                          .sighting = lmp_sighting_at (&question->probe,
                                                       answer->scans[0]->detection, setting) };
    return TRUE;
  }
  if (question->probe.w > 0 &&
      !lmp_diagnose (self->sides[0].detector, question->update->frame, &setting->options,
                     answer->scans[0]->detection, &question->probe, &answer->diagnosis, cancellable,
                     error))
    return FALSE;
  question->stage =
      MIN (question->stage < 0 ? verdict->stage : question->stage, setting->cascade->n_stages - 1);
  question->tree =
      MIN (question->tree, lmp_stage_count_trees (setting->cascade, question->stage) - 1);
  return verdict->fate < LMP_FATE_REJECTED ||
         lmp_measure_vote (self->queue, question->update->frame, setting, &verdict->window,
                           question->stage, question->tree, &answer->vote, error);
}

static gboolean
smooth (LmpLab *self, LmpAnswer *answer, GCancellable *cancellable, GError **error)
{
  const LmpQuestion *question = &answer->question;

  if (question->smoothing == LMP_SMOOTHING_OFF || answer->smoothed != NULL)
    return TRUE;

  LmpFrame *frame = question->update->frame;
  gint64 start = g_get_monotonic_time ();
  g_autoptr (LmpSmoothed) smoothed =
      lmp_smooth (self->queue, frame, &question->smooth, cancellable, error);
  if (smoothed == NULL)
    return FALSE;
  answer->smooth_seconds = seconds_since (start);
  for (int i = 0; i < frame->width * frame->height; i++)
    answer->segments += smoothed->segments[i] == i;
  answer->smoothed = question->smoothing == LMP_SMOOTHING_SEGMENTS
                         ? lmp_smoothed_paint_segments (smoothed)
                         : lmp_frame_ref (smoothed->colours);
  return TRUE;
}

static gboolean
work (gpointer lab, LmpProgressFunc progress, gpointer progress_data, GCancellable *cancellable,
      GError **error)
{
  LmpLab *self = lab;
  LmpAnswer *answer = self->working;

  if (self->queue == NULL)
    self->queue = lmp_queue_open (self->device, LMP_QUEUE_TIMED, error);
  if (self->queue == NULL)
    return FALSE;
  if (scan (self, answer, 0, cancellable, error) && scan (self, answer, 1, cancellable, error) &&
      probe (self, answer, cancellable, error) && smooth (self, answer, cancellable, error))
    return TRUE;
  /* A device's failure sticks to its queue, so the next question gets a new one. */
  if (!lmp_queue_finish (self->queue, NULL))
    close_device (self);
  return FALSE;
}

static gboolean
smooth_alike (const LmpQuestion *a, const LmpQuestion *b)
{
  return a->smoothing == b->smoothing && memcmp (&a->smooth, &b->smooth, sizeof a->smooth) == 0;
}

static void
reuse (LmpAnswer *answer, const LmpAnswer *last)
{
  const LmpQuestion *now = &answer->question, *then = &last->question;

  if (now->update->frame != then->update->frame)
    return;
  for (int i = 0; i < LMP_COMPARED; i++)
    for (int n = 0; n < LMP_COMPARED && answer->scans[i] == NULL; n++)
      if (last->scans[n] != NULL && now->settings[i] == then->settings[n] &&
          (!now->heat || lmp_setting_is_network (now->settings[i]) ||
           last->scans[n]->detection->map != NULL))
        answer->scans[i] = g_atomic_rc_box_acquire (last->scans[n]);
  if (last->smoothed != NULL && smooth_alike (now, then)) {
    answer->smoothed = lmp_frame_ref (last->smoothed);
    answer->segments = last->segments;
    answer->smooth_seconds = last->smooth_seconds;
  }
}

static void start_next (LmpLab *self);

static void
on_worked (GObject *unused, GAsyncResult *result, gpointer lab)
{
  g_autoptr (LmpLab) self = lab;
  LmpAnswer *answer = g_steal_pointer (&self->working);
  gboolean given_up = g_cancellable_is_cancelled (self->cancellable);

  lmp_worker_finish (result, &answer->error);
  g_clear_handle_id (&self->patience, g_source_remove);
  g_clear_object (&self->cancellable);
  LmpAnswer *stale = given_up ? answer : self->last;
  if (!given_up)
    self->last = answer;
  start_next (self);
  if (!given_up)
    g_signal_emit (self, answered_signal, 0, answer);
  g_clear_pointer (&stale, free_answer);
  if (g_application_get_default () != NULL)
    g_application_release (g_application_get_default ());
}

static void
start_next (LmpLab *self)
{
  if (self->waiting.update == NULL)
    return;
  self->working = g_new (LmpAnswer, 1);
  *self->working = (LmpAnswer){ self->waiting, .vote = NAN };
  self->waiting = (LmpQuestion){ 0 };
  if (self->last != NULL)
    reuse (self->working, self->last);

  /* The program must not end under a running kernel. */
  if (g_application_get_default () != NULL)
    g_application_hold (g_application_get_default ());
  self->cancellable = g_cancellable_new ();
  self->started = g_get_monotonic_time ();
  lmp_worker_run (work, self, NULL, self->cancellable, NULL, on_worked, g_object_ref (self));
}

static gboolean
lose_patience (gpointer lab)
{
  LmpLab *self = lab;

  self->patience = 0;
  g_cancellable_cancel (self->cancellable);
  return G_SOURCE_REMOVE;
}

/* A newer frame alone is no reason to give up, or slow settings would never answer on live video.
 */
static gboolean
is_outdated (const LmpQuestion *old, const LmpQuestion *new)
{
  return old->settings[0] != new->settings[0] || old->settings[1] != new->settings[1] ||
         !smooth_alike (old, new);
}

void
lmp_lab_ask (LmpLab *self, const LmpQuestion *question)
{
  clear_question (&self->waiting);
  self->waiting = *question;
  lmp_update_ref (question->update);
  for (int i = 0; i < LMP_COMPARED; i++)
    if (question->settings[i] != NULL)
      lmp_setting_ref (question->settings[i]);

  if (self->working == NULL) {
    start_next (self);
  } else if (self->patience == 0 && is_outdated (&self->working->question, question)) {
    gint64 spent = (g_get_monotonic_time () - self->started) / G_TIME_SPAN_MILLISECOND;
    self->patience = g_timeout_add (MAX (PATIENCE_MS - spent, 0), lose_patience, self);
  }
}

void
lmp_lab_cancel (LmpLab *self)
{
  clear_question (&self->waiting);
  g_cancellable_cancel (self->cancellable);
}

gboolean
lmp_lab_is_busy (LmpLab *self)
{
  return self->waiting.update != NULL ||
         (self->working != NULL && !g_cancellable_is_cancelled (self->cancellable));
}

static void
lmp_lab_finalize (GObject *object)
{
  LmpLab *self = LMP_LAB (object);

  close_device (self);
  g_clear_pointer (&self->last, free_answer);
  g_free (self->device);
  G_OBJECT_CLASS (lmp_lab_parent_class)->finalize (object);
}

static void
lmp_lab_class_init (LmpLabClass *class)
{
  G_OBJECT_CLASS (class)->finalize = lmp_lab_finalize;
  answered_signal = g_signal_new ("answered", LMP_TYPE_LAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
lmp_lab_init (LmpLab *self)
{
}

LmpLab *
lmp_lab_new (const char *device)
{
  LmpLab *self = g_object_new (LMP_TYPE_LAB, NULL);

  self->device = g_strdup (device);
  return self;
}
