/* Plays a file or a live source through a tracker, on a thread of its own.
 *
 * A session belongs to the main context that made it, and no call blocks. It alone knows the
 * position and whether it is playing; both change at once when they are asked to. The commands for
 * targets, cameras and files are in commands/, and are carried out in order. The picture plays
 * while the kernels compile, and without OpenCL.
 *
 * Signals:
 *   updated (LmpUpdate *)   a new frame, or new results on the same one
 *   status-changed ()       see lmp_session_get_status()
 *   placed (guint id)       a box or a target file has become this target
 *   failed (GError *)       a command, the recording or the log failed; the session goes on
 *   saved (const char *)    a target, a snapshot, a recording or a log is complete at this path */
#pragma once

#include "core/jobs/live/request.h"
#include "core/jobs/live/status.h"
#include "core/jobs/live/update.h"
#include "core/media/video.h"

#define LMP_TYPE_SESSION (lmp_session_get_type ())
G_DECLARE_FINAL_TYPE (LmpSession, lmp_session, LMP, SESSION, GObject)

typedef enum {
  LMP_SESSION_SIGNAL_UPDATED,
  LMP_SESSION_SIGNAL_STATUS_CHANGED,
  LMP_SESSION_SIGNAL_PLACED,
  LMP_SESSION_SIGNAL_FAILED,
  LMP_SESSION_SIGNAL_SAVED,
  LMP_N_SESSION_SIGNALS
} LmpSessionSignal;

/* Gives those signals to @type, for a class that repeats them, and fills in their @ids. */
void lmp_session_install_signals (GType type, guint ids[LMP_N_SESSION_SIGNALS]);

/* Opens paused on frame 0. It reads from a copy of @video, and never drops a frame. */
LmpSession *lmp_session_new_for_video (LmpVideo *video, const LmpSessionOptions *options);
/* Opens playing, and always takes the newest frame. The demo loops, with its face tracked. */
LmpSession *lmp_session_new_for_source (LmpSource *source, const LmpSessionOptions *options);

/* Ends the session: no signal but "saved" comes after this call. @callback (nullable) is called
 * once the camera is free and the recording is complete; wait for it before the program exits.
 * Dropping the last reference closes too. */
void lmp_session_close (LmpSession *self, GAsyncReadyCallback callback, gpointer user_data);
/* FALSE with the first failure that was not signalled, such as that of the recording. */
gboolean lmp_session_close_finish (LmpSession *self, GAsyncResult *result, GError **error);
/* An array of LmpTiming once the session has closed, or NULL if the kernels never ran. */
const GArray *lmp_session_get_timings (LmpSession *self);

/* Valid until the main loop runs again. */
const LmpSessionStatus *lmp_session_get_status (LmpSession *self);
/* The last update that was signalled, or NULL. */
LmpUpdate *lmp_session_get_update (LmpSession *self);
/* The frame that was last shown or sought. */
gint64 lmp_session_get_position (LmpSession *self);

/* A file pauses at its end; playing it then starts from frame 0. A paused live source holds its
 * picture. */
void lmp_session_play (LmpSession *self);
void lmp_session_pause (LmpSession *self);
/* For files: the same towards frame 0, where playing starts from the last frame. */
void lmp_session_play_backwards (LmpSession *self);
gboolean lmp_session_is_playing_backwards (LmpSession *self);
/* A file plays @speed times as fast, or as fast as it can without dropping a frame. It signals
 * "status-changed". */
void lmp_session_set_speed (LmpSession *self, double speed);
double lmp_session_get_speed (LmpSession *self);
/* For files. No update from before the call comes after it. Targets are followed over a move of one
 * frame; after a longer one they are lost until they are found. */
void lmp_session_seek (LmpSession *self, gint64 number);
/* A seek for a slider that is dragged. It lets the seek before it be shown first, so that the
 * picture moves however fast the calls come. */
void lmp_session_scrub (LmpSession *self, gint64 number);
/* Pauses, and seeks by @frames from the position. */
void lmp_session_step (LmpSession *self, int frames);

/* Takes @request. For the files in commands/. */
void lmp_session_send (LmpSession *self, LmpRequest *request);
