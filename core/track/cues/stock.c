#include "core/track/cues/stock.h"

#include <math.h>

#include "core/detect/cascade-file.h"

#define PROPOSALS 3
#define WINDOW_COST 8 /* a stock cascade's window costs about this many of a learned one */
#define FIT_RADIUS 0.25
#define FIT_BUDGET 3000
#define FIT_OVERLAP 0.35
#define HALF_SIZE_STEP 1.1f

typedef struct {
  LmpCue parent;
  LmpStockUse use;
  LmpCascade *cascade;
  int bank_slot;   /* or -1 */
  gboolean sought; /* the face cascade has been looked for */
} Stock;

typedef struct {
  LmpWindowFit fit;
  LmpSweep sweep; /* not saved */
} State;

static void
init (LmpCue *self)
{
  ((Stock *) self)->bank_slot = -1;
}

static void
clear (LmpCue *cue)
{
  Stock *self = (Stock *) cue;

  if (self->bank_slot >= 0)
    lmp_bank_remove (&cue->workspace->finder.bank, self->bank_slot);
  g_clear_pointer (&self->cascade, lmp_cascade_unref);
}

void
lmp_stock_set_cascade (LmpCue *cue, const GPtrArray *targets, LmpStockUse use, LmpCascade *cascade)
{
  LmpCascade *chosen = use == LMP_STOCK_HELP ? lmp_cascade_ref (cascade) : NULL;

  clear (cue);
  *(Stock *) cue = (Stock){ *cue, use, chosen, -1 };
  for (guint i = 0; i < targets->len; i++) {
    State *state = ((LmpTarget *) targets->pdata[i])->states[cue->index];

    if (state != NULL)
      state->fit.width = 0;
  }
}

/* Nobody asked for the face cascade, so where it is not installed the tracker does without. */
static gboolean
load (Stock *self)
{
  LmpWorkspace *space = self->parent.workspace;

  if (self->use == LMP_STOCK_AUTO && !self->sought)
    self->cascade = lmp_cascade_load (LMP_FACE_CASCADE, NULL);
  self->sought = TRUE;
  if (self->cascade != NULL && self->bank_slot < 0)
    self->bank_slot = lmp_bank_add (&space->finder.bank, space->queue, self->cascade);
  return self->bank_slot >= 0;
}

/* A window of the cascade's own shape, centred on the box and of the same area. */
static LmpWindowFit
make_plain_fit (const LmpCascade *cascade, const LmpPose *pose)
{
  double stretch = sqrt ((double) (cascade->width * pose->h / (cascade->height * pose->w)));

  return (LmpWindowFit){ cascade->width, cascade->height, stretch, 1 / stretch };
}

static void
search (LmpCue *cue, LmpTarget *target, gpointer data, LmpSearchKind kind)
{
  Stock *self = (Stock *) cue;
  State *state = data;
  gboolean fired = state->fit.width > 0;
  gboolean helps =
      target->estimate.state == LMP_STATE_LOST && (fired || self->use == LMP_STOCK_HELP);

  if ((kind != LMP_SEARCH_AT_BOX && !helps) || !load (self))
    return;
  g_autoptr (GArray) grids = g_array_new (FALSE, FALSE, sizeof (LmpSearchGrid));
  LmpSearch plan = { make_plain_fit (self->cascade, &target->estimate.pose), cue->workspace->width,
                     cue->workspace->height, target->estimate.pose, FIT_BUDGET };

  if (helps) {
    if (fired)
      plan.fit = (LmpWindowFit){ plan.fit.width,    plan.fit.height,    state->fit.span_x,
                                 state->fit.span_y, state->fit.shift_x, state->fit.shift_y };
    plan.budget = lmp_tracker_settings_get_budget (cue->settings) / WINDOW_COST;
    target->seen.windows += lmp_search_sweep (&plan, LMP_SEARCH_SIZES, &state->sweep, grids);
  } else {
    /* Twice, half a step of size apart, since a stock cascade is strict about size. */
    lmp_search_near (&plan, FIT_RADIUS, grids);
    plan.pose.w *= HALF_SIZE_STEP;
    plan.pose.h *= HALF_SIZE_STEP;
    lmp_search_near (&plan, FIT_RADIUS, grids);
  }
  lmp_cue_propose_windows (cue, target, self->bank_slot, &plan.fit, grids, helps ? PROPOSALS : 1);
}

/* Notes whether the cascade fired on a drawn box, and where. */
static void
learn (LmpCue *cue, LmpTarget *target, gpointer state, LmpLearning *learning)
{
  const LmpPose *pose = &target->estimate.pose;

  if (learning->kind != LMP_LEARN_AT_BOX || target->seen.n_proposals == 0)
    return;
  const LmpMeasurement *hit =
      lmp_workspace_get_measurement (cue->workspace, target->seen.proposals[0]);
  LmpWindowFit plain = make_plain_fit (((Stock *) cue)->cascade, pose);
  LmpPose window = lmp_window_fit_apply (&plain, hit->pose);

  if (hit->slot >= 0 && lmp_pose_overlap (&hit->pose, pose) > FIT_OVERLAP)
    ((State *) state)->fit = (LmpWindowFit){ plain.width,
                                             plain.height,
                                             window.w / pose->w,
                                             window.h / pose->h,
                                             (window.x - pose->x) / pose->w,
                                             (window.y - pose->y) / pose->h };
}

static gboolean
is_sound (gconstpointer state, gconstpointer model)
{
  const LmpWindowFit *fit = state;

  return fit->width == 0 ||
         (lmp_is_within (fit->span_x, 0.01, 100) && lmp_is_within (fit->span_y, 0.01, 100) &&
          lmp_is_within (fit->span_x * fit->span_y, 0.1, 10) &&
          lmp_is_within (fit->shift_x, -100, 100) && lmp_is_within (fit->shift_y, -100, 100));
}

const LmpCueClass lmp_stock_cue = {
  .name = "detector",
  .tag = "STCK",
  .instance_size = sizeof (Stock),
  .state_size = sizeof (State),
  .saved_state_size = sizeof (LmpWindowFit),
  .init = init,
  .clear = clear,
  .search = search,
  .learn = learn,
  .is_sound = is_sound,
};
