/* A session's commands that keep its targets in step with the tracks of a project. */
#pragma once

#include "core/jobs/live/session.h"

/* New targets and found objects get ids from @first on. */
void lmp_session_reserve_ids (LmpSession *self, guint first);
/* Whatever has the id @id gets another. */
void lmp_session_vacate (LmpSession *self, guint id);
/* Moves target @id to @box on @frame, the frame of an update. It learns nothing from that. */
void lmp_session_suggest (LmpSession *self, LmpFrame *frame, guint id, const LmpBox *box);
