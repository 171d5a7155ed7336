#include "core/annotation/project.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "core/annotation/output.h"
#include "core/annotation/store.h"
#include "core/compute/error.h"

#define SQLITE_MAGIC "SQLite format 3"
/* Whoever may change a project locks this byte, which is clear of SQLite's own locks. */
#define EDITOR_LOCK_BYTE 0x7ffffff0

struct LmpProject {
  char *path;
  int lock; /* a descriptor that holds the editor's lock */
  sqlite3 *db;
  LmpAnnotation *saved;
};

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

LmpAnnotation *
lmp_project_read (const char *path, GError **error)
{
  g_autoptr (sqlite3) db = lmp_store_open (path, error);
  LmpAnnotation *annotation = db != NULL ? lmp_store_read (db, path, error) : NULL;

  if (annotation == NULL)
    g_prefix_error (error, "%s: ", path);
  return annotation;
}

/* Takes the editor's lock and opens the database, without reading it yet. */
static LmpProject *
claim (const char *path, GError **error)
{
  g_autoptr (LmpProject) self = g_new0 (LmpProject, 1);
  struct flock lock = { .l_type = F_WRLCK, .l_start = EDITOR_LOCK_BYTE, .l_len = 1 };

  self->path = g_strdup (path);
  self->lock = open (path, O_RDWR | O_CLOEXEC);
  if (self->lock < 0) {
    lmp_fail_with_errno (path, error);
    return NULL;
  }
  if (fcntl (self->lock, F_OFD_SETLK, &lock) != 0 && (errno == EAGAIN || errno == EACCES)) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_BUSY, _ ("%s: The project is open in a window"),
                 path);
    return NULL;
  }
  self->db = lmp_store_open (path, error);
  if (self->db == NULL) {
    g_prefix_error (error, "%s: ", path);
    return NULL;
  }
  return g_steal_pointer (&self);
}

LmpClip *
lmp_project_peek (const char *path, GError **error)
{
  g_autoptr (LmpProject) self = claim (path, error);

  if (self == NULL)
    return NULL;
  LmpClip *clip = lmp_store_read_clip (self->db, path, error);
  if (clip == NULL)
    g_prefix_error (error, "%s: ", path);
  return clip;
}

/* A project that is in use, or from a newer Limpet, is not to be replaced. */
static gboolean
make_way (const char *path, GError **error)
{
  if (g_file_test (path, G_FILE_TEST_IS_REGULAR)) {
    g_autoptr (LmpProject) earlier = claim (path, error);
    g_autoptr (GError) refusal = NULL;
    gboolean newer;

    if (earlier == NULL)
      return FALSE;
    if (!lmp_store_check (earlier->db, &newer, &refusal) && newer) {
      g_propagate_prefixed_error (error, g_steal_pointer (&refusal), "%s: ", path);
      return FALSE;
    }
  }
  /* Left by a file that was killed and then deleted, it would be played back into the new one. */
  g_autofree char *journal = g_strconcat (path, "-journal", NULL);
  g_unlink (journal);
  return TRUE;
}

gboolean
lmp_project_write (const LmpAnnotation *annotation, const char *path, GCancellable *cancellable,
                   GError **error)
{
  sqlite3_int64 size = 0;

  if (!lmp_output_check_distinct (path, lmp_annotation_get_clip (annotation)->path, error) ||
      !make_way (path, error))
    return FALSE;

  g_autoptr (sqlite3) db = lmp_store_open (NULL, error);
  if (db == NULL || !lmp_store_write (db, path, NULL, annotation, cancellable, error)) {
    g_prefix_error (error, "%s: ", path);
    return FALSE;
  }

  unsigned char *contents = sqlite3_serialize (db, "main", &size, 0);
  gboolean written = contents != NULL ? lmp_output_save (path, contents, size, error)
                                      : lmp_fail_with_errno (path, error);
  sqlite3_free (contents);
  return written;
}

LmpProject *
lmp_project_open (const char *path, LmpAnnotation **annotation, GError **error)
{
  g_autoptr (LmpProject) self = claim (path, error);

  if (self == NULL)
    return NULL;
  self->saved = lmp_store_read (self->db, path, error);
  if (self->saved == NULL) {
    g_prefix_error (error, "%s: ", path);
    return NULL;
  }
  *annotation = lmp_annotation_copy (self->saved);
  return g_steal_pointer (&self);
}

LmpProject *
lmp_project_create (const char *path, const LmpAnnotation *annotation, GError **error)
{
  LmpProject *self = lmp_project_write (annotation, path, NULL, error) ? claim (path, error) : NULL;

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
  g_free (self->path);
  g_free (self);
}

gboolean
lmp_project_save (LmpProject *self, const LmpAnnotation *annotation, GError **error)
{
  if (!lmp_store_write (self->db, self->path, self->saved, annotation, NULL, error)) {
    g_prefix_error (error, "%s: ", self->path);
    return FALSE;
  }
  lmp_annotation_free (self->saved);
  self->saved = lmp_annotation_copy (annotation);
  return TRUE;
}
