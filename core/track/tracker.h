/* Follows targets from frame to frame, says when they are gone, and finds them again.
 *
 * The tracker is synchronous, and gives the same results for the same input and device. It belongs
 * to its queue's thread. Calls may block for seconds while kernels compile. It does not look at
 * frame numbers, so frames may come backwards or with gaps. After LMP_ERROR_DEVICE, free it. */
#pragma once

#include "core/base/frame.h"
#include "core/base/result.h"
#include "core/compute/queue.h"
#include "core/track/settings.h"

#define LMP_MAX_TARGETS 256
#define LMP_MIN_BOX_SIDE 4

typedef struct LmpTracker LmpTracker;
typedef struct LmpCascade LmpCascade;

/* @queue must outlive the tracker. */
LmpTracker *lmp_tracker_new (LmpQueue *queue, const LmpTrackerSettings *settings);
void lmp_tracker_free (LmpTracker *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpTracker, lmp_tracker_free)

/* Compiles the kernels now, so that the first box does not wait for them. */
gboolean lmp_tracker_warm_up (LmpTracker *self, GError **error);
/* Takes effect on the next frame. The parts left out stay as they were at the start. */
void lmp_tracker_set_settings (LmpTracker *self, const LmpTrackerSettings *settings);

typedef enum {
  LMP_STOCK_AUTO, /* the face cascade helps to find targets on whose first box it fires (default) */
  LMP_STOCK_NONE,
  LMP_STOCK_HELP,  /* the given cascade helps to find every target */
  LMP_STOCK_START, /* it also starts a target, with a new id, on each new object that it finds */
} LmpStockUse;

/* @cascade is for the last two uses; the tracker takes a reference. */
void lmp_tracker_set_stock_cascade (LmpTracker *self, LmpStockUse use, LmpCascade *cascade);

/* Follows every target into @frame, which becomes the current frame. Its size may change. */
gboolean lmp_tracker_step (LmpTracker *self, LmpFrame *frame, GError **error);
/* Makes @frame the current one after a seek: every target is lost until it is found or placed. */
gboolean lmp_tracker_jump (LmpTracker *self, LmpFrame *frame, GError **error);
/* An LmpResult for each target on the current frame, by id. Valid until the next call. */
const GArray *lmp_tracker_get_results (const LmpTracker *self);

/* Whether @box can be tracked once it is clipped to such a frame; LMP_ERROR_INVALID says why not.
 */
gboolean lmp_tracker_check_box (const LmpBox *box, int width, int height, GError **error);
/* One more than the highest id ever used; ids start at 1. */
guint lmp_tracker_next_id (const LmpTracker *self);
/* Says that target @id is at @box on the current frame. A new id starts a target. For a known one
 * it is a correction, which the target learns and never forgets. */
gboolean lmp_tracker_place (LmpTracker *self, guint id, const LmpBox *box, GError **error);
/* Here and below, an unknown id is ignored, or gives NULL or an error. */
void lmp_tracker_remove (LmpTracker *self, guint id);
/* A frozen target is followed, but learns nothing. */
void lmp_tracker_freeze (LmpTracker *self, guint id, gboolean frozen);

#define LMP_SAMPLE_PICTURE_SIDE 32

typedef struct {
  guint serial; /* rises with age, and is never used twice in a target */
  gboolean positive;
  gboolean pinned; /* from a box that the user drew: it cannot be forgotten */
  guint8 pixels[LMP_SAMPLE_PICTURE_SIDE * LMP_SAMPLE_PICTURE_SIDE *
                4]; /* R, G, B, 255; the box squared */
} LmpSample;

/* An array of LmpSample: the positives and then the negatives, each oldest first. */
GArray *lmp_tracker_get_samples (LmpTracker *self, guint id, GError **error);
/* FALSE if there is no such sample, or it is pinned. */
gboolean lmp_tracker_forget_sample (LmpTracker *self, guint id, guint serial);
/* A copy of the cascade that the target has learned so far. */
LmpCascade *lmp_tracker_get_cascade (LmpTracker *self, guint id, GError **error);

#define LMP_INSIGHT_SIDE 64
#define LMP_INSIGHT_CANDIDATES 16

/* How the tracker came to its result on the current frame. */
typedef struct {
  LmpBox search; /* where the cascades looked; may be empty */
  guint n_candidates;
  struct {
    LmpBox box;
    double score; /* NCC's verdict, 0..1 */
  } candidates[LMP_INSIGHT_CANDIDATES];
  LmpBox region; /* what both maps cover; it may reach outside the frame */
  float colour[LMP_INSIGHT_SIDE * LMP_INSIGHT_SIDE];   /* how likely the target's colour, 0..1 */
  float response[LMP_INSIGHT_SIDE * LMP_INSIGHT_SIDE]; /* the filter's, 0..1 */
} LmpInsight;

gboolean lmp_tracker_explain (LmpTracker *self, guint id, LmpInsight *insight, GError **error);

/* All that a target has learned, as the contents of a target file. */
GBytes *lmp_tracker_save_target (LmpTracker *self, guint id, GError **error);
/* Adds a saved target under the new id @id, lost until it is found. It needs no current frame.
 * LMP_ERROR_FORMAT if @contents is damaged or of a newer version. */
gboolean lmp_tracker_load_target (LmpTracker *self, guint id, GBytes *contents, GError **error);
