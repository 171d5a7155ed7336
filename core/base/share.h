/* Shares that GNOME Files has mounted, which programs reach through gvfsd-fuse. That is less than a
 * file system:
 *
 * - A file can be made, replaced or added to, but never changed in place.
 * - With some servers, neither reading nor writing can seek.
 * - Locks are seen only on this computer, and go with the file when it is replaced.
 * - Whoever closes a file ends the writing of everyone who has it open, unless they only append.
 * - Closing tells of no failure, although some servers get the whole file only then. */
#pragma once

#include <glib.h>

/* Whether the file at @path, or else its folder, is on such a share. */
gboolean lmp_path_is_on_share (const char *path);

/* Copies all of the file @fd to a draft beside @target, makes sure that the server has it, and
 * gives it that name. FALSE with errno set on a failure. */
gboolean lmp_share_upload (int fd, const char *target);
