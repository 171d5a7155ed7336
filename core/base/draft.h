/* Hidden files and folders in which an output is put together before it gets its name.
 *
 * The maker of a draft holds a lock on it. So a draft that nobody has locked was left by a program
 * that was killed, and can be removed. */
#pragma once

#include <glib.h>

/* Makes an empty draft in @folder, and gives its name in @path. The result is a descriptor that
 * holds the lock; a file's is open for reading and writing. On a failure it is -1, with errno set.
 */
int lmp_draft_make (const char *folder, gboolean is_folder, char **path);

/* Removes the draft at @path, with the files in it if it is a folder. */
void lmp_draft_remove (const char *path);

/* Removes the drafts in @folder that nobody holds. Locks do not reach over a network, so on a FUSE
 * mount, such as a share, a draft must also be a day old. */
void lmp_draft_sweep (const char *folder);
