#include "core/track/fuse.h"

#include <math.h>

#include "core/track/pose.h"

#define SAME_PLACE 0.3    /* sightings that overlap more are of one object */
#define SUSPECT_DRIFT 0.7 /* how far a suspect may move in a frame, in its sizes */
#define LEAST_PEAK 0.1    /* a blank picture gives less, however usual that is for it */
#define MAX_TRAVEL_COST 3
#define LONG_ABSENCE 100.0 /* frames */

double
lmp_relative_score (double positive, double negative)
{
  return (1 - negative + 1e-3) / (2 - negative - positive + 2e-3);
}

double
lmp_likeness (const LmpUsual *usual, const LmpReading *reading)
{
  return (reading->positive - 0.5) / MAX (usual->positive - 0.5, 0.05);
}

static double
log_share (double value, double usual)
{
  return log (CLAMP (value / MAX (usual, 1e-3), 0.05, 1.2));
}

double
lmp_fuse_score (const float *weights, const LmpUsual *usual, const LmpReading *reading)
{
  double cues[LMP_N_CUES], score = 0;

  cues[LMP_CUE_ONE] = 1;
  cues[LMP_CUE_PEAK] = log_share (reading->peak, MAX (usual->peak, LEAST_PEAK));
  cues[LMP_CUE_LASTING] = log_share (reading->lasting, MAX (usual->lasting, LEAST_PEAK));
  cues[LMP_CUE_CONTRAST] =
      CLAMP (reading->inside - reading->outside - (usual->inside - usual->outside), -0.5, 0.1);
  cues[LMP_CUE_LIKENESS] = log_share (lmp_likeness (usual, reading), 1);
  cues[LMP_CUE_RELATIVE] = lmp_relative_score (reading->positive, reading->negative) - 0.6;
  cues[LMP_CUE_CONSERVATIVE] = lmp_relative_score (reading->early, reading->negative) - 0.6;
  cues[LMP_CUE_COLOUR] = log_share (reading->inside, usual->inside);
  for (int i = 0; i < LMP_N_CUES; i++)
    score += weights[i] * cues[i];
  return score;
}

double
lmp_fuse_confidence (double score)
{
  return 1 / (1 + exp (-score));
}

double
lmp_fuse_radius (const LmpTrackParams *params, const LmpStanding *standing)
{
  return params->near_radius + params->radius_growth * standing->unsure_frames;
}

static gboolean
is_suspect (const LmpStanding *standing, const LmpPose *pose)
{
  return standing->suspect_frames > 0 &&
         lmp_pose_distance (&standing->suspect, pose) <= SUSPECT_DRIFT;
}

/* How far the box is from the frame's nearest edge, in its sizes. */
static double
edge_gap (const LmpStanding *standing, const LmpPose *pose)
{
  LmpBox box = lmp_pose_to_box (pose);
  double across = MIN (box.x, standing->width - box.x - box.w),
         down = MIN (box.y, standing->height - box.y - box.h);

  return MIN (across, down) / lmp_pose_size (pose);
}

double
lmp_fuse_travel_cost (const LmpTrackParams *params, const LmpStanding *standing,
                      const LmpPose *pose)
{
  double distance = lmp_pose_distance (&standing->pose, pose) / lmp_fuse_radius (params, standing);
  double cost = params->distance_cost * log1p (4 * distance * distance) +
                params->absence_cost * MIN (standing->unsure_frames / LONG_ABSENCE, 1);

  /* What went out over an edge comes back over one. */
  if (standing->unsure_frames < LMP_LONG_GONE && edge_gap (standing, &standing->pose) < 0)
    cost += params->exit_cost * CLAMP (edge_gap (standing, pose), 0.4, 1);
  cost = MIN (cost, MAX_TRAVEL_COST);
  /* A suspect that was followed to where it is has paid for the way already. */
  return is_suspect (standing, pose) ? MIN (cost, standing->suspect_cost) : cost;
}

static double
merit (const LmpTrackParams *params, const LmpStanding *standing, const LmpTargetSighting *sighting)
{
  return sighting->find_score - lmp_fuse_travel_cost (params, standing, &sighting->pose) -
         (sighting->is_rival ? params->rival_cost : 0);
}

/* Adds a frame's @evidence for @pose, and says whether there is now enough to go there. A place
 * that keeps being seen gathers evidence; one poor frame only takes some away. */
static gboolean
confirm (const LmpTrackParams *params, LmpStanding *standing, const LmpPose *pose, double evidence)
{
  gboolean is_far = lmp_pose_distance (&standing->pose, pose) > params->near_radius;

  if (!is_suspect (standing, pose)) {
    standing->suspect_frames = 0;
    standing->suspect_evidence = 0;
  }
  standing->suspect_cost = lmp_fuse_travel_cost (params, standing, pose);
  standing->suspect = *pose;
  standing->suspect_frames++;
  standing->suspect_evidence = MAX (standing->suspect_evidence + evidence, 0);
  if (!is_far && standing->unsure_frames < 2)
    return evidence >= 0;
  return standing->suspect_evidence >=
             params->jump_evidence + params->travel_evidence * standing->suspect_cost &&
         (!is_far || standing->suspect_frames >= 2);
}

/* An object changes little from one frame to the next. If both the filter and NCC see a break that
 * does not heal, as blur would, then something else has taken its place, however alike. */
static gboolean
is_broken (const LmpTrackParams *params, const LmpStanding *standing,
           const LmpTargetSighting *sighting)
{
  gboolean peak_fell = sighting->peak < params->break_peak * standing->last_peak;
  gboolean match_fell = sighting->positive < standing->last_positive - params->break_match;

  if (standing->state != LMP_STATE_TRACKED && standing->broken_frames == 0)
    return FALSE;
  return (peak_fell || (params->without & LMP_PART_FILTER)) &&
         (match_fell || (params->without & LMP_PART_NCC));
}

static LmpState
judge (const LmpTrackParams *params, const LmpStanding *standing, double score)
{
  if (standing->broken_frames > LMP_PROBATION ||
      score < MIN (params->lose_score + params->doubt_cost * standing->unsure_frames,
                   params->trust_score))
    return LMP_STATE_LOST;
  return standing->broken_frames > 0 || score < params->trust_score ? LMP_STATE_DOUBTFUL
                                                                    : LMP_STATE_TRACKED;
}

/* The best sighting of the object that was being followed, and the best of any other. */
typedef struct {
  guint own, other;
  double other_merit;
} Contest;

static Contest
compare (const LmpTrackParams *params, const LmpStanding *standing,
         const LmpTargetSighting *sightings, guint count)
{
  gboolean was_lost = standing->state == LMP_STATE_LOST;
  Contest best = { 0, 0, -INFINITY };

  for (guint i = was_lost ? 0 : 1; i < count; i++) {
    if (!was_lost && lmp_pose_overlap (&sightings[i].pose, &sightings[0].pose) > SAME_PLACE) {
      if (sightings[i].score >
          MAX (sightings[best.own].score, sightings[0].score + params->refit_margin))
        best.own = i;
    } else if (merit (params, standing, &sightings[i]) > best.other_merit) {
      best.other_merit = merit (params, standing, &sightings[i]);
      best.other = i;
    }
  }
  return best;
}

static gboolean
should_jump (const LmpTrackParams *params, LmpStanding *standing,
             const LmpTargetSighting *sightings, Contest best)
{
  gboolean was_lost = standing->state == LMP_STATE_LOST;
  double needed = was_lost
                      ? params->find_score
                      : MAX (params->find_score, sightings[best.own].find_score + params->loyalty);
  gboolean plausible = best.other_merit >= needed - (was_lost ? params->suspect_slack : 0);
  gboolean jumps = plausible && confirm (params, standing, &sightings[best.other].pose,
                                         best.other_merit - needed);

  if (jumps || !plausible)
    standing->suspect_frames = 0;
  return jumps;
}

guint
lmp_fuse (const LmpTrackParams *params, LmpStanding *standing, const LmpTargetSighting *sightings,
          guint count)
{
  Contest best = compare (params, standing, sightings, count);
  guint chosen = best.other;

  if (should_jump (params, standing, sightings, best)) {
    standing->state = LMP_STATE_TRACKED;
    standing->broken_frames = 0;
    standing->unproven |= standing->suspect_cost > params->proof_cost;
  } else if (standing->state == LMP_STATE_LOST) {
    standing->broken_frames = 0;
  } else {
    chosen = best.own;
    standing->broken_frames =
        is_broken (params, standing, &sightings[chosen]) ? standing->broken_frames + 1 : 0;
    standing->state = judge (params, standing, sightings[chosen].score);
  }

  standing->unsure_frames++;
  if (standing->state != LMP_STATE_LOST)
    standing->pose = sightings[chosen].pose;
  if (standing->state == LMP_STATE_TRACKED) {
    standing->unsure_frames = 0;
    standing->last_peak = sightings[chosen].peak;
    standing->last_positive = sightings[chosen].positive;
  }
  return chosen;
}
