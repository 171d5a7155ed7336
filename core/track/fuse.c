#include "core/track/fuse.h"

#include <math.h>

#include "core/track/crossing.h"

#define OUTLINE_DECAY 0.3f /* where no cue has a say */
#define SETTLING_RATE 0.02

#define APART 0.1 /* the most that a distractor may overlap the target */

/* As in TLD, a track that has jumped must first prove itself against the early samples: it may be
 * on a distractor. */
static gboolean
check_sure (const LmpCues *cues, LmpTarget *target)
{
  const LmpCandidate *chosen = lmp_target_get_chosen (target);

  if (target->estimate.state != LMP_STATE_TRACKED || chosen->evidence.follow < LMP_SURE_SCORE)
    return FALSE;
  if (lmp_cues_verify (cues, target, lmp_workspace_get_peak (&cues->workspace, chosen->region))
          .is_proof)
    target->estimate.unproven = FALSE;
  return !target->estimate.unproven;
}

static void
watch_distractors (const LmpCues *cues, LmpTarget *target)
{
  const LmpObservation *seen = &target->seen;
  const LmpEstimate *estimate = &target->estimate;

  if (seen->is_sure)
    lmp_distractors_clear_at (&target->distractors, &estimate->pose);
  if (estimate->broken_frames > LMP_PROBATION)
    lmp_distractors_observe (&target->distractors, &estimate->pose, TRUE);
  for (guint i = 0; i < seen->n_proposals; i++) {
    const LmpMeasurement *proposal =
        lmp_workspace_get_measurement (&cues->workspace, seen->proposals[i]);

    if (proposal->slot >= 0 && lmp_cues_verify (cues, target, proposal).is_similar &&
        (estimate->state == LMP_STATE_LOST ||
         lmp_pose_overlap (&proposal->pose, &estimate->pose) < APART))
      lmp_distractors_observe (&target->distractors, &proposal->pose, seen->is_sure);
  }
}

static void
shape_outline (const LmpCues *cues, LmpTarget *target)
{
  const LmpMeasurement *measurement =
      lmp_workspace_get_peak (&cues->workspace, lmp_target_get_chosen (target)->region);
  LmpShaping shaping = { .rate = OUTLINE_DECAY };
  LmpPose *pose = &target->estimate.pose;

  LMP_FOR_EACH_CUE (cue, cues, target, shape)
    cue->class->shape (target, target->states[cue->index], measurement, &shaping);
  lmp_outline_keep_to_frame (&shaping.outline, pose, target->estimate.width,
                             target->estimate.height);
  lmp_outline_approach (&target->outline, &shaping.outline, shaping.rate);
  if (target->estimate.state == LMP_STATE_TRACKED) {
    LmpBox box = lmp_outline_apply (&target->outline, pose);

    *pose = lmp_outline_absorb (&target->outline, *pose, shaping.absorption);
    target->outline = lmp_outline_of (&box, pose);
  }
}

static void
settle_shape (LmpTarget *target)
{
  LmpEstimate *estimate = &target->estimate;

  if (target->seen.is_sure)
    target->settled = lmp_pose_mix (&target->settled, &estimate->pose, SETTLING_RATE);
  else if (estimate->lost_frames == LMP_RESHAPE_DELAY && estimate->unsure_frames < LMP_LONG_GONE)
    estimate->pose = lmp_target_get_sought_pose (target);
}

static void
decide (const LmpCues *cues, LmpThresholds thresholds, LmpTarget *target)
{
  LmpEstimate *estimate = &target->estimate;
  LmpObservation *seen = &target->seen;

  seen->chosen = lmp_estimate_update (estimate, thresholds, seen->candidates, seen->n_candidates);

  double score =
      seen->n_candidates > 0 ? lmp_target_get_chosen (target)->evidence.follow : -INFINITY;

  target->confidence =
      lmp_sigmoid (estimate->state == LMP_STATE_LOST ? MIN (score, thresholds.lose) : score);

  if (estimate->state == LMP_STATE_LOST || estimate->has_jumped)
    target->outline = (LmpOutline){ 0 };
  if (estimate->state != LMP_STATE_LOST && !target->turns)
    shape_outline (cues, target);
  seen->is_sure = check_sure (cues, target);
  watch_distractors (cues, target);
  settle_shape (target);
}

/* Of two targets that are on one object, and are not passing each other, the weaker is lost. */
static void
keep_apart (LmpTarget *a, LmpTarget *b, LmpThresholds thresholds)
{
  gboolean has_jumped = a->estimate.has_jumped;
  LmpTarget *weaker =
      (has_jumped != b->estimate.has_jumped ? has_jumped : a->confidence <= b->confidence) ? a : b;

  if (a->estimate.state != LMP_STATE_LOST && b->estimate.state != LMP_STATE_LOST &&
      !a->shares_with[b->slot] && (a->path.other == NULL || b->path.other == NULL) &&
      lmp_pose_overlap (&a->estimate.pose, &b->estimate.pose) > LMP_SAME_OBJECT) {
    weaker->estimate.state = LMP_STATE_LOST;
    weaker->confidence = lmp_sigmoid (thresholds.lose);
  }
}

void
lmp_fuse (const LmpCues *cues, const GPtrArray *targets)
{
  LmpThresholds thresholds = lmp_thresholds_new (cues->settings.caution);

  lmp_crossings_predict (targets);
  for (guint i = 0; i < targets->len; i++)
    decide (cues, thresholds, targets->pdata[i]);
  lmp_crossings_resolve (targets);
  for (guint i = 0; i < targets->len; i++)
    lmp_target_unwrap_angle (targets->pdata[i]);
  for (guint i = 0; i < targets->len; i++)
    for (guint j = 0; j < i; j++)
      keep_apart (targets->pdata[i], targets->pdata[j], thresholds);
}
