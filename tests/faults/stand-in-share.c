/* Makes each folder under one called "gvfs" behave as gvfsd-fuse 1.50 does with an FTP server, the
 * least able kind of share (core/base/share.h). Give it to a program in LD_PRELOAD.
 *
 * With STAND_IN_LOSES=PATH, the server loses half of each upload while that file exists, and says
 * nothing. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <linux/magic.h>
#include <stdarg.h>
#include <sys/vfs.h>
#include <unistd.h>

#define REAL(name) ((__typeof__ (&(name))) dlsym (RTLD_NEXT, #name))

/* Limpet, GLib and SQLite are built for large files, and so call the functions that end in 64. */

static gboolean
is_shared (const char *path)
{
  char real[PATH_MAX];

  return realpath (path, real) != NULL && strstr (real, "/gvfs/") != NULL;
}

static gboolean
is_written_to_share (int fd)
{
  char path[64];

  g_snprintf (path, sizeof path, "/proc/self/fd/%d", fd);
  return (fcntl (fd, F_GETFL) & O_ACCMODE) != O_RDONLY && is_shared (path);
}

static int
refuse (void)
{
  errno = ENOTSUP;
  return -1;
}

int
statfs64 (const char *file, struct statfs64 *buf)
{
  int status = REAL (statfs64) (file, buf);

  if (status == 0 && is_shared (file))
    buf->f_type = FUSE_SUPER_MAGIC;
  return status;
}

int
open64 (const char *file, int oflag, ...)
{
  va_list rest;

  va_start (rest, oflag);
  /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it was started just above. */
  mode_t mode = oflag & O_CREAT ? va_arg (rest, mode_t) : 0;
  va_end (rest);
  if ((oflag & O_ACCMODE) != O_RDONLY && !(oflag & (O_TRUNC | O_APPEND | O_EXCL)) &&
      is_shared (file))
    return refuse ();
  return REAL (open64) (file, oflag, mode);
}

off64_t
lseek64 (int fd, off64_t offset, int whence)
{
  return whence != SEEK_CUR && is_written_to_share (fd) ? refuse ()
                                                        : REAL (lseek64) (fd, offset, whence);
}

ssize_t
write (int fd, const void *buf, size_t n)
{
  const char *trigger = getenv ("STAND_IN_LOSES");

  if (trigger == NULL || access (trigger, F_OK) != 0 || !is_written_to_share (fd))
    return REAL (write) (fd, buf, n);
  return REAL (write) (fd, buf, n / 2) < 0 ? -1 : (ssize_t) n;
}
