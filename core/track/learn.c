#include "core/track/learn.h"

#include <math.h>

#include "core/track/fitted.h"
#include "core/track/propose.h"

#define BOX_PASSES 6 /* in which the filter settles within the mask */
#define RING_PLACES 16
#define MINING_ROUNDS 2
#define TARGET_CELLS 11 /* the side of a square box on a region's grid */
#define MOST_ASPECT 4   /* that the grid follows */

LMP_FITTED (grid_stretch, 0.74f); /* how much of the box's aspect the grid keeps, as an exponent */
LMP_FITTED (tracked_rate, 0.02f); /* at which the baselines follow a tracked frame... */
LMP_FITTED (doubtful_rate, 0.015f);   /* ...and a doubtful one */
LMP_FITTED (negative_margin, 0.056f); /* what is this much more like the early target may be it */

/* The occasion to learn from the target's chosen candidate, with the target at its estimated pose.
 */
static LmpLearning
describe (const LmpCues *cues, const LmpTarget *target, LmpLearningKind kind)
{
  int index = lmp_target_get_chosen (target)->region;
  const LmpRegion *region = lmp_workspace_get_region (&cues->workspace, index);
  const LmpPose *pose = &target->estimate.pose, *centre = &region->pose;
  float dx = pose->x - centre->x, dy = pose->y - centre->y, c = cosf (centre->angle),
        s = sinf (centre->angle);
  float wider = logf (pose->w / centre->w), taller = logf (pose->h / centre->h);

  return (LmpLearning){
    .kind = kind,
    .measurement = lmp_workspace_get_peak (&cues->workspace, index),
    .update = {
      .slot = region->slot,
      .region = index,
      .measurement = region->measurement,
      .x = (c * dx + s * dy) * region->cells_w / centre->w,
      .y = (c * dy - s * dx) * region->cells_h / centre->h,
      .cells_w = region->cells_w,
      .cells_h = region->cells_h,
      .shape = { (wider + taller) / 2 / LMP_SHAPE_STEP (0), (wider - taller) / 2 / LMP_SHAPE_STEP (1),
                 remainderf (pose->angle - centre->angle, 2 * G_PI) / LMP_SHAPE_STEP (2) },
    },
  };
}

/* The negatives are the proposals that are clear of the target, and no more like it than
 * @most_alike. */
static void
add_negatives (const LmpCues *cues, const LmpTarget *target, double most_alike,
               LmpLearning *learning)
{
  for (guint i = 0; i < target->seen.n_proposals; i++) {
    const LmpMeasurement *proposal =
        lmp_workspace_get_measurement (&cues->workspace, target->seen.proposals[i]);

    if (proposal->slot >= 0 && lmp_cues_verify (cues, target, proposal).early <= most_alike &&
        lmp_pose_overlap (&proposal->pose, &target->estimate.pose) <= LMP_CLEAR_OVERLAP)
      learning->negatives[learning->n_negatives++] = target->seen.proposals[i];
  }
}

static void
learn_frame (LmpCues *cues, LmpTarget *target)
{
  LmpLearning learning = describe (cues, target, LMP_LEARN_BASELINE_ONLY);

  if (target->estimate.state == LMP_STATE_DOUBTFUL) {
    learning.baseline_rate = target->estimate.broken_frames > 0 ? 0 : doubtful_rate;
  } else {
    target->trusted_frames++;
    learning.baseline_rate = MAX (tracked_rate, 1.0f / (target->trusted_frames + 1));
    if (!target->frozen)
      learning.kind = target->seen.is_sure ? LMP_LEARN_SURE : LMP_LEARN_TRACKED;
  }
  if (learning.kind == LMP_LEARN_SURE)
    add_negatives (cues, target,
                   (float) lmp_cues_verify (cues, target, learning.measurement).early +
                       negative_margin,
                   &learning);
  lmp_cues_learn (cues, target, &learning);
}

void
lmp_learn (LmpCues *cues, const GPtrArray *targets)
{
  for (guint i = 0; i < targets->len; i++)
    if (((LmpTarget *) targets->pdata[i])->estimate.state != LMP_STATE_LOST)
      learn_frame (cues, targets->pdata[i]);
  lmp_cues_update_models (cues);
  lmp_queue_flush (cues->workspace.queue);
}

static void
reset_models (LmpCues *cues, LmpTarget *target, gboolean was_astray)
{
  LmpWorkspace *space = &cues->workspace;
  const LmpPose *pose = &target->estimate.pose;
  double stretch =
      pow (CLAMP (pose->w / pose->h, 1.0 / MOST_ASPECT, MOST_ASPECT), grid_stretch / 2);
  LmpMask whole_box;

  target->aspect = pose->w / pose->h;
  target->cells_w = TARGET_CELLS * stretch;
  target->cells_h = TARGET_CELLS / stretch;
  target->trusted_frames = 0;
  for (guint i = 0; i < G_N_ELEMENTS (whole_box.shares); i++)
    whole_box.shares[i] = 1;
  lmp_slots_write (&space->masks, space->queue, target->slot, 0, &whole_box, sizeof whole_box);

  for (LmpCue **cue = cues->in_use; *cue != NULL; cue++)
    lmp_cues_add_model (*cue, target);
  LMP_FOR_EACH_CUE (cue, cues, target, reset)
    cue->class->reset (cue, target, target->states[cue->index], was_astray);
  lmp_queue_finish (space->queue, NULL);
}

/* Makes the drawn box the one candidate, in a region that cannot move. */
static void
propose_box (LmpCues *cues, LmpTarget *target)
{
  const LmpPose *pose = &target->estimate.pose;

  target->seen =
      (LmpObservation){ { { lmp_cues_add_region (cues, target, *pose, 0, LMP_AIM_BOX), *pose } },
                        1 };
}

/* Measures what was proposed, learns from it, and waits. A failure sticks to the queue. */
static void
take_step (LmpCues *cues, LmpTarget *target, LmpLearningKind kind, guint pass)
{
  if (!lmp_workspace_has_requests (&cues->workspace) || lmp_cues_measure (cues, NULL)) {
    LmpLearning learning = describe (cues, target, kind);

    learning.pass = pass;
    if (kind != LMP_LEARN_AT_BOX)
      add_negatives (cues, target, 1, &learning);
    lmp_cues_learn (cues, target, &learning);
    lmp_cues_update_models (cues);
    lmp_queue_finish (cues->workspace.queue, NULL);
  }
  target->seen.n_proposals = 0;
}

gboolean
lmp_learn_box (LmpCues *cues, LmpTarget *target, LmpPose pose, GError **error)
{
  LmpWorkspace *space = &cues->workspace;
  guint regions = space->regions->len, measurements = space->measurements->len;
  gboolean was_astray = target->estimate.state != LMP_STATE_LOST &&
                        lmp_pose_overlap (&target->estimate.pose, &pose) < LMP_CLEAR_OVERLAP;

  lmp_target_restart (target, &pose, space->width, space->height);
  reset_models (cues, target, was_astray);
  propose_box (cues, target);
  for (guint pass = 0; pass < BOX_PASSES; pass++)
    take_step (cues, target, LMP_LEARN_BOX, pass);

  lmp_workspace_rewind (space, regions, measurements);
  propose_box (cues, target);
  lmp_propose_ring (cues, target, pose, RING_PLACES);
  take_step (cues, target, LMP_LEARN_BASELINE, 0);
  for (guint round = 0; round < MINING_ROUNDS && lmp_queue_finish (space->queue, NULL); round++) {
    lmp_cues_search (cues, target, LMP_SEARCH_MINING);
    take_step (cues, target, LMP_LEARN_NEGATIVES, 0);
  }
  lmp_cues_search (cues, target, LMP_SEARCH_AT_BOX);
  take_step (cues, target, LMP_LEARN_AT_BOX, 0);

  /* Many boxes may be drawn on one frame, so each keeps only the region that explains it. */
  lmp_workspace_rewind (space, regions + 1, measurements + 1);
  return lmp_queue_finish (space->queue, error);
}
