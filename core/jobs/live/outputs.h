/* The files that a session writes: its recording, its log and snapshots. It belongs to the
 * session's thread, and reports each file that is complete, and each failure that has no caller to
 * tell. */
#pragma once

#include "core/jobs/live/channel.h"
#include "core/jobs/live/log.h"
#include "core/jobs/live/recorder.h"

/* Fill in the first two, which are borrowed. Stop the recording and the log at the end. */
typedef struct {
  LmpChannel *channel;
  LmpFeed *feed; /* NULL for a file */

  LmpRecorder *recorder; /* NULL unless in use */
  LmpLog *log;
} LmpOutputs;

/* As in session.h. @rate is the source's, or 0 if unknown. */
gboolean lmp_outputs_record (LmpOutputs *self, const char *path, double rate, GError **error);
gboolean lmp_outputs_log (LmpOutputs *self, const char *path, GError **error);
gboolean lmp_outputs_snapshot (LmpOutputs *self, LmpFrame *frame, const char *path, GError **error);

/* Once for each frame. */
void lmp_outputs_add_results (LmpOutputs *self, const LmpUpdate *update);
void lmp_outputs_add_box (LmpOutputs *self, const LmpFrame *frame, guint id, const LmpBox *box);
