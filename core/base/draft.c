#include "core/base/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <linux/magic.h>
#include <sys/file.h>
#include <sys/vfs.h>
#include <unistd.h>

#define PREFIX ".limpet-draft-"
#define NEW_FILE_MODE 0666
#define DAY (G_TIME_SPAN_DAY / G_TIME_SPAN_SECOND)

int
lmp_draft_make (const char *folder, gboolean is_folder, char **path)
{
  /* A sweep may take a new draft before it is locked. Then another is made. */
  for (;;) {
    g_autofree char *draft = g_build_filename (folder, PREFIX "XXXXXX", NULL);

    if (is_folder && g_mkdtemp (draft) == NULL)
      return -1;
    int fd = is_folder ? open (draft, O_RDONLY | O_CLOEXEC)
                       : g_mkstemp_full (draft, O_RDWR | O_CLOEXEC, NEW_FILE_MODE);
    if (fd < 0 && !(is_folder && errno == ENOENT))
      return -1;
    if (fd < 0)
      continue;
    flock (fd, LOCK_EX); /* Where there are no locks, nothing is swept either. */
    if (g_file_test (draft, G_FILE_TEST_EXISTS)) {
      *path = g_steal_pointer (&draft);
      return fd;
    }
    close (fd);
  }
}

void
lmp_draft_remove (const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;) {
    g_autofree char *file = g_build_filename (path, name, NULL);

    g_unlink (file);
  }
  g_remove (path);
}

/* It must not be opened to find out, since on a share that would end its writing. */
static gboolean
may_be_held_elsewhere (const char *path)
{
  struct statfs system;
  GStatBuf status;

  return statfs (path, &system) == 0 && system.f_type == FUSE_SUPER_MAGIC &&
         g_lstat (path, &status) == 0 &&
         (status.st_mtime == 0 || status.st_mtime + DAY > time (NULL));
}

void
lmp_draft_sweep (const char *folder)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);

  for (const char *name; entries != NULL && (name = g_dir_read_name (entries)) != NULL;) {
    if (!g_str_has_prefix (name, PREFIX))
      continue;
    g_autofree char *path = g_build_filename (folder, name, NULL);
    if (may_be_held_elsewhere (path))
      continue;
    int fd = open (path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (fd < 0)
      continue;
    if (flock (fd, LOCK_EX | LOCK_NB) == 0)
      lmp_draft_remove (path);
    close (fd);
  }
}
