/* Takes over the C library's calls on the cameras, and passes on all others. GStreamer, PipeWire
 * and Limpet are built with large files, so they use the names that end in 64. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/live/driver/driver.h"

#define MAX_FD 4096

#define REAL(name)                                                                                 \
  ({                                                                                               \
    static void *real;                                                                             \
    if (g_atomic_pointer_get (&real) == NULL)                                                      \
      g_atomic_pointer_set (&real, dlsym (RTLD_NEXT, #name));                                      \
    (__typeof__ (&(name))) g_atomic_pointer_get (&real);                                           \
  })

static Device *devices[MAX_FD];

static Device *
find_device (int fd)
{
  return fd >= 0 && fd < MAX_FD ? g_atomic_pointer_get (&devices[fd]) : NULL;
}

/* Takes over a reference to @device, for a copy of its descriptor @fd. */
static int
hand_out (Device *device, int fd)
{
  int copy = fcntl (fd, F_DUPFD_CLOEXEC, 0);

  g_assert (copy >= 0 && copy < MAX_FD);
  g_atomic_pointer_set (&devices[copy], device);
  return copy;
}

/* The C library's own names for the parameters are reserved. */
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

int
open64 (const char *path, int flags, ...)
{
  va_list args;

  va_start (args, flags);
  /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it loses va_start() after another file */
  mode_t mode = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE ? va_arg (args, mode_t) : 0;
  va_end (args);

  int file = REAL (open64) (path, flags, mode);
  if (file < 0 || (flags & O_CREAT) || !is_device_file (path))
    return file;

  Device *device = device_new (path, file, flags);
  return hand_out (device, device->timer);
}

int
dup (int fd)
{
  Device *device = find_device (fd);

  return device != NULL ? hand_out (device_ref (device), fd) : REAL (dup) (fd);
}

int
close (int fd)
{
  Device *device = find_device (fd);

  if (device != NULL) {
    g_atomic_pointer_set (&devices[fd], NULL);
    device_unref (device);
  }
  return REAL (close) (fd);
}

int
stat64 (const char *path, struct stat64 *status)
{
  int result = REAL (stat64) (path, status);

  if (result == 0 && is_device_file (path))
    status->st_mode = S_IFCHR | 0660;
  return result;
}

int
fstat64 (int fd, struct stat64 *status)
{
  int result = REAL (fstat64) (fd, status);

  if (result == 0 && find_device (fd) != NULL)
    status->st_mode = S_IFCHR | 0660;
  return result;
}

void *
mmap64 (void *address, size_t length, int protection, int flags, int fd, off64_t offset)
{
  const Device *device = find_device (fd);

  if (device != NULL)
    return REAL (mmap64) (address, length, protection, flags, find_buffer (device, offset), 0);
  return REAL (mmap64) (address, length, protection, flags, fd, offset);
}

int
ioctl (int fd, unsigned long request, ...)
{
  Device *device = find_device (fd);
  va_list args;

  va_start (args, request);
  void *argument = va_arg (args, void *);
  va_end (args);

  if (device == NULL)
    return REAL (ioctl) (fd, request, argument);
  errno = device_answer (device, request, argument);
  return errno == 0 ? 0 : -1;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
