#include "core/annotation/store.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <math.h>

#include "core/annotation/track-private.h"
#include "core/compute/error.h"

#define APPLICATION_ID 1280135252 /* "LMPT" */
#define FORMAT_VERSION 1

/* docs/formats.md describes these tables. A change needs a new version, and a sample of it. */
static const char schema[] = "PRAGMA application_id = " G_STRINGIFY (
    APPLICATION_ID) ";"
                    "PRAGMA user_version = " G_STRINGIFY (
                        FORMAT_VERSION) ";"
                                        "CREATE TABLE video (path TEXT, relative_path TEXT, bytes "
                                        "INTEGER, frames INTEGER,"
                                        " width INTEGER, height INTEGER, rate REAL);"
                                        "CREATE TABLE frame (number INTEGER PRIMARY KEY, time "
                                        "REAL);"
                                        "CREATE TABLE class (position INTEGER PRIMARY KEY, name "
                                        "TEXT);"
                                        "CREATE TABLE track (id INTEGER PRIMARY KEY, name TEXT, "
                                        "class INTEGER);"
                                        "CREATE TABLE mark (track INTEGER, frame INTEGER, kind "
                                        "INTEGER, occluded INTEGER, x REAL, y REAL,"
                                        " w REAL, h REAL, confidence REAL, PRIMARY KEY (track, "
                                        "frame)) WITHOUT ROWID;";

G_DEFINE_AUTOPTR_CLEANUP_FUNC (sqlite3_stmt, sqlite3_finalize)

static gboolean
fail_as_damaged (const char *cause, GError **error)
{
  g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT, _ ("The project is damaged (%s)"), cause);
  return FALSE;
}

static gboolean
fail_as_foreign (GError **error)
{
  g_set_error_literal (error, LMP_ERROR, LMP_ERROR_FORMAT, _ ("This is not a Limpet project"));
  return FALSE;
}

gboolean
lmp_store_fail (sqlite3 *db, GError **error)
{
  int code = sqlite3_errcode (db);
  int cause = code == SQLITE_FULL ? ENOSPC : sqlite3_system_errno (db);

  if (code == SQLITE_NOTADB)
    return fail_as_foreign (error);
  if (code == SQLITE_CORRUPT || code == SQLITE_ERROR)
    return fail_as_damaged (sqlite3_errmsg (db), error);
  if (sqlite3_extended_errcode (db) == SQLITE_READONLY_DBMOVED)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                         _ ("The file was moved or deleted"));
  else if (cause != 0 && (code == SQLITE_FULL || code == SQLITE_IOERR || code == SQLITE_CANTOPEN))
    g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (cause), g_strerror (cause));
  else
    g_set_error_literal (error, LMP_ERROR, LMP_ERROR_FAILED, sqlite3_errmsg (db));
  return FALSE;
}

static gboolean
execute (sqlite3 *db, const char *sql, GError **error)
{
  return sqlite3_exec (db, sql, NULL, NULL, NULL) == SQLITE_OK || lmp_store_fail (db, error);
}

static sqlite3_stmt *
prepare (sqlite3 *db, const char *sql, GError **error)
{
  sqlite3_stmt *statement = NULL;

  if (sqlite3_prepare_v2 (db, sql, -1, &statement, NULL) != SQLITE_OK)
    lmp_store_fail (db, error);
  return statement;
}

/* Takes in one row; FALSE if it cannot be right. */
typedef gboolean (*RowFunc) (sqlite3_stmt *row, gpointer data);

static gboolean
read_rows (sqlite3 *db, const char *sql, RowFunc take, gpointer data, GError **error)
{
  g_autoptr (sqlite3_stmt) row = prepare (db, sql, error);
  int status;

  if (row == NULL)
    return FALSE;
  while ((status = sqlite3_step (row)) == SQLITE_ROW) {
    if (!take (row, data))
      return fail_as_damaged (_ ("a value is out of range"), error);
  }
  return status == SQLITE_DONE || lmp_store_fail (db, error);
}

static const char *
get_text (sqlite3_stmt *row, int column)
{
  const char *text = (const char *) sqlite3_column_text (row, column);

  return text != NULL ? text : "";
}

static gboolean
take_number (sqlite3_stmt *row, gpointer number)
{
  *(int *) number = sqlite3_column_int (row, 0);
  return TRUE;
}

gboolean
lmp_store_check (sqlite3 *db, gboolean *newer, GError **error)
{
  int application = 0, version = 0;

  *newer = FALSE;
  if (!read_rows (db, "PRAGMA application_id", take_number, &application, error) ||
      !read_rows (db, "PRAGMA user_version", take_number, &version, error))
    return FALSE;
  if (application != APPLICATION_ID || version < 1)
    return fail_as_foreign (error);
  *newer = version > FORMAT_VERSION;
  if (*newer) {
    g_set_error (
        error, LMP_ERROR, LMP_ERROR_FORMAT,
        _ ("The project is from a newer Limpet (format version %d; this one reads up to %d)"),
        version, FORMAT_VERSION);
  }
  return !*newer;
}

/* -1 if there is no such file. */
static gint64
get_size (const char *path)
{
  GStatBuf status;

  return g_stat (path, &status) == 0 ? status.st_size : -1;
}

static char *
get_folder (const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);

  return g_path_get_dirname (absolute);
}

/* The way from @folder to @path, both absolute. */
static char *
make_relative (const char *folder, const char *path)
{
  g_autoptr (GFile) target = g_file_new_for_path (path);
  g_autoptr (GFile) base = g_file_new_for_path (folder);
  GString *way = g_string_new (NULL);

  while (!g_file_has_prefix (target, base) && g_file_has_parent (base, NULL)) {
    g_autoptr (GFile) child = base;
    base = g_file_get_parent (child);
    g_string_append (way, "../");
  }
  g_autofree char *rest = g_file_get_relative_path (base, target);
  return g_string_free (g_string_append (way, rest != NULL ? rest : ""), FALSE);
}

/* The video may have moved with the project, stayed, or been put beside it. Among files that are
 * there, one of the right size wins. */
static char *
find_video (const char *folder, const char *absolute, const char *relative, gint64 bytes)
{
  g_autofree char *name = g_path_get_basename (absolute);
  g_autofree char *moved = g_canonicalize_filename (relative, folder);
  g_autofree char *beside = g_build_filename (folder, name, NULL);
  const char *places[] = { moved, absolute, beside }, *found = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (places); i++) {
    gint64 size = get_size (places[i]);
    if (size >= 0 && size == bytes)
      return g_strdup (places[i]);
    if (size >= 0 && found == NULL)
      found = places[i];
  }
  return g_strdup (found != NULL ? found : absolute);
}

typedef struct {
  const char *folder;
  LmpClip *clip;
} ClipReader;

static gboolean
take_video (sqlite3_stmt *row, gpointer data)
{
  ClipReader *reader = data;
  g_autofree char *path = NULL;

  if (*get_text (row, 0) != '\0') {
    path = find_video (reader->folder, get_text (row, 0), get_text (row, 1),
                       sqlite3_column_int64 (row, 2));
  }
  LmpClip *clip = lmp_clip_new (path, sqlite3_column_int (row, 3), sqlite3_column_int (row, 4),
                                sqlite3_column_int (row, 5), sqlite3_column_double (row, 6));
  reader->clip = clip;
  return clip->frames >= 0 && clip->width >= 0 && clip->height >= 0 && isfinite (clip->rate);
}

LmpClip *
lmp_store_read_clip (sqlite3 *db, const char *path, GError **error)
{
  g_autofree char *folder = get_folder (path);
  ClipReader reader = { folder };
  gboolean newer;

  if (!lmp_store_check (db, &newer, error) ||
      !read_rows (
          db, "SELECT path, relative_path, bytes, frames, width, height, rate FROM video LIMIT 1",
          take_video, &reader, error))
    g_clear_pointer (&reader.clip, lmp_clip_unref);
  else if (reader.clip == NULL)
    fail_as_damaged (_ ("it names no video"), error);
  return reader.clip;
}

static gboolean
take_time (sqlite3_stmt *row, gpointer times)
{
  double time = sqlite3_column_double (row, 0);

  g_array_append_val (times, time);
  return isfinite (time);
}

static gboolean
take_class (sqlite3_stmt *row, gpointer annotation)
{
  return lmp_annotation_add_class (annotation, get_text (row, 1)) == sqlite3_column_int64 (row, 0);
}

static gboolean
take_track (sqlite3_stmt *row, gpointer annotation)
{
  gint64 id = sqlite3_column_int64 (row, 0), class_index = sqlite3_column_int64 (row, 2);

  if (id < 1 || id > G_MAXUINT32 || class_index < 0 ||
      class_index >= lmp_annotation_count_classes (annotation))
    return FALSE;
  lmp_annotation_add_track (annotation, id);
  lmp_annotation_set_name (annotation, id, get_text (row, 1));
  lmp_annotation_set_class (annotation, id, class_index);
  return TRUE;
}

static gboolean
take_mark (sqlite3_stmt *row, gpointer annotation)
{
  guint id = sqlite3_column_int64 (row, 0);
  LmpMark mark = {
    sqlite3_column_int (row, 1),
    sqlite3_column_int (row, 2),
    sqlite3_column_int (row, 3) != 0,
    { sqlite3_column_double (row, 4), sqlite3_column_double (row, 5),
      sqlite3_column_double (row, 6), sqlite3_column_double (row, 7) },
    sqlite3_column_double (row, 8),
  };

  if (lmp_annotation_find_track (annotation, id) == NULL || mark.frame < 0 ||
      mark.kind < LMP_MARK_PLACED || mark.kind > LMP_MARK_ABSENT ||
      !isfinite (mark.box.x + mark.box.y + mark.box.w + mark.box.h + mark.confidence))
    return FALSE;
  lmp_annotation_set_mark (annotation, id, &mark);
  return TRUE;
}

LmpAnnotation *
lmp_store_read (sqlite3 *db, const char *path, GError **error)
{
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (double));

  /* One transaction, since a window may be saving meanwhile. */
  if (!execute (db, "BEGIN", error))
    return NULL;
  g_autoptr (LmpClip) clip = lmp_store_read_clip (db, path, error);
  if (clip == NULL ||
      !read_rows (db, "SELECT time FROM frame ORDER BY number", take_time, times, error))
    return NULL;
  if (times->len == clip->frames)
    clip->times = g_array_steal (times, NULL);

  g_autoptr (LmpAnnotation) annotation = lmp_annotation_new (clip);
  if (!read_rows (db, "SELECT position, name FROM class ORDER BY position", take_class, annotation,
                  error) ||
      !read_rows (db, "SELECT id, name, class FROM track", take_track, annotation, error) ||
      !read_rows (db, "SELECT track, frame, kind, occluded, x, y, w, h, confidence FROM mark",
                  take_mark, annotation, error) ||
      !execute (db, "COMMIT", error))
    return NULL;
  return g_steal_pointer (&annotation);
}

/* Runs @statement. Its parameters are @texts and then @numbers, which the columns' types turn into
 * integers where they should be. */
static gboolean
run (sqlite3_stmt *statement, const char *const *texts, int n_texts, const double *numbers,
     int n_numbers, GError **error)
{
  for (int i = 0; i < n_texts; i++)
    sqlite3_bind_text (statement, i + 1, texts[i], -1, SQLITE_STATIC);
  for (int i = 0; i < n_numbers; i++)
    sqlite3_bind_double (statement, n_texts + i + 1, numbers[i]);
  gboolean done = sqlite3_step (statement) == SQLITE_DONE ||
                  lmp_store_fail (sqlite3_db_handle (statement), error);
  sqlite3_reset (statement);
  return done;
}

enum {
  PUT_VIDEO,
  PUT_FRAME,
  PUT_CLASS,
  PUT_TRACK,
  PUT_MARK,
  DROP_TRACK,
  DROP_MARKS,
  N_STATEMENTS
};

static const char *const statement_sql[] = {
  [PUT_VIDEO] = "INSERT INTO video VALUES (?, ?, ?, ?, ?, ?, ?)",
  [PUT_FRAME] = "INSERT INTO frame VALUES (?, ?)",
  [PUT_CLASS] = "INSERT INTO class (name, position) VALUES (?, ?)",
  [PUT_TRACK] = "REPLACE INTO track (name, id, class) VALUES (?, ?, ?)",
  [PUT_MARK] = "INSERT INTO mark VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
  [DROP_TRACK] = "DELETE FROM track WHERE id = ?",
  [DROP_MARKS] = "DELETE FROM mark WHERE track = ? AND frame BETWEEN ? AND ?",
};

typedef struct {
  sqlite3 *db;
  sqlite3_stmt *statements[N_STATEMENTS];
} Writer;

static void
clear_writer (Writer *self)
{
  for (guint i = 0; i < N_STATEMENTS; i++)
    sqlite3_finalize (self->statements[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Writer, clear_writer)

#define NUMBERS(...) (double[]){ __VA_ARGS__ }, G_N_ELEMENTS (((double[]){ __VA_ARGS__ }))
#define RUN(writer, statement, error, ...)                                                         \
  run ((writer)->statements[statement], NULL, 0, NUMBERS (__VA_ARGS__), error)

/* On every save, so that the file follows a video that was found elsewhere. */
static gboolean
write_video (Writer *self, const char *path, const LmpClip *clip, GError **error)
{
  g_autofree char *folder = get_folder (path);
  g_autofree char *relative = clip->path != NULL ? make_relative (folder, clip->path) : NULL;
  const double numbers[] = { clip->path != NULL ? get_size (clip->path) : -1, clip->frames,
                             clip->width, clip->height, clip->rate };

  return execute (self->db, "DELETE FROM video", error) &&
         run (self->statements[PUT_VIDEO], (const char *[]){ clip->path, relative }, 2, numbers,
              G_N_ELEMENTS (numbers), error);
}

static gboolean
write_times (Writer *self, const LmpClip *clip, GError **error)
{
  gboolean written = execute (self->db, "DELETE FROM frame", error);

  for (gint64 i = 0; written && clip->times != NULL && i < clip->frames; i++)
    written = RUN (self, PUT_FRAME, error, i, clip->times[i]);
  return written;
}

static gboolean
write_classes (Writer *self, const LmpAnnotation *annotation, GError **error)
{
  gboolean written = execute (self->db, "DELETE FROM class", error);

  for (guint i = 0; written && i < lmp_annotation_count_classes (annotation); i++) {
    const char *name = lmp_annotation_get_class (annotation, i);
    written = run (self->statements[PUT_CLASS], &name, 1, NUMBERS (i), error);
  }
  return written;
}

/* Writes only the pages that @track does not share with @saved (nullable). */
static gboolean
write_track (Writer *self, const LmpTrack *saved, const LmpTrack *track, GError **error)
{
  gboolean written = run (self->statements[PUT_TRACK], (const char *[]){ track->name }, 1,
                          NUMBERS (track->id, track->class_index), error);

  for (guint i = 0; written && saved != NULL && i < saved->pages->len; i++) {
    const LmpPage *page = saved->pages->pdata[i];
    written =
        lmp_track_shares_page (track, page) ||
        RUN (self, DROP_MARKS, error, track->id, page->start, page->start + LMP_PAGE_FRAMES - 1);
  }
  for (guint i = 0; i < track->pages->len; i++) {
    const LmpPage *page = track->pages->pdata[i];
    if (saved != NULL && lmp_track_shares_page (saved, page))
      continue;
    for (const LmpMark *m = page->marks; written && m < page->marks + page->count; m++) {
      written = RUN (self, PUT_MARK, error, track->id, m->frame, m->kind, m->occluded, m->box.x,
                     m->box.y, m->box.w, m->box.h, m->confidence);
    }
  }
  return written;
}

static gboolean
write_tracks (Writer *self, const LmpAnnotation *saved, const LmpAnnotation *annotation,
              GCancellable *cancellable, GError **error)
{
  for (guint i = 0; saved != NULL && i < lmp_annotation_count_tracks (saved); i++) {
    guint id = lmp_annotation_get_track (saved, i)->id;
    if (lmp_annotation_find_track (annotation, id) == NULL &&
        (!RUN (self, DROP_TRACK, error, id) ||
         !RUN (self, DROP_MARKS, error, id, 0, LMP_LAST_FRAME)))
      return FALSE;
  }
  for (guint i = 0; i < lmp_annotation_count_tracks (annotation); i++) {
    const LmpTrack *track = lmp_annotation_get_track (annotation, i);
    const LmpTrack *old = saved != NULL ? lmp_annotation_find_track (saved, track->id) : NULL;
    if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
        (old != track && !write_track (self, old, track, error)))
      return FALSE;
  }
  return TRUE;
}

gboolean
lmp_store_write (sqlite3 *db, const char *path, const LmpAnnotation *saved,
                 const LmpAnnotation *annotation, GCancellable *cancellable, GError **error)
{
  g_auto (Writer) writer = { db };
  const LmpClip *clip = lmp_annotation_get_clip (annotation);
  gboolean same_clip = saved != NULL && lmp_annotation_get_clip (saved) == clip;
  gboolean written =
      execute (db, "BEGIN IMMEDIATE", error) && (saved != NULL || execute (db, schema, error));

  for (guint i = 0; written && i < N_STATEMENTS; i++) {
    writer.statements[i] = prepare (db, statement_sql[i], error);
    written = writer.statements[i] != NULL;
  }
  written = written && write_video (&writer, path, clip, error) &&
            (same_clip || write_times (&writer, clip, error)) &&
            write_classes (&writer, annotation, error) &&
            write_tracks (&writer, saved, annotation, cancellable, error) &&
            execute (db, "COMMIT", error);
  if (!written)
    execute (db, "ROLLBACK", NULL);
  return written;
}
