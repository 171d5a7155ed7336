#include "core/track/cues/shape.h"

#include "core/track/fitted.h"

/* How much of each filter's step is taken. */
LMP_FITTED (size_gain, 1);
LMP_FITTED (aspect_gain, 0.49f);
LMP_FITTED (turn_gain, 0.5f);
LMP_FITTED (whole_turn_gain, 1.25f); /* for a reported angle; the filter's window shortens a step */
LMP_FITTED (shape_rate, 0.025f);

/* A target that is this similar to its early samples looks as it was drawn; less by the span, and
 * it has changed. */
#define UNCHANGED 0.85
#define CHANGE_SPAN 0.1

static void
reset (LmpCue *self, LmpTarget *target, gpointer state, gboolean was_astray)
{
  lmp_slots_reset (&self->models, self->workspace->queue, target->slot);
}

static void
measure_patches (LmpCue *self)
{
  const LmpWorkspace *space = self->workspace;

  LMP_LAUNCH (space->queue, LMP_FOLLOW_PROGRAM, "estimate_shapes",
              lmp_range_tasks (space->queue, LMP_AXES, space->new_regions, 1),
              LMP_BUFFER (&space->device.regions), LMP_INT (space->first_region),
              LMP_BUFFER (&self->models.buffer), LMP_BUFFER (&space->device.descriptors),
              LMP_BUFFER (&space->device.variants), LMP_BUFFER (&space->device.measurements));
}

static void
correct (const LmpTarget *target, gconstpointer state, const LmpMeasurement *measurement,
         double trust, LmpCorrection *correction)
{
  double size = measurement->shape[0] * LMP_SHAPE_STEP (0) * size_gain * trust;
  double aspect = measurement->shape[1] * LMP_SHAPE_STEP (1) * aspect_gain * trust;

  correction->wider += size + aspect;
  correction->taller += size - aspect;
  correction->turn += measurement->shape[2] * LMP_SHAPE_STEP (2) *
                      (target->turns ? whole_turn_gain : turn_gain) * trust;
}

/* A filter that learns from its own answers drifts. An angle that is reported must not, so it is
 * measured against the drawn box for as long as the target looks like that. */
static float
get_plasticity (const LmpTarget *target, const LmpMeasurement *measurement)
{
  return target->turns ? CLAMP ((UNCHANGED - measurement->early) / CHANGE_SPAN, 0, 1) : 1;
}

static void
learn (LmpCue *self, LmpTarget *target, gpointer state, LmpLearning *learning)
{
  learning->update.shape_rate = learning->kind == LMP_LEARN_BOX
                                    ? learning->pass == 0
                                    : shape_rate * self->settings->adaptation *
                                          get_plasticity (target, learning->measurement);
}

static void
update_models (LmpCue *self, guint updates)
{
  const LmpWorkspace *space = self->workspace;

  LMP_LAUNCH (space->queue, LMP_FOLLOW_PROGRAM, "learn_shapes",
              lmp_range_tasks (space->queue, LMP_AXES, updates, 1),
              LMP_BUFFER (&space->updates.buffer), LMP_BUFFER (&space->device.descriptors),
              LMP_BUFFER (&space->device.variants), LMP_BUFFER (&self->models.buffer));
}

static gboolean
is_sound (gconstpointer state, gconstpointer model)
{
  const LmpShapeFilter *filters = model;

  for (int axis = 0; axis < LMP_AXES; axis++)
    if (!lmp_are_within (filters[axis].energy, sizeof filters->energy, 0, LMP_MAX_WEIGHT))
      return FALSE;
  return lmp_are_within (filters, LMP_AXES * sizeof *filters, -LMP_MAX_WEIGHT, LMP_MAX_WEIGHT);
}

const LmpCueClass lmp_shape_cue = {
  .name = "filter",
  .tag = "SHAP",
  .model_size = LMP_AXES * sizeof (LmpShapeFilter),
  .saved_model_size = LMP_AXES * sizeof (LmpShapeFilter),
  .reset = reset,
  .measure_patches = measure_patches,
  .correct = correct,
  .learn = learn,
  .update_models = update_models,
  .is_sound = is_sound,
};
