/* Makes programs take turns at the projects or the dataset in one folder.
 *
 * The lock is on the folder, since a file that is new, or about to be replaced, cannot hold one.
 * A thread must not ask for a folder's lock while it holds it. */
#pragma once

#include <gio/gio.h>

typedef struct LmpFolderLock LmpFolderLock;

/* Waits until no one else holds the lock of @folder. It fails only if @cancellable is cancelled: a
 * folder that is missing, or on a file system without locks, gives a lock that keeps no one out. */
LmpFolderLock *lmp_folder_lock_take (const char *folder, GCancellable *cancellable, GError **error);
void lmp_folder_lock_free (LmpFolderLock *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpFolderLock, lmp_folder_lock_free)

/* Whether the folder was removed by whoever held the lock before. */
gboolean lmp_folder_lock_is_stale (const LmpFolderLock *self);
