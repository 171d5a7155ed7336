/* A session's commands for its targets. They wait for the tracker, but a box that is placed shows
 * in the updates at once. */
#pragma once

#include "core/jobs/live/session.h"

/* Says that a target is at @box on @frame, the frame of an update that the user saw. An @id of 0
 * starts a target, and any other corrects one. A NULL @frame is the current one, or else the first
 * to come. */
void lmp_session_place (LmpSession *self, LmpFrame *frame, guint id, const LmpBox *box);
/* The same with the id of @track and the box that it has on @frame, which stays out of the trace.
 */
void lmp_session_resume (LmpSession *self, LmpFrame *frame, const LmpTrack *track);
void lmp_session_remove (LmpSession *self, guint id);
/* A hidden target is still followed, but is in no update, log or recording. Showing it again
 * signals "placed". */
void lmp_session_hide (LmpSession *self, guint id, gboolean hidden);
void lmp_session_freeze (LmpSession *self, guint id, gboolean frozen);
void lmp_session_forget_sample (LmpSession *self, guint id, guint serial);

/* An @id of 0 saves them all, as lmp_target_save_all() does. */
void lmp_session_save_target (LmpSession *self, guint id, const char *path);
void lmp_session_load_target (LmpSession *self, const char *path);
