/* What is open in the window, and the session that plays it. It outlives each session and repeats
 * its signals (see LmpSession), so that widgets connect once. For the main thread.
 *
 * Signals: source-changed (), updated (LmpUpdate *), status-changed (), placed (guint id),
 *          failed (GError *), saved (const char *path)
 * Properties: "selected" */
#pragma once

#include "core/annotation/clip.h"
#include "core/jobs/live/session.h"

#define LMP_TYPE_PLAYER (lmp_player_get_type ())
G_DECLARE_FINAL_TYPE (LmpPlayer, lmp_player, LMP, PLAYER, GObject)

LmpPlayer *lmp_player_new (void);

/* For the window, which first asks its views. The player takes over @video. */
void lmp_player_set_video (LmpPlayer *self, LmpVideo *video, const LmpClip *clip);
void lmp_player_set_source (LmpPlayer *self, LmpSource *source);
void lmp_player_close (LmpPlayer *self);

/* Each is NULL where there is none, and valid until "source-changed". */
LmpSession *lmp_player_get_session (LmpPlayer *self);
/* The open file. Do not read frames from it: give a job lmp_video_copy(). */
LmpVideo *lmp_player_get_video (LmpPlayer *self);
const LmpClip *lmp_player_get_clip (LmpPlayer *self);
LmpSource *lmp_player_get_source (LmpPlayer *self);

/* The frame on show with its results, or NULL. Take a reference to keep it past "updated". */
LmpUpdate *lmp_player_get_update (LmpPlayer *self);
/* The session's status, or NULL. */
const LmpSessionStatus *lmp_player_get_status (LmpPlayer *self);

/* The id of the session's target that the user has selected, or 0. */
guint lmp_player_get_selected (LmpPlayer *self);
void lmp_player_set_selected (LmpPlayer *self, guint id);

/* The user's wish for lmp_device_pick(), or NULL. A new one holds from the next source on. */
const char *lmp_player_get_device (LmpPlayer *self);
void lmp_player_set_device (LmpPlayer *self, const char *wish);
/* The tracker's settings, for this session and later ones. */
const LmpTrackerSettings *lmp_player_get_settings (LmpPlayer *self);
void lmp_player_set_settings (LmpPlayer *self, const LmpTrackerSettings *settings);
