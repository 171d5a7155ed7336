/* Adds one video's files to a dataset's folder, which other videos may share. The files gather out
 * of sight and move into place on commit. Names are relative to the folder. */
#pragma once

#include <gio/gio.h>

typedef struct LmpFolder LmpFolder;

/* Files whose names begin with @stem are this video's. It waits for any other export into the
 * folder, and keeps later ones waiting until it is freed. */
LmpFolder *lmp_folder_open (const char *path, const char *stem, GCancellable *cancellable,
                            GError **error);
/* Without a commit, the folder is left as it was. */
void lmp_folder_free (LmpFolder *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpFolder, lmp_folder_free)

gboolean lmp_folder_put (LmpFolder *self, const char *name, const void *data, gsize size,
                         GError **error);
/* How many files have been put. */
guint lmp_folder_count (const LmpFolder *self);
/* Has the commit remove the file @name, if it is there. */
void lmp_folder_drop (LmpFolder *self, const char *name);

/* The lines, but for empty ones, of a file that is there already; none if it is not. */
GStrv lmp_folder_read_lines (const LmpFolder *self, const char *name, GError **error);
/* Whether there is a file of another video anywhere under @subfolder, ending in @suffix. */
gboolean lmp_folder_has_others (const LmpFolder *self, const char *subfolder, const char *suffix);
/* The names of those files, in a new array. */
GPtrArray *lmp_folder_list_others (const LmpFolder *self, const char *subfolder,
                                   const char *suffix);
/* Also removes what an earlier export of this video left in the subfolders that were written. */
gboolean lmp_folder_commit (LmpFolder *self, GError **error);
