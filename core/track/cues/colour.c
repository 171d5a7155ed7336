#include "core/track/cues/colour.h"

#include <math.h>

#include "core/track/fitted.h"

#define FIRST_PASSES 2  /* in which the colours and the mask of a drawn box refine each other */
#define MASK_INTERVAL 8 /* trusted frames */
#define LEAST_SPREAD 0.05

/* For the target's colours in the box, and for how much more of them is in it than around it. */
LMP_FITTED (colour_follow_weight, 0.43f);
LMP_FITTED (colour_find_weight, 1);
LMP_FITTED (contrast_follow_weight, 1.2f);
LMP_FITTED (contrast_find_weight, 8);

LMP_FITTED (mode_pull, 0.1f);    /* of the centre, towards mean shift's mode */
LMP_FITTED (spread_pull, 0.01f); /* of width and height, towards the spread of the colours */
LMP_FITTED (colour_rate, 0.014f);
LMP_FITTED (mask_rate, 0.15f);

typedef struct {
  LmpCue parent;
  gboolean masks_are_due;
} Colour;

static void
reset (LmpCue *self, LmpTarget *target, gpointer state, gboolean was_astray)
{
  lmp_slots_reset (&self->models, self->workspace->queue, target->slot);
}

static void
aim (LmpCue *self, const LmpTarget *target, LmpRegion *region, LmpAim purpose)
{
  region->colour_share = self->settings->colour_weight;
}

static void
measure_regions (LmpCue *self)
{
  const LmpWorkspace *space = self->workspace;

  lmp_queue_set_stage (space->queue, "refine");
  LMP_LAUNCH (space->queue, LMP_FOLLOW_PROGRAM, "map_colours",
              lmp_range_tasks (space->queue, space->new_regions, 1, 1),
              LMP_BUFFER (&space->device.regions), LMP_INT (space->first_region),
              LMP_BUFFER (&self->models.buffer), LMP_BUFFER (&space->device.pixels),
              LMP_BUFFER (&space->device.maps));
}

static void
score (gconstpointer data, const LmpMeasurement *measurement, LmpEvidence *evidence)
{
  const LmpColourState *state = data;
  double contrast = measurement->inside - measurement->outside - (state->inside - state->outside);

  lmp_evidence_add (evidence, lmp_log_share (measurement->inside, state->inside),
                    colour_follow_weight, colour_find_weight);
  lmp_evidence_add (evidence, CLAMP (contrast, -0.5, 0.1), contrast_follow_weight,
                    contrast_find_weight);
}

static double
compare_spreads (float spread, float baseline)
{
  return log ((spread + LEAST_SPREAD) / (baseline + LEAST_SPREAD));
}

static void
correct (const LmpTarget *target, gconstpointer data, const LmpMeasurement *measurement,
         double trust, LmpCorrection *correction)
{
  const LmpColourState *state = data;
  /* How much better than chance colour tells the target from its surroundings. */
  double worth = CLAMP (2 * (state->inside - state->outside), 0, 1);

  correction->across +=
      mode_pull * worth *
      ((measurement->mode_x - measurement->peak_x) / target->cells_w - state->mode_x);
  correction->down +=
      mode_pull * worth *
      ((measurement->mode_y - measurement->peak_y) / target->cells_h - state->mode_y);
  correction->wider +=
      spread_pull * worth * compare_spreads (measurement->spread_x, state->spread_x);
  correction->taller +=
      spread_pull * worth * compare_spreads (measurement->spread_y, state->spread_y);
}

static void
learn (LmpCue *self, LmpTarget *target, gpointer data, LmpLearning *learning)
{
  const LmpMeasurement *measurement = learning->measurement;
  LmpModelUpdate *update = &learning->update;
  LmpColourState *state = data;

  state->inside += learning->baseline_rate * (measurement->inside - state->inside);
  state->outside += learning->baseline_rate * (measurement->outside - state->outside);
  if (learning->kind == LMP_LEARN_BOX) {
    update->colour_rate = update->mask_rate = learning->pass < FIRST_PASSES;
  } else if (learning->kind == LMP_LEARN_BASELINE) {
    *state = (LmpColourState){ measurement->inside,
                               measurement->outside,
                               measurement->mode_x / target->cells_w,
                               measurement->mode_y / target->cells_h,
                               measurement->spread_x,
                               measurement->spread_y };
  } else if (learning->kind >= LMP_LEARN_TRACKED) {
    update->colour_rate = colour_rate * self->settings->adaptation;
    update->mask_rate = target->trusted_frames % MASK_INTERVAL == 0 ? mask_rate : 0;
  }
  ((Colour *) self)->masks_are_due |= update->mask_rate > 0;
}

static void
update_models (LmpCue *self, guint updates)
{
  const LmpWorkspace *space = self->workspace;
  Colour *colour = (Colour *) self;

  LMP_LAUNCH (space->queue, LMP_FOLLOW_PROGRAM, "learn_colours",
              lmp_range_tasks (space->queue, updates, 1, 1), LMP_BUFFER (&space->updates.buffer),
              LMP_BUFFER (&space->device.pixels), LMP_BUFFER (&space->masks.buffer),
              LMP_BUFFER (&self->models.buffer));
  LMP_LAUNCH (space->queue, LMP_FOLLOW_PROGRAM, "segment_boxes",
              lmp_range_tasks (space->queue, colour->masks_are_due ? updates : 0, 1, 1),
              LMP_BUFFER (&space->updates.buffer), LMP_BUFFER (&space->device.pixels),
              LMP_BUFFER (&self->models.buffer), LMP_BUFFER (&space->masks.buffer));
  colour->masks_are_due = FALSE;
}

static gboolean
is_sound (gconstpointer data, gconstpointer model)
{
  const LmpColourState *state = data;

  return lmp_is_within (state->inside, 0, LMP_MAX_SHARE) &&
         lmp_is_within (state->outside, 0, LMP_MAX_SHARE) &&
         lmp_is_within (state->mode_x, -LMP_GRID, LMP_GRID) &&
         lmp_is_within (state->mode_y, -LMP_GRID, LMP_GRID) &&
         lmp_is_within (state->spread_x, 0, LMP_GRID) &&
         lmp_is_within (state->spread_y, 0, LMP_GRID) &&
         lmp_are_within (model, sizeof (LmpColourModel), 0, LMP_MAX_SHARE);
}

const LmpCueClass lmp_colour_cue = {
  .name = "mean-shift",
  .tag = "COLR",
  .roles = LMP_CUE_LOCATES,
  .absent_gain = 0.1f,
  .instance_size = sizeof (Colour),
  .state_size = sizeof (LmpColourState),
  .saved_state_size = sizeof (LmpColourState),
  .model_size = sizeof (LmpColourModel),
  .saved_model_size = sizeof (LmpColourModel),
  .reset = reset,
  .aim = aim,
  .measure_regions = measure_regions,
  .score = score,
  .correct = correct,
  .learn = learn,
  .update_models = update_models,
  .is_sound = is_sound,
};
