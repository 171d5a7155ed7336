#include "core/annotation/project/project.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "core/annotation/attribute.h"
#include "core/annotation/project/store.h"
#include "core/base/error.h"
#include "core/base/folder-lock.h"
#include "core/base/output.h"
#include "core/base/share.h"

#define SQLITE_MAGIC "SQLite format 3"

/* Whoever keeps a project open locks this byte, which is clear of SQLite's own locks. */
#define EDITOR_LOCK ((struct flock){ .l_type = F_WRLCK, .l_start = 0x7ffffff0, .l_len = 1 })

struct LmpProject {
  char *path;
  int lock; /* a descriptor that holds the editor's lock, or -1 */
  sqlite3 *db;
  LmpAnnotation *saved;
  gboolean is_as_opened;
  GBytes *on_share; /* what the file should hold, if it is on a share; else NULL */
};

/* Puts the file's name before the error if @result is NULL. */
static gpointer
blame (const char *path, gpointer result, GError **error)
{
  if (result == NULL)
    g_prefix_error (error, "%s: ", path);
  return result;
}

gboolean
lmp_path_is_project (const char *path)
{
  char start[sizeof SQLITE_MAGIC];

  if (g_str_has_suffix (path, LMP_PROJECT_SUFFIX))
    return TRUE;
  FILE *file = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_fopen (path, "rbe") : NULL;
  if (file == NULL)
    return FALSE;
  gboolean whole = fread (start, sizeof start, 1, file) == 1;
  fclose (file);
  return whole && memcmp (start, SQLITE_MAGIC, sizeof start) == 0;
}

char *
lmp_project_locate (const char *video)
{
  const char *slash = strrchr (video, '/'), *name = slash != NULL ? slash + 1 : video;
  const char *dot = strrchr (name, '.');
  int stem = dot != NULL && dot != name ? dot - video : (int) strlen (video);

  return g_strdup_printf ("%.*s%s", stem, video, LMP_PROJECT_SUFFIX);
}

LmpAnnotation *
lmp_project_read (const char *path, GError **error)
{
  g_autoptr (sqlite3) db = lmp_sql_open (path, error);

  return blame (path, db != NULL ? lmp_store_read (db, path, error) : NULL, error);
}

LmpClip *
lmp_project_peek (const char *path, gboolean *has_tracks, GError **error)
{
  g_autoptr (sqlite3) db = lmp_sql_open (path, error);
  LmpClip *clip = blame (path, db != NULL ? lmp_store_read_clip (db, path, error) : NULL, error);

  if (has_tracks != NULL)
    *has_tracks = clip != NULL && lmp_store_has_tracks (db);
  return clip;
}

/* The file that takes the editor's lock. A project on a share is replaced by each save, so an empty
 * local file stands in for it. */
static int
open_lock (const char *path, int flags)
{
  if (!lmp_path_is_on_share (path))
    return open (path, flags | O_CLOEXEC);

  g_autofree char *real = realpath (path, NULL);
  if (real == NULL)
    return -1;
  g_autofree char *folder = g_build_filename (g_get_user_runtime_dir (), "limpet", NULL);
  g_autofree char *name = g_compute_checksum_for_string (G_CHECKSUM_SHA256, real, -1);
  g_autofree char *stand_in = g_strconcat (folder, "/", name, ".lock", NULL);

  g_mkdir_with_parents (folder, 0700);
  return open (stand_in, flags | O_CREAT | O_CLOEXEC, 0600);
}

static gboolean
fail_as_busy (const char *path, GError **error)
{
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_BUSY,
               _ ("%s: The project is open in a window, or is being recorded"), path);
  return FALSE;
}

gboolean
lmp_project_check_free (const char *path, GError **error)
{
  g_autoptr (GError) refusal = NULL;
  struct flock lock = EDITOR_LOCK;
  gboolean newer = FALSE;

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return TRUE;
  int fd = open_lock (path, O_RDONLY);
  if (fd < 0)
    return lmp_fail_with_errno (path, error);
  gboolean busy = fcntl (fd, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
  close (fd);
  if (busy)
    return fail_as_busy (path, error);
  if (!lmp_sql_check_settled (path, error)) {
    g_prefix_error (error, "%s: ", path);
    return FALSE;
  }

  g_autoptr (sqlite3) db = lmp_sql_open (path, NULL);
  if (db != NULL && !lmp_store_check (db, &newer, &refusal) && newer)
    g_propagate_prefixed_error (error, g_steal_pointer (&refusal), "%s: ", path);
  return !newer;
}

/* Whoever reads a project to change it, replaces it or takes the editor's lock holds this. */
static LmpFolderLock *
take_turn (const char *path, GCancellable *cancellable, GError **error)
{
  g_autofree char *real = lmp_output_follow_links (path);
  g_autofree char *folder = g_path_get_dirname (real != NULL ? real : path);

  return lmp_folder_lock_take (folder, cancellable, error);
}

/* Counting also undoes a save that was cut short, so that the copy is whole. */
static gboolean
keep_version (const char *path, GError **error)
{
  GStatBuf status;

  if (g_stat (path, &status) != 0 || !S_ISREG (status.st_mode) || status.st_size == 0 ||
      !lmp_path_is_project (path))
    return TRUE;
  g_autoptr (sqlite3) db = lmp_sql_open (path, NULL);
  LmpContents contents = db != NULL ? lmp_store_count (db) : (LmpContents){ 0 };
  return lmp_versions_keep (path, &contents, error);
}

/* The caller holds the turn. */
static gboolean
replace_file (const char *path, const void *data, gsize size, GError **error)
{
  if (!lmp_project_check_free (path, error))
    return FALSE;
  g_autoptr (LmpOutput) output = lmp_output_open (path, LMP_OUTPUT_ATOMIC, error);
  if (output == NULL || !lmp_output_write (output, data, size, error) ||
      (lmp_output_is_atomic (output) && !keep_version (path, error)))
    return FALSE;

  /* Left by a file that was killed and then deleted, it would be played back into the new one. */
  g_autofree char *journal = g_strconcat (path, "-journal", NULL);
  g_unlink (journal);
  return lmp_output_commit (output, error);
}

static gboolean
write_whole (const LmpAnnotation *annotation, const char *path, GCancellable *cancellable,
             GError **error)
{
  g_autoptr (sqlite3) db = lmp_sql_open (NULL, error);
  if (db == NULL || !lmp_store_write (db, path, NULL, annotation, cancellable, error)) {
    g_prefix_error (error, "%s: ", path);
    return FALSE;
  }
  g_autoptr (GBytes) contents = blame (path, lmp_sql_serialize (db, error), error);
  return contents != NULL &&
         replace_file (path, g_bytes_get_data (contents, NULL), g_bytes_get_size (contents), error);
}

gboolean
lmp_project_write (const LmpAnnotation *annotation, const char *path, GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (LmpFolderLock) turn = take_turn (path, cancellable, error);

  return turn != NULL && write_whole (annotation, path, cancellable, error);
}

gboolean
lmp_project_restore (const char *path, const char *version, GCancellable *cancellable,
                     GError **error)
{
  g_autoptr (LmpFolderLock) turn = take_turn (path, cancellable, error);
  g_autoptr (LmpAnnotation) readable = turn != NULL ? lmp_project_read (version, error) : NULL;
  g_autofree char *contents = NULL;
  gsize size;

  return readable != NULL && g_file_get_contents (version, &contents, &size, error) &&
         replace_file (path, contents, size, error);
}

/* Opens the database without reading it yet; with @stays_open, under the editor's lock. The caller
 * holds the turn. */
static LmpProject *
claim (const char *path, gboolean stays_open, GError **error)
{
  g_autoptr (LmpProject) self = g_new0 (LmpProject, 1);

  self->path = g_strdup (path);
  self->lock = open_lock (path, O_RDWR);
  if (self->lock < 0) {
    lmp_fail_with_errno (path, error);
    return NULL;
  }
  if (stays_open ? fcntl (self->lock, F_OFD_SETLK, &EDITOR_LOCK) != 0 &&
                       (errno == EAGAIN || errno == EACCES) && !fail_as_busy (path, error)
                 : !lmp_project_check_free (path, error))
    return NULL;
  self->db = blame (path, lmp_sql_open (path, error), error);
  if (self->db == NULL ||
      (lmp_path_is_on_share (path) &&
       (self->on_share = blame (path, lmp_sql_serialize (self->db, error), error)) == NULL))
    return NULL;
  return g_steal_pointer (&self);
}

/* Reads the claimed project, and gives a copy of its contents. */
static LmpAnnotation *
load (LmpProject *self, GError **error)
{
  self->saved = blame (self->path, lmp_store_read (self->db, self->path, error), error);
  self->is_as_opened = TRUE;
  return self->saved != NULL ? lmp_annotation_copy (self->saved) : NULL;
}

gboolean
lmp_project_change (const char *path, const LmpClip *clip, LmpChangeFunc change, gpointer user_data,
                    GCancellable *cancellable, GError **error)
{
  g_autoptr (LmpFolderLock) turn = take_turn (path, cancellable, error);

  if (turn == NULL)
    return FALSE;
  if (!g_file_test (path, G_FILE_TEST_EXISTS)) {
    g_autoptr (LmpAnnotation) fresh = lmp_annotation_new (clip);

    return change (fresh, user_data, error) && write_whole (fresh, path, cancellable, error);
  }
  g_autoptr (LmpProject) self = claim (path, FALSE, error);
  g_autoptr (LmpAnnotation) annotation = self != NULL ? load (self, error) : NULL;
  return annotation != NULL && change (annotation, user_data, error) &&
         lmp_project_save (self, annotation, error);
}

LmpProject *
lmp_project_open (const char *path, LmpAnnotation **annotation, GError **error)
{
  g_autoptr (LmpFolderLock) turn = take_turn (path, NULL, NULL);
  g_autoptr (LmpProject) self = claim (path, TRUE, error);

  if (self == NULL || (*annotation = load (self, error)) == NULL)
    return NULL;
  return g_steal_pointer (&self);
}

LmpProject *
lmp_project_create (const char *path, const LmpAnnotation *annotation, GError **error)
{
  g_autoptr (LmpFolderLock) turn = take_turn (path, NULL, NULL);
  LmpProject *self = write_whole (annotation, path, NULL, error) ? claim (path, TRUE, error) : NULL;

  if (self != NULL)
    self->saved = lmp_annotation_copy (annotation);
  return self;
}

void
lmp_project_free (LmpProject *self)
{
  sqlite3_close (self->db);
  if (self->lock >= 0)
    close (self->lock);
  g_clear_pointer (&self->saved, lmp_annotation_free);
  g_clear_pointer (&self->on_share, g_bytes_unref);
  g_free (self->path);
  g_free (self);
}

static guint
count_attributes (const LmpAnnotation *annotation)
{
  guint count = 0;

  for (guint i = 0; i < lmp_annotation_count_classes (annotation); i++)
    count += lmp_annotation_count_attributes (annotation, i);
  return count;
}

/* Whether @annotation lacks a track of @saved, more than one mark of one, or an attribute. */
static gboolean
takes_work_away (const LmpAnnotation *saved, const LmpAnnotation *annotation)
{
  for (guint i = 0; i < lmp_annotation_count_tracks (saved); i++) {
    const LmpTrack *before = lmp_annotation_get_track (saved, i);
    const LmpTrack *after = lmp_annotation_find_track (annotation, before->id);

    if (after == NULL ||
        (after != before && lmp_track_count_marks (after) < lmp_track_count_marks (before) - 1))
      return TRUE;
  }
  return count_attributes (annotation) < count_attributes (saved);
}

/* No lock keeps other computers from a share, so their work is looked for before each save. */
static gboolean
check_unchanged (const LmpProject *self, GError **error)
{
  if (self->on_share == NULL)
    return TRUE;
  g_autoptr (sqlite3) db = blame (self->path, lmp_sql_open (self->path, error), error);
  if (db == NULL)
    return FALSE;

  g_autoptr (GBytes) now = lmp_sql_serialize (db, NULL);
  if (now != NULL && g_bytes_equal (now, self->on_share))
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
               _ ("%s: The project has been changed on another computer; save your work under "
                  "another name"),
               self->path);
  return FALSE;
}

/* Sends the changes to a share. If that fails they stay in memory, and go with the next. */
static gboolean
publish (LmpProject *self, GError **error)
{
  if (self->on_share == NULL)
    return TRUE;
  g_autoptr (GBytes) contents = blame (self->path, lmp_sql_serialize (self->db, error), error);
  if (contents == NULL || !lmp_output_save (self->path, g_bytes_get_data (contents, NULL),
                                            g_bytes_get_size (contents), error))
    return FALSE;
  g_bytes_unref (self->on_share);
  self->on_share = g_steal_pointer (&contents);
  return TRUE;
}

gboolean
lmp_project_save (LmpProject *self, const LmpAnnotation *annotation, GError **error)
{
  if (!check_unchanged (self, error))
    return FALSE;
  if ((self->is_as_opened || takes_work_away (self->saved, annotation)) &&
      !keep_version (self->path, error))
    return FALSE;
  if (!lmp_store_write (self->db, self->path, self->saved, annotation, NULL, error)) {
    g_prefix_error (error, "%s: ", self->path);
    return FALSE;
  }
  lmp_annotation_free (self->saved);
  self->saved = lmp_annotation_copy (annotation);
  self->is_as_opened = FALSE;
  return publish (self, error);
}

void
lmp_project_save_workspace (LmpProject *self, const LmpWorkspace *workspace)
{
  if (lmp_workspace_equal (workspace, lmp_annotation_get_workspace (self->saved)))
    return;

  g_autoptr (LmpAnnotation) moved = lmp_annotation_copy (self->saved);
  lmp_annotation_set_workspace (moved, workspace);
  if (check_unchanged (self, NULL) && lmp_store_write_workspace (self->db, moved)) {
    lmp_annotation_set_workspace (self->saved, workspace);
    publish (self, NULL);
  }
}
