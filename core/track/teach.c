/* Decides what a target learns: much from a box that the user drew, a little from each trusted
 * frame, and nothing while it is doubtful or lost. */
#include <math.h>

#include "core/track/tracker-private.h"

#define CLEAR_OF_TARGET 0.2 /* the most that a negative may overlap it */
#define NEGATIVES_A_FRAME 4
#define MASK_INTERVAL 8

#define FRAME_POSITIVES 6
#define FRAME_BACKGROUND 3
#define FIRST_POSITIVES 96
#define FIRST_RING 16
#define MINING_ROUNDS 2
#define MINING_CANDIDATES 40
#define MINING_SIZES 5

static void
keep_sample (LmpTracker *self, LmpTarget *target, int reading, gboolean positive, gboolean pinned)
{
  const LmpReading *seen = lmp_survey_get_reading (&self->survey, reading);
  int index = lmp_memory_add (&target->memory, positive, pinned,
                              positive ? seen->nearest_positive : seen->nearest_negative);

  if (index >= 0)
    lmp_learner_add_keep (&self->learner, (LmpKeep){ target->slot, reading, index });
}

void
lmp_teach_sync_memory (LmpTracker *self, LmpTarget *target)
{
  lmp_memory_get_kinds (&target->memory, target->kinds);
  lmp_models_write (&self->models, self->queue, target->slot, LMP_MODEL_SAMPLES,
                    offsetof (LmpSampleStore, kinds), target->kinds, sizeof target->kinds);
}

void
lmp_teach_run (LmpTracker *self)
{
  lmp_learner_run (&self->learner, &self->survey, &self->models, &self->params.tuning);
  lmp_booster_run (&self->booster, self->queue, &self->survey.image, &self->models,
                   &self->finder.bank);
}

/* The frame's candidates that are clear of the target teach the cascade, and up to @most of those
 * that NCC could confuse with it become samples. None that is @too_like it is trusted to be wrong.
 */
static void
keep_negatives (LmpTracker *self, LmpTarget *target, guint most, double confusion, double too_like)
{
  const LmpLook *look = &target->look;

  for (guint i = 0; i < look->n_candidates; i++) {
    const LmpReading *reading = lmp_survey_get_reading (&self->survey, look->candidates[i]);

    if (reading->slot < 0 || reading->early > too_like ||
        lmp_pose_overlap (&reading->pose, &target->standing.pose) > CLEAR_OF_TARGET)
      continue;
    if (!(self->params.without & LMP_PART_DETECTOR))
      lmp_booster_add_negative (&self->booster, &target->boosting, reading->pose);
    if (most > 0 && lmp_relative_score (reading->positive, reading->negative) > confusion) {
      keep_sample (self, target, look->candidates[i], FALSE, FALSE);
      most--;
    }
  }
}

static void
follow_usual (LmpUsual *usual, const LmpReading *reading, float rate, float floor)
{
  usual->peak += rate * (reading->peak - usual->peak);
  usual->lasting += rate * (reading->lasting - usual->lasting);
  usual->positive = MAX (usual->positive + rate * (reading->positive - usual->positive), floor);
  usual->inside += rate * (reading->inside - usual->inside);
  usual->outside += rate * (reading->outside - usual->outside);
}

/* The lesson that the target is at @pose in what @index saw. */
static LmpLesson
make_lesson (const LmpTracker *self, int index, const LmpPose *pose)
{
  const LmpProbe *probe = lmp_survey_get_probe (&self->survey, index);
  const LmpPose *seen = &probe->pose;
  const float *steps = self->params.tuning.shape_steps;
  float dx = pose->x - seen->x, dy = pose->y - seen->y, c = cosf (seen->angle),
        s = sinf (seen->angle);
  float wider = logf (pose->w / seen->w), taller = logf (pose->h / seen->h);

  return (LmpLesson){
    .slot = probe->slot,
    .probe = index,
    .reading = probe->reading,
    .x = (c * dx + s * dy) * probe->cells_w / seen->w,
    .y = (c * dy - s * dx) * probe->cells_h / seen->h,
    .cells_w = probe->cells_w,
    .cells_h = probe->cells_h,
    .shape = { (wider + taller) / 2 / steps[0], (wider - taller) / 2 / steps[1],
               remainderf (pose->angle - seen->angle, 2 * G_PI) / steps[2] },
  };
}

/* The same lesson for the lasting filter alone. */
static void
teach_lasting (LmpTracker *self, LmpLesson lesson, float stiffness, float leak)
{
  lesson.lasting = TRUE;
  lesson.stiffness = stiffness;
  lesson.leak = leak;
  lesson.shape_rate = lesson.colour_rate = lesson.mask_rate = 0;
  lmp_learner_add_lesson (&self->learner, &lesson);
}

static void
teach_samples (LmpTracker *self, LmpTarget *target, const LmpLesson *lesson)
{
  const LmpTrackParams *params = &self->params;
  const LmpReading *reading = lmp_survey_get_reading (&self->survey, lesson->reading);
  guint32 revision = target->memory.revision;

  if (reading->positive < params->novelty)
    keep_sample (self, target, lesson->reading, TRUE, FALSE);
  keep_negatives (self, target, NEGATIVES_A_FRAME, params->confusion,
                  reading->early + params->negative_margin);
  if (target->memory.revision != revision)
    lmp_teach_sync_memory (self, target);

  if (target->look.scanned && !(params->without & LMP_PART_DETECTOR)) {
    lmp_booster_add_positives (&self->booster, &target->boosting, target->standing.pose,
                               FRAME_POSITIVES);
    lmp_booster_add_background (&self->booster, &target->boosting, target->standing.pose,
                                self->frame->width, self->frame->height, FRAME_BACKGROUND);
  }
}

void
lmp_teach_frame (LmpTracker *self, LmpTarget *target)
{
  const LmpTrackParams *params = &self->params;
  const LmpTargetSighting *sighting = &target->look.sightings[target->look.chosen];

  if (target->standing.state == LMP_STATE_LOST)
    return;

  LmpLesson lesson = make_lesson (self, sighting->probe, &target->standing.pose);
  const LmpReading *reading = lmp_survey_get_reading (&self->survey, lesson.reading);
  if (target->standing.state == LMP_STATE_DOUBTFUL) {
    follow_usual (&target->usual, reading,
                  target->standing.broken_frames > 0 ? 0 : params->doubt_rate,
                  params->least_usual_match);
    return;
  }
  target->lessons++;
  follow_usual (&target->usual, reading, MAX (params->usual_rate, 1.0f / (target->lessons + 1)),
                params->least_usual_match);
  if (target->frozen)
    return;

  lesson.stiffness = params->stiffness;
  lesson.leak = params->leak;
  lesson.shape_rate = params->shape_rate;
  lesson.colour_rate = params->colour_rate;
  lesson.mask_rate = target->lessons % MASK_INTERVAL == 0 ? params->mask_rate : 0;
  lmp_learner_add_lesson (&self->learner, &lesson);
  if (target->look.is_sure) {
    teach_samples (self, target, &lesson);
    if (target->lessons % (guint) params->lasting_interval == 0)
      teach_lasting (self, lesson, params->lasting_stiffness, params->lasting_leak);
  }
  if (!(params->without & LMP_PART_DETECTOR))
    lmp_booster_train (&self->booster, &target->boosting, &self->finder.bank, params->stumps);
}

static void
run_and_wait (LmpTracker *self)
{
  lmp_teach_run (self);
  lmp_queue_finish (self->queue, NULL);
}

static int
probe_still (LmpTracker *self, LmpTarget *target)
{
  return lmp_survey_add_probe (&self->survey,
                               (LmpProbe){ target->slot, 0, target->standing.pose, target->cells_w,
                                           target->cells_h, 0, self->params.lasting_share });
}

/* The filters and the colour model start afresh: after a slip they describe the wrong thing. */
static void
reset_followers (LmpTracker *self, LmpTarget *target)
{
  const LmpPose *pose = &target->standing.pose;
  double stretch = pow (CLAMP (pose->w / pose->h, 0.25, 4), self->params.stretch / 2);
  float whole_box[LMP_MASK_SIDE * LMP_MASK_SIDE];

  target->aspect = pose->w / pose->h;
  target->cells_w = self->params.target_cells * stretch;
  target->cells_h = self->params.target_cells / stretch;
  for (guint i = 0; i < G_N_ELEMENTS (whole_box); i++)
    whole_box[i] = 1;
  lmp_models_reset (&self->models, self->queue, target->slot, LMP_MODEL_FILTER);
  lmp_models_reset (&self->models, self->queue, target->slot, LMP_MODEL_SHAPE);
  lmp_models_reset (&self->models, self->queue, target->slot, LMP_MODEL_COLOUR);
  lmp_models_write (&self->models, self->queue, target->slot, LMP_MODEL_COLOUR,
                    offsetof (LmpColourModel, mask), whole_box, sizeof whole_box);
  lmp_queue_finish (self->queue, NULL);
}

static gboolean
teach_followers (LmpTracker *self, LmpTarget *target, GError **error)
{
  const LmpTrackParams *params = &self->params;
  int probe = probe_still (self, target);

  if (!lmp_tracker_measure (self, error))
    return FALSE;

  LmpLesson lesson = make_lesson (self, probe, &target->standing.pose);
  keep_sample (self, target, lesson.reading, TRUE, TRUE);
  target->placed_serial = target->memory.revision;
  lmp_teach_sync_memory (self, target);

  /* The colours and the mask refine each other, and the filter settles within the mask. */
  lesson.stiffness = params->first_stiffness;
  lesson.leak = params->first_leak;
  for (int i = 0; i < params->first_lessons; i++) {
    lesson.shape_rate = i == 0 && params->shape_rate > 0;
    lesson.colour_rate = i < 2 && params->colour_rate > 0;
    lesson.mask_rate = i < 2 && params->mask_rate > 0;
    lmp_learner_add_lesson (&self->learner, &lesson);
    teach_lasting (self, lesson, lesson.stiffness, lesson.leak);
    run_and_wait (self);
  }
  return TRUE;
}

/* The box matches itself better than any later frame will, so less than that is taken as usual. */
static gboolean
take_usual (LmpTracker *self, LmpTarget *target, GError **error)
{
  LmpLook *look = &target->look;

  *look = (LmpLook){ .sightings = { { probe_still (self, target), target->standing.pose } },
                     .n_sightings = 1 };
  lmp_pursuit_add_ring (self, target, target->standing.pose, FIRST_RING);
  if (!lmp_tracker_measure (self, error))
    return FALSE;

  const LmpReading *own = lmp_survey_get_reading (
      &self->survey, lmp_survey_get_probe (&self->survey, look->sightings[0].probe)->reading);
  target->usual = (LmpUsual){
    0.6f * own->peak,
    0.6f * own->lasting,
    0.88f,
    own->inside,
    own->outside,
    own->mode_x / target->cells_w,
    own->mode_y / target->cells_h,
    own->spread_x,
    own->spread_y,
  };
  keep_negatives (self, target, FIRST_RING, 0, 1);
  lmp_teach_sync_memory (self, target);
  return TRUE;
}

/* Trains the cascade, and then again with the windows that it got most wrong. */
static gboolean
teach_cascade (LmpTracker *self, LmpTarget *target, GError **error)
{
  LmpBoosting *boosting = &target->boosting;
  LmpSearch search = { boosting->fit, self->frame->width, self->frame->height,
                       target->standing.pose, self->params.lost_budget };

  lmp_booster_add_positives (&self->booster, boosting, search.pose, FIRST_POSITIVES);
  lmp_booster_add_background (&self->booster, boosting, search.pose, search.width, search.height,
                              LMP_BOOST_HELD_OUT);
  for (int round = 0; round < MINING_ROUNDS; round++) {
    lmp_booster_train (&self->booster, boosting, &self->finder.bank, LMP_STUMPS);
    run_and_wait (self);

    target->look.n_candidates = 0;
    lmp_search_sweep (&search, MINING_SIZES, &target->sweep, self->grids);
    lmp_pursuit_shortlist (self, target, boosting->bank_slot, &boosting->fit, MINING_CANDIDATES);
    if (!lmp_tracker_measure (self, error))
      return FALSE;
    keep_negatives (self, target, MINING_CANDIDATES / 2, 0, 1);
    lmp_teach_sync_memory (self, target);
  }
  lmp_booster_train (&self->booster, boosting, &self->finder.bank, LMP_STUMPS);
  return TRUE;
}

gboolean
lmp_teach_box (LmpTracker *self, LmpTarget *target, LmpPose pose, GError **error)
{
  LmpStanding before = target->standing;
  gboolean is_new = target->memory.revision == 0;

  /* If it was following something else, what it has learned since the last box is suspect. */
  if (!is_new && before.state != LMP_STATE_LOST &&
      lmp_pose_overlap (&before.pose, &pose) < CLEAR_OF_TARGET)
    lmp_memory_forget_since (&target->memory, target->placed_serial);
  target->standing =
      (LmpStanding){ LMP_STATE_TRACKED, pose, 0, self->frame->width, self->frame->height };
  target->confidence = 1;
  target->move_x = target->move_y = 0;
  target->lessons = 0;
  lmp_rivals_clear_at (&target->rivals, &pose);

  reset_followers (self, target);
  if (is_new) {
    int width, height;

    lmp_boosting_choose_window (target->aspect, &width, &height);
    lmp_boosting_start (&target->boosting, target->slot, width, height, self->queue, &self->models,
                        &self->finder.bank);
  }

  /* Many boxes may be placed on one frame, so each keeps only the probe that explains it. */
  guint probes = self->survey.probes->len, readings = self->survey.readings->len;
  if (!teach_followers (self, target, error))
    return FALSE;
  lmp_survey_rewind (&self->survey, probes, readings);
  if (!take_usual (self, target, error) ||
      (!(self->params.without & LMP_PART_DETECTOR) && !teach_cascade (self, target, error)))
    return FALSE;
  lmp_teach_run (self);
  lmp_survey_rewind (&self->survey, probes + 1, readings + 1);
  target->look.n_candidates = 0;
  return lmp_queue_finish (self->queue, error);
}
