/* The project file, NAME.limpet: an annotation in SQLite. Errors name the file and the cause. */
#pragma once

#include <gio/gio.h>

#include "core/annotation/annotation.h"

#define LMP_PROJECT_SUFFIX ".limpet"

/* Whether @path is named like a project, or starts like one. */
gboolean lmp_path_is_project (const char *path);

/* The clip's path is where the video is now if it can be found, else where it last was.
 * LMP_ERROR_FORMAT for a damaged file, another kind of file, or a newer format. */
LmpAnnotation *lmp_project_read (const char *path, GError **error);
/* Writes a whole project. If that fails, an earlier file is left as it was. */
gboolean lmp_project_write (const LmpAnnotation *annotation, const char *path,
                            GCancellable *cancellable, GError **error);

/* A project that is open for changes, which no one else can then open for changes or replace.
 * It belongs to one thread at a time. */
typedef struct LmpProject LmpProject;

/* Gives the contents in @annotation, which the caller frees. G_IO_ERROR_BUSY if it is open. */
LmpProject *lmp_project_open (const char *path, LmpAnnotation **annotation, GError **error);
/* The clip, without its times, of a project that could be opened. This is quick. */
LmpClip *lmp_project_peek (const char *path, GError **error);
/* Writes a whole project as above, and keeps it open. */
LmpProject *lmp_project_create (const char *path, const LmpAnnotation *annotation, GError **error);
void lmp_project_free (LmpProject *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpProject, lmp_project_free)

/* Writes what differs from the last save, all of it or nothing. It may be tried again. */
gboolean lmp_project_save (LmpProject *self, const LmpAnnotation *annotation, GError **error);
