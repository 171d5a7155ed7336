/* Many objects: the targets that a user gives to the tracker, and those that a detector finds. It
 * belongs to its queue's thread. */
#pragma once

#include "core/track/tracker.h"

typedef struct LmpMulti LmpMulti;

/* @queue must outlive it. */
LmpMulti *lmp_multi_new (LmpQueue *queue, const LmpTrackerSettings *settings);
void lmp_multi_free (LmpMulti *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpMulti, lmp_multi_free)

/* The tracker is borrowed. Use it for everything but stepping, which lmp_multi_step() does. */
LmpTracker *lmp_multi_get_tracker (LmpMulti *self);
/* Starts a target, with a new id, on each new object that @cascade finds. NULL stops that. */
void lmp_multi_find_with (LmpMulti *self, LmpCascade *cascade);
/* Whether there is nothing to follow or to find. */
gboolean lmp_multi_is_idle (const LmpMulti *self);
/* As lmp_tracker_step(), and then it looks for new objects. */
gboolean lmp_multi_step (LmpMulti *self, LmpFrame *frame, GError **error);
