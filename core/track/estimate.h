/* Where a target is believed to be, and how one frame's candidates change that. No pixels and no
 * device: small structs in, a verdict out. Scores are log odds, and distances are in the target's
 * own sizes. */
#pragma once

#include "core/base/result.h"
#include "core/track/pose.h"

#define LMP_LONG_GONE 1000 /* unsure frames after which nothing is known of its whereabouts */
#define LMP_PROBATION 4    /* frames for which a sudden change of appearance may change back */

/* What the cues say of a place, added up. */
typedef struct {
  double follow;       /* that it is the target, if it continues the track */
  double find;         /* the same if it does not: elsewhere, or after a loss */
  gboolean continuous; /* some cue sees no sudden fall since the last tracked frame */
  /* Cues that see the track go on, but not what is on it, offer support. Of that, @follow takes
   * only as much as makes the target tracked, and never sure. */
  double offered, support;

} LmpEvidence;

/* The peak of a searched region, as a place where the target may be. */
typedef struct {
  int region;
  LmpPose pose;
  LmpEvidence evidence;
  double trust;       /* up to 1: how well its look is known, and so its corrections */
  gboolean is_taken;  /* a known distractor, or another target, is there */
  gboolean continues; /* a cue followed the target there, so it is no jump */
} LmpCandidate;

/* A place elsewhere that is gathering evidence for a re-detection. */
typedef struct {
  LmpPose pose;
  guint frames; /* for which it has; 0 if there is no such place */
  double evidence, cost;
} LmpTentative;

/* How a pose changes in a frame: pixels and radians. */
typedef struct {
  float x, y, spin;
} LmpVelocity;

typedef struct {
  LmpState state;
  LmpPose pose;        /* while lost, where it was last seen */
  guint unsure_frames; /* since it was last tracked */
  int width, height;   /* of the frame that the pose belongs to */

  guint broken_frames; /* since its appearance changed suddenly, if it has stayed so */

  gboolean unproven;   /* it was re-detected, and has not yet matched its early samples well */
  gboolean has_jumped; /* on this frame */
  LmpTentative tentative;
  LmpVelocity velocity;
  guint lost_frames; /* since the pose was seen */
} LmpEstimate;

/* The scores below which a target is doubtful, and lost. */
typedef struct {
  float trust, lose;
} LmpThresholds;

/* @caution is the setting of that name. */
LmpThresholds lmp_thresholds_new (double caution);

/* The probability that has these @log_odds. */
double lmp_sigmoid (double log_odds);
/* Nearly @value if that is well above @noise, and nearly 0 if it is well below. */
double lmp_suppress_noise (double value, double noise);

/* Where the target is expected on the next frame. A lost one coasts on, and slows down. */
LmpPose lmp_estimate_predict (const LmpEstimate *self);
/* Whether much of it was beyond the frame's edge when it was last seen. What turns up there next
 * may be something else that is coming in. */
gboolean lmp_estimate_is_leaving (const LmpEstimate *self);
/* How far the target may have got by now. */
double lmp_estimate_get_radius (const LmpEstimate *self);
/* What counts against a candidate at @pose: the way there, and whether the place @is_taken. */
double lmp_estimate_get_cost (const LmpEstimate *self, const LmpPose *pose, gboolean is_taken);

/* Takes in a frame's @count candidates, and returns the index of the one that it goes by. Unless
 * the target was lost, the first is the one that followed it. */
guint lmp_estimate_update (LmpEstimate *self, LmpThresholds thresholds,
                           const LmpCandidate *candidates, guint count);
