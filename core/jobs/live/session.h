/* Plays a file or a live source through a tracker, on a thread of its own.
 *
 * A session belongs to the main context that made it, and no call blocks. Commands are carried out
 * in order. The picture plays while the kernels compile, and without OpenCL.
 *
 * Signals:
 *   updated (LmpUpdate *)   a new frame, or new results on the same one
 *   status-changed ()       see lmp_session_get_status()
 *   placed (guint id)       a box or a target file has become this target
 *   failed (GError *)       a command, the recording or the log failed; the session goes on
 *   saved (const char *)    a target, a snapshot, a recording or a log is complete at this path */
#pragma once

#include "core/jobs/live/update.h"
#include "core/media/live/feed.h"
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

typedef enum {
  LMP_SESSION_PICTURES = 1 << 0, /* updates carry a picture to show */
  LMP_SESSION_TIMED = 1 << 1,    /* for lmp_session_get_timings() */
  /* For scripts: it opens paused, the source is opened by playing once the kernels are ready, no
   * update is passed over, and the demo starts no target. */
  LMP_SESSION_SCRIPTED = 1 << 2,
} LmpSessionFlags;

/* Zeroed, it gives the defaults. */
typedef struct {
  LmpSessionFlags flags;
  const char *device;                 /* for lmp_device_pick() */
  const LmpTrackerSettings *settings; /* nullable */
  LmpFeedOptions feed;                /* for a live source */
} LmpSessionOptions;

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

typedef enum {
  LMP_ENGINE_COMPILING,
  LMP_ENGINE_READY,
  LMP_ENGINE_FAILED, /* the picture goes on, and nothing is tracked */
} LmpEngineState;

typedef struct {
  LmpInputState input;
  GError *input_error; /* while lost or failed */
  LmpEngineState engine;
  GError *engine_error; /* while failed */
  const char *device;   /* the OpenCL device's name, or NULL while unknown */
  gboolean playing, recording, logging;

  LmpCamera *camera; /* the open camera or NULL, with its mode and controls */
  LmpCameraMode mode;
  LmpControl controls[LMP_N_CONTROLS];
} LmpSessionStatus;

/* Valid until the main loop runs again. */
const LmpSessionStatus *lmp_session_get_status (LmpSession *self);
/* The last update that was signalled, or NULL. */
LmpUpdate *lmp_session_get_update (LmpSession *self);

/* Playing. A file pauses at its end, and plays again from its start. A paused live source holds its
 * picture. */
void lmp_session_play (LmpSession *self);
void lmp_session_pause (LmpSession *self);
/* For files. No update from before the call comes after it. Targets are followed over a move of one
 * frame; after a longer one they are lost until they are found. */
void lmp_session_seek (LmpSession *self, gint64 number);
/* A seek for a slider that is dragged. It lets the seek before it be shown first, so that the
 * picture moves however fast the calls come. */
void lmp_session_scrub (LmpSession *self, gint64 number);
/* Pauses, and seeks by @frames from the frame last shown or sought. */
void lmp_session_step (LmpSession *self, int frames);

/* Starts a failed engine again on @device, a wish for lmp_device_pick() or NULL. The targets and
 * the stock cascade went with the old one. */
void lmp_session_restart (LmpSession *self, const char *device, const LmpTrackerSettings *settings);

/* For cameras. The targets and a recording go on. @mode is a wish, and may be NULL. */
void lmp_session_set_mode (LmpSession *self, const LmpCameraMode *mode);
void lmp_session_set_control (LmpSession *self, LmpControlKind kind, gboolean automatic, int value);

/* Says that a target is at @box on @frame, the frame of an update that the user saw. An @id of 0
 * starts a target, and any other corrects one. A NULL @frame is the current one, or else the first
 * to come. */
void lmp_session_place (LmpSession *self, LmpFrame *frame, guint id, const LmpBox *box);
void lmp_session_remove (LmpSession *self, guint id);
/* A hidden target is still followed, but is in no update, log or recording. Showing it again
 * signals "placed". */
void lmp_session_hide (LmpSession *self, guint id, gboolean hidden);
void lmp_session_freeze (LmpSession *self, guint id, gboolean frozen);
void lmp_session_forget_sample (LmpSession *self, guint id, guint serial);
/* Updates carry the insight of target @id from now on; 0 turns that off. */
void lmp_session_explain (LmpSession *self, guint id);
void lmp_session_set_settings (LmpSession *self, const LmpTrackerSettings *settings);
/* As lmp_tracker_set_stock_cascade(). */
void lmp_session_set_stock_cascade (LmpSession *self, LmpStockUse use, LmpCascade *cascade);

/* An @id of 0 saves them all, as lmp_target_save_all() does. */
void lmp_session_save_target (LmpSession *self, guint id, const char *path);
void lmp_session_load_target (LmpSession *self, const char *path);

/* As lmp_tracker_get_samples() and lmp_tracker_get_cascade(). The caller owns the result. */
void lmp_session_fetch_samples (LmpSession *self, guint id, GCancellable *cancellable,
                                GAsyncReadyCallback callback, gpointer user_data);
GArray *lmp_session_fetch_samples_finish (LmpSession *self, GAsyncResult *result, GError **error);
void lmp_session_fetch_cascade (LmpSession *self, guint id, GCancellable *cancellable,
                                GAsyncReadyCallback callback, gpointer user_data);
LmpCascade *lmp_session_fetch_cascade_finish (LmpSession *self, GAsyncResult *result,
                                              GError **error);

/* Records a live source to the video @path, and its tracks to a project of the same name that ends
 * in ".limpet". "saved" gives the project's path. NULL stops. */
void lmp_session_record (LmpSession *self, const char *path);
/* Logs the rows of `limpet-cli track` to @path: JSON lines if it ends in ".jsonl" or ".json", else
 * CSV. NULL stops. */
void lmp_session_log (LmpSession *self, const char *path);
/* Saves @frame, as it came, as a PNG file. */
void lmp_session_snapshot (LmpSession *self, LmpFrame *frame, const char *path);
