#pragma once

#include <gio/gio.h>

#include "limpet-frame.h"

G_BEGIN_DECLS

#define LIMPET_TYPE_VIDEO (limpet_video_get_type ())

/**
 * LimpetVideo:
 *
 * A video file, a picture or a folder of pictures, which is read by frame number.
 *
 * Frames are upright, count from 0, and have the same pixels in whatever order they are read.
 */
G_DECLARE_FINAL_TYPE (LimpetVideo, limpet_video, LIMPET, VIDEO, GObject)

/**
 * limpet_video_open: (constructor)
 * @path: (type filename): the file or the folder
 * @cancellable: (nullable): stops the call from another thread
 * @error: set if @path cannot be read, or is no video
 *
 * Opens a video. The first time, the file is read through to number its frames.
 *
 * Returns: (transfer full): the video, or `NULL` on error
 */
LimpetVideo *limpet_video_open (const char *path, GCancellable *cancellable, GError **error);

/**
 * limpet_video_get_n_frames:
 * @self: a video
 *
 * Gets the video's length.
 *
 * Returns: the exact number of frames
 */
gint64 limpet_video_get_n_frames (LimpetVideo *self);

/**
 * limpet_video_get_rate:
 * @self: a video
 *
 * Gets the mean frame rate. Each frame has its own exact time.
 *
 * Returns: frames a second
 */
double limpet_video_get_rate (LimpetVideo *self);

/**
 * limpet_video_read:
 * @self: a video
 * @number: the frame, from 0
 * @cancellable: (nullable): stops the call from another thread
 * @error: set if there is no such frame, or it cannot be decoded
 *
 * Reads a frame. While frames are read in order, a thread decodes a few ahead.
 *
 * Returns: (transfer full): the frame, or `NULL` on error
 */
LimpetFrame *limpet_video_read (LimpetVideo *self, gint64 number, GCancellable *cancellable,
                                GError **error);

/**
 * limpet_video_describe_damage:
 * @self: a video
 *
 * Tells whether the file breaks off early, or a frame that has been decoded so far was damaged.
 *
 * Returns: (transfer full) (nullable): a translated line for the user, or `NULL` if all is well
 */
char *limpet_video_describe_damage (LimpetVideo *self);

G_END_DECLS
