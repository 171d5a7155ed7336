#include "core/track/measure.h"

#include <math.h>

#include "core/track/fitted.h"

#define YOUTH 25 /* trusted frames */

LMP_FITTED (youth_bonus, 1); /* for finding a target that has had little time to learn */
LMP_FITTED (trust_span, 2);  /* corrections count fully once the score is this far above doubt... */
LMP_FITTED (least_trust, 0.39f); /* ...and never less than this */
LMP_FITTED (aspect_pull, 0.02f); /* on each frame, back to the aspect of the user's box... */
LMP_FITTED (angle_pull, 0.02f);  /* ...and to upright */

static LmpPose
refine (const LmpCues *cues, const LmpTarget *target, const LmpMeasurement *measurement,
        double trust)
{
  LmpCorrection sum = { 0 };

  LMP_FOR_EACH_CUE (cue, cues, target, correct)
    cue->class->correct (target, target->states[cue->index], measurement, MAX (trust, least_trust),
                         &sum);

  LmpPose pose = lmp_pose_shift (measurement->pose, sum.across, sum.down);
  double too_wide = aspect_pull * log ((double) (pose.w / pose.h / target->aspect)) / 2;
  pose.w = CLAMP (pose.w * exp (sum.wider - too_wide), LMP_MIN_BOX_SIDE,
                  2 * target->estimate.width + LMP_MIN_BOX_SIDE);
  pose.h = CLAMP (pose.h * exp (sum.taller + too_wide), LMP_MIN_BOX_SIDE,
                  2 * target->estimate.height + LMP_MIN_BOX_SIDE);
  pose.angle += sum.turn - (target->turns ? 0 : angle_pull * sinf (pose.angle));
  LMP_FOR_EACH_CUE (cue, cues, target, settle)
    cue->class->settle (target->states[cue->index], measurement, &pose);
  pose.angle = remainder (pose.angle, 2 * G_PI);
  return pose;
}

static void
score (const LmpCues *cues, const GPtrArray *targets, const LmpTarget *target,
       LmpCandidate *candidate)
{
  const LmpMeasurement *measurement = lmp_workspace_get_peak (&cues->workspace, candidate->region);
  LmpEvidence *evidence = &candidate->evidence;

  *evidence = lmp_cues_score (cues, target, measurement);
  evidence->find += youth_bonus * exp (-(double) target->trusted_frames / YOUTH);
  candidate->trust = CLAMP (
      (evidence->follow - evidence->support - lmp_thresholds_new (cues->settings.caution).trust) /
          trust_span,
      0, 1);
  candidate->pose = refine (cues, target, measurement, candidate->trust);
  candidate->is_taken = lmp_target_is_taken (target, targets, &candidate->pose);
  if (lmp_pose_visible (&candidate->pose, target->estimate.width, target->estimate.height) <
      LMP_MIN_VISIBLE)
    evidence->follow = evidence->find = -INFINITY;
}

gboolean
lmp_measure (LmpCues *cues, const GPtrArray *targets, GError **error)
{
  if (!lmp_cues_measure (cues, error))
    return FALSE;
  for (guint i = 0; i < targets->len; i++) {
    LmpTarget *target = targets->pdata[i];
    LmpObservation *seen = &target->seen;

    for (; seen->n_scored < seen->n_candidates; seen->n_scored++)
      score (cues, targets, target, &seen->candidates[seen->n_scored]);
    seen->rounds++;
  }
  return TRUE;
}
