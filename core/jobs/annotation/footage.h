/* Joins an annotation's clip to the video that it stands for. */
#pragma once

#include "core/annotation/annotation.h"
#include "core/media/video.h"

/* The clip of @video, which does not know its pictures yet. It never blocks. */
LmpClip *lmp_clip_new_for_video (const LmpVideo *video);

/* The same with thumbnails of some frames, which it reads. It fails only if it is cancelled. */
LmpClip *lmp_clip_describe_video (LmpVideo *video, GCancellable *cancellable, GError **error);

/* Checks that @video is the one that @self describes, or a copy of it with the same frames. The
 * result is a clip for @video that is still known as the same. A refusal is LMP_ERROR_INVALID, and
 * says what differs. It reads some frames, unless the file is unchanged. */
LmpClip *lmp_clip_match_video (const LmpClip *self, LmpVideo *video, GCancellable *cancellable,
                               GError **error);

/* Tells the sizes of a video's frames, and reads as few as it can. Give it the first two. */
typedef struct {
  LmpVideo *video;
  GCancellable *cancellable;
  gint64 key_frame;
  int width, height;
} LmpSizeFinder;

gboolean lmp_size_finder_measure (LmpSizeFinder *self, gint64 number, int *width, int *height,
                                  GError **error);

/* A line to show if @self does not know its pictures and the file at @path has changed, so that the
 * match rests on its size and length alone. Otherwise NULL. */
char *lmp_clip_describe_doubt (const LmpClip *self, const char *path);

/* Opens the annotation's video, or the one at @path if that is not NULL, matches it as above, and
 * gives the annotation the result. G_IO_ERROR_NOT_FOUND if the video has moved. Any line of doubt
 * is added to @notes (nullable). */
LmpVideo *lmp_annotation_open_video (LmpAnnotation *self, const char *path, GPtrArray *notes,
                                     GCancellable *cancellable, GError **error);
