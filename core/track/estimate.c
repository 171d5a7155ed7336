#include "core/track/estimate.h"

#include <math.h>

#include "core/track/fitted.h"

#define SAME_PLACE 0.3      /* candidates that overlap more are of one object */
#define TENTATIVE_DRIFT 0.7 /* how far a tentative place may move in a frame */

#define LEAVING_SHARE 0.75 /* of a box that is still in the frame */
#define MAX_TRAVEL_COST 3
#define LONG_ABSENCE 100.0 /* frames */
#define CAUTION_GAIN 4     /* what the thresholds rise by, for a caution higher by 1 */

LMP_FITTED (trust_score, -0.6f);
LMP_FITTED (lose_score, -1.3f);
LMP_FITTED (doubt_cost, 0.022f); /* added to that for each doubtful frame in a row */
LMP_FITTED (refit_margin, 0.3f); /* by which a second candidate on one object must beat the first */

LMP_FITTED (momentum, 0.8f); /* the share of the velocity that is expected again */
LMP_FITTED (velocity_rate, 0.5f);
LMP_FITTED (doubtful_velocity_rate, 0.25f);
LMP_FITTED (spin_rate, 0.3f);
LMP_FITTED (steady_spin, 0.02f); /* a slower turn is mostly noise, and not expected again */
LMP_FITTED (coast_frames, 10);   /* in which a lost target is taken to slow down */

/* Re-detection */
LMP_FITTED (find_score, 0.5f);      /* what a candidate has above this is evidence for it */
LMP_FITTED (tentative_slack, 1.6f); /* one that is this far below is still watched */
LMP_FITTED (jump_evidence, 1.8f);   /* is needed in all... */
LMP_FITTED (travel_evidence, 0.8f); /* ...and this much more for each unit of travel cost */
LMP_FITTED (jump_margin, 1.1f);     /* what a jump must gain over staying */
LMP_FITTED (near_radius, 2.4f);     /* where it is expected at once... */
LMP_FITTED (radius_growth, 0.35f);  /* ...and how that grows with each frame */
LMP_FITTED (distance_cost, 0.49f);
LMP_FITTED (absence_cost, 0.3f);
LMP_FITTED (exit_cost, 0.8f); /* for turning up in the middle, after leaving over an edge */

LMP_FITTED (taken_cost, 2.5f);
LMP_FITTED (proof_cost, 0.3f); /* after a jump that cost more, the track must prove itself */

LmpThresholds
lmp_thresholds_new (double caution)
{
  double rise = CAUTION_GAIN * (caution - 1);

  return (LmpThresholds){ trust_score + rise, lose_score + rise };
}

double
lmp_sigmoid (double log_odds)
{
  return 1 / (1 + exp (-log_odds));
}

double
lmp_suppress_noise (double value, double noise)
{
  return value * value * value / (value * value + noise * noise);
}

LmpPose
lmp_estimate_predict (const LmpEstimate *self)
{
  LmpPose pose = self->pose;
  double frames = momentum;

  if (self->state == LMP_STATE_LOST)
    frames *= coast_frames * -expm1 (-(self->lost_frames + 1.0) / coast_frames);
  else
    pose.angle += momentum * lmp_suppress_noise (self->velocity.spin, steady_spin);
  pose.x = CLAMP (pose.x + frames * self->velocity.x, 0, self->width);
  pose.y = CLAMP (pose.y + frames * self->velocity.y, 0, self->height);
  return pose;
}

gboolean
lmp_estimate_is_leaving (const LmpEstimate *self)
{
  return lmp_pose_visible (&self->pose, self->width, self->height) < LEAVING_SHARE;
}

double
lmp_estimate_get_radius (const LmpEstimate *self)
{
  return near_radius + radius_growth * self->unsure_frames;
}

static gboolean
is_tentative (const LmpEstimate *self, const LmpPose *pose)
{
  return self->tentative.frames > 0 &&
         lmp_pose_distance (&self->tentative.pose, pose) <= TENTATIVE_DRIFT;
}

/* How far the box is from the frame's nearest edge. */
static double
edge_gap (const LmpEstimate *self, const LmpPose *pose)
{
  LmpBox box = lmp_pose_to_box (pose);
  double across = MIN (box.x, self->width - box.x - box.w),
         down = MIN (box.y, self->height - box.y - box.h);

  return MIN (across, down) / lmp_pose_size (pose);
}

double
lmp_estimate_get_cost (const LmpEstimate *self, const LmpPose *pose, gboolean is_taken)
{
  LmpPose expected = lmp_estimate_predict (self);
  double distance =
      MIN (lmp_pose_distance (&self->pose, pose), lmp_pose_distance (&expected, pose)) /
      lmp_estimate_get_radius (self);
  double cost = distance_cost * log1p (4 * distance * distance) +
                absence_cost * MIN (self->unsure_frames / LONG_ABSENCE, 1);

  if (self->unsure_frames < LMP_LONG_GONE && edge_gap (self, &self->pose) < 0)
    cost += exit_cost * CLAMP (edge_gap (self, pose), 0.4, 1);
  /* A tentative place that was followed to where it is has paid for the way already. */
  cost = MIN (cost, is_tentative (self, pose) ? self->tentative.cost : MAX_TRAVEL_COST);
  return cost + (is_taken ? taken_cost : 0);
}

static double
merit (const LmpEstimate *self, const LmpCandidate *candidate)
{
  return candidate->evidence.find -
         lmp_estimate_get_cost (self, &candidate->pose, candidate->is_taken);
}

/* Adds a frame's @evidence for @pose, and says whether there is now enough to go there. A place
 * that keeps being seen gathers evidence; one poor frame only takes some away. */
static gboolean
confirm (LmpEstimate *self, const LmpPose *pose, double evidence)
{
  gboolean is_far = lmp_pose_distance (&self->pose, pose) > near_radius;
  LmpTentative before = is_tentative (self, pose) ? self->tentative : (LmpTentative){ 0 };
  const LmpTentative *now = &self->tentative;

  self->tentative = (LmpTentative){ *pose, before.frames + 1, MAX (before.evidence + evidence, 0),
                                    lmp_estimate_get_cost (self, pose, FALSE) };
  if (!is_far && self->unsure_frames < 2)
    return evidence >= 0;
  return now->evidence >= jump_evidence + travel_evidence * now->cost &&
         (!is_far || now->frames >= 2);
}

/* An object changes little from one frame to the next. If every cue sees a break that does not
 * heal, as blur would, then something else has taken its place, however alike. */
static gboolean
is_broken (const LmpEstimate *self, const LmpCandidate *candidate)
{
  return (self->state == LMP_STATE_TRACKED || self->broken_frames > 0) &&
         !candidate->evidence.continuous;
}

static LmpState
judge (const LmpEstimate *self, LmpThresholds thresholds, double score)
{
  if (self->broken_frames > LMP_PROBATION ||
      score < MIN (thresholds.lose + doubt_cost * self->unsure_frames, thresholds.trust))
    return LMP_STATE_LOST;
  return self->broken_frames > 0 || score < thresholds.trust ? LMP_STATE_DOUBTFUL
                                                             : LMP_STATE_TRACKED;
}

/* The best candidate on the object that was being followed, and the best on any other. */
typedef struct {
  guint own, other;
  double other_merit;
} Ranking;

static Ranking
rank (const LmpEstimate *self, const LmpCandidate *candidates, guint count)
{
  gboolean was_lost = self->state == LMP_STATE_LOST;
  Ranking best = { 0, 0, -INFINITY };

  for (guint i = was_lost ? 0 : 1; i < count; i++) {
    if (!was_lost && (candidates[i].continues ||
                      lmp_pose_overlap (&candidates[i].pose, &candidates[0].pose) > SAME_PLACE)) {
      if (candidates[i].evidence.follow >
          MAX (candidates[best.own].evidence.follow, candidates[0].evidence.follow + refit_margin))
        best.own = i;
    } else if (merit (self, &candidates[i]) > best.other_merit) {
      best.other_merit = merit (self, &candidates[i]);
      best.other = i;
    }
  }
  return best;
}

static gboolean
should_jump (LmpEstimate *self, const LmpCandidate *candidates, Ranking best)
{
  gboolean was_lost = self->state == LMP_STATE_LOST;
  double needed =
      was_lost ? find_score : MAX (find_score, candidates[best.own].evidence.find + jump_margin);
  gboolean plausible = best.other_merit >= needed - (was_lost ? tentative_slack : 0);
  gboolean jumps =
      plausible && confirm (self, &candidates[best.other].pose, best.other_merit - needed);

  if (jumps || !plausible)
    self->tentative.frames = 0;
  return jumps;
}

static void
follow (LmpEstimate *self, LmpPose pose)
{
  LmpVelocity *velocity = &self->velocity;

  /* What hides part of the target would bend its box. */
  if (self->state == LMP_STATE_DOUBTFUL)
    pose = (LmpPose){ pose.x, pose.y, self->pose.w, self->pose.h, self->pose.angle };

  double rate = self->state == LMP_STATE_TRACKED ? velocity_rate : doubtful_velocity_rate;

  velocity->x += rate * (pose.x - self->pose.x - velocity->x);
  velocity->y += rate * (pose.y - self->pose.y - velocity->y);
  velocity->spin +=
      spin_rate * (remainder (pose.angle - self->pose.angle, 2 * G_PI) - velocity->spin);
  self->pose = pose;
}

guint
lmp_estimate_update (LmpEstimate *self, LmpThresholds thresholds, const LmpCandidate *candidates,
                     guint count)
{
  Ranking best = rank (self, candidates, count);
  guint chosen = best.other;

  self->has_jumped = should_jump (self, candidates, best);
  if (self->has_jumped) {
    self->state = LMP_STATE_TRACKED;
    self->broken_frames = 0;
    self->unproven |= self->tentative.cost > proof_cost;
    self->pose = candidates[chosen].pose;
    self->velocity = (LmpVelocity){ 0 };
  } else if (self->state == LMP_STATE_LOST) {
    self->broken_frames = 0;
  } else {
    chosen = best.own;
    self->broken_frames = is_broken (self, &candidates[chosen]) ? self->broken_frames + 1 : 0;
    self->state = judge (self, thresholds, candidates[chosen].evidence.follow);
    if (self->state != LMP_STATE_LOST)
      follow (self, candidates[chosen].pose);
  }

  self->unsure_frames = self->state == LMP_STATE_TRACKED ? 0 : self->unsure_frames + 1;
  self->lost_frames = self->state == LMP_STATE_LOST ? self->lost_frames + 1 : 0;
  return chosen;
}
