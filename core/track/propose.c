#include "core/track/propose.h"

#include <math.h>

#include "core/track/fitted.h"

#define SEARCH_INTERVAL 6 /* frames between searches while tracked */
#define SEARCH_SCORE 0    /* below it, the search is made at once */
#define RING_PLACES 2
#define RING_RADIUS 0.8
#define GOLDEN_ANGLE 2.39996
#define PROMOTED_PROPOSALS 2
#define SHORT_REACH 3    /* cells: a proposal's region should not wander off to something else */
#define CROSSING_REACH 6 /* cells: nor should a target's, to another that it passes */
#define BIG_MOVE 3.85    /* cells: beyond this, the region's window dims the target */
#define FRESH_LOSS 12    /* frames */
#define LOOK_BACK_INTERVAL 4
#define COST_IN_MATCH 50 /* a cost of this much takes 1 off a proposal's match */

LMP_FITTED (follow_reach, 23); /* the sigma of the prior on movement, in cells */

static void
add_candidate (LmpCues *cues, LmpTarget *target, LmpPose pose, float reach, LmpAim purpose)
{
  LmpObservation *seen = &target->seen;

  if (seen->n_candidates < LMP_MAX_CANDIDATES)
    seen->candidates[seen->n_candidates++] =
        (LmpCandidate){ lmp_cues_add_region (cues, target, pose, reach, purpose), pose,
                        .continues = reach == 0 };
}

void
lmp_propose_ring (LmpCues *cues, LmpTarget *target, LmpPose pose, int count)
{
  for (int i = 0; i < count; i++) {
    double angle = GOLDEN_ANGLE * (target->age + i),
           out = RING_RADIUS / fmax (fabs (cos (angle)), fabs (sin (angle)));
    LmpPose place = lmp_pose_shift (pose, out * cos (angle), out * sin (angle));

    target->seen.proposals[target->seen.n_proposals++] =
        lmp_workspace_add_patch (&cues->workspace, target->slot, place);
  }
}

static void
search (LmpCues *cues, LmpTarget *target, LmpSearchKind kind)
{
  target->seen.searched = TRUE;
  lmp_cues_search (cues, target, kind);
}

/* Whether to measure where a lost target was last seen. After a while, the search will do. */
static gboolean
should_look_back (const LmpCues *cues, const LmpTarget *target)
{
  return !lmp_cues_can_search (cues, target) || target->estimate.unsure_frames < FRESH_LOSS ||
         (target->estimate.tentative.frames == 0 && target->age % LOOK_BACK_INTERVAL == 0);
}

void
lmp_propose_first (LmpCues *cues, LmpTarget *target)
{
  const LmpEstimate *estimate = &target->estimate;
  LmpPose pose = lmp_estimate_predict (estimate);

  /* A lost target may have gone on, or stopped. Frames try each in turn. */
  if (estimate->lost_frames % 2 == 1)
    pose = estimate->pose;
  /* Expecting less than the whole spin would leave the angle behind. */
  if (target->turns && estimate->state == LMP_STATE_TRACKED)
    pose.angle = estimate->pose.angle + estimate->velocity.spin;
  target->seen = (LmpObservation){ .expected = pose };
  target->age++;
  lmp_distractors_age (&target->distractors);

  LMP_FOR_EACH_CUE (cue, cues, target, begin_frame)
    cue->class->begin_frame (cue, target, target->states[cue->index], &pose);
  if (estimate->state != LMP_STATE_LOST || should_look_back (cues, target))
    add_candidate (cues, target, pose, target->path.other != NULL ? CROSSING_REACH : follow_reach,
                   LMP_AIM_FOLLOW);
  if (estimate->tentative.frames > 0)
    add_candidate (cues, target, estimate->tentative.pose, follow_reach / 2, LMP_AIM_ELSEWHERE);

  if (estimate->state != LMP_STATE_TRACKED) {
    search (cues, target, LMP_SEARCH_URGENT);
  } else if (target->age % SEARCH_INTERVAL == 0) {
    search (cues, target, LMP_SEARCH_ROUTINE);
    lmp_propose_ring (cues, target, pose, RING_PLACES);
  }
}

/* A proposal's match, less the cost of going there; 0 if a candidate is there already. */
static double
rate_proposal (const LmpCues *cues, const GPtrArray *targets, const LmpTarget *target,
               const LmpMeasurement *proposal)
{
  if (proposal->slot < 0)
    return 0;
  for (guint i = 0; i < target->seen.n_candidates; i++)
    if (lmp_pose_overlap (&proposal->pose, &target->seen.candidates[i].pose) > LMP_SAME_OBJECT)
      return 0;
  gboolean is_taken = lmp_target_is_taken (target, targets, &proposal->pose);

  return lmp_cues_verify (cues, target, proposal).match -
         lmp_estimate_get_cost (&target->estimate, &proposal->pose, is_taken) / COST_IN_MATCH;
}

/* Gives a region to the best proposal, if its rating is above @least. */
static void
promote_proposal (LmpCues *cues, const GPtrArray *targets, LmpTarget *target, double least)
{
  const LmpMeasurement *best = NULL;

  for (guint i = 0; i < target->seen.n_proposals; i++) {
    const LmpMeasurement *proposal =
        lmp_workspace_get_measurement (&cues->workspace, target->seen.proposals[i]);
    double rating = rate_proposal (cues, targets, target, proposal);

    if (rating > least) {
      least = rating;
      best = proposal;
    }
  }
  if (best != NULL)
    add_candidate (cues, target, best->pose, SHORT_REACH, LMP_AIM_ELSEWHERE);
}

/* Follows up the candidate that continues the track. Returns the match for proposals to beat. */
static double
follow_up (LmpCues *cues, LmpTarget *target, gboolean is_first_round)
{
  const LmpCandidate *own = &target->seen.candidates[0];
  LmpMeasurement peak = *lmp_workspace_get_peak (&cues->workspace, own->region);
  LmpVerdict verdict = lmp_cues_verify (cues, target, &peak);
  gboolean is_sure = own->evidence.follow >= LMP_SURE_SCORE;

  if (is_first_round && hypotf (peak.peak_x, peak.peak_y) > BIG_MOVE && !is_sure)
    add_candidate (cues, target, peak.pose, SHORT_REACH, LMP_AIM_FOLLOW);
  if (!target->seen.searched && own->evidence.follow < SEARCH_SCORE)
    search (cues, target, LMP_SEARCH_URGENT);
  return verdict.is_known ? verdict.match : is_sure;
}

/* A cue that has found a box by itself gets a candidate that is held there. */
static void
take_suggestions (LmpCues *cues, LmpTarget *target)
{
  LmpCandidate own = { .pose = target->estimate.pose, .evidence.follow = -INFINITY };
  LmpPose pose;

  if (target->seen.n_candidates > 0)
    own = target->seen.candidates[0];
  LMP_FOR_EACH_CUE (cue, cues, target, suggest)
    if (cue->class->suggest (target, target->states[cue->index], &own, &pose))
      add_candidate (cues, target, pose, 0, LMP_AIM_FOLLOW);
}

void
lmp_propose_more (LmpCues *cues, const GPtrArray *targets, LmpTarget *target)
{
  LmpObservation *seen = &target->seen;
  gboolean has_proposals = seen->searched && !seen->proposals_tried;
  double least = (float) cues->settings.match;

  if (seen->rounds == 1)
    take_suggestions (cues, target);
  if (target->estimate.state != LMP_STATE_LOST)
    least = fmax (least, follow_up (cues, target, seen->rounds == 1));
  for (int i = 0; has_proposals && i < PROMOTED_PROPOSALS; i++)
    promote_proposal (cues, targets, target, least);
  seen->proposals_tried |= has_proposals;
}
