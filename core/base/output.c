#include "core/base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <unistd.h>

#include "core/base/draft.h"
#include "core/base/error.h"
#include "core/base/share.h"

#define MAX_LINKS 40
#define NEW_FILE_MODE 0666

struct LmpOutput {
  char *name; /* for messages */
  int fd;
  char *draft, *target; /* of an atomic file; one for a share has no draft until the commit */
};

gboolean
lmp_fail_with_errno (const char *path, GError **error)
{
  int cause = errno;

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (cause), "%s: %s", path,
               g_strerror (cause));
  return FALSE;
}

gboolean
lmp_output_is_standard (const char *path)
{
  return path == NULL || g_str_equal (path, "-") || g_str_equal (path, "/dev/stdout");
}

char *
lmp_output_follow_links (const char *path)
{
  g_autofree char *current = g_strdup (path);

  for (int i = 0; i < MAX_LINKS; i++) {
    if (g_str_has_prefix (current, "/proc/") || g_str_has_prefix (current, "/dev/fd/"))
      return NULL;
    g_autofree char *link = g_file_read_link (current, NULL);
    if (link == NULL)
      break;
    g_autofree char *folder = g_path_get_dirname (current);
    g_free (current);
    current = g_path_is_absolute (link) ? g_strdup (link) : g_build_filename (folder, link, NULL);
  }
  return g_steal_pointer (&current);
}

/* An output for a share is put together in a local file with no name, and sent whole. The draft
 * @trial has shown that the folder can be written, and with what permissions. */
static int
move_off_share (LmpOutput *self, int trial)
{
  g_autofree char *cache = g_build_filename (g_get_user_cache_dir (), "limpet", NULL), *path = NULL;
  struct stat status;

  g_mkdir_with_parents (cache, 0700);
  int fd = lmp_draft_make (cache, FALSE, &path);
  if (fd < 0)
    fd = lmp_draft_make (g_get_tmp_dir (), FALSE, &path);
  if (fd >= 0) {
    g_unlink (path);
    if (fstat (trial, &status) == 0)
      fchmod (fd, status.st_mode & DEFFILEMODE);
    g_unlink (self->draft);
    g_clear_pointer (&self->draft, g_free);
  }
  close (trial);
  return fd;
}

/* A hidden file beside @target, with the permissions of the @earlier file if there is one. */
static int
open_draft (LmpOutput *self, const char *target, const struct stat *earlier)
{
  g_autofree char *folder = g_path_get_dirname (target);

  if (earlier != NULL && access (target, W_OK) != 0)
    return -1;
  int fd = lmp_draft_make (folder, FALSE, &self->draft);
  if (fd < 0)
    return -1;
  if (earlier != NULL)
    fchmod (fd, earlier->st_mode & ACCESSPERMS); /* Not every file system has permissions. */
  self->target = g_strdup (target);
  return lmp_path_is_on_share (folder) ? move_off_share (self, fd) : fd;
}

static int
open_path (LmpOutput *self, const char *path, LmpOutputMode mode)
{
  g_autofree char *target = lmp_output_follow_links (path);
  struct stat earlier;
  gboolean exists = stat (path, &earlier) == 0;

  if (!exists && errno != ENOENT)
    return -1;
  if (target == NULL)
    return open (path, O_WRONLY | O_APPEND | O_CLOEXEC);
  if (mode == LMP_OUTPUT_DIRECT || (exists && !S_ISREG (earlier.st_mode)))
    return open (path,
                 O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC |
                     (lmp_path_is_on_share (path) ? O_APPEND : 0),
                 NEW_FILE_MODE);
  return open_draft (self, target, exists ? &earlier : NULL);
}

LmpOutput *
lmp_output_open (const char *path, LmpOutputMode mode, GError **error)
{
  g_autoptr (LmpOutput) self = g_new0 (LmpOutput, 1);
  gboolean standard = lmp_output_is_standard (path);

  self->name = g_strdup (standard ? _ ("standard output") : path);
  self->fd = standard ? fcntl (STDOUT_FILENO, F_DUPFD_CLOEXEC, 0) : open_path (self, path, mode);
  if (self->fd < 0) {
    lmp_fail_with_errno (self->name, error);
    return NULL;
  }
  return g_steal_pointer (&self);
}

void
lmp_output_free (LmpOutput *self)
{
  if (self->fd >= 0)
    close (self->fd);
  if (self->draft != NULL)
    g_unlink (self->draft);
  g_free (self->draft);
  g_free (self->target);
  g_free (self->name);
  g_free (self);
}

gboolean
lmp_output_write (LmpOutput *self, const void *data, gsize size, GError **error)
{
  for (gsize done = 0; done < size;) {
    gssize written = TEMP_FAILURE_RETRY (write (self->fd, (const char *) data + done, size - done));
    if (written < 0)
      return lmp_fail_with_errno (self->name, error);
    done += written;
  }
  return TRUE;
}

gboolean
lmp_output_drain (LmpOutput *self, GString *text, GError **error)
{
  gboolean written = lmp_output_write (self, text->str, text->len, error);

  g_string_truncate (text, 0);
  return written;
}

int
lmp_output_get_fd (const LmpOutput *self)
{
  return self->fd;
}

gboolean
lmp_output_can_seek (const LmpOutput *self)
{
  return (fcntl (self->fd, F_GETFL) & O_APPEND) == 0 && lseek (self->fd, 0, SEEK_CUR) == 0;
}

gboolean
lmp_output_is_atomic (const LmpOutput *self)
{
  return self->target != NULL;
}

gboolean
lmp_output_commit (LmpOutput *self, GError **error)
{
  if (self->draft == NULL && self->target != NULL && !lmp_share_upload (self->fd, self->target))
    return lmp_fail_with_errno (self->name, error);
  /* A draft is renamed while it is still open, and so locked. Syncing has told of any failure. */
  if (self->draft != NULL &&
      ((fsync (self->fd) != 0 && errno != EINVAL) || g_rename (self->draft, self->target) != 0))
    return lmp_fail_with_errno (self->name, error);
  g_clear_pointer (&self->draft, g_free);
  return close (g_steal_fd (&self->fd)) == 0 || lmp_fail_with_errno (self->name, error);
}

gboolean
lmp_output_save (const char *path, const void *data, gsize size, GError **error)
{
  g_autoptr (LmpOutput) output = lmp_output_open (path, LMP_OUTPUT_ATOMIC, error);

  return output != NULL && lmp_output_write (output, data, size, error) &&
         lmp_output_commit (output, error);
}

gboolean
lmp_output_check_folder (const char *path, GError **error)
{
  g_autofree char *nearest = g_canonicalize_filename (path, NULL);

  while (!g_file_test (nearest, G_FILE_TEST_EXISTS)) {
    g_autofree char *missing = nearest;

    nearest = g_path_get_dirname (missing);
  }
  gboolean is_folder = g_file_test (nearest, G_FILE_TEST_IS_DIR);
  errno = ENOTDIR;
  return (is_folder && g_access (nearest, W_OK | X_OK) == 0) || lmp_fail_with_errno (path, error);
}
