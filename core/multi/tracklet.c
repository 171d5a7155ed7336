#include "core/multi/tracklet.h"

#include <math.h>

/* The terms of the log-likelihood ratio of a match. */
#define PRIOR 11
#define STRENGTH_WEIGHT 2.4
#define ABSENCE_WEIGHT 0.25
#define OTHER_CLASS 4
#define LIKENESS_WEIGHT 25
#define LIKENESS_MARGIN 0.08 /* below the baseline, where a look speaks neither for nor against */
#define LIKENESS_FLOOR 5 /* a look may change all at once, so it can count only so much against */

#define MOST_STRENGTH 2
#define WEAK_NOISE 0.4 /* the power of the strength by which a detection's error falls */
#define FOLLOWED_NOISE 1.5
#define DETECTION_SHARE 0.3 /* of the box that is reported, beside the filter's */
#define CONFIDENCE_RATE 0.3

#define FIRST_BASELINE 0.85
#define MOST_BASELINE 0.92
#define LEARNING_RATE 0.1
#define RECOGNITION_MARGIN 0.06

/* Shares of a box: covered by another object, or within the frame. */
#define CLEAR_VIEW 0.4
#define HIDDEN 0.5
#define BRIDGE_COVER 0.3
#define INSIDE 0.7
#define EDGE 0.15

/* Times, in ticks. */
#define PROOF 3 /* the support that confirms a tracklet */
#define PROOF_PATIENCE 2
#define MOST_SUPPORT 55
#define WEAK_COST 0.3
#define COAST_IN_SIGHT 2
#define COAST_HIDDEN 20
#define RETIREMENT 120
#define SCENERY_AGE 45
#define SCENERY_MEMORY 1800

/* What shows that an object is no scenery. */
#define CERTAINTY_RATE 0.05
#define CERTAIN_SHARE 0.6
#define LEAST_MOVE 0.25 /* of its size */
#define MOVING_HITS 3

#define FRAMING_RATE 0.02
#define ASTRAY 0.5 /* the overlap below which the tracker has slid off its object */

void
lmp_tracklet_predict (LmpTracklet *self, double ticks, const LmpSceneChange *scene)
{
  if (self->state != LMP_STATE_LOST)
    self->last_box = self->box;
  if (self->detection < 0)
    self->streak = 0;
  self->detection = -1;
  self->followed = LMP_STATE_LOST;
  self->is_recognised = self->was_misled = FALSE;
  self->last_ticks = ticks;
  self->age += ticks;
  self->unseen += ticks;
  self->unplaced += ticks;
  self->unsupported += ticks;
  self->support -= ticks;
  self->pan_x += scene->pan_x;
  self->pan_y += scene->pan_y;

  lmp_kalman_shift (&self->kalman, scene->pan_x, scene->pan_y);
  /* Scenery that is hidden stays where it is. */
  if (!self->is_scenery || self->streak > 0)
    lmp_kalman_predict (&self->kalman, ticks);
  if (self->is_bridged) {
    lmp_kalman_shift (&self->bridged, scene->pan_x, scene->pan_y);
    lmp_kalman_predict (&self->bridged, ticks);
  }
  if (self->is_drawn && self->state != LMP_STATE_LOST)
    lmp_tracklet_follow (self, &self->last_box, self->state);
  else
    self->box = lmp_kalman_get_box (self->is_bridged ? &self->bridged : &self->kalman);
}

double
lmp_detected_box_estimate_noise (const LmpDetectedBox *self)
{
  return self->strength > 0 ? pow (MIN (self->strength, MOST_STRENGTH), -WEAK_NOISE)
                            : FOLLOWED_NOISE;
}

gboolean
lmp_tracklet_reaches (const LmpTracklet *self, const LmpBox *box)
{
  return (self->is_drawn && self->state == LMP_STATE_LOST) ||
         lmp_kalman_reaches (&self->kalman, box) ||
         (self->is_bridged && lmp_kalman_reaches (&self->bridged, box));
}

static double
judge_motion (const LmpKalman *kalman, const LmpDetectedBox *detection)
{
  return lmp_kalman_judge (kalman, &detection->box, lmp_detected_box_estimate_noise (detection));
}

/* The filter that foretold @detection better. */
static const LmpKalman *
choose_filter (const LmpTracklet *self, const LmpDetectedBox *detection)
{
  return self->is_bridged &&
                 judge_motion (&self->bridged, detection) > judge_motion (&self->kalman, detection)
             ? &self->bridged
             : &self->kalman;
}

double
lmp_tracklet_judge (const LmpTracklet *self, const LmpDetectedBox *detection, double likeness)
{
  double ratio = PRIOR + judge_motion (choose_filter (self, detection), detection) +
                 STRENGTH_WEIGHT * log (MIN (detection->strength, MOST_STRENGTH)) -
                 ABSENCE_WEIGHT * log (MAX (self->unplaced, 1));

  if (self->class >= 0 && detection->class != self->class)
    ratio -= OTHER_CLASS;
  if (!isnan (likeness))
    ratio += MAX (LIKENESS_WEIGHT * (likeness - self->baseline + LIKENESS_MARGIN), -LIKENESS_FLOOR);
  return ratio;
}

/* Boyer and Moore's vote, which finds a majority with one counter. */
static void
vote (LmpTracklet *self, int class)
{
  if (self->class_lead == 0)
    self->class = class;
  self->class_lead += class == self->class ? 1 : -1;
}

void
lmp_tracklet_detect (LmpTracklet *self, const LmpDetectedBox *detection)
{
  if (self->is_bridged) {
    self->was_misled = lmp_box_overlap (&self->box, &detection->box) < ASTRAY;
    self->kalman = *choose_filter (self, detection);
    self->is_bridged = FALSE;
  }
  if (self->hits++ == 0) {
    self->kalman = lmp_kalman_start (&detection->box);
    self->confidence = detection->score;
    self->origin = detection->box;
  } else {
    lmp_kalman_correct (&self->kalman, &detection->box,
                        lmp_detected_box_estimate_noise (detection));
    self->confidence += CONFIDENCE_RATE * (detection->score - self->confidence);
  }
  vote (self, detection->class);

  /* A detection pays for its own frame. A sure one earns more, and a weak one falls short. */
  double earned = detection->strength >= 1 ? MIN (detection->strength, MOST_STRENGTH) : -WEAK_COST;
  double ticks = MAX (self->last_ticks, 1);
  self->support = MIN (MAX (self->support + self->last_ticks, 0) + earned * ticks, MOST_SUPPORT);
  self->certainty += ticks * CERTAINTY_RATE *
                     ((detection->is_certain && detection->strength >= 1) - self->certainty);
  self->certain_hits += detection->is_certain;
  self->unseen = self->unplaced = 0;
  self->streak++;
  self->detected = detection->box;
  self->is_recognised = detection->strength >= 1;

  LmpBox filtered = lmp_kalman_get_box (&self->kalman);
  if (!self->is_drawn)
    self->box = lmp_box_mix (&filtered, &detection->box, DETECTION_SHARE);
}

/* A still object matches itself almost exactly, which it cannot do before another background. */
static double
get_recognition_level (const LmpTracklet *self)
{
  return MIN (self->baseline, MOST_BASELINE) - RECOGNITION_MARGIN;
}

void
lmp_tracklet_learn (LmpTracklet *self, const LmpSignature *signature, double likeness)
{
  self->is_recognised &=
      self->views > 0 && self->cover < CLEAR_VIEW && likeness > get_recognition_level (self);
  if (self->views == 0) {
    self->signature = *signature;
    self->baseline = FIRST_BASELINE;
    self->views++;
  } else if (self->cover < CLEAR_VIEW) {
    double share = MAX (1.0 / (self->views + 1), LEARNING_RATE);

    self->views++;
    lmp_signature_blend (&self->signature, signature, share);
    if (!isnan (likeness))
      self->baseline += share * (likeness - self->baseline);
  }
}

void
lmp_tracklet_follow (LmpTracklet *self, const LmpBox *box, LmpState state)
{
  if (!self->is_bridged)
    self->bridged = self->kalman;
  self->is_bridged = TRUE;
  lmp_kalman_correct (&self->bridged, box, FOLLOWED_NOISE);
  self->box = *box;
  self->followed = state;
  self->unplaced = 0;
}

static double
share_inside (const LmpBox *box, int width, int height)
{
  LmpBox inside = lmp_box_clip (box, width, height);

  return inside.w * inside.h / (box->w * box->h);
}

/* A prediction alone is trusted for a moment, and for longer where another object explains why
 * nothing was detected. */
static gboolean
may_coast (const LmpTracklet *self, int width, int height)
{
  return self->state != LMP_STATE_LOST && share_inside (&self->box, width, height) > INSIDE &&
         self->unplaced <= (self->cover > HIDDEN ? COAST_HIDDEN : COAST_IN_SIGHT);
}

/* The pan is only an estimate, so the object must have moved both with and without it. */
static gboolean
has_moved (const LmpTracklet *self)
{
  double dx = lmp_box_centre_x (&self->box) - lmp_box_centre_x (&self->origin);
  double dy = lmp_box_centre_y (&self->box) - lmp_box_centre_y (&self->origin);

  return MIN (hypot (dx, dy), hypot (dx - self->pan_x, dy - self->pan_y)) >
         LEAST_MOVE * sqrt (self->origin.w * self->origin.h);
}

static LmpBox
apply_framing (const LmpTracklet *self)
{
  const LmpBox *unit = &self->detected, *framing = &self->framing;

  return (LmpBox){ unit->x + framing->x * unit->w, unit->y + framing->y * unit->h,
                   framing->w * unit->w, framing->h * unit->h };
}

static void
learn_framing (LmpTracklet *self)
{
  const LmpBox *unit = &self->detected, *box = &self->box;
  LmpBox framing = { (box->x - unit->x) / unit->w, (box->y - unit->y) / unit->h, box->w / unit->w,
                     box->h / unit->h };

  self->framing = lmp_box_mix (&self->framing, &framing, self->framing.w > 0 ? FRAMING_RATE : 1);
}

void
lmp_tracklet_settle (LmpTracklet *self, int width, int height)
{
  if (self->is_drawn) {
    if (self->is_recognised && self->state == LMP_STATE_TRACKED)
      learn_framing (self);
    return;
  }
  if (self->support <= 0 || share_inside (&self->box, width, height) <= 0)
    self->state = LMP_STATE_LOST;
  else if (self->detection >= 0)
    self->state = LMP_STATE_TRACKED;
  else if (self->followed != LMP_STATE_LOST)
    self->state = self->followed;
  else
    self->state = may_coast (self, width, height) ? LMP_STATE_DOUBTFUL : LMP_STATE_LOST;
  if (self->state == LMP_STATE_TRACKED)
    self->unsupported = 0;

  self->is_real |= self->certainty > CERTAIN_SHARE ||
                   (self->is_recognised && self->streak >= MOVING_HITS && has_moved (self));
  /* An object that was only glimpsed, or whose score wavers, builds up no certainty. So all its
   * detections count too, for as long as they speak for it. */
  self->is_scenery = !self->is_real && self->id != 0 && self->age > SCENERY_AGE &&
                     self->certain_hits <= CERTAIN_SHARE * self->hits;
}

gboolean
lmp_tracklet_is_proven (const LmpTracklet *self)
{
  return self->support >= PROOF && self->hits > 1;
}

gboolean
lmp_tracklet_is_shown (const LmpTracklet *self)
{
  return self->id != 0 && !self->is_dismissed && !self->is_scenery;
}

/* Whether a box from @start, of @size, is at the end of 0..@length that it moves towards. */
static gboolean
is_leaving (double start, double size, double velocity, int length)
{
  return (velocity < 0 ? start : length - start - size) < EDGE * size;
}

gboolean
lmp_tracklet_may_be_bridged (const LmpTracklet *self, int width, int height)
{
  const LmpBox *box = &self->last_box;
  double across = self->kalman.x.velocity, down = self->kalman.y.velocity;

  return lmp_tracklet_is_shown (self) && self->is_real && !self->is_drawn && self->support > 0 &&
         self->cover <= BRIDGE_COVER && !is_leaving (box->x, box->w, across, width) &&
         !(fabs (down) > fabs (across) && is_leaving (box->y, box->h, down, height));
}

gboolean
lmp_tracklet_is_over (const LmpTracklet *self, int width, int height)
{
  if (self->is_drawn)
    return FALSE;
  if (self->id == 0)
    return self->unseen > PROOF_PATIENCE * MAX (self->last_ticks, 1) || self->support <= -PROOF;
  return (self->is_scenery ? self->unseen > SCENERY_MEMORY : self->unsupported > RETIREMENT) ||
         share_inside (&self->box, width, height) <= 0;
}

void
lmp_tracklet_draw (LmpTracklet *self, const LmpResult *result)
{
  self->id = result->id;
  self->is_drawn = TRUE;
  self->is_real = TRUE;
  self->is_dismissed = self->is_scenery = FALSE;
  self->state = result->state;
  if (result->state != LMP_STATE_LOST)
    self->box = result->box;
  if (self->hits == 0 && result->state != LMP_STATE_LOST)
    self->kalman = self->bridged = lmp_kalman_start (&result->box);
}

double
lmp_tracklet_judge_return (const LmpTracklet *self, const LmpDetectedBox *detection,
                           double likeness)
{
  if (detection->class != self->class || detection->strength < 1 || isnan (likeness))
    return 0;
  return MAX (lmp_tracklet_judge (self, detection, likeness),
              LIKENESS_WEIGHT * (likeness - get_recognition_level (self)));
}

gboolean
lmp_tracklet_propose_correction (const LmpTracklet *self, LmpBox *box)
{
  *box = apply_framing (self);
  return self->is_drawn && self->is_recognised && self->framing.w > 0 &&
         (self->state == LMP_STATE_LOST || lmp_box_overlap (box, &self->box) < ASTRAY);
}
