#include "core/track/cues/filter.h"

#include "core/track/fitted.h"

#define LEAST_PEAK 0.1      /* a blank picture gives less, however typical that is for it */
#define FIRST_BASELINE 0.6f /* a drawn box matches itself better than any later frame will */
#define LASTING_INTERVAL 6  /* trusted frames */

/* Tasks for each region, on a GPU and on a CPU. */
#define BIN_BANDS(gpu) ((gpu) ? 12 : 6)
#define SPECTRUM_SHARES(gpu) ((gpu) ? 20 : 6)
#define HALF_SPECTRUM ((LMP_GRID / 2 + 1) * LMP_GRID)

G_STATIC_ASSERT (LMP_GRID % BIN_BANDS (TRUE) == 0 && LMP_GRID % BIN_BANDS (FALSE) == 0);
G_STATIC_ASSERT (HALF_SPECTRUM % SPECTRUM_SHARES (TRUE) == 0 &&
                 HALF_SPECTRUM % SPECTRUM_SHARES (FALSE) == 0);

/* The lasting filter's share in the response, when following and when looking elsewhere. */
LMP_FITTED (lasting_share, 0.17f);
LMP_FITTED (find_lasting_share, 0.73f);

LMP_FITTED (peak_follow_weight, 2);
LMP_FITTED (peak_find_weight, 2.2f);
LMP_FITTED (lasting_follow_weight, 0.75f);
LMP_FITTED (break_peak, 0.58f); /* a sudden fall to this share of the last peak is a break */

/* See LmpModelUpdate: for the recent filter, the lasting one, and both on a drawn box. */
LMP_FITTED (recent_regularisation, 0.75f);
LMP_FITTED (recent_leak, 0.12f);
LMP_FITTED (lasting_regularisation, 0.7f);
LMP_FITTED (lasting_leak, 0.56f);
LMP_FITTED (first_regularisation, 0.06f);
LMP_FITTED (first_leak, 0.93f);

/* After a slip the filters describe the wrong thing, so they start afresh. */
static void
reset (LmpCue *self, LmpTarget *target, gpointer state, gboolean was_astray)
{
  *(LmpFilterState *) state = (LmpFilterState){ 0 };
  lmp_slots_reset (&self->models, self->workspace->queue, target->slot);
}

static void
aim (LmpCue *self, const LmpTarget *target, LmpRegion *region, LmpAim purpose)
{
  region->has_response = TRUE;
  region->lasting_share = purpose == LMP_AIM_ELSEWHERE ? find_lasting_share : lasting_share;
}

static void
measure_regions (LmpCue *self)
{
  const LmpWorkspace *space = self->workspace;
  LmpQueue *queue = space->queue;
  gboolean gpu = lmp_queue_is_gpu_form (queue);
  int first = space->first_region, count = space->new_regions;

  lmp_queue_set_stage (queue, "follow");
  LMP_LAUNCH (
      queue, LMP_FOLLOW_PROGRAM, "bin_regions", lmp_range_tasks (queue, BIN_BANDS (gpu), count, 1),
      LMP_BUFFER (&space->device.pixels), LMP_INT (first), LMP_BUFFER (&space->device.cells));
  LMP_LAUNCH (queue, LMP_FOLLOW_PROGRAM, "transform_regions", lmp_range_tasks (queue, 2, count, 1),
              LMP_BUFFER (&space->device.cells), LMP_INT (first),
              LMP_BUFFER (&space->device.spectra));
  LMP_LAUNCH (queue, LMP_FOLLOW_PROGRAM, "correlate_regions",
              lmp_range_tasks (queue, SPECTRUM_SHARES (gpu), count, 1),
              LMP_BUFFER (&space->device.regions), LMP_INT (first),
              LMP_BUFFER (&self->models.buffer), LMP_BUFFER (&space->device.spectra),
              LMP_BUFFER (&space->device.maps));
  LMP_LAUNCH (queue, LMP_FOLLOW_PROGRAM, "invert_responses", lmp_range_tasks (queue, count, 1, 1),
              LMP_INT (first), LMP_BUFFER (&space->device.maps));
}

static void
score (gconstpointer data, const LmpMeasurement *measurement, LmpEvidence *evidence)
{
  const LmpFilterState *state = data;

  lmp_evidence_add (evidence, lmp_log_share (measurement->peak, MAX (state->peak, LEAST_PEAK)),
                    peak_follow_weight, peak_find_weight);
  lmp_evidence_add (evidence,
                    lmp_log_share (measurement->lasting, MAX (state->lasting, LEAST_PEAK)),
                    lasting_follow_weight, 0);
  evidence->continuous |= measurement->peak >= break_peak * state->last_peak;
}

/* A second update, from the same place, for the lasting filter alone. */
static void
update_lasting (LmpCue *self, LmpModelUpdate update, float regularisation, float leak)
{
  update.lasting = TRUE;
  update.regularisation = regularisation;
  update.leak = leak;
  update.shape_rate = update.colour_rate = update.mask_rate = 0;
  lmp_batch_add (&self->workspace->updates, &update);
}

static void
learn (LmpCue *self, LmpTarget *target, gpointer data, LmpLearning *learning)
{
  const LmpMeasurement *measurement = learning->measurement;
  LmpModelUpdate *update = &learning->update;
  LmpFilterState *state = data;

  state->peak += learning->baseline_rate * (measurement->peak - state->peak);
  state->lasting += learning->baseline_rate * (measurement->lasting - state->lasting);
  if (learning->kind >= LMP_LEARN_BASELINE_ONLY && target->estimate.state == LMP_STATE_TRACKED)
    state->last_peak = measurement->peak;

  if (learning->kind == LMP_LEARN_BOX) {
    update->regularisation = first_regularisation;
    update->leak = first_leak;
    update_lasting (self, *update, first_regularisation, first_leak);
  } else if (learning->kind == LMP_LEARN_BASELINE) {
    state->peak = FIRST_BASELINE * measurement->peak;
    state->lasting = FIRST_BASELINE * measurement->lasting;
  } else if (learning->kind >= LMP_LEARN_TRACKED) {
    update->regularisation = recent_regularisation / self->settings->adaptation;
    update->leak = recent_leak;
    if (learning->kind == LMP_LEARN_SURE && target->trusted_frames % LASTING_INTERVAL == 0)
      update_lasting (self, *update, lasting_regularisation, lasting_leak);
  }
}

static void
update_models (LmpCue *self, guint updates)
{
  const LmpWorkspace *space = self->workspace;
  LmpQueue *queue = space->queue;

  LMP_LAUNCH (queue, LMP_FOLLOW_PROGRAM, "fit_filters",
              lmp_range_tasks (queue, SPECTRUM_SHARES (lmp_queue_is_gpu_form (queue)), updates, 1),
              LMP_BUFFER (&space->updates.buffer), LMP_BUFFER (&space->device.spectra),
              LMP_BUFFER (&self->models.buffer));
  LMP_LAUNCH (queue, LMP_FOLLOW_PROGRAM, "confine_filters", lmp_range_tasks (queue, 2, updates, 1),
              LMP_BUFFER (&space->updates.buffer), LMP_BUFFER (&space->masks.buffer),
              LMP_BUFFER (&self->models.buffer));
}

static gboolean
is_sound (gconstpointer state, gconstpointer model)
{
  return lmp_are_within (state, lmp_filter_cue.saved_state_size, -LMP_MAX_WEIGHT, LMP_MAX_WEIGHT) &&
         lmp_are_within (model, sizeof (LmpFilters), -LMP_MAX_WEIGHT, LMP_MAX_WEIGHT);
}

const LmpCueClass lmp_filter_cue = {
  .name = "filter",
  .tag = "FILT",
  .roles = LMP_CUE_LOCATES | LMP_CUE_JUDGES,
  .absent_gain = 0.2f,
  .state_size = sizeof (LmpFilterState),
  .saved_state_size = offsetof (LmpFilterState, last_peak),
  .model_size = sizeof (LmpFilters),
  .saved_model_size = sizeof (LmpFilters),
  .reset = reset,
  .aim = aim,
  .measure_regions = measure_regions,
  .score = score,
  .learn = learn,
  .update_models = update_models,
  .is_sound = is_sound,
};
