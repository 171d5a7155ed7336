#include "core/jobs/tuning/lab.h"

#include "core/jobs/tuning/hits.h"
#include "core/jobs/worker.h"

/* A scan that ends within this time is shown even though a newer setting waits, so that the picture
 * follows a slider that keeps moving. */
#define PATIENCE_MS 300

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
  LmpLabScanner sides[LMP_COMPARED];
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

static LmpQuestion
copy_question (const LmpQuestion *question)
{
  lmp_update_ref (question->update);
  for (int i = 0; i < LMP_COMPARED; i++)
    if (question->settings[i] != NULL)
      lmp_setting_ref (question->settings[i]);
  return *question;
}

static void
free_answer (LmpAnswer *answer)
{
  clear_question (&answer->question);
  clear_question (&answer->asked);
  for (int i = 0; i < LMP_COMPARED; i++)
    g_clear_pointer (&answer->scans[i], lmp_lab_scan_unref);
  lmp_inside_clear (&answer->inside);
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
close_device (LmpLab *self)
{
  for (int i = 0; i < LMP_COMPARED; i++)
    lmp_lab_scanner_clear (&self->sides[i]);
  g_clear_pointer (&self->queue, lmp_queue_free);
}

static gboolean
is_altered (const LmpAnswer *answer)
{
  return answer->question.update != answer->asked.update;
}

static gboolean
alter (LmpLab *self, LmpAnswer *answer, GError **error)
{
  LmpQuestion *question = &answer->question;

  if (lmp_alteration_is_none (&question->alteration) || is_altered (answer))
    return TRUE;

  LmpFrame *frame =
      lmp_alteration_apply (&question->alteration, self->queue, question->update->frame, error);
  if (frame == NULL)
    return FALSE;
  lmp_update_unref (question->update);
  question->update = lmp_update_new (frame);
  question->update->picture =
      g_bytes_new_with_free_func (frame->planes[0], lmp_frame_get_plane_size (frame, 0),
                                  (GDestroyNotify) lmp_frame_unref, frame);
  return TRUE;
}

static gboolean
scan (LmpLab *self, LmpAnswer *answer, int index, GCancellable *cancellable, GError **error)
{
  const LmpQuestion *question = &answer->question;
  LmpSetting *setting = question->settings[index];
  LmpLabScanner *side = &self->sides[index];

  if (setting == NULL)
    return TRUE;
  if (answer->scans[index] != NULL)
    return lmp_lab_scanner_prepare (side, self->queue, setting, error);
  answer->scans[index] = lmp_lab_scanner_run (side, self->queue, setting, question->update->frame,
                                              question->heat, cancellable, error);
  return answer->scans[index] != NULL;
}

static gboolean
diagnose (LmpLab *self, LmpAnswer *answer, GCancellable *cancellable, GError **error)
{
  LmpQuestion *question = &answer->question;
  const LmpSetting *setting = question->settings[0];
  const LmpWindowVerdict *verdict = &answer->diagnosis.verdict;

  if (lmp_setting_is_network (setting)) {
    if (question->query.w > 0)
      answer->diagnosis = (LmpDiagnosis){
        question->query, lmp_hits_get_overlap (answer->scans[0]->detection->hits, &question->query),
        .network = lmp_network_verdict_at (&question->query, answer->scans[0]->detection, setting)
      };
    return TRUE;
  }
  if (question->query.w > 0 &&
      !lmp_diagnose (self->sides[0].detector, question->update->frame, &setting->options,
                     answer->scans[0]->detection, &question->query, &answer->diagnosis, cancellable,
                     error))
    return FALSE;
  question->stage =
      MIN (question->stage < 0 ? verdict->stage : question->stage, setting->cascade->n_stages - 1);
  question->tree =
      MIN (question->tree, lmp_stage_count_trees (setting->cascade, question->stage) - 1);
  return lmp_inside_look (&answer->inside,
                          &(LmpInsideScan){ self->sides[0].detector, setting->cascade,
                                            question->update->frame, &setting->options,
                                            answer->scans[0]->detection },
                          verdict, &question->inside, cancellable, error);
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
  if (alter (self, answer, error) && scan (self, answer, 0, cancellable, error) &&
      scan (self, answer, 1, cancellable, error) && diagnose (self, answer, cancellable, error) &&
      smooth (self, answer, cancellable, error))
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

/* A setting that was cut for the @last answer (nullable) is taken over, so that its detector and
 * its scan still suit. */
static LmpSetting *
cut_setting (const LmpQuestion *asked, int index, const LmpAnswer *last)
{
  for (int n = 0; last != NULL && n < LMP_COMPARED; n++)
    if (last->asked.settings[n] == asked->settings[index] &&
        last->asked.stop_after[n] == asked->stop_after[index])
      return lmp_setting_ref (last->question.settings[n]);
  return lmp_setting_cut (asked->settings[index], asked->stop_after[index]);
}

static void
reuse (LmpAnswer *answer, const LmpAnswer *last)
{
  const LmpQuestion *now = &answer->question, *then = &last->question;

  if (now->update->frame != last->asked.update->frame ||
      !lmp_alteration_equal (&now->alteration, &then->alteration))
    return;
  if (is_altered (last)) {
    lmp_update_unref (answer->question.update);
    answer->question.update = lmp_update_ref (then->update);
  }
  for (int i = 0; i < LMP_COMPARED && now->settings[i] != NULL; i++)
    for (int n = 0; n < LMP_COMPARED && answer->scans[i] == NULL; n++)
      if (last->scans[n] != NULL && now->settings[i] == then->settings[n] &&
          (!now->heat || lmp_setting_is_network (now->settings[i]) ||
           last->scans[n]->detection->map != NULL))
        answer->scans[i] = lmp_lab_scan_ref (last->scans[n]);
  if (answer->scans[0] != NULL && answer->scans[0] == last->scans[0])
    lmp_inside_reuse (&answer->inside, &last->inside);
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
  *self->working = (LmpAnswer){ self->waiting, self->waiting };
  lmp_update_ref (self->waiting.update);
  for (int i = 0; i < LMP_COMPARED && self->waiting.settings[i] != NULL; i++)
    self->working->question.settings[i] = cut_setting (&self->waiting, i, self->last);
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
         old->stop_after[0] != new->stop_after[0] ||
         !lmp_alteration_equal (&old->alteration, &new->alteration) || !smooth_alike (old, new);
}

void
lmp_lab_ask (LmpLab *self, const LmpQuestion *question)
{
  clear_question (&self->waiting);
  self->waiting = copy_question (question);

  if (self->working == NULL) {
    start_next (self);
  } else if (self->patience == 0 && is_outdated (&self->working->asked, question)) {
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
