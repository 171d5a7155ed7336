#include "core/annotation/store.h"

#include <glib/gi18n.h>

#include "core/annotation/track-private.h"
#include "core/annotation/video-path.h"
#include "core/compute/error.h"
#include "core/compute/input.h"
#include "core/image/frame.h"

#define APPLICATION_ID 0x4c4d5054 /* "LMPT" */
#define FORMAT_VERSION 1

#define BUSY_TIMEOUT_MS 10000
#define MAX_ROW_BYTES (1 << 20)
/* Wide enough for any rate that is a ratio of two ints, as videos give it. */
#define MAX_RATE 1e10
#define MAX_SECONDS (MAX_RATE * LMP_MAX_FRAMES)

/* docs/formats.md describes these tables. A change needs a new version, and a sample of it. */
static const char tables_sql[] =
    "CREATE TABLE video (path TEXT, relative_path TEXT, bytes INTEGER, frames INTEGER,"
    " width INTEGER, height INTEGER, rate REAL);"
    "CREATE TABLE frame (number INTEGER PRIMARY KEY, time REAL);"
    "CREATE TABLE class (position INTEGER PRIMARY KEY, name TEXT);"
    "CREATE TABLE track (id INTEGER PRIMARY KEY, name TEXT, class INTEGER);"
    "CREATE TABLE mark (track INTEGER, frame INTEGER, kind INTEGER, occluded INTEGER,"
    " x REAL, y REAL, w REAL, h REAL, confidence REAL, PRIMARY KEY (track, frame)) WITHOUT ROWID;";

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

/* Sets an error from the last call on @db. */
static gboolean
fail (sqlite3 *db, GError **error)
{
  int code = sqlite3_errcode (db);
  int cause = code == SQLITE_FULL ? ENOSPC : sqlite3_system_errno (db);
  g_autofree char *message = lmp_input_quote (sqlite3_errmsg (db));

  if (code == SQLITE_NOTADB)
    return fail_as_foreign (error);
  if (code == SQLITE_CORRUPT || code == SQLITE_ERROR)
    return fail_as_damaged (message, error);
  if (code == SQLITE_TOOBIG)
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
                 _ ("A name or another value is larger than %d MiB, the limit"),
                 MAX_ROW_BYTES >> 20);
  else if (sqlite3_extended_errcode (db) == SQLITE_READONLY_DBMOVED)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                         _ ("The file was moved or deleted"));
  else if (cause != 0 && (code == SQLITE_FULL || code == SQLITE_IOERR || code == SQLITE_CANTOPEN))
    g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (cause), g_strerror (cause));
  else
    g_set_error_literal (error, LMP_ERROR, LMP_ERROR_FAILED, message);
  return FALSE;
}

/* For writing where that is allowed: the first read then undoes a save that was cut short. */
sqlite3 *
lmp_store_open (const char *path, GError **error)
{
  /* SQLite gives some relative names, such as "file:x", a meaning of their own. */
  g_autofree char *name = path == NULL
                              ? g_strdup (":memory:")
                              : g_strconcat (g_path_is_absolute (path) ? "" : "./", path, NULL);
  g_autoptr (sqlite3) db = NULL;

  if (sqlite3_open_v2 (name, &db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK) {
    fail (db, error);
    return NULL;
  }
  sqlite3_busy_timeout (db, BUSY_TIMEOUT_MS);

  /* A project is data. A view or a trigger in it would be a program, which may never end. */
  sqlite3_db_config (db, SQLITE_DBCONFIG_ENABLE_VIEW, FALSE, NULL);
  sqlite3_db_config (db, SQLITE_DBCONFIG_ENABLE_TRIGGER, FALSE, NULL);
  sqlite3_db_config (db, SQLITE_DBCONFIG_TRUSTED_SCHEMA, FALSE, NULL);
  sqlite3_drop_modules (db, NULL);
  sqlite3_limit (db, SQLITE_LIMIT_LENGTH, MAX_ROW_BYTES);
  return g_steal_pointer (&db);
}

static gboolean
execute (sqlite3 *db, const char *sql, GError **error)
{
  return sqlite3_exec (db, sql, NULL, NULL, NULL) == SQLITE_OK || fail (db, error);
}

static sqlite3_stmt *
prepare (sqlite3 *db, const char *sql, GError **error)
{
  sqlite3_stmt *statement = NULL;

  if (sqlite3_prepare_v2 (db, sql, -1, &statement, NULL) != SQLITE_OK)
    fail (db, error);
  return statement;
}

/* The getters below note a value that cannot be right, and return one that does no harm. */
typedef struct {
  sqlite3_stmt *statement;
  int bad_column; /* or -1 */
} Row;

typedef void (*RowFunc) (Row *row, gpointer data);

static gboolean
read_rows (sqlite3 *db, const char *sql, RowFunc take, gpointer data, GError **error)
{
  g_autoptr (sqlite3_stmt) statement = prepare (db, sql, error);
  Row row = { statement, -1 };
  int status;

  if (statement == NULL)
    return FALSE;
  while ((status = sqlite3_step (statement)) == SQLITE_ROW) {
    take (&row, data);
    if (row.bad_column >= 0) {
      g_autofree char *cause = g_strdup_printf (_ ("a value in the column “%s” is out of range"),
                                                sqlite3_column_name (statement, row.bad_column));
      return fail_as_damaged (cause, error);
    }
  }
  return status == SQLITE_DONE || fail (db, error);
}

static gboolean
require (Row *row, int column, gboolean condition)
{
  if (!condition && row->bad_column < 0)
    row->bad_column = column;
  return row->bad_column < 0;
}

static const char *
get_text (Row *row, int column)
{
  const char *text = (const char *) sqlite3_column_text (row->statement, column);

  return text != NULL ? text : "";
}

/* NULL counts as 0. */
static double
get_real (Row *row, int column, double low, double high)
{
  int type = sqlite3_column_type (row->statement, column);
  double value = sqlite3_column_double (row->statement, column);
  gboolean fits = type != SQLITE_TEXT && type != SQLITE_BLOB && value >= low && value <= high;

  return require (row, column, fits) ? value : low;
}

static gint64
get_whole (Row *row, int column, gint64 low, gint64 high)
{
  double value = get_real (row, column, low, high);

  require (row, column, value == (gint64) value);
  return value;
}

static void
take_number (Row *row, gpointer number)
{
  *(int *) number = sqlite3_column_int (row->statement, 0);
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

typedef struct {
  const char *project;
  LmpClip *clip;
} ClipReader;

static void
take_video (Row *row, gpointer data)
{
  ClipReader *reader = data;
  g_autofree char *path = NULL;
  gint64 frames = get_whole (row, 3, 0, LMP_MAX_FRAMES);
  int width = get_whole (row, 4, 0, LMP_MAX_FRAME_SIDE);
  int height = get_whole (row, 5, 0, LMP_MAX_FRAME_SIDE);
  double rate = get_real (row, 6, 0, MAX_RATE);

  require (row, 6, rate == 0 || rate >= 1 / MAX_RATE);
  if (*get_text (row, 0) != '\0') {
    path = lmp_video_path_find (reader->project, get_text (row, 0), get_text (row, 1),
                                sqlite3_column_int64 (row->statement, 2));
  }
  reader->clip = lmp_clip_new (path, frames, width, height, rate);
}

LmpClip *
lmp_store_read_clip (sqlite3 *db, const char *path, GError **error)
{
  ClipReader reader = { path };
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

static void
take_time (Row *row, gpointer times)
{
  double time = get_real (row, 0, -MAX_SECONDS, MAX_SECONDS);

  g_array_append_val (times, time);
}

static void
take_class (Row *row, gpointer annotation)
{
  guint position = get_whole (row, 0, 0, LMP_MAX_CLASSES - 1);

  require (row, 0, position == lmp_annotation_count_classes (annotation));
  require (row, 1, position == lmp_annotation_add_class (annotation, get_text (row, 1)));
}

static void
take_track (Row *row, gpointer annotation)
{
  guint id = get_whole (row, 0, 1, LMP_MAX_TRACK_ID);
  guint class_index = get_whole (row, 2, 0, (gint64) lmp_annotation_count_classes (annotation) - 1);

  if (!require (row, 0, lmp_annotation_find_track (annotation, id) == NULL))
    return;
  lmp_annotation_add_track (annotation, id);
  lmp_annotation_set_name (annotation, id, get_text (row, 1));
  lmp_annotation_set_class (annotation, id, class_index);
}

static void
take_mark (Row *row, gpointer annotation)
{
  const double far = LMP_MAX_COORDINATE;
  guint id = get_whole (row, 0, 1, LMP_MAX_TRACK_ID);
  LmpMark mark = {
    get_whole (row, 1, 0, LMP_LAST_FRAME),
    get_whole (row, 2, LMP_MARK_PLACED, LMP_MARK_ABSENT),
    get_whole (row, 3, FALSE, TRUE),
    { get_real (row, 4, -far, far), get_real (row, 5, -far, far), get_real (row, 6, 0, far),
      get_real (row, 7, 0, far) },
    get_real (row, 8, 0, 1),
  };

  if (require (row, 0, lmp_annotation_find_track (annotation, id) != NULL))
    lmp_annotation_set_mark (annotation, id, &mark);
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
  for (int i = 0; i < n_texts; i++) {
    if (sqlite3_bind_text (statement, i + 1, texts[i], -1, SQLITE_STATIC) != SQLITE_OK)
      return fail (sqlite3_db_handle (statement), error);
  }
  for (int i = 0; i < n_numbers; i++)
    sqlite3_bind_double (statement, n_texts + i + 1, numbers[i]);
  gboolean done =
      sqlite3_step (statement) == SQLITE_DONE || fail (sqlite3_db_handle (statement), error);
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
  g_autofree char *relative =
      clip->path != NULL ? lmp_video_path_make_relative (path, clip->path) : NULL;
  const double numbers[] = { clip->path != NULL ? lmp_video_path_get_size (clip->path) : -1,
                             clip->frames, clip->width, clip->height, clip->rate };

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

static gboolean
create_tables (sqlite3 *db, GError **error)
{
  g_autofree char *header_sql = g_strdup_printf (
      "PRAGMA application_id = %d; PRAGMA user_version = %d", APPLICATION_ID, FORMAT_VERSION);

  return execute (db, header_sql, error) && execute (db, tables_sql, error);
}

/* What could not be read again is not written. */
static gboolean
check_limits (const LmpAnnotation *annotation, GError **error)
{
  if (lmp_annotation_get_clip (annotation)->frames <= LMP_MAX_FRAMES &&
      lmp_annotation_count_classes (annotation) <= LMP_MAX_CLASSES)
    return TRUE;
  g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
               _ ("A project holds at most %d frames and %d classes"), LMP_MAX_FRAMES,
               LMP_MAX_CLASSES);
  return FALSE;
}

gboolean
lmp_store_write (sqlite3 *db, const char *path, const LmpAnnotation *saved,
                 const LmpAnnotation *annotation, GCancellable *cancellable, GError **error)
{
  g_auto (Writer) writer = { db };
  const LmpClip *clip = lmp_annotation_get_clip (annotation);
  gboolean same_clip = saved != NULL && lmp_annotation_get_clip (saved) == clip;
  gboolean written = check_limits (annotation, error) && execute (db, "BEGIN IMMEDIATE", error) &&
                     (saved != NULL || create_tables (db, error));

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
