/* Work that has no name yet is saved all the same, as a project in the user's data folder. */
#pragma once

#include <glib.h>

/* A path for new work. Its folder is made if need be. */
char *lmp_unnamed_make_path (void);
gboolean lmp_path_is_unnamed (const char *path);
/* Blocks. The newest work that is left over and in no one's hands, on the video at the absolute
 * path @video, or on any if that is NULL. NULL if there is none. Work whose tracks were all deleted
 * is found only by its video, for the sake of its earlier versions, and is removed after a month.
 */
char *lmp_unnamed_find (const char *video);
