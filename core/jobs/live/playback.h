/* Plays a session's file or live source, and holds its current frame. It belongs to the session's
 * thread. */
#pragma once

#include "core/jobs/live/channel.h"
#include "core/jobs/tracking/prefetch.h"
#include "core/media/live/pacer.h"
#include "core/media/video.h"

typedef struct {
  LmpChannel *channel;
  LmpVideo *video;       /* for a file */
  LmpFeed *feed;         /* for a live source */
  LmpFeedStatus *status; /* the feed's latest, or NULL */
  gboolean playing;

  LmpFrame *frame; /* the current one; NULL before the first */
  gint64 began;    /* the monotonic time at which it came, or its reading began */
  gint64 dropped;  /* live frames that were never taken, in all */

  /* News, which the runner clears once it has acted on it. */
  gboolean has_new_frame, has_new_status;
  gboolean jumped;      /* the targets cannot be followed to the new frame */
  gboolean interrupted; /* the even flow of frames has had a break */
  gboolean owes_update; /* though there is no new frame */

  /*< private >*/
  LmpPacer pacer;
  double speed;
  int direction;         /* 1 or -1 */
  LmpPrefetch *behind;   /* while playing backwards: the frames before the current one */
  LmpVideo *rear_reader; /* for that; NULL until it is needed */
  gint64 sought;         /* a frame to show at once, or -1 */
  gboolean sought_far;   /* by more than one frame at a time */
  gboolean flowing;      /* there has been no break since the current frame */
} LmpPlayback;

/* One of @video and @source is NULL. @channel is borrowed, and gets the failures. */
void lmp_playback_init (LmpPlayback *self, LmpChannel *channel, LmpVideo *video, LmpSource *source,
                        const LmpSessionOptions *options);
void lmp_playback_clear (LmpPlayback *self);

/* For a file. @direction is 1 or -1. */
void lmp_playback_set_pace (LmpPlayback *self, double speed, int direction);
/* A file at one end plays from the other. A source that has ended stays paused. */
void lmp_playback_set_playing (LmpPlayback *self, gboolean playing);
/* With @is_far, the targets cannot be followed there. */
void lmp_playback_seek (LmpPlayback *self, gint64 number, gboolean is_far);
/* Takes the next frame if it is due, and @may_play. Returns the monotonic time at which to call
 * again, unless the channel is nudged before. */
gint64 lmp_playback_advance (LmpPlayback *self, gboolean may_play);
/* Fills in the input's part. The rest of @status stays, and it owns nothing new. */
void lmp_playback_describe (const LmpPlayback *self, LmpSessionStatus *status);
