#include "core/base/share.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <linux/magic.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "core/base/draft.h"

#define PIECE_SIZE (1 << 20)

gboolean
lmp_path_is_on_share (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path), *real = realpath (path, NULL);
  struct statfs system;

  if (real == NULL)
    real = realpath (folder, NULL);
  return real != NULL && (strstr (real, "/gvfs/") != NULL || strstr (real, "/.gvfs/") != NULL) &&
         statfs (real, &system) == 0 && system.f_type == FUSE_SUPER_MAGIC;
}

static gboolean
copy (int from, int to, off_t size)
{
  g_autofree char *piece = g_malloc (PIECE_SIZE);

  for (off_t done = 0; done < size;) {
    gssize moved = TEMP_FAILURE_RETRY (pread (from, piece, PIECE_SIZE, done));

    if (moved <= 0 || (moved = TEMP_FAILURE_RETRY (write (to, piece, moved))) < 0)
      return FALSE;
    done += moved;
  }
  return TRUE;
}

/* Renaming is the one way to end the writing and wait for that. Then the server is asked. */
static gboolean
has_arrived (const char *draft, const char *sent, off_t size)
{
  struct statx status;

  if (g_rename (draft, sent) != 0 ||
      statx (AT_FDCWD, sent, AT_STATX_FORCE_SYNC, STATX_SIZE, &status) != 0)
    return FALSE;
  errno = EIO;
  return (off_t) status.stx_size == size;
}

gboolean
lmp_share_upload (int fd, const char *target)
{
  g_autofree char *folder = g_path_get_dirname (target), *draft = NULL;
  struct stat status;
  int remote = fstat (fd, &status) == 0 ? lmp_draft_make (folder, FALSE, &draft) : -1;

  if (remote < 0)
    return FALSE;
  g_autofree char *sent = g_strconcat (draft, "-sent", NULL);
  fchmod (remote, status.st_mode & ACCESSPERMS); /* Not every server has permissions. */
  gboolean is_whole =
      copy (fd, remote, status.st_size) && has_arrived (draft, sent, status.st_size);
  gboolean is_done = is_whole && g_rename (sent, target) == 0;
  int cause = errno;

  /* Some servers remove the target first. If that is all they did, the draft is the only copy. */
  if (!is_done && (!is_whole || g_file_test (target, G_FILE_TEST_EXISTS))) {
    g_unlink (draft);
    g_unlink (sent);
  }
  close (remote);
  errno = cause;
  return is_done;
}
