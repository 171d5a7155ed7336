/* A cue is one way to recognise a target: a correlation filter, its colours, a cascade. It has its
 * own constants, its own model of each target and its own section of the target file, and knows no
 * other cue. To add one, write an LmpCueClass in cues/, and name it in the table in cues.c.
 *
 * Every function may be NULL. They are listed in the order of a frame's work. Those that take a
 * target are called only if the cue has a model of it, and get that model's host part as @state. */
#pragma once

#include "core/track/settings.h"
#include "core/track/target.h"
#include "core/track/workspace.h"

typedef struct LmpCueClass LmpCueClass;

/* One tracker's instance of a cue. A cue that needs more embeds it as its first member. */
typedef struct {
  const LmpCueClass *class;
  guint index; /* in the table, and in a target's states */
  LmpWorkspace *workspace;
  const LmpTrackerSettings *settings;
  LmpSlots models; /* the device's part of each target's model */
} LmpCue;

typedef enum {
  LMP_SEARCH_ROUTINE, /* now and then while tracked, for distractors and negatives */
  LMP_SEARCH_URGENT,  /* the target is in doubt or lost */
  LMP_SEARCH_MINING,  /* after a drawn box: the places that are most easily taken for it */
  LMP_SEARCH_AT_BOX,  /* last after a drawn box: on the box itself */
} LmpSearchKind;

/* Why a region is searched. */
typedef enum {
  LMP_AIM_BOX,       /* it is on a drawn box */
  LMP_AIM_FOLLOW,    /* it continues the track, or looks where that ended */
  LMP_AIM_ELSEWHERE, /* it tries a place for a re-detection */
} LmpAim;

/* How like the target one patch is. */
typedef struct {
  gboolean is_known;   /* FALSE if no cue compares patches; the rest is then a guess */
  double match;        /* from 0 to 1; above 0.5 it is nearer the target than anything else */
  double early;        /* its similarity to the target's early appearance, from 0.5 to 1 */
  gboolean is_similar; /* if it is not the target, it is a distractor */
  gboolean is_proof;   /* it is so like the early appearance that it must be the target */
} LmpVerdict;

/* Corrections to a candidate's pose, added up: moves in boxes, logarithms of sizes, and radians. */
typedef struct {
  double across, down, wider, taller, turn;
} LmpCorrection;

/* What a cue wants of the outline. */
typedef struct {
  LmpOutline outline;
  float rate;       /* at which the target's outline goes there... */
  float absorption; /* ...and its pose follows that */
} LmpShaping;

typedef enum {
  LMP_LEARN_BOX,       /* from a box that the user drew, several times over */
  LMP_LEARN_BASELINE,  /* then from that box as the new models see it, and from a ring around it */
  LMP_LEARN_NEGATIVES, /* then from what LMP_SEARCH_MINING found, a few times */
  LMP_LEARN_AT_BOX,    /* then from what LMP_SEARCH_AT_BOX found */
  LMP_LEARN_BASELINE_ONLY, /* from a frame that is doubtful, or of a frozen target */
  LMP_LEARN_TRACKED,
  LMP_LEARN_SURE, /* a tracked frame that may update the long-term models */
} LmpLearningKind;

/* One occasion to learn. */
typedef struct {
  LmpLearningKind kind;
  guint pass;                        /* of LMP_LEARN_BOX, from 0 */
  const LmpMeasurement *measurement; /* at the target */
  float baseline_rate;               /* at which a cue's typical values follow that measurement */
  /* For the kernels. It says where the target is, and each cue fills in its own rates. */
  LmpModelUpdate update;
  int negatives[LMP_MAX_PROPOSALS]; /* measurements that surely show something else */
  guint n_negatives;
} LmpLearning;

/* What a tracker cannot do without. */
typedef enum {
  LMP_CUE_LOCATES = 1 << 0,
  LMP_CUE_JUDGES = 1 << 1,
} LmpCueRoles;

struct LmpCueClass {
  const char *name; /* for --without; cues may share one */
  char tag[5];      /* of its section in a target file */
  LmpCueRoles roles;
  /* Without this cue, the others' evidence counts so much more, and this is added for following. */
  float absent_gain, absent_bias;
  gboolean needs_no_section; /* it also serves a loaded target whose file has no section of it */

  gsize instance_size;                /* 0 for a plain LmpCue */
  gsize state_size, saved_state_size; /* a target file holds the first bytes of the state... */
  gsize model_size, saved_model_size; /* ...and then the first bytes of the model */

  /* Whether what it needs is installed. If not, it is left out. */
  gboolean (*is_available) (void);
  void (*init) (LmpCue *self);
  void (*clear) (LmpCue *self);

  /* A box was drawn at the target's pose. For a new target, state and model are zeros. With
   * @was_astray it had been following something else. */
  void (*reset) (LmpCue *self, LmpTarget *target, gpointer state, gboolean was_astray);
  /* The target goes. The queue is finished. */
  void (*release) (LmpCue *self, gpointer state);

  /* Propose. A frame begins, and the target is @expected somewhere: the cue may ask for a search of
   * its own. It adds to the target's proposals; and fills in its part of a region to be searched.
   */
  void (*begin_frame) (LmpCue *self, LmpTarget *target, gpointer state, const LmpPose *expected);
  void (*search) (LmpCue *self, LmpTarget *target, gpointer state, LmpSearchKind kind);
  void (*aim) (LmpCue *self, const LmpTarget *target, LmpRegion *region, LmpAim purpose);

  /* Measure: enqueue kernels, for all targets, once the regions and once the patches are cut. */
  void (*measure_regions) (LmpCue *self);
  void (*measure_patches) (LmpCue *self);
  /* What the cue read back into memory of its own is there now. */
  void (*collect) (LmpCue *self);
  /* Then each adds its part, from what was read back. @trust, up to 1, is that in the candidate. */
  void (*verify) (gconstpointer state, const LmpMeasurement *measurement, LmpVerdict *verdict);
  void (*score) (gconstpointer state, const LmpMeasurement *measurement, LmpEvidence *evidence);
  void (*correct) (const LmpTarget *target, gconstpointer state, const LmpMeasurement *measurement,
                   double trust, LmpCorrection *correction);
  /* For cues that find a box by themselves: moves the corrected @pose towards that box. */
  void (*settle) (gconstpointer state, const LmpMeasurement *measurement, LmpPose *pose);
  /* Whether that box needs a candidate of its own, beside the one that followed the target. */
  gboolean (*suggest) (const LmpTarget *target, gconstpointer state, const LmpCandidate *own,
                       LmpPose *pose);

  /* Fuse: for the candidate that was chosen. A cue overrules those before it in the table. */
  void (*shape) (const LmpTarget *target, gconstpointer state, const LmpMeasurement *measurement,
                 LmpShaping *shaping);

  /* Learn: gathers requests for each target, and then enqueues them all. There are @updates in the
   * workspace's batch. */
  void (*learn) (LmpCue *self, LmpTarget *target, gpointer state, LmpLearning *learning);
  void (*update_models) (LmpCue *self, guint updates);

  /* Whether every number of a section is in the range that tracking keeps it in. A cue without this
   * is not saved. */
  gboolean (*is_sound) (gconstpointer state, gconstpointer model);
  /* The saved state is back. The model is written afterwards, and then requests are run. */
  void (*restore) (LmpCue *self, LmpTarget *target, gpointer state);
};

/* Helpers for cues. */

/* Adds @value, times a weight for following and one for finding. */
void lmp_evidence_add (LmpEvidence *self, double value, float follow_weight, float find_weight);
/* The logarithm of @value as a share of its @baseline, within limits. Judging against a baseline
 * needs no threshold that depends on the video. */
double lmp_log_share (double value, double baseline);
/* Asks for the @count best windows of @grids as proposals of @target, and empties @grids. */
void lmp_cue_propose_windows (LmpCue *self, LmpTarget *target, int bank_slot,
                              const LmpWindowFit *fit, GArray *grids, int count);
/* Whether a number, or each float in @size bytes, is in a range. NaN is in none. */
gboolean lmp_is_within (double value, double low, double high);
gboolean lmp_are_within (const void *values, gsize size, double low, double high);

#define LMP_MAX_WEIGHT 1e6 /* of a filter; sums of their products stay finite */
#define LMP_MAX_SHARE 1.01 /* 1, and what rounding adds */
