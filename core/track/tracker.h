/* Follows targets from frame to frame, says when they are gone, and finds them again.
 *
 * The tracker is synchronous, and gives the same results for the same input and device. It belongs
 * to its queue's thread. Calls may block for seconds while kernels compile. It does not look at
 * frame numbers, so frames may come backwards or with gaps. After LMP_ERROR_DEVICE, free it. */
#pragma once

#include "core/base/frame.h"
#include "core/base/result.h"
#include "core/compute/queue.h"
#include "core/track/insight.h"
#include "core/track/settings.h"

#define LMP_MAX_TARGETS 256

typedef struct LmpTracker LmpTracker;
typedef struct LmpCascade LmpCascade;

/* Leaves out the cues called @part, such as "ncc". LMP_ERROR_INVALID lists the names, or says that
 * the rest could not track. */
gboolean lmp_tracker_settings_leave_out (LmpTrackerSettings *self, const char *part,
                                         GError **error);

/* @queue must outlive the tracker. */
LmpTracker *lmp_tracker_new (LmpQueue *queue, const LmpTrackerSettings *settings);
void lmp_tracker_free (LmpTracker *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpTracker, lmp_tracker_free)

/* Compiles the kernels now, so that the first box does not wait for them. */
gboolean lmp_tracker_warm_up (LmpTracker *self, GError **error);
/* Whether a network is among its cues. It is if its model was installed when the tracker was made,
 * and it is not left out. */
gboolean lmp_tracker_uses_network (const LmpTracker *self);
/* Takes effect on the next frame. The parts left out stay as they were at the start. */
void lmp_tracker_set_settings (LmpTracker *self, const LmpTrackerSettings *settings);

/* @cascade is for LMP_STOCK_HELP; the tracker takes a reference. */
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
/* The same for a box that is turned about its centre by @degrees, clockwise. Until it is next
 * placed upright, the target's results give the unturned box and an angle, which goes on from
 * @degrees without wrapping. */
gboolean lmp_tracker_place_turned (LmpTracker *self, guint id, const LmpBox *box, double degrees,
                                   GError **error);
/* Here and below, an unknown id is ignored, or gives NULL or an error. */
/* Moves a target to @box on the current frame, on a detector's word. Unlike a correction, this
 * teaches it nothing, so a mistake can be got over. */
void lmp_tracker_suggest (LmpTracker *self, guint id, const LmpBox *box);
void lmp_tracker_remove (LmpTracker *self, guint id);
/* A frozen target is followed, but learns nothing. */
void lmp_tracker_freeze (LmpTracker *self, guint id, gboolean frozen);

/* An array of LmpSample: the positives and then the negatives, each oldest first. */
GArray *lmp_tracker_get_samples (LmpTracker *self, guint id, GError **error);
/* FALSE if there is no such sample, or it is pinned. */
gboolean lmp_tracker_forget_sample (LmpTracker *self, guint id, guint serial);
/* A copy of the cascade that the target has learned so far. */
LmpCascade *lmp_tracker_get_cascade (LmpTracker *self, guint id, GError **error);

/* How it came to its result on the current frame. */

gboolean lmp_tracker_explain (LmpTracker *self, guint id, LmpInsight *insight, GError **error);

/* All that a target has learned, as the contents of a target file. */
GBytes *lmp_tracker_save_target (LmpTracker *self, guint id, GError **error);
/* Adds a saved target under the new id @id, lost until it is found. It needs no current frame.
 * LMP_ERROR_FORMAT if @contents is damaged or of a newer version. */
gboolean lmp_tracker_load_target (LmpTracker *self, guint id, GBytes *contents, GError **error);
