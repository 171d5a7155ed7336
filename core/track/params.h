/* Every constant that shapes the tracker's behaviour. One set serves all videos. */
#pragma once

#include "core/track/settings.h"
#include "kernels/track/types.h"

/* A sighting's score is a weighted sum of these, and reads as the log odds that it is the target.
 */
typedef enum {
  LMP_CUE_ONE,
  LMP_CUE_PEAK,         /* the filter's peak, against the usual one */
  LMP_CUE_CLARITY,      /* how far it stands above the runner-up */
  LMP_CUE_LIKENESS,     /* the best NCC among the positives, against the usual one */
  LMP_CUE_RELATIVE,     /* the distance ratio between positives and negatives */
  LMP_CUE_CONSERVATIVE, /* the same with only the early positives */
  LMP_CUE_COLOUR,       /* the target's colours in the box, against the usual share */
  LMP_N_CUES,
} LmpCue;

/* Distances are in sizes of the target, and thresholds on scores in log odds. */
typedef struct {
  LmpTrackerParts without;
  LmpTuning tuning;

  /* Following */
  float target_cells; /* the box's size on the region's grid */
  float stretch;      /* how much of the box's aspect the grid keeps, as an exponent */
  float reach;        /* the prior on movement, in cells */
  float momentum;     /* the share of the last move that is expected again */
  float shape_gain[LMP_AXES];
  float colour_pull;             /* towards mean shift's mode */
  float spread_pull;             /* of width and height, towards the spread of the colours */
  float aspect_pull, angle_pull; /* back to the first box's, on each frame */

  /* Learning */
  float stiffness, leak;
  float first_stiffness, first_leak, first_lessons; /* for a box that the user drew */
  float shape_rate, colour_rate, mask_rate;
  float usual_rate, doubt_rate; /* at which the usual readings follow, tracked and doubtful */
  float novelty;                /* a positive is kept if no other is this similar */
  float confusion;              /* a negative is kept if its relative score is above this */
  float stumps;                 /* trained on each trusted frame */

  /* Knowing */
  float weights[LMP_N_CUES];
  float sure_score;  /* above it, samples are kept and look-alikes noted */
  float trust_score; /* above it, tracked */
  float lose_score;  /* below it, lost */
  float doubt_cost;  /* added to that for each doubtful frame in a row */

  /* Finding again */
  float find_score, jump_evidence; /* a jump needs this score, and this much above it in all */
  float loyalty;                   /* what a jump must gain over staying */
  float near_radius, radius_growth;
  float distance_cost, rival_cost;
  float match; /* the relative score that makes a candidate worth a probe */
  float rival_likeness;
  float scan_interval; /* frames between scans while tracked */
  float routine_budget, lost_budget;
  float x[8];
} LmpTrackParams;

LmpTrackParams lmp_track_params_new (const LmpTrackerSettings *settings);
