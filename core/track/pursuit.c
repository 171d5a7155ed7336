/* A frame takes one round while all is well: a probe where the target should be. When that leaves
 * doubt, later rounds scan around it and probe the candidates that NCC likes best. */
#include <math.h>

#include "core/track/tracker-private.h"

#define NEAR_CANDIDATES 6
#define SWEEP_CANDIDATES 6
#define STOCK_CANDIDATES 3
#define STOCK_COST 8 /* a stock cascade's window costs about this many of a learned one */
#define RING_PLACES 2
#define RING_RADIUS 0.8
#define GOLDEN_ANGLE 2.39996
#define ROUTINE_SIZES 3
#define LOST_SIZES 9
#define CANDIDATE_PROBES 2
#define CANDIDATE_REACH 3 /* cells: a candidate's probe should not wander off to something else */
#define BIG_MOVE 0.35     /* sizes: beyond this the region's window dims the target */
#define FRESH_LOSS 12     /* frames */
#define YOUTH 25
#define LOOK_BACK_INTERVAL 4
#define MIN_VISIBLE 0.3
#define SAME_OBJECT 0.6 /* overlaps */
#define ALREADY_SEEN 0.6

static gboolean
uses (const LmpTracker *self, LmpTrackerParts part)
{
  return !(self->params.without & part);
}

static const LmpReading *
sighting_reading (const LmpTracker *self, const LmpTargetSighting *sighting)
{
  return lmp_survey_get_reading (&self->survey,
                                 lmp_survey_get_probe (&self->survey, sighting->probe)->reading);
}

static void
add_probe (LmpTracker *self, LmpTarget *target, LmpPose pose, float reach, float lasting_share)
{
  LmpLook *look = &target->look;
  LmpProbe probe = { target->slot,    0,     pose,          target->cells_w,
                     target->cells_h, reach, lasting_share, self->params.colour_share };

  if (look->n_sightings < LMP_MAX_SIGHTINGS)
    look->sightings[look->n_sightings++] =
        (LmpTargetSighting){ lmp_survey_add_probe (&self->survey, probe), pose };
}

void
lmp_pursuit_shortlist (LmpTracker *self, LmpTarget *target, int bank_slot, const LmpWindowFit *fit,
                       int count)
{
  LmpLook *look = &target->look;

  if (self->grids->len == 0)
    return;

  int first = lmp_finder_add (&self->finder, &self->survey, target->slot, bank_slot, fit,
                              self->grids, count);
  for (int i = 0; i < count; i++)
    look->candidates[look->n_candidates++] = first + i;
  g_array_set_size (self->grids, 0);
}

void
lmp_pursuit_add_ring (LmpTracker *self, LmpTarget *target, LmpPose pose, int count)
{
  for (int i = 0; i < count; i++) {
    double angle = GOLDEN_ANGLE * (target->age + i),
           out = RING_RADIUS / fmax (fabs (cos (angle)), fabs (sin (angle)));
    LmpPose place = lmp_pose_shift (pose, out * cos (angle), out * sin (angle));

    target->look.candidates[target->look.n_candidates++] =
        lmp_survey_add_place (&self->survey, target->slot, place);
  }
}

static void
scan (LmpTracker *self, LmpTarget *target, gboolean urgent)
{
  const LmpTrackParams *params = &self->params;
  const LmpBoosting *boosting = &target->boosting;
  gboolean lost = target->standing.state == LMP_STATE_LOST;
  guint budget = lost ? params->lost_budget : params->routine_budget;
  LmpSearch search = { boosting->fit, self->frame->width, self->frame->height,
                       target->standing.pose, budget / 2 };
  double radius = 1 + lmp_fuse_radius (params, &target->standing);
  LmpLook *look = &target->look;

  look->scanned = TRUE;
  if (!uses (self, LMP_PART_DETECTOR))
    return;

  look->windows = lmp_search_near (&search, radius, self->grids);
  if (self->grids->len > 0) {
    const LmpSearchGrid *grid = &g_array_index (self->grids, LmpSearchGrid, 0);
    look->searched = (LmpBox){ grid->first.x - grid->first.w / 2, grid->first.y - grid->first.h / 2,
                               grid->first.w + grid->columns * grid->step_x,
                               grid->first.h + grid->rows * grid->step_y };
  }
  lmp_pursuit_shortlist (self, target, boosting->bank_slot, &boosting->fit, NEAR_CANDIDATES);

  search.budget = budget - look->windows;
  look->windows +=
      lmp_search_sweep (&search, urgent ? LOST_SIZES : ROUTINE_SIZES, &target->sweep, self->grids);
  lmp_pursuit_shortlist (self, target, boosting->bank_slot, &boosting->fit, SWEEP_CANDIDATES);

  if (lost && lmp_stock_get_fit (self, target, &search.fit)) {
    search.budget = budget / STOCK_COST;
    look->windows += lmp_search_sweep (&search, LOST_SIZES, &target->stock_sweep, self->grids);
    lmp_pursuit_shortlist (self, target, self->stock_slot, &search.fit, STOCK_CANDIDATES);
  }
}

/* Whether to probe where a lost target was last seen: at first always, later the scan will do. */
static gboolean
should_look_back (const LmpTracker *self, const LmpTarget *target)
{
  const LmpStanding *standing = &target->standing;

  return !uses (self, LMP_PART_DETECTOR) || standing->unsure_frames < FRESH_LOSS ||
         (standing->suspect_frames == 0 && target->age % LOOK_BACK_INTERVAL == 0);
}

void
lmp_pursuit_begin (LmpTracker *self, LmpTarget *target)
{
  const LmpTrackParams *params = &self->params;
  const LmpStanding *standing = &target->standing;
  LmpPose pose = standing->pose;

  target->look = (LmpLook){ 0 };
  target->age++;
  lmp_rivals_age (&target->rivals);

  pose.x = CLAMP (pose.x + params->momentum * target->move_x, 0, self->frame->width);
  pose.y = CLAMP (pose.y + params->momentum * target->move_y, 0, self->frame->height);
  if (standing->state != LMP_STATE_LOST || should_look_back (self, target))
    add_probe (self, target, pose, params->reach, params->lasting_share);
  if (standing->suspect_frames > 0)
    add_probe (self, target, standing->suspect, params->reach / 2, params->find_lasting_share);

  if (standing->state != LMP_STATE_TRACKED) {
    scan (self, target, TRUE);
  } else if (target->age % (guint) params->scan_interval == 0) {
    scan (self, target, FALSE);
    lmp_pursuit_add_ring (self, target, pose, RING_PLACES);
  }
}

/* How much better colour tells the target from its surroundings than chance, 0..1. */
static double
colour_worth (const LmpUsual *usual)
{
  return CLAMP (2 * (usual->inside - usual->outside), 0, 1);
}

/* The reading's pose, with the shape filter's steps taken and mean shift's pull added. */
static LmpPose
refine_pose (const LmpTracker *self, const LmpTarget *target, const LmpReading *reading,
             double score)
{
  const LmpTrackParams *params = &self->params;
  double trust = CLAMP ((score - params->trust_score) / params->shape_trust_span,
                        params->least_shape_trust, 1);
  const LmpUsual *usual = &target->usual;
  double worth = colour_worth (usual), change[LMP_AXES];
  double across = (reading->mode_x - reading->peak_x) / target->cells_w - usual->mode_x;
  double down = (reading->mode_y - reading->peak_y) / target->cells_h - usual->mode_y;
  LmpPose pose = lmp_pose_shift (reading->pose, params->colour_pull * worth * across,
                                 params->colour_pull * worth * down);

  for (int axis = 0; axis < LMP_AXES; axis++)
    change[axis] =
        reading->shape[axis] * params->tuning.shape_steps[axis] * params->shape_gain[axis] * trust;
  change[1] -= params->aspect_pull * log ((double) (pose.w / pose.h / target->aspect)) / 2;

  double wider =
      params->spread_pull * worth * log ((reading->spread_x + 0.05) / (usual->spread_x + 0.05));
  double taller =
      params->spread_pull * worth * log ((reading->spread_y + 0.05) / (usual->spread_y + 0.05));
  pose.w = CLAMP (pose.w * exp (change[0] + change[1] + wider), LMP_MIN_BOX_SIDE,
                  2 * self->frame->width + LMP_MIN_BOX_SIDE);
  pose.h = CLAMP (pose.h * exp (change[0] - change[1] + taller), LMP_MIN_BOX_SIDE,
                  2 * self->frame->height + LMP_MIN_BOX_SIDE);
  pose.angle =
      remainder (pose.angle + change[2] - params->angle_pull * sinf (pose.angle), 2 * G_PI);
  return pose;
}

static gboolean
is_taken (const LmpTracker *self, const LmpTarget *target, const LmpPose *pose)
{
  for (guint i = 0; i < self->targets->len && !target->may_share; i++) {
    const LmpTarget *other = self->targets->pdata[i];

    if (other != target && other->standing.state == LMP_STATE_TRACKED &&
        lmp_pose_overlap (&other->standing.pose, pose) > SAME_OBJECT)
      return TRUE;
  }
  return lmp_rivals_has (&target->rivals, pose);
}

static void
score_sighting (const LmpTracker *self, const LmpTarget *target, LmpTargetSighting *sighting)
{
  const LmpReading *reading = sighting_reading (self, sighting);

  sighting->score = lmp_fuse_score (self->params.follow_weights, &target->usual, reading);
  sighting->find_score = lmp_fuse_score (self->params.find_weights, &target->usual, reading);
  sighting->find_score += self->params.youth_bonus * exp (-(double) target->lessons / YOUTH);
  sighting->peak = reading->peak;
  sighting->positive = reading->positive;
  sighting->pose = refine_pose (self, target, reading, sighting->score);
  sighting->is_rival = is_taken (self, target, &sighting->pose);
  if (lmp_pose_visible (&sighting->pose, self->frame->width, self->frame->height) < MIN_VISIBLE)
    sighting->score = sighting->find_score = -INFINITY;
}

/* How promising a candidate is, on the scale of relative scores. */
static double
promise (const LmpTracker *self, const LmpTarget *target, const LmpReading *reading)
{
  const LmpLook *look = &target->look;
  double cost = lmp_fuse_travel_cost (&self->params, &target->standing, &reading->pose);

  if (reading->slot < 0)
    return 0;
  for (guint i = 0; i < look->n_sightings; i++)
    if (lmp_pose_overlap (&reading->pose, &look->sightings[i].pose) > ALREADY_SEEN)
      return 0;
  cost += is_taken (self, target, &reading->pose) ? self->params.rival_cost : 0;
  if (!uses (self, LMP_PART_NCC))
    return 0.6 + (tanh (reading->strength / 16.0) * 4 - cost) / 50;
  return lmp_relative_score (reading->positive, reading->negative) - cost / 50;
}

static void
probe_candidates (LmpTracker *self, LmpTarget *target, double least)
{
  LmpLook *look = &target->look;

  look->probed_candidates = TRUE;
  for (int n = 0; n < CANDIDATE_PROBES; n++) {
    const LmpReading *best = NULL;
    double most = least;

    for (guint i = 0; i < look->n_candidates; i++) {
      const LmpReading *reading = lmp_survey_get_reading (&self->survey, look->candidates[i]);
      double value = promise (self, target, reading);

      if (value > most) {
        most = value;
        best = reading;
      }
    }
    if (best == NULL)
      return;

    /* The cascade's windows are upright: give the candidate the target's own shape and turn. */
    LmpPose pose = target->standing.pose;
    LmpBox box = lmp_pose_to_box (&pose);
    double size = lmp_pose_size (&best->pose) / sqrt (box.w * box.h);
    add_probe (self, target,
               (LmpPose){ best->pose.x, best->pose.y, pose.w * size, pose.h * size, pose.angle },
               CANDIDATE_REACH, self->params.find_lasting_share);
  }
}

/* Follows up the probe that carried the track on. Returns the match that a candidate must beat. */
static double
check_own (LmpTracker *self, LmpTarget *target, gboolean first_round)
{
  const LmpTrackParams *params = &self->params;
  double score = target->look.sightings[0].score;
  LmpReading reading = *sighting_reading (self, &target->look.sightings[0]);
  gboolean moved_far = hypotf (reading.peak_x, reading.peak_y) > BIG_MOVE * params->target_cells;

  if (first_round && moved_far && score < params->sure_score)
    add_probe (self, target, reading.pose, CANDIDATE_REACH, params->lasting_share);
  if (!target->look.scanned && score < params->scan_score)
    scan (self, target, TRUE);
  if (!uses (self, LMP_PART_NCC))
    return score >= params->sure_score;
  return lmp_relative_score (reading.positive, reading.negative);
}

void
lmp_pursuit_continue (LmpTracker *self, LmpTarget *target)
{
  LmpLook *look = &target->look;
  gboolean first_round = look->n_scored == 0, had_scanned = look->scanned;
  double to_beat = 0;

  for (; look->n_scored < look->n_sightings; look->n_scored++)
    score_sighting (self, target, &look->sightings[look->n_scored]);
  if (target->standing.state != LMP_STATE_LOST)
    to_beat = check_own (self, target, first_round);
  if (had_scanned && !look->probed_candidates)
    probe_candidates (self, target, MAX (to_beat, self->params.match));
}

static void
watch_rivals (LmpTracker *self, LmpTarget *target, gboolean sure)
{
  const LmpLook *look = &target->look;
  gboolean lost = target->standing.state == LMP_STATE_LOST;

  if (sure)
    lmp_rivals_clear_at (&target->rivals, &target->standing.pose);
  if (target->standing.broken_frames > LMP_PROBATION)
    lmp_rivals_observe (&target->rivals, &target->standing.pose, TRUE);
  for (guint i = 0; i < look->n_candidates && uses (self, LMP_PART_NCC); i++) {
    const LmpReading *reading = lmp_survey_get_reading (&self->survey, look->candidates[i]);

    if (reading->slot >= 0 &&
        lmp_likeness (&target->usual, reading) > self->params.rival_likeness &&
        (lost || lmp_pose_overlap (&reading->pose, &target->standing.pose) < 0.1))
      lmp_rivals_observe (&target->rivals, &reading->pose, sure);
  }
}

/* Whether this frame may teach what is remembered for good. As in TLD, a track that has jumped must
 * first prove itself against the early samples: it may be on a look-alike. */
static gboolean
is_sure (const LmpTracker *self, LmpTarget *target)
{
  const LmpTargetSighting *sighting = &target->look.sightings[target->look.chosen];

  if (target->standing.state != LMP_STATE_TRACKED || sighting->score < self->params.sure_score)
    return FALSE;

  const LmpReading *reading = sighting_reading (self, sighting);
  if (!uses (self, LMP_PART_NCC) ||
      lmp_relative_score (reading->early, reading->negative) >= self->params.proof_score)
    target->standing.unproven = FALSE;
  return !target->standing.unproven;
}

void
lmp_pursuit_decide (LmpTracker *self, LmpTarget *target)
{
  LmpStanding *standing = &target->standing, before = *standing;
  LmpLook *look = &target->look;

  look->chosen = lmp_fuse (&self->params, standing, look->sightings, look->n_sightings);

  double score = look->n_sightings > 0 ? look->sightings[look->chosen].score : -INFINITY;
  gboolean steady =
      before.state != LMP_STATE_LOST && standing->state != LMP_STATE_LOST && look->chosen == 0;
  target->confidence = lmp_fuse_confidence (
      standing->state == LMP_STATE_LOST ? MIN (score, self->params.lose_score) : score);
  target->move_x = steady ? (target->move_x + standing->pose.x - before.pose.x) / 2 : 0;
  target->move_y = steady ? (target->move_y + standing->pose.y - before.pose.y) / 2 : 0;

  /* What hides part of the target would bend its box. */
  if (standing->state == LMP_STATE_DOUBTFUL)
    standing->pose = (LmpPose){ standing->pose.x, standing->pose.y, before.pose.w, before.pose.h,
                                before.pose.angle };
  look->is_sure = is_sure (self, target);
  watch_rivals (self, target, look->is_sure);
}

void
lmp_pursuit_separate (LmpTracker *self)
{
  for (guint i = 0; i < self->targets->len; i++) {
    for (guint j = 0; j < i; j++) {
      LmpTarget *a = self->targets->pdata[i], *b = self->targets->pdata[j];
      LmpTarget *weaker = a->confidence <= b->confidence ? a : b;

      if (a->standing.state != LMP_STATE_LOST && b->standing.state != LMP_STATE_LOST &&
          !a->may_share && !b->may_share &&
          lmp_pose_overlap (&a->standing.pose, &b->standing.pose) > SAME_OBJECT) {
        weaker->standing.state = LMP_STATE_LOST;
        weaker->confidence = lmp_fuse_confidence (self->params.lose_score);
      }
    }
  }
}
