/* Every constant that shapes the tracker's behaviour. One set serves all videos. */
#pragma once

#include "core/track/settings.h"
#include "kernels/track/types.h"

/* A sighting's score is a weighted sum of these, and reads as the log odds that it is the target.
 */
typedef enum {
  LMP_CUE_ONE,
  LMP_CUE_PEAK,    /* the response's peak, against the usual one */
  LMP_CUE_LASTING, /* the lasting filter's, likewise */

  LMP_CUE_LIKENESS,     /* the best NCC among the positives, against the usual one */
  LMP_CUE_RELATIVE,     /* the distance ratio between positives and negatives */
  LMP_CUE_CONSERVATIVE, /* the same with only the early positives */
  LMP_CUE_COLOUR,       /* the target's colours in the box, against the usual share */
  LMP_CUE_CONTRAST,     /* how much more of them is in the box than around it, likewise */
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
  float momentum;     /* the share of the last moves that is expected again */
  float lasting_share, find_lasting_share; /* of that filter in the response: following, finding */
  float colour_share;                      /* of colour density beside the response */
  float colour_pull;                       /* towards mean shift's mode */
  float spread_pull;             /* of width and height, towards the spread of the colours */
  float aspect_pull, angle_pull; /* back to those of the user's box, on each frame */
  float shape_gain[LMP_AXES];    /* how much of the shape filter's step is taken... */
  float shape_trust_span;        /* ...once the score is this far above trust_score... */
  float least_shape_trust;       /* ...and the share of that when it is not */

  /* Learning */
  float stiffness, leak;                                   /* see LmpLesson */
  float lasting_stiffness, lasting_leak, lasting_interval; /* the interval is in trusted frames */
  float first_stiffness, first_leak, first_lessons;        /* for a box that the user drew */
  float shape_rate, colour_rate, mask_rate;
  float usual_rate, doubt_rate; /* at which the usual readings follow, tracked and doubtful */
  float least_usual_match;      /* or a track that slid onto background would come to look normal */
  float novelty;                /* a positive is kept if no other is this similar */
  float confusion;              /* a negative is kept if its relative score is above this... */
  float negative_margin;        /* ...unless it matches the early positives this much better */
  float stumps;                 /* trained on each trusted frame */

  /* Knowing */
  float follow_weights[LMP_N_CUES]; /* for a sighting that carries the track on */
  float find_weights[LMP_N_CUES];   /* for one elsewhere, or after a loss */
  float sure_score;                 /* above it, samples are kept and look-alikes noted */
  float scan_score;                 /* below it, the cascade looks around at once */
  float trust_score;                /* above it, tracked */
  float lose_score;                 /* below it, lost */
  float doubt_cost;                 /* added to that for each doubtful frame in a row */
  float break_peak, break_match; /* a break: the peak falls to this share, and NCC by this much */
  float refit_margin; /* by which a second probe of the same object must beat the first */

  /* Finding again */
  float find_score;                 /* what a sighting has above this is evidence for it */
  float suspect_slack;              /* one that is this far below is still watched */
  float jump_evidence;              /* is needed in all... */
  float travel_evidence;            /* ...and this much more for each unit of travel cost */
  float loyalty;                    /* what a jump must gain over staying */
  float near_radius, radius_growth; /* where it is expected: at once, and more each frame */
  float distance_cost, absence_cost, exit_cost, rival_cost;

  float proof_cost;                  /* after a jump that cost more, nothing is sure... */
  float proof_score;                 /* ...until the conservative score has reached this */
  float youth_bonus;                 /* for a target that has had little time to learn its looks */
  float match;                       /* the relative score that makes a candidate worth a probe */
  float rival_likeness;              /* what makes a candidate a look-alike */
  float scan_interval;               /* frames between scans while tracked */
  float routine_budget, lost_budget; /* windows */
} LmpTrackParams;

LmpTrackParams lmp_track_params_new (const LmpTrackerSettings *settings);
