/* Imports a file's or a dataset's boxes onto a video. */
#pragma once

#include "core/annotation/formats/read/import.h"
#include "core/media/video.h"

/* As lmp_import(), and the result has @clip, which is that of @video. Boxes without an id are
 * linked into tracks. A project must be of that video. @numbering is nullable. It blocks. */
LmpImport *lmp_import_run (const char *path, const char *format, const LmpNumbering *numbering,
                           const LmpClip *clip, LmpVideo *video, GCancellable *cancellable,
                           GError **error);
