/* The tables of a project file. Errors give the cause; the caller adds the file's name. */
#pragma once

#include <gio/gio.h>
#include <sqlite3.h>

#include "core/annotation/annotation.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (sqlite3, sqlite3_close)

/* The database at @path, not yet read; with NULL, an empty one in memory. */
sqlite3 *lmp_store_open (const char *path, GError **error);

/* Refuses what is no project with LMP_ERROR_FORMAT, and sets @newer if it is of a later version. */
gboolean lmp_store_check (sqlite3 *db, gboolean *newer, GError **error);
/* @path is the project's, near which the video is looked for. */
LmpClip *lmp_store_read_clip (sqlite3 *db, const char *path, GError **error);
LmpAnnotation *lmp_store_read (sqlite3 *db, const char *path, GError **error);
/* Turns tables that hold @saved into ones that hold @annotation, in one transaction. With a NULL
 * @saved it makes the tables first. */
gboolean lmp_store_write (sqlite3 *db, const char *path, const LmpAnnotation *saved,
                          const LmpAnnotation *annotation, GCancellable *cancellable,
                          GError **error);
