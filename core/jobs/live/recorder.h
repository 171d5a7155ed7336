/* Records a live source as a video, and its tracks as a project, on a thread of its own.
 *
 * The video gets every frame at its own time, however slow tracking is; the project interpolates
 * the frames that were not tracked. Both stay usable if the program is killed. */
#pragma once

#include "core/jobs/live/update.h"

typedef struct LmpRecorder LmpRecorder;

/* The project goes where lmp_project_locate() says. No file is touched until a frame comes. @rate
 * is the source's, or 0 if unknown. */
LmpRecorder *lmp_recorder_new (const char *path, double rate, GError **error);
/* Completes both files, and frees the recorder. Gives the project's path, or NULL: with @error on a
 * failure, and without if no frame came. */
char *lmp_recorder_finish (LmpRecorder *self, GError **error);

/* An LmpTapFunc. Unless it @may_wait, it drops frames that the encoder has no time for. */
void lmp_recorder_add_frame (LmpFrame *frame, gboolean may_wait, gpointer self);
/* FALSE if recording has failed; lmp_recorder_finish() tells why. */
gboolean lmp_recorder_add_results (LmpRecorder *self, const LmpUpdate *update);
/* A box that the user drew. */
void lmp_recorder_add_box (LmpRecorder *self, const LmpFrame *frame, guint id, const LmpBox *box);
