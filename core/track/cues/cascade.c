#include "core/track/cues/cascade.h"

#define ROUTINE_BUDGET 16000 /* windows */
#define ROUTINE_SIZES 3
#define MINING_SIZES 5
#define NEAR_PROPOSALS 6
#define SWEEP_PROPOSALS 6
#define MINING_PROPOSALS 40

#define FIRST_POSITIVES 96
#define FRAME_POSITIVES 6
#define FRAME_BACKGROUND 3
#define FRAME_STUMPS 6
#define MIN_WINDOW_SIDE 6

typedef struct {
  LmpCue parent;
  LmpBooster booster;
} Cascade;

static void
init (LmpCue *self)
{
  lmp_booster_init (&((Cascade *) self)->booster);
}

static void
clear (LmpCue *self)
{
  lmp_booster_clear (&((Cascade *) self)->booster);
}

static void
start (LmpCue *self, const LmpTarget *target, LmpBoosting *boosting, int width, int height)
{
  lmp_boosting_start (boosting, target->slot, width, height, self->workspace->queue, &self->models,
                      &self->workspace->finder.bank);
}

/* A correction only adds examples. */
static void
reset (LmpCue *self, LmpTarget *target, gpointer data, gboolean was_astray)
{
  LmpCascadeState *state = data;
  int width, height;

  if (state->boosting.width > 0)
    return;
  lmp_boosting_choose_window (target->aspect, &width, &height);
  start (self, target, &state->boosting, width, height);
}

static void
release (LmpCue *self, gpointer state)
{
  lmp_bank_remove (&self->workspace->finder.bank, ((LmpCascadeState *) state)->boosting.bank_slot);
}

/* Half of the budget at most goes to the target's surroundings, and the rest sweeps the frame. */
static void
search (LmpCue *self, LmpTarget *target, gpointer data, LmpSearchKind kind)
{
  LmpCascadeState *state = data;
  gboolean is_routine = kind != LMP_SEARCH_MINING && target->estimate.state != LMP_STATE_LOST;
  guint budget = is_routine ? ROUTINE_BUDGET : lmp_tracker_settings_get_budget (self->settings);
  LmpSearch plan = { lmp_boosting_get_fit (&state->boosting), self->workspace->width,
                     self->workspace->height, target->estimate.pose, budget };
  g_autoptr (GArray) grids = g_array_new (FALSE, FALSE, sizeof (LmpSearchGrid));
  int bank_slot = state->boosting.bank_slot;
  LmpObservation *seen = &target->seen;

  if (kind == LMP_SEARCH_MINING) {
    lmp_search_sweep (&plan, MINING_SIZES, &state->sweep, grids);
    lmp_cue_propose_windows (self, target, bank_slot, &plan.fit, grids, MINING_PROPOSALS);
  } else if (kind != LMP_SEARCH_AT_BOX) {
    plan.budget = budget / 2;
    seen->windows = lmp_search_near (&plan, 1 + lmp_estimate_get_radius (&target->estimate), grids);
    if (grids->len > 0)
      seen->search_area = lmp_search_grid_get_area (&g_array_index (grids, LmpSearchGrid, 0));
    lmp_cue_propose_windows (self, target, bank_slot, &plan.fit, grids, NEAR_PROPOSALS);

    plan.budget = budget - seen->windows;
    seen->windows += lmp_search_sweep (
        &plan, kind == LMP_SEARCH_URGENT ? LMP_SEARCH_SIZES : ROUTINE_SIZES, &state->sweep, grids);
    lmp_cue_propose_windows (self, target, bank_slot, &plan.fit, grids, SWEEP_PROPOSALS);
  }
}

static void
learn (LmpCue *self, LmpTarget *target, gpointer data, LmpLearning *learning)
{
  LmpBoosting *boosting = &((LmpCascadeState *) data)->boosting;
  LmpBooster *booster = &((Cascade *) self)->booster;
  const LmpWorkspace *space = self->workspace;
  gboolean is_first = learning->kind == LMP_LEARN_BASELINE;

  for (guint i = 0; i < learning->n_negatives; i++)
    lmp_booster_add_negative (booster, boosting,
                              lmp_workspace_get_measurement (space, learning->negatives[i])->pose);
  if (is_first || (learning->kind == LMP_LEARN_SURE && target->seen.searched)) {
    lmp_booster_add_positives (booster, boosting, target->estimate.pose,
                               is_first ? FIRST_POSITIVES : FRAME_POSITIVES);
    lmp_booster_add_background (booster, boosting, target->estimate.pose, space->width,
                                space->height, is_first ? LMP_BOOST_HELD_OUT : FRAME_BACKGROUND);
  }
  if (is_first || learning->kind == LMP_LEARN_NEGATIVES)
    lmp_booster_train (booster, boosting, &space->finder.bank, LMP_STUMPS);
  else if (learning->kind >= LMP_LEARN_TRACKED)
    lmp_booster_train (booster, boosting, &space->finder.bank, FRAME_STUMPS);
}

static void
update_models (LmpCue *self, guint updates)
{
  const LmpWorkspace *space = self->workspace;

  lmp_booster_run (&((Cascade *) self)->booster, space->queue, &space->image, &self->models,
                   &space->finder.bank);
}

/* The levels are checked eight at a time, since there are over a million. */
static gboolean
is_sound (gconstpointer state, gconstpointer model)
{
  const LmpBoosting *boosting = state;
  guint64 bits = 0, eight;

  G_STATIC_ASSERT ((LMP_LEVELS & (LMP_LEVELS - 1)) == 0 && LMP_BOOST_EXAMPLES % sizeof eight == 0);
  for (gsize at = 0; at < lmp_cascade_cue.saved_model_size; at += sizeof eight) {
    memcpy (&eight, (const guint8 *) model + at, sizeof eight);
    bits |= eight;
  }
  return (bits & ~(0x0101010101010101 * (LMP_LEVELS - 1))) == 0 &&
         lmp_is_within (boosting->width, MIN_WINDOW_SIDE, LMP_WINDOW_MAX_SIDE) &&
         lmp_is_within (boosting->height, MIN_WINDOW_SIDE, LMP_WINDOW_MAX_SIDE) &&
         boosting->width * boosting->height < 1.2 * LMP_WINDOW_AREA &&
         boosting->examples.positives <= LMP_BOOST_POSITIVES &&
         boosting->examples.negatives <= LMP_BOOST_NEGATIVES &&
         boosting->examples.held_out <= LMP_BOOST_HELD_OUT;
}

/* The pool of features follows from the window's size. */
static void
restore (LmpCue *self, LmpTarget *target, gpointer state)
{
  LmpBoosting *boosting = state, saved = *boosting;

  start (self, target, boosting, saved.width, saved.height);
  boosting->examples = saved.examples;
  boosting->random = saved.random;
  if (saved.examples.positives > 0 && saved.examples.negatives > 0)
    lmp_booster_train (&((Cascade *) self)->booster, boosting, &self->workspace->finder.bank,
                       LMP_STUMPS);
}

const LmpCueClass lmp_cascade_cue = {
  .name = "detector",
  .tag = "CASC",
  .instance_size = sizeof (Cascade),
  .state_size = sizeof (LmpCascadeState),
  .saved_state_size = offsetof (LmpCascadeState, boosting.slot),
  .model_size = sizeof (LmpBoostModel),
  .saved_model_size = offsetof (LmpBoostModel, scores),
  .init = init,
  .clear = clear,
  .reset = reset,
  .release = release,
  .search = search,
  .learn = learn,
  .update_models = update_models,
  .is_sound = is_sound,
  .restore = restore,
};
