/* Decides whether a file may be written. Every command and the window ask here, before the work
 * starts and before anything is touched.
 *
 *   g_autoptr (LmpGuard) guard = lmp_guard_new ();
 *   lmp_guard_add_input (guard, project);
 *   if (!lmp_guard_check (guard, path, LMP_WRITES_VIDEO, error))
 *     return FALSE;
 *
 * No output replaces an input, another output of the same job, a recording, the video of the
 * project beside it, or a file that the user did not name. A project, a video, a picture or a
 * target is replaced only by one of its kind. A guard belongs to one thread at a time, and reads a
 * little. */
#pragma once

#include "core/media/live/source.h"

/* The pictures of `detect --draw` say this of themselves, so that a later run may replace them. */
#define LMP_DRAWING_COMMENT "Hits drawn by Limpet"

typedef enum {
  LMP_WRITES_TEXT, /* rows, an export or a cascade */
  LMP_WRITES_PROJECT,
  LMP_WRITES_VIDEO,
  LMP_WRITES_PICTURE,
  LMP_WRITES_TARGET,
  LMP_WRITES_RECORDING, /* it is written in place, and so replaces nothing */
  LMP_WRITES_UNNAMED,   /* a file whose name Limpet chooses; it replaces nothing either */
  LMP_WRITES_DATASET,   /* a folder; the export itself looks after what is in it */
  LMP_WRITES_DRAWINGS,  /* a folder of numbered pictures */
} LmpOutputKind;

typedef struct LmpGuard LmpGuard;

LmpGuard *lmp_guard_new (void);
void lmp_guard_free (LmpGuard *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpGuard, lmp_guard_free)

/* Something that the job reads: a file, a folder with its pictures, or a project with its video.
 * NULL, or a name that is no file, is passed over. */
void lmp_guard_add_input (LmpGuard *self, const char *path);
/* The files that a live source (nullable) reads. */
void lmp_guard_add_source (LmpGuard *self, const LmpSource *source);

/* Whether @path may be written, and can be. Standard output (NULL), pipes and devices always may.
 * A refusal is LMP_ERROR_INVALID, or G_IO_ERROR_INVALID_ARGUMENT for a path that was checked
 * before. It also clears away the drafts that killed programs left beside @path. */
gboolean lmp_guard_check (LmpGuard *self, const char *path, LmpOutputKind kind, GError **error);

/* Whether two paths (nullable) lead to the same file, or would once it is made. */
gboolean lmp_paths_meet (const char *first, const char *second);
