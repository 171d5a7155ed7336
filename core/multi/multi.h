/* Many objects: the targets that a user gives to the tracker, and those that a detector finds. Both
 * share one series of ids. It belongs to its queue's thread.
 *
 * A found object is followed cheaply, by its detections (linker.h), and the full tracker steps in
 * only where those fail (bridge.h). A drawn target claims the detections of its own object, and
 * they bring it back when the tracker has lost it. */
#pragma once

#include "core/detect/find-settings.h"
#include "core/track/tracker.h"

typedef struct LmpMulti LmpMulti;

/* @queue must outlive it. */
LmpMulti *lmp_multi_new (LmpQueue *queue, const LmpTrackerSettings *settings);
void lmp_multi_free (LmpMulti *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpMulti, lmp_multi_free)

/* The tracker of the drawn targets, which is borrowed. Use it for all that has no function here.
 * Placing a box there under the id of a found object makes that a drawn target. */
LmpTracker *lmp_multi_get_tracker (LmpMulti *self);

/* From the next step on, follows each object that a detector with @settings finds; NULL stops that.
 * The objects found so far are retired. It fails as lmp_object_finder_new() does, and then finds
 * nothing. */
gboolean lmp_multi_find (LmpMulti *self, const LmpFindSettings *settings, GError **error);
/* The next step retires the objects found so far, and finds them again under new ids. */
void lmp_multi_find_afresh (LmpMulti *self);
/* Compiles the kernels of the tracker and of the detector. */
gboolean lmp_multi_warm_up (LmpMulti *self, GError **error);
/* Whether there is nothing to follow or to find. */
gboolean lmp_multi_is_idle (const LmpMulti *self);
gboolean lmp_multi_is_finding (const LmpMulti *self);
/* Whether an object has been passed over, because too many were being followed. */
gboolean lmp_multi_is_full (const LmpMulti *self);
/* A line that tells the user so. Free it with g_free(). */
char *lmp_multi_describe_limit (void);

/* As lmp_tracker_step(), for the found objects too. */
gboolean lmp_multi_step (LmpMulti *self, LmpFrame *frame, GError **error);
/* As lmp_tracker_jump(). Finding starts afresh, as it does at a cut. */
gboolean lmp_multi_jump (LmpMulti *self, LmpFrame *frame, GError **error);
/* The second half of a step, for a caller that has taken the tracker to @frame itself, to place
 * boxes before their objects are found. */
gboolean lmp_multi_look (LmpMulti *self, LmpFrame *frame, GError **error);
/* An LmpResult for each drawn target and each found object, by id. Valid until the next call. */
const GArray *lmp_multi_get_results (LmpMulti *self);
/* A new array with an LmpResult of id 0 for all that the detector saw on the current frame, however
 * weakly, best first. */
GArray *lmp_multi_list_detections (const LmpMulti *self);

/* Keeps the ids below @first from found objects, and returns the first that nothing has had. */
guint lmp_multi_reserve_ids (LmpMulti *self, guint first);
/* Makes the found object @id a drawn target, which is never retired, and learns. An id that is lost
 * or is not that of a found object is ignored. */
gboolean lmp_multi_adopt (LmpMulti *self, guint id, GError **error);
/* The same for every found object that is in sight, and large enough for the tracker. */
gboolean lmp_multi_adopt_all (LmpMulti *self, GError **error);
/* Removes a target or a found object. It is not found again while it stays in sight. */
void lmp_multi_remove (LmpMulti *self, guint id);

/* Gets a result on frame number @frame. */
typedef void (*LmpResultFunc) (gint64 frame, const LmpResult *result, gpointer user_data);

/* Holds the found objects back from the results, until lmp_multi_conclude(). Call it after
 * lmp_multi_find() and before the first step. Memory then grows with the detections. */
void lmp_multi_use_hindsight (LmpMulti *self);
/* Gives @deliver all that was held back, improved by hindsight.h, one object after another. Their
 * ids follow those of the drawn targets. Without hindsight it does nothing. */
void lmp_multi_conclude (LmpMulti *self, LmpResultFunc deliver, gpointer user_data);
