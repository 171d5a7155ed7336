#include "core/jobs/tuning/training.h"

#include <glib/gi18n.h>

#include "core/base/output.h"
#include "core/detect/cascade-file.h"
#include "core/jobs/tuning/corpus.h"

#define MOST_BACKGROUNDS 300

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

static gboolean
add_frame (LmpTrainer *trainer, const LmpLabelledFrame *labelled, GCancellable *cancellable,
           GError **error)
{
  g_autoptr (LmpFrame) frame =
      lmp_video_read (labelled->truth->video, labelled->frame, cancellable, error);

  return frame != NULL &&
         lmp_trainer_add_frame (trainer, frame, labelled->positives, labelled->objects, error) &&
         !g_cancellable_set_error_if_cancelled (cancellable, error);
}

static gboolean
train_stages (LmpTraining *self, LmpTrainer *trainer, LmpProgressFunc progress,
              gpointer progress_data, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) failure = NULL;
  LmpStageReport report;

  progress (0, 0, progress_data);
  while ((self->state = lmp_trainer_step (trainer, &report, cancellable, &failure)) ==
         LMP_TRAINING_GOES_ON) {
    if (self->on_stage != NULL)
      self->on_stage (&report, self->user_data);
    progress (report.stage, 0, progress_data);
  }

  LmpCascade *cascade = lmp_trainer_get_cascade (trainer);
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
  if (self->backgrounds != NULL) {
    backgrounds->video = lmp_video_open (self->backgrounds, cancellable, error);
    if (backgrounds->video == NULL)
      return FALSE;
    add_backgrounds (labelled_frames, backgrounds);
  }

  g_autoptr (LmpTrainer) trainer = make_trainer (self, queue, labelled_frames);
  for (guint i = 0; i < labelled_frames->len; i++) {
    progress (i, labelled_frames->len, progress_data);
    if (!add_frame (trainer, &g_array_index (labelled_frames, LmpLabelledFrame, i), cancellable,
                    error))
      return FALSE;
  }
  return train_stages (self, trainer, progress, progress_data, cancellable, error);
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
