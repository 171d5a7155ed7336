/* The project file, NAME.limpet: an annotation in SQLite. Errors name the file and the cause.
 *
 * Nothing here destroys work: what a file held is first kept among its earlier versions
 * (versions.h). Programs that write one project take turns. While a window or a recording has it
 * open, they fail with G_IO_ERROR_BUSY. On a share (core/base/share.h) that holds within this
 * computer; each save replaces the whole file, and is refused if another computer has changed it.
 */
#pragma once

#include <gio/gio.h>

#include "core/annotation/workspace.h"

#define LMP_PROJECT_SUFFIX ".limpet"

/* Whether @path is named like a project, or starts like one. */
gboolean lmp_path_is_project (const char *path);

/* Where the project of the video at @video is usually kept: beside it, under the same name. */
char *lmp_project_locate (const char *video);

/* The clip's path is where the video is now if it can be found, else where it last was.
 * LMP_ERROR_FORMAT for a damaged file, another kind of file, or a newer format. */
LmpAnnotation *lmp_project_read (const char *path, GError **error);

/* The clip alone, without its times. This is quick. @has_tracks is nullable. */
LmpClip *lmp_project_peek (const char *path, gboolean *has_tracks, GError **error);

/* Refuses a project that is open, or from a newer Limpet. It changes and locks nothing. */
gboolean lmp_project_check_free (const char *path, GError **error);

/* Writes a whole project. If that fails, an earlier file is left as it was. */
gboolean lmp_project_write (const LmpAnnotation *annotation, const char *path,
                            GCancellable *cancellable, GError **error);

/* Lets @change work on what the project holds, and saves the result, with no other program in
 * between. If there is no project yet, it starts from an empty one on @clip. */
typedef gboolean (*LmpChangeFunc) (LmpAnnotation *annotation, gpointer user_data, GError **error);
gboolean lmp_project_change (const char *path, const LmpClip *clip, LmpChangeFunc change,
                             gpointer user_data, GCancellable *cancellable, GError **error);

/* Puts back the earlier version in the file @version. What the project held becomes the latest. */
gboolean lmp_project_restore (const char *path, const char *version, GCancellable *cancellable,
                              GError **error);

/* A project that is open for changes, which no one else can then open for changes or replace.
 * It belongs to one thread at a time. */
typedef struct LmpProject LmpProject;

/* Gives the contents in @annotation, which the caller frees. */
LmpProject *lmp_project_open (const char *path, LmpAnnotation **annotation, GError **error);
/* Writes a whole project as above, and keeps it open. */
LmpProject *lmp_project_create (const char *path, const LmpAnnotation *annotation, GError **error);
void lmp_project_free (LmpProject *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpProject, lmp_project_free)

/* Writes what differs from the last save, all of it or nothing. It may be tried again. The file is
 * first kept as a version if it is as it was opened, or if the save takes away a track, a stretch
 * of one, or an attribute. */
gboolean lmp_project_save (LmpProject *self, const LmpAnnotation *annotation, GError **error);
/* Writes the workspace alone, if it differs, and keeps no version. No work depends on it, so a
 * failure is passed over, and a file of an earlier format is left as it is. */
void lmp_project_save_workspace (LmpProject *self, const LmpWorkspace *workspace);
