#include "core/track/cues/ncc.h"

#include "core/track/fitted.h"

#define FIRST_BASELINE 0.88f
#define NEUTRAL_SCORE 0.6 /* a relative score that speaks neither for a place nor against it */
#define NEGATIVES_A_FRAME 4
#define MINED_NEGATIVES 20

G_STATIC_ASSERT (LMP_DESCRIPTOR % 32 == 0); /* the kernel's step */

/* For the best similarity against its baseline; the relative score; and the conservative one, which
 * sees only the early positives. */
LMP_FITTED (likeness_follow_weight, 0.81f);
LMP_FITTED (likeness_find_weight, 0.45f);
LMP_FITTED (relative_follow_weight, 6.3f);
LMP_FITTED (relative_find_weight, 7.7f);
LMP_FITTED (conservative_follow_weight, 5.4f);
LMP_FITTED (conservative_find_weight, 6.3f);

LMP_FITTED (break_match, 0.08f); /* a sudden fall of the similarity by this much is a break */
LMP_FITTED (distractor_likeness, 0.73f);
LMP_FITTED (proof_score, 0.7f);     /* the conservative score that proves a re-detection */
LMP_FITTED (least_baseline, 0.86f); /* a lower one would let a track on background look normal */
LMP_FITTED (novelty, 0.915f);       /* a positive is kept if no other is this similar */
LMP_FITTED (confusion, 0.46f);      /* a negative is kept if its relative score is above this */

LMP_FITTED (changing_score, 2.4f); /* from which a frame that is not sure gives a positive... */
LMP_FITTED (changing_gain, 0.7f);  /* ...with this share of the support added */

typedef struct {
  LmpCue parent;
  LmpBatch samples; /* LmpNewSample */
} Ncc;

static void
init (LmpCue *self)
{
  lmp_batch_init (&((Ncc *) self)->samples, sizeof (LmpNewSample));
}

static void
clear (LmpCue *self)
{
  lmp_batch_clear (&((Ncc *) self)->samples);
}

static void
reset (LmpCue *self, LmpTarget *target, gpointer data, gboolean was_astray)
{
  LmpNccState *state = data;

  if (was_astray)
    lmp_memory_forget_since (&state->memory, state->drawn_serial);
  state->last_positive = 0;
}

static void
measure_patches (LmpCue *self)
{
  const LmpWorkspace *space = self->workspace;

  LMP_LAUNCH (
      space->queue, LMP_FOLLOW_PROGRAM, "match_samples",
      lmp_range_tasks (space->queue, space->measurements->len - space->first_measurement, 1, 1),
      LMP_BUFFER (&self->models.buffer), LMP_BUFFER (&space->device.descriptors),
      LMP_INT (space->first_measurement), LMP_BUFFER (&space->device.measurements));
}

double
lmp_relative_score (double positive, double negative)
{
  return (1 - negative + 1e-3) / (2 - negative - positive + 2e-3);
}

/* The best NCC among the positives, as a share of its baseline. */
static double
get_likeness (const LmpNccState *state, const LmpMeasurement *measurement)
{
  return (measurement->positive - 0.5) / MAX (state->positive - 0.5, 0.05);
}

static void
verify (gconstpointer state, const LmpMeasurement *measurement, LmpVerdict *verdict)
{
  *verdict = (LmpVerdict){
    .is_known = TRUE,
    .match = lmp_relative_score (measurement->positive, measurement->negative),
    .early = measurement->early,
    .is_similar = get_likeness (state, measurement) > distractor_likeness,
    .is_proof = lmp_relative_score (measurement->early, measurement->negative) >= proof_score,
  };
}

static void
score (gconstpointer data, const LmpMeasurement *measurement, LmpEvidence *evidence)
{
  const LmpNccState *state = data;

  lmp_evidence_add (evidence, lmp_log_share (get_likeness (state, measurement), 1),
                    likeness_follow_weight, likeness_find_weight);
  lmp_evidence_add (
      evidence, lmp_relative_score (measurement->positive, measurement->negative) - NEUTRAL_SCORE,
      relative_follow_weight, relative_find_weight);
  lmp_evidence_add (evidence,
                    lmp_relative_score (measurement->early, measurement->negative) - NEUTRAL_SCORE,
                    conservative_follow_weight, conservative_find_weight);
  evidence->continuous |= measurement->positive >= state->last_positive - break_match;
}

/* Stores the patch of measurement @index. */
static void
keep (LmpCue *self, const LmpTarget *target, int index, gboolean positive, gboolean pinned)
{
  const LmpMeasurement *measurement = lmp_workspace_get_measurement (self->workspace, index);
  LmpNccState *state = target->states[self->index];
  LmpBatch *samples = &((Ncc *) self)->samples;
  LmpNewSample sample = { target->slot, index,
                          lmp_memory_add (&state->memory, positive, pinned,
                                          positive ? measurement->nearest_positive
                                                   : measurement->nearest_negative) };

  /* Two tasks of one launch must not write the same place. */
  for (guint i = samples->items->len; i-- > 0;) {
    const LmpNewSample *other = &g_array_index (samples->items, LmpNewSample, i);

    if (other->slot == sample.slot && other->index == sample.index)
      g_array_remove_index_fast (samples->items, i);
  }
  if (sample.index >= 0)
    lmp_batch_add (samples, &sample);
}

/* Keeps up to @most of the negatives whose relative score is above @least. */
static void
keep_negatives (LmpCue *self, const LmpTarget *target, const LmpLearning *learning, guint most,
                double least)
{
  for (guint i = 0; i < learning->n_negatives && most > 0; i++) {
    const LmpMeasurement *measurement =
        lmp_workspace_get_measurement (self->workspace, learning->negatives[i]);

    if (lmp_relative_score (measurement->positive, measurement->negative) > least) {
      keep (self, target, learning->negatives[i], FALSE, FALSE);
      most--;
    }
  }
}

/* Tells the device which samples the target has. */
static void
send_kinds (LmpCue *self, const LmpTarget *target)
{
  LmpNccState *state = target->states[self->index];

  lmp_memory_get_kinds (&state->memory, state->kinds);
  lmp_slots_write (&self->models, self->workspace->queue, target->slot,
                   offsetof (LmpSampleStore, kinds), state->kinds, sizeof state->kinds);
}

/* As TLD's P-expert: a new look on an unbroken track is the target's, though it is not sure. */
static gboolean
is_changing (const LmpTarget *target)
{
  const LmpEvidence *evidence = &lmp_target_get_chosen (target)->evidence;

  return !target->estimate.unproven && !target->path.is_close && target->distractors.count == 0 &&
         evidence->follow - evidence->support + changing_gain * evidence->offered > changing_score;
}

static void
learn (LmpCue *self, LmpTarget *target, gpointer data, LmpLearning *learning)
{
  const LmpMeasurement *measurement = learning->measurement;
  LmpNccState *state = data;
  guint32 revision = state->memory.revision;

  if (learning->kind >= LMP_LEARN_BASELINE_ONLY) {
    state->positive =
        MAX (state->positive + learning->baseline_rate * (measurement->positive - state->positive),
             least_baseline);
    if (target->estimate.state == LMP_STATE_TRACKED)
      state->last_positive = measurement->positive;
  }

  if (learning->kind == LMP_LEARN_BOX && learning->pass == 0) {
    keep (self, target, learning->update.measurement, TRUE, TRUE);
    state->drawn_serial = state->memory.revision;
    state->positive = FIRST_BASELINE;
  } else if (learning->kind == LMP_LEARN_BASELINE || learning->kind == LMP_LEARN_NEGATIVES) {
    keep_negatives (self, target, learning, MINED_NEGATIVES, 0);
  } else if (learning->kind == LMP_LEARN_SURE) {
    if (measurement->positive < novelty)
      keep (self, target, learning->update.measurement, TRUE, FALSE);
    keep_negatives (self, target, learning, NEGATIVES_A_FRAME, confusion);
  } else if (learning->kind == LMP_LEARN_TRACKED && measurement->positive < novelty &&
             is_changing (target)) {
    keep (self, target, learning->update.measurement, TRUE, FALSE);
  }
  if (state->memory.revision != revision)
    send_kinds (self, target);
}

static void
update_models (LmpCue *self, guint updates)
{
  const LmpWorkspace *space = self->workspace;
  LmpBatch *samples = &((Ncc *) self)->samples;
  guint count = lmp_batch_send (samples, space->queue);

  LMP_LAUNCH (space->queue, LMP_FOLLOW_PROGRAM, "keep_samples",
              lmp_range_tasks (space->queue, count, 1, 1), LMP_BUFFER (&samples->buffer),
              LMP_BUFFER (&space->device.descriptors), LMP_BUFFER (&space->device.thumbnails),
              LMP_BUFFER (&self->models.buffer));
}

gboolean
lmp_ncc_forget (LmpCue *self, const LmpTarget *target, guint32 serial)
{
  LmpNccState *state = target->states[self->index];

  if (state == NULL || !lmp_memory_forget (&state->memory, serial))
    return FALSE;
  send_kinds (self, target);
  return TRUE;
}

/* The revision must have room to rise. */
static gboolean
is_sound (gconstpointer data, gconstpointer model)
{
  const LmpNccState *state = data;

  for (int i = 0; i < LMP_SAMPLES; i++)
    if (state->memory.serials[i] > state->memory.revision || state->memory.pinned[i] > 1)
      return FALSE;
  return lmp_is_within (state->memory.revision, 0, G_MAXINT32) &&
         lmp_is_within (state->positive, 0, LMP_MAX_SHARE);
}

static void
restore (LmpCue *self, LmpTarget *target, gpointer data)
{
  LmpNccState *state = data;

  state->drawn_serial = state->memory.revision + 1;
  send_kinds (self, target);
}

const LmpCueClass lmp_ncc_cue = {
  .name = "ncc",
  .tag = "NCCS",
  .roles = LMP_CUE_JUDGES,
  .absent_gain = 0.3f,
  .absent_bias = 0.8f,
  .instance_size = sizeof (Ncc),
  .state_size = sizeof (LmpNccState),
  .saved_state_size = offsetof (LmpNccState, last_positive),
  .model_size = sizeof (LmpSampleStore),
  .saved_model_size = offsetof (LmpSampleStore, kinds),
  .init = init,
  .clear = clear,
  .reset = reset,
  .measure_patches = measure_patches,
  .verify = verify,
  .score = score,
  .learn = learn,
  .update_models = update_models,
  .is_sound = is_sound,
  .restore = restore,
};
