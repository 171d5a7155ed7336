/* Weighs what was seen on a frame and decides where the target is, if anywhere. No pixels, no
 * device: small structs in, a verdict out. */
#pragma once

#include "core/base/result.h"
#include "core/track/params.h"

/* What readings of the target have lately been like. Judging against these needs no threshold
 * that depends on the video. */
typedef struct {
  float peak, lasting, positive, inside, outside;
  float mode_x, mode_y; /* the mode's place in the box, in boxes */
  float spread_x, spread_y;
} LmpUsual;

/* A probe's findings, as a place where the target may be. */
typedef struct {
  int probe;
  LmpPose pose;
  double score;         /* log odds that it is the target, if it carries the track on */
  double find_score;    /* the same if it does not */
  float peak, positive; /* from its reading */
  gboolean is_rival;    /* a known look-alike, or another target, is there */
} LmpTargetSighting;

#define LMP_LONG_GONE 1000 /* unsure frames after which nothing is known of its whereabouts */

#define LMP_PROBATION 4 /* frames for which a look that changed at a stroke may change back */

/* Where the target stands. */
typedef struct {
  LmpState state;
  LmpPose pose;        /* while lost, where it was last seen */
  guint unsure_frames; /* since it was last tracked */
  int width, height;   /* of the frame that the pose belongs to */

  float last_peak, last_positive; /* when it was last tracked */
  guint broken_frames;            /* since its look changed at a stroke, if it has stayed so */

  gboolean unproven; /* it was found again, and has not yet matched its early samples well */

  LmpPose suspect; /* a place elsewhere that is gathering evidence */
  guint suspect_frames;
  double suspect_evidence, suspect_cost;
} LmpStanding;

/* The distance ratio of TLD: above 0.5 if @positive is the nearer. */
double lmp_relative_score (double positive, double negative);
/* The best NCC among the positives, as a share of the usual one. */
double lmp_likeness (const LmpUsual *usual, const LmpReading *reading);
/* @weights has one for each LmpCue. */
double lmp_fuse_score (const float *weights, const LmpUsual *usual, const LmpReading *reading);
double lmp_fuse_confidence (double score);
/* How far the target may have got by now, in its own sizes. */
double lmp_fuse_radius (const LmpTrackParams *params, const LmpStanding *standing);
/* What it counts against a sighting at @pose that the target had to get there. */
double lmp_fuse_travel_cost (const LmpTrackParams *params, const LmpStanding *standing,
                             const LmpPose *pose);

/* Updates @standing, and returns the index of the sighting that it goes by. Unless the target was
 * lost, the first sighting is the one that followed it. */
guint lmp_fuse (const LmpTrackParams *params, LmpStanding *standing,
                const LmpTargetSighting *sightings, guint count);
