/* The tables of a project file. Errors give the cause; the caller adds the file's name. */
#pragma once

#include "core/annotation/annotation.h"
#include "core/annotation/project/sql.h"
#include "core/annotation/project/versions.h"

/* Refuses what is no project with LMP_ERROR_FORMAT, and sets @newer if it is of a later version. */
gboolean lmp_store_check (sqlite3 *db, gboolean *newer, GError **error);

/* @path is the project's, near which the video is looked for. The clip alone comes without times.
 */
LmpClip *lmp_store_read_clip (sqlite3 *db, const char *path, GError **error);
LmpAnnotation *lmp_store_read (sqlite3 *db, const char *path, GError **error);

/* Whether it has a track. FALSE too if it cannot be read, and likewise the contents are 0 then. */
gboolean lmp_store_has_tracks (sqlite3 *db);
LmpContents lmp_store_count (sqlite3 *db);

/* Turns tables that hold @saved into ones that hold @annotation, in one transaction. With a NULL
 * @saved it makes the tables first, and those of an earlier format are brought up to date. */
gboolean lmp_store_write (sqlite3 *db, const char *path, const LmpAnnotation *saved,
                          const LmpAnnotation *annotation, GCancellable *cancellable,
                          GError **error);
/* Writes only the workspace of @annotation. FALSE if that fails, or the format is an earlier one.
 */
gboolean lmp_store_write_workspace (sqlite3 *db, const LmpAnnotation *annotation);
