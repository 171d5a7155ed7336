/* One object that is being tracked: what is believed of it, and what the current frame showed. */
#pragma once

#include "core/track/distractors.h"
#include "core/track/estimate.h"
#include "core/track/outline.h"

#define LMP_MAX_SLOTS 256
#define LMP_MAX_CUES 16
#define LMP_MAX_CANDIDATES 6
#define LMP_MAX_PROPOSALS 64
#define LMP_RESHAPE_DELAY 3 /* lost frames in which it is still sought as it was last seen */

#define LMP_SURE_SCORE 2.9f   /* above it, a frame may update the long-term models */
#define LMP_SAME_OBJECT 0.6   /* boxes that overlap more are on one object */
#define LMP_CLEAR_OVERLAP 0.2 /* a box that overlaps less shows something else */
#define LMP_MIN_VISIBLE 0.3   /* the share of a target that must be inside the frame */

/* What was measured for a target on the current frame. A proposal is a cheap measurement of one
 * patch. A candidate is the peak of a whole region; the most promising proposals get one. */
typedef struct {
  LmpCandidate candidates[LMP_MAX_CANDIDATES];
  guint n_candidates, n_scored;
  guint rounds, chosen;
  LmpPose expected;
  int proposals[LMP_MAX_PROPOSALS]; /* indices of measurements */
  guint n_proposals;

  gboolean searched, proposals_tried, is_sure;
  LmpBox search_area; /* where the cascades looked nearby */
  guint windows;      /* how many they scanned */
} LmpObservation;

typedef struct LmpTarget LmpTarget;

/* Where a target would be if it kept its course; see crossing.h. */
typedef struct {
  LmpPose pose;
  float velocity_x, velocity_y;
  const LmpTarget *other; /* that it is passing, or NULL; between frames it may be removed */
  gboolean is_close;      /* they touch */
  guint frames;           /* for which they have */
} LmpPath;

struct LmpTarget {
  guint id;
  int slot; /* in the device's buffers */
  gboolean frozen;
  gboolean turns; /* the pose itself is reported, with its angle, and it has no outline */
  double angle;   /* that angle in degrees, counting whole turns */
  guint8 shares_with[LMP_MAX_SLOTS]; /* by slot: one was drawn on the other, so they may overlap */

  guint cues;                    /* a bit for each cue that has a model of it */
  gpointer states[LMP_MAX_CUES]; /* each cue's own */
  float cells_w, cells_h;        /* its size on a region's grid */
  float aspect;                  /* of the last box that the user drew */
  guint trusted_frames;          /* since that box */
  guint age;                     /* frames */

  LmpEstimate estimate;
  LmpOutline outline;
  LmpPose settled; /* its size and aspect over the last seconds of sure frames */
  double confidence;

  LmpDistractors distractors;
  LmpPath path;
  LmpObservation seen;
};

/* The candidate that fusing chose on the current frame. It must have had one. */
static inline const LmpCandidate *
lmp_target_get_chosen (const LmpTarget *self)
{
  return &self->seen.candidates[self->seen.chosen];
}

/* Whether one of its distractors is at @pose, or another of the array @targets that is tracked. */
gboolean lmp_target_is_taken (const LmpTarget *self, const GPtrArray *targets, const LmpPose *pose);
/* Lets it overlap those of @targets that it now lies on, as a face does a person, and no others. A
 * lost target lies on none. */
void lmp_target_settle_sharing (LmpTarget *self, const GPtrArray *targets);
/* The pose in which it is sought once it has been lost for LMP_RESHAPE_DELAY frames. What hid a
 * target has often squashed or stretched its box first, and a search in that shape would fail. */
LmpPose lmp_target_get_sought_pose (const LmpTarget *self);
/* Brings its angle in degrees up to date with the pose, by the shorter way round. */
void lmp_target_unwrap_angle (LmpTarget *self);
/* Forgets where it was going and what it has seen. It is then at @pose, or else lost since long. */
void lmp_target_restart (LmpTarget *self, const LmpPose *pose, int width, int height);
/* A camera that changes its mode shows much the same scene, so a target keeps its place in it. */
void lmp_target_fit_to_frame (LmpTarget *self, int width, int height);
