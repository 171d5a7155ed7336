/* What the files behind tracker.h share. */
#pragma once

#include "core/detect/detector.h"
#include "core/track/booster.h"
#include "core/track/fuse.h"
#include "core/track/learner.h"
#include "core/track/memory.h"
#include "core/track/rivals.h"
#include "core/track/tracker.h"

#define LMP_MAX_SIGHTINGS 4
#define LMP_MAX_CANDIDATES 64

/* What was looked at for a target on the current frame. */
typedef struct {
  LmpTargetSighting sightings[LMP_MAX_SIGHTINGS];
  guint n_sightings, n_scored;
  guint chosen;
  int candidates[LMP_MAX_CANDIDATES]; /* readings, from cascades and from around the target */
  guint n_candidates;

  gboolean is_sure, scanned, probed_candidates;
  LmpBox searched;
  guint windows;
} LmpLook;

typedef struct {
  guint id;
  int slot;
  gboolean frozen;
  gboolean may_share; /* it was placed on another target, so the two may stay together */

  float cells_w, cells_h; /* its size on the region's grid */
  float aspect;           /* of the last box that the user drew */
  LmpUsual usual;
  guint lessons;         /* trusted frames since that box */
  guint32 placed_serial; /* that box's sample */
  LmpMemory memory;
  guint8 kinds[LMP_SAMPLES]; /* as last sent to the device */
  LmpBoosting boosting;
  LmpWindowFit stock_fit; /* no width unless the stock cascade fired on its box */

  LmpStanding standing;

  double confidence;
  float move_x, move_y; /* over the last frames, in pixels a frame */
  guint age;            /* frames */
  LmpRivals rivals;
  LmpSweep sweep, stock_sweep;
  LmpLook look;
} LmpTarget;

struct LmpTracker {
  LmpQueue *queue;
  LmpTrackParams params;
  LmpModels models;
  LmpSurvey survey;
  LmpFinder finder;
  LmpLearner learner;
  LmpBooster booster;
  GArray *grids; /* scratch for planning searches */

  LmpFrame *frame;
  gboolean frame_uploaded;
  GPtrArray *targets; /* by id */
  GArray *results;
  guint next_id;

  LmpStockUse stock_use;
  LmpCascade *stock;
  int stock_slot;        /* of the bank, or -1 */
  gboolean stock_sought; /* the face cascade has been looked for */

  LmpDetector *starter;    /* looks for new objects */
  LmpDetection *last_look; /* what it last found */
  int frames_to_start;     /* until it looks again */
};

/* tracker.c */
LmpTarget *lmp_tracker_find (const LmpTracker *self, guint id, GError **error);
/* A lost target that knows nothing. */
LmpTarget *lmp_tracker_add_target (LmpTracker *self, guint id, GError **error);
void lmp_tracker_update_results (LmpTracker *self);
/* One round of the survey, with the searches that were asked for. */
gboolean lmp_tracker_measure (LmpTracker *self, GError **error);

/* pursuit.c: what to look at, and what it means. */
void lmp_pursuit_begin (LmpTracker *self, LmpTarget *target);
/* Scores the last round's probes, and asks for more if they leave doubt. */
void lmp_pursuit_continue (LmpTracker *self, LmpTarget *target);
void lmp_pursuit_decide (LmpTracker *self, LmpTarget *target);
/* Of two targets on one object, the less sure is lost. */
void lmp_pursuit_separate (LmpTracker *self);
/* Asks for the @count best windows of the grids in @self->grids, as candidates. */
void lmp_pursuit_shortlist (LmpTracker *self, LmpTarget *target, int bank_slot,
                            const LmpWindowFit *fit, int count);
/* Asks for @count places in a ring around @pose, as candidates. */
void lmp_pursuit_add_ring (LmpTracker *self, LmpTarget *target, LmpPose pose, int count);

/* teach.c: what to learn. */
void lmp_teach_frame (LmpTracker *self, LmpTarget *target);
gboolean lmp_teach_box (LmpTracker *self, LmpTarget *target, LmpPose pose, GError **error);
/* Tells the device which samples the target has, if that has changed. */
void lmp_teach_sync_memory (LmpTracker *self, LmpTarget *target);
/* Enqueues what was asked for. */
void lmp_teach_run (LmpTracker *self);

/* stock.c: the stock cascade's help. */
/* Sees whether it fires on the target, and where. */
gboolean lmp_stock_fit (LmpTracker *self, LmpTarget *target, GError **error);
/* Starts targets on the new objects that it finds. */
gboolean lmp_stock_start_targets (LmpTracker *self, GError **error);
/* Whether it helps to find @target, and then how its window fits. */
gboolean lmp_stock_get_fit (LmpTracker *self, const LmpTarget *target, LmpWindowFit *fit);
