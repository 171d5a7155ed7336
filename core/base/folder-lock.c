#include "core/base/folder-lock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define POLL_INTERVAL (10 * G_TIME_SPAN_MILLISECOND)

struct LmpFolderLock {
  int fd;
};

LmpFolderLock *
lmp_folder_lock_take (const char *folder, GCancellable *cancellable, GError **error)
{
  g_autoptr (LmpFolderLock) self = g_new (LmpFolderLock, 1);

  self->fd = open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  while (self->fd >= 0 && flock (self->fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return NULL;
    g_usleep (POLL_INTERVAL);
  }
  return g_steal_pointer (&self);
}

void
lmp_folder_lock_free (LmpFolderLock *self)
{
  if (self->fd >= 0)
    close (self->fd);
  g_free (self);
}

gboolean
lmp_folder_lock_is_stale (const LmpFolderLock *self)
{
  struct stat status;

  return self->fd >= 0 && fstat (self->fd, &status) == 0 && status.st_nlink == 0;
}
