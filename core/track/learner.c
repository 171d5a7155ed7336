#include "core/track/learner.h"

void
lmp_learner_init (LmpLearner *self)
{
  lmp_batch_init (&self->lessons, sizeof (LmpLesson));
  lmp_batch_init (&self->keeps, sizeof (LmpKeep));
}

void
lmp_learner_clear (LmpLearner *self)
{
  lmp_batch_clear (&self->lessons);
  lmp_batch_clear (&self->keeps);
}

void
lmp_learner_add_lesson (LmpLearner *self, const LmpLesson *lesson)
{
  lmp_batch_add (&self->lessons, lesson);
}

void
lmp_learner_add_keep (LmpLearner *self, LmpKeep keep)
{
  /* Two tasks of one launch must not write the same place. */
  for (guint i = 0; i < self->keeps.items->len; i++) {
    LmpKeep *other = &g_array_index (self->keeps.items, LmpKeep, i);
    if (other->slot == keep.slot && other->index == keep.index) {
      *other = keep;
      return;
    }
  }
  lmp_batch_add (&self->keeps, &keep);
}

void
lmp_learner_run (LmpLearner *self, const LmpSurvey *survey, const LmpModels *models,
                 const LmpTuning *tuning)
{
  LmpQueue *queue = survey->queue;
  const LmpBuffer *lessons = &self->lessons.buffer, *filters = &models->buffers[LMP_MODEL_FILTER];
  const LmpBuffer *colours = &models->buffers[LMP_MODEL_COLOUR];
  gboolean any_mask = FALSE;

  for (guint i = 0; i < self->lessons.items->len; i++)
    any_mask |= g_array_index (self->lessons.items, LmpLesson, i).mask_rate > 0;

  lmp_queue_set_stage (queue, "learn");
  guint count = lmp_batch_send (&self->lessons, queue),
        keeps = lmp_batch_send (&self->keeps, queue);
  LMP_LAUNCH (queue, LMP_FOLLOW_PROGRAM, "learn_colours", lmp_range_tasks (queue, count, 1, 1),
              LMP_BUFFER (lessons), LMP_BUFFER (&survey->device.regions), LMP_BUFFER (colours));
  LMP_LAUNCH (queue, LMP_FOLLOW_PROGRAM, "segment_boxes",
              lmp_range_tasks (queue, any_mask ? count : 0, 1, 1), LMP_BUFFER (lessons),
              LMP_BUFFER (&survey->device.regions), LMP_BUFFER (colours));
  LMP_LAUNCH (queue, LMP_FOLLOW_PROGRAM, "fit_filters",
              lmp_range_tasks (queue, lmp_queue_is_gpu_form (queue) ? 20 : 6, count, 1),
              LMP_BUFFER (lessons), LMP_STRUCT (tuning), LMP_BUFFER (&survey->device.spectra),
              LMP_BUFFER (filters));
  LMP_LAUNCH (queue, LMP_FOLLOW_PROGRAM, "confine_filters", lmp_range_tasks (queue, 2, count, 1),
              LMP_BUFFER (lessons), LMP_STRUCT (tuning), LMP_BUFFER (colours),
              LMP_BUFFER (filters));
  LMP_LAUNCH (queue, LMP_FOLLOW_PROGRAM, "learn_shapes",
              lmp_range_tasks (queue, LMP_AXES, count, 1), LMP_BUFFER (lessons),
              LMP_BUFFER (&survey->device.descriptors), LMP_BUFFER (&survey->device.variants),
              LMP_BUFFER (&models->buffers[LMP_MODEL_SHAPE]));
  LMP_LAUNCH (queue, LMP_FOLLOW_PROGRAM, "keep_samples", lmp_range_tasks (queue, keeps, 1, 1),
              LMP_BUFFER (&self->keeps.buffer), LMP_BUFFER (&survey->device.descriptors),
              LMP_BUFFER (&survey->device.thumbnails),
              LMP_BUFFER (&models->buffers[LMP_MODEL_SAMPLES]));
}
