#include "core/jobs/tuning/training.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/base/output.h"
#include "core/detect/cascade-file.h"
#include "core/jobs/tuning/corpus.h"

#define MOST_BACKGROUNDS 300

/* A training while it runs. */
typedef struct {
  LmpTraining *training;
  LmpTrainer *trainer;
  LmpValidator *validator; /* NULL if nothing is set aside */
  LmpProgressFunc progress;
  gpointer progress_data;
  GCancellable *cancellable;
} Run;

void
lmp_trained_stage_free (LmpTrainedStage *self)
{
  g_free (self->positives);
  g_free (self->negatives);
  g_free (self);
}

void
lmp_training_clear (LmpTraining *self)
{
  g_clear_pointer (&self->truths, g_ptr_array_unref);
  g_clear_pointer (&self->class_name, g_free);
  g_clear_pointer (&self->backgrounds, g_free);
  g_clear_pointer (&self->cascade, lmp_cascade_unref);
}

/* @source has no annotation: all of it is background. */
static void
add_backgrounds (GArray *labelled_frames, LmpTruth *source)
{
  gint64 frames = lmp_video_get_info (source->video)->frames;
  gint64 count = MIN (frames, MOST_BACKGROUNDS);

  for (gint64 i = 0; i < count; i++) {
    LmpLabelledFrame labelled = { source, i * frames / count,
                                  g_array_new (FALSE, FALSE, sizeof (LmpBox)),
                                  g_array_new (FALSE, FALSE, sizeof (LmpKeepOut)) };
    g_array_append_val (labelled_frames, labelled);
  }
}

static LmpTrainer *
make_trainer (LmpTraining *self, LmpQueue *queue, const GArray *labelled_frames)
{
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (LmpBox));

  for (guint i = 0; i < labelled_frames->len; i++) {
    const LmpLabelledFrame *labelled = &g_array_index (labelled_frames, LmpLabelledFrame, i);

    g_array_append_vals (boxes, labelled->positives->data, labelled->positives->len);
    self->frames += labelled->objects != NULL;
  }
  self->boxes = boxes->len;
  lmp_train_options_fit_window (&self->options, (LmpBox *) boxes->data, boxes->len);
  return lmp_trainer_new (queue, &self->options, boxes->len);
}

static LmpValidator *
make_validator (LmpTraining *self, LmpQueue *queue, const GArray *aside)
{
  for (guint i = 0; i < aside->len; i++)
    self->aside_boxes += g_array_index (aside, LmpLabelledFrame, i).positives->len;
  return self->aside_boxes > 0 ? lmp_validator_new (queue, &self->options, self->aside_boxes)
                               : NULL;
}

static gboolean
add_frames (const Run *run, const GArray *learned, const GArray *aside, GError **error)
{
  for (guint i = 0; i < learned->len + aside->len; i++) {
    gboolean learns = i < learned->len;
    const LmpLabelledFrame *each = learns
                                       ? &g_array_index (learned, LmpLabelledFrame, i)
                                       : &g_array_index (aside, LmpLabelledFrame, i - learned->len);

    run->progress (i, learned->len + aside->len, run->progress_data);
    g_autoptr (LmpFrame) frame =
        lmp_video_read (each->truth->video, each->frame, run->cancellable, error);
    if (frame == NULL ||
        !(learns
              ? lmp_trainer_add_frame (run->trainer, frame, each->positives, each->objects, error)
              : lmp_validator_add_frame (run->validator, frame, each->positives, each->objects,
                                         error)) ||
        g_cancellable_set_error_if_cancelled (run->cancellable, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
take_samples (const Run *run, LmpTrainedStage *stage, GError **error)
{
  int most = run->training->samples;

  if (stage->report.stage == 1) {
    stage->positives = lmp_trainer_sample_positives (run->trainer, most, error);
    if (stage->positives == NULL)
      return FALSE;
  }
  stage->negatives = lmp_trainer_sample_negatives (run->trainer, most, error);
  return stage->negatives != NULL;
}

/* This is short and is not cancelled, so that every stage that is kept has been told of. */
static gboolean
tell_of_stage (const Run *run, const LmpStageReport *report, GError **error)
{
  const LmpTraining *self = run->training;
  g_autoptr (LmpTrainedStage) stage = g_new (LmpTrainedStage, 1);

  *stage = (LmpTrainedStage){ *report, { NAN, NAN } };
  if ((run->validator != NULL &&
       !lmp_validator_measure (run->validator, lmp_trainer_get_cascade (run->trainer),
                               &stage->aside, error)) ||
      (self->samples > 0 && !take_samples (run, stage, error)))
    return FALSE;
  self->on_stage (g_steal_pointer (&stage), self->user_data);
  return TRUE;
}

static gboolean
train_stages (const Run *run, GError **error)
{
  LmpTraining *self = run->training;
  g_autoptr (GError) failure = NULL;
  LmpStageReport report;

  run->progress (0, 0, run->progress_data);
  while ((self->state = lmp_trainer_step (run->trainer, &report, run->cancellable, &failure)) ==
         LMP_TRAINING_GOES_ON) {
    if (self->on_stage != NULL && !tell_of_stage (run, &report, error))
      return FALSE;
    run->progress (report.stage, 0, run->progress_data);
  }

  LmpCascade *cascade = lmp_trainer_get_cascade (run->trainer);
  if (failure != NULL &&
      (cascade == NULL || !g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED))) {
    g_propagate_error (error, g_steal_pointer (&failure));
    return FALSE;
  }
  self->cascade = lmp_cascade_ref (cascade);
  return TRUE;
}

gboolean
lmp_training_run (LmpTraining *self, LmpQueue *queue, LmpProgressFunc progress,
                  gpointer progress_data, GCancellable *cancellable, GError **error)
{
  g_autoptr (LmpTruth) backgrounds = g_new0 (LmpTruth, 1);
  g_autoptr (GArray) labelled_frames = lmp_corpus_plan (self->truths, self->class_name, error);

  if (labelled_frames == NULL)
    return FALSE;

  g_autoptr (GArray) aside = lmp_corpus_set_aside (labelled_frames, self->validation);
  if (self->backgrounds != NULL) {
    backgrounds->video = lmp_video_open (self->backgrounds, cancellable, error);
    if (backgrounds->video == NULL)
      return FALSE;
    add_backgrounds (labelled_frames, backgrounds);
  }

  g_autoptr (LmpTrainer) trainer = make_trainer (self, queue, labelled_frames);
  g_autoptr (LmpValidator) validator = make_validator (self, queue, aside);
  const Run run = { self, trainer, validator, progress, progress_data, cancellable };
  return add_frames (&run, labelled_frames, aside, error) && train_stages (&run, error);
}

gboolean
lmp_training_save (const LmpTraining *self, const char *path, GError **error)
{
  g_autoptr (GBytes) xml = lmp_cascade_serialize (self->cascade, LMP_CASCADE_XML, error);

  return xml != NULL &&
         lmp_output_save (path, g_bytes_get_data (xml, NULL), g_bytes_get_size (xml), error);
}

char *
lmp_training_describe (const LmpTraining *self)
{
  static const char *const endings[] = {
    [LMP_TRAINING_REACHED] = N_ ("It has few enough false windows left."),
    [LMP_TRAINING_AT_LIMIT] = N_ ("It has all the stages that were allowed."),
    [LMP_TRAINING_EXHAUSTED] = N_ ("Negatives ran short; more backgrounds would let it go on."),
    [LMP_TRAINING_FAILED] = N_ ("It was stopped early, so expect false hits."),
  };
  const LmpCascade *cascade = self->cascade;

  return g_strdup_printf (
      ngettext ("%d stage with %d distinct features in a %d×%d window, from %u boxes and "
                "the background of %u frames. %s",
                "%d stages with %d distinct features in a %d×%d window, from %u boxes "
                "and the background of %u frames. %s",
                cascade->n_stages),
      cascade->n_stages, cascade->n_nodes, cascade->width, cascade->height, self->boxes,
      self->frames, _ (endings[self->state]));
}

char *
lmp_training_describe_aside (const LmpTraining *self)
{
  if (self->validation == 0)
    return NULL;
  if (self->aside_boxes == 0)
    return g_strdup (_ ("Too few frames have boxes to set any aside, so it learned from all."));
  return g_strdup_printf (ngettext ("%u box was set aside. The cascade has not learned from that "
                                    "last frame, nor from the half second before it.",
                                    "%u boxes were set aside. The cascade has not learned from "
                                    "those last frames, nor from the half second before them.",
                                    self->aside_boxes),
                          self->aside_boxes);
}
