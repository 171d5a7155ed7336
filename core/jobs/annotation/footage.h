/* Joins an annotation's clip to the video that it stands for. */
#pragma once

#include "core/annotation/clip.h"
#include "core/media/video.h"

/* The clip to give to lmp_annotation_new(). It never blocks. */
LmpClip *lmp_clip_new_for_video (const LmpVideo *video);
/* Whether @video can be the one that @self describes; the error says how they differ. */
gboolean lmp_clip_check_video (const LmpClip *self, const LmpVideo *video, GError **error);
/* Opens the clip's video, or the one at @path if that is not NULL, and checks it as above.
 * G_IO_ERROR_NOT_FOUND if it has moved. */
LmpVideo *lmp_clip_open_video (const LmpClip *self, const char *path, GCancellable *cancellable,
                               GError **error);
