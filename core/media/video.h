/* A clip to read by frame number: a video file, a picture, or a folder of pictures.
 * A video belongs to one thread at a time, and every call may block. */
#pragma once

#include <gio/gio.h>

#include "core/base/frame.h"

typedef struct LmpVideo LmpVideo;

typedef struct {
  gint64 frames;
  int width, height;       /* stored pixels of the upright frame */
  double pixel_aspect;     /* a pixel's width over its height, when shown */
  double rate;             /* mean frames a second */
  double duration;         /* seconds */
  double start;            /* when frame 0 is shown, in seconds on the clock of the file's sound */
  const char *damage;      /* for a file that breaks off: a line that says where; else NULL */
  const char *stamp;       /* lmp_input_stamp() of the file when it was opened */
  gboolean may_have_sound; /* FALSE for pictures, which cannot */
  gboolean one_size;       /* all frames are known to have the size above */
  gboolean open_ended;     /* the file has the form of a recording that may not have been closed */
} LmpVideoInfo;

/* Errors name the file and the cause. The first time, a file is read through to number its frames;
 * a long one's index is then cached. */
LmpVideo *lmp_video_open (const char *path, GCancellable *cancellable, GError **error);
/* A second reader of the same clip, for another thread. It shares the index, so it is quick. */
LmpVideo *lmp_video_copy (LmpVideo *self);
void lmp_video_free (LmpVideo *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpVideo, lmp_video_free)

/* These seven never block, and any thread may call them. */
const char *lmp_video_get_path (const LmpVideo *self);
const LmpVideoInfo *lmp_video_get_info (const LmpVideo *self);
/* The path of each frame, and then NULL, if the frames are pictures; otherwise NULL. */
const char *const *lmp_video_get_pictures (const LmpVideo *self);
/* Seconds from frame 0 to frame @number. */
double lmp_video_get_time (const LmpVideo *self, gint64 number);
/* The last frame up to @number that can be read without decoding any before it. */
gint64 lmp_video_find_key_frame (const LmpVideo *self, gint64 number);
/* Whether there is a frame @number; the error says which there are. */
gboolean lmp_video_check_frame (const LmpVideo *self, gint64 number, GError **error);
/* The info's damage, or else a line on the damaged frames that any reader has met so far; NULL if
 * there is neither. Free it with g_free(). */
char *lmp_video_describe_damage (const LmpVideo *self);

/* Frame @number: the same pixels in whatever order frames are asked for. Reading on by one,
 * forwards or backwards, is fast. A frame keeps its own size, which in a folder of pictures or a
 * spliced broadcast may differ from the info's, which is that of frame 0. */
LmpFrame *lmp_video_read (LmpVideo *self, gint64 number, GCancellable *cancellable, GError **error);
