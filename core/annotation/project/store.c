#include "core/annotation/project/store.h"

#include <glib/gi18n-lib.h>

#include "core/annotation/project/extras.h"
#include "core/annotation/project/video-path.h"
#include "core/annotation/track-private.h"
#include "core/base/error.h"
#include "core/base/frame.h"

#define APPLICATION_ID 0x4c4d5054 /* "LMPT" */
#define FORMAT_VERSION ((int) G_N_ELEMENTS (migrations))
#define STEM_PATTERN "^\\w{0,40}-[0-9a-f]{8}$"

/* Wide enough for any rate that is a ratio of two ints, as videos give it. */
#define MAX_RATE 1e10
#define MAX_SECONDS (MAX_RATE * LMP_MAX_FRAMES)

/* Each makes the next format version of the one before, the first of an empty file. docs/formats.md
 * describes the tables. A released step never changes, and has a sample under test. */
static const char *const migrations[] = {
  "CREATE TABLE video (path TEXT, relative_path TEXT, bytes INTEGER, frames INTEGER,"
  " width INTEGER, height INTEGER, rate REAL);"
  "CREATE TABLE frame (number INTEGER PRIMARY KEY, time REAL);"
  "CREATE TABLE class (position INTEGER PRIMARY KEY, name TEXT);"
  "CREATE TABLE track (id INTEGER PRIMARY KEY, name TEXT, class INTEGER);"
  "CREATE TABLE mark (track INTEGER, frame INTEGER, kind INTEGER, occluded INTEGER,"
  " x REAL, y REAL, w REAL, h REAL, confidence REAL, PRIMARY KEY (track, frame)) WITHOUT ROWID;",

  "ALTER TABLE video ADD COLUMN stamp TEXT;"
  "ALTER TABLE video ADD COLUMN stem TEXT;"
  "ALTER TABLE video ADD COLUMN sizes_vary INTEGER;"
  "ALTER TABLE video ADD COLUMN unfinished INTEGER;"
  "ALTER TABLE video ADD COLUMN pixel_aspect REAL;"
  "ALTER TABLE track ADD COLUMN left_visible INTEGER;"
  "ALTER TABLE track ADD COLUMN turns INTEGER;"
  "ALTER TABLE mark ADD COLUMN angle REAL;"
  "ALTER TABLE mark ADD COLUMN covered REAL;"
  "ALTER TABLE mark ADD COLUMN dispute REAL;"
  "CREATE TABLE thumbnail (frame INTEGER PRIMARY KEY, cells BLOB);"
  "CREATE TABLE attribute (class INTEGER, position INTEGER, name TEXT, type INTEGER,"
  " changes INTEGER, default_value TEXT, radio INTEGER);"
  "CREATE TABLE choice (class INTEGER, attribute INTEGER, value TEXT);"
  "CREATE TABLE series (track INTEGER, kind INTEGER, name TEXT, frame INTEGER, value TEXT,"
  " PRIMARY KEY (track, kind, name, frame)) WITHOUT ROWID;"
  "CREATE TABLE kept (position INTEGER PRIMARY KEY, xml TEXT);"
  "CREATE TABLE calibration (x1 REAL, y1 REAL, x2 REAL, y2 REAL, metres REAL, has_origin INTEGER,"
  " origin_x REAL, origin_y REAL, axis_angle REAL, capture_rate REAL, smoothing INTEGER);"
  "CREATE TABLE workspace (frame INTEGER, selected INTEGER, in_point INTEGER, out_point INTEGER);"
  "CREATE TABLE hidden (track INTEGER);"
  "CREATE TABLE locked (track INTEGER);",
};

static void
take_number (LmpSqlRow *row, gpointer number)
{
  *(int *) number = sqlite3_column_int (row->statement, 0);
}

static gboolean
read_version (sqlite3 *db, int *version, GError **error)
{
  return lmp_sql_read (db, "PRAGMA user_version", take_number, version, error);
}

gboolean
lmp_store_check (sqlite3 *db, gboolean *newer, GError **error)
{
  int application = 0, version = 0;

  *newer = FALSE;
  if (!lmp_sql_read (db, "PRAGMA application_id", take_number, &application, error) ||
      !read_version (db, &version, error))
    return FALSE;
  if (application != APPLICATION_ID || version < 1)
    return lmp_sql_fail_as_foreign (error);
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
  int version;
  LmpClip *clip;
} ClipReader;

static void
take_video (LmpSqlRow *row, gpointer data)
{
  ClipReader *reader = data;
  g_autofree char *path = NULL;
  gint64 frames = lmp_sql_get_whole (row, 3, 0, LMP_MAX_FRAMES);
  int width = lmp_sql_get_whole (row, 4, 0, LMP_MAX_FRAME_SIDE);
  int height = lmp_sql_get_whole (row, 5, 0, LMP_MAX_FRAME_SIDE);
  double rate = lmp_sql_get_real (row, 6, 0, MAX_RATE);

  lmp_sql_require (row, 6, rate == 0 || rate >= 1 / MAX_RATE);
  if (*lmp_sql_get_text (row, 0) != '\0') {
    path =
        lmp_video_path_find (reader->project, lmp_sql_get_text (row, 0), lmp_sql_get_text (row, 1),
                             sqlite3_column_int64 (row->statement, 2));
  }
  reader->clip = lmp_clip_new (path, frames, width, height, rate);
  reader->clip->bytes = sqlite3_column_int64 (row->statement, 2);
  /* Format 1 stored no stem. Its datasets are named after the place where the video was. */
  if (reader->version == 1)
    reader->clip->stem = lmp_clip_make_stem (reader->clip, lmp_sql_get_text (row, 0));
}

static void
take_identity (LmpSqlRow *row, gpointer data)
{
  LmpClip *clip = data;
  const char *stamp = lmp_sql_get_text (row, 0), *stem = lmp_sql_get_text (row, 1);

  clip->stamp = *stamp != '\0' ? g_strdup (stamp) : NULL;
  /* It becomes a part of file names. */
  if (*stem != '\0' &&
      lmp_sql_require (
          row, 1,
          g_regex_match_simple (STEM_PATTERN, stem, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0)))
    clip->stem = g_strdup (stem);
  clip->sizes_vary = lmp_sql_get_whole (row, 2, FALSE, TRUE);
  clip->unfinished = lmp_sql_get_whole (row, 3, FALSE, TRUE);
  clip->pixel_aspect = lmp_sql_get_real (row, 4, 0, G_MAXINT);
}

static void
take_thumbnail (LmpSqlRow *row, gpointer thumbnails)
{
  LmpThumbnail thumbnail = { lmp_sql_get_whole (row, 0, 0, LMP_LAST_FRAME) };
  const void *cells = sqlite3_column_blob (row->statement, 1);

  if (!lmp_sql_require (row, 0, ((GArray *) thumbnails)->len < LMP_MAX_THUMBNAILS) ||
      !lmp_sql_require (row, 1, sqlite3_column_bytes (row->statement, 1) == sizeof thumbnail.cells))
    return;
  memcpy (thumbnail.cells, cells, sizeof thumbnail.cells);
  g_array_append_val (thumbnails, thumbnail);
}

LmpClip *
lmp_store_read_clip (sqlite3 *db, const char *path, GError **error)
{
  ClipReader reader = { path };
  gboolean newer;
  gboolean read =
      lmp_store_check (db, &newer, error) && read_version (db, &reader.version, error) &&
      lmp_sql_read (
          db, "SELECT path, relative_path, bytes, frames, width, height, rate FROM video LIMIT 1",
          take_video, &reader, error) &&
      (reader.clip != NULL || lmp_sql_fail_as_damaged (_ ("it names no video"), error));

  if (read && reader.clip != NULL && reader.version > 1) {
    read = lmp_sql_read (
               db, "SELECT stamp, stem, sizes_vary, unfinished, pixel_aspect FROM video LIMIT 1",
               take_identity, reader.clip, error) &&
           lmp_sql_read (db, "SELECT frame, cells FROM thumbnail ORDER BY frame", take_thumbnail,
                         reader.clip->thumbnails, error);
  }
  if (!read)
    g_clear_pointer (&reader.clip, lmp_clip_unref);
  return reader.clip;
}

gboolean
lmp_store_has_tracks (sqlite3 *db)
{
  int found = FALSE;

  lmp_sql_read (db, "SELECT 1 FROM track LIMIT 1", take_number, &found, NULL);
  return found;
}

static void
take_contents (LmpSqlRow *row, gpointer contents)
{
  *(LmpContents *) contents = (LmpContents){ sqlite3_column_int64 (row->statement, 0),
                                             sqlite3_column_int64 (row->statement, 1),
                                             sqlite3_column_int64 (row->statement, 2) };
}

LmpContents
lmp_store_count (sqlite3 *db)
{
  g_autofree char *sql = g_strdup_printf (
      "SELECT (SELECT count(*) FROM track), sum(kind <= %d), sum(kind = %d) FROM mark",
      LMP_MARK_DOUBTFUL, LMP_MARK_PLACED);
  LmpContents contents = { 0 };

  lmp_sql_read (db, sql, take_contents, &contents, NULL);
  return contents;
}

static void
take_time (LmpSqlRow *row, gpointer times)
{
  double time = lmp_sql_get_real (row, 0, -MAX_SECONDS, MAX_SECONDS);

  g_array_append_val (times, time);
}

static void
take_class (LmpSqlRow *row, gpointer annotation)
{
  guint position = lmp_sql_get_whole (row, 0, 0, LMP_MAX_CLASSES - 1);

  lmp_sql_require (row, 0, position == lmp_annotation_count_classes (annotation));
  lmp_sql_require (row, 1,
                   position == lmp_annotation_add_class (annotation, lmp_sql_get_text (row, 1)));
}

static void
take_track (LmpSqlRow *row, gpointer annotation)
{
  guint id = lmp_sql_get_whole (row, 0, 1, LMP_MAX_TRACK_ID);
  guint class_index =
      lmp_sql_get_whole (row, 2, 0, (gint64) lmp_annotation_count_classes (annotation) - 1);

  if (!lmp_sql_require (row, 0, lmp_annotation_find_track (annotation, id) == NULL))
    return;
  lmp_annotation_add_track (annotation, id);
  lmp_annotation_set_name (annotation, id, lmp_sql_get_text (row, 1));
  lmp_annotation_set_class (annotation, id, class_index);
  lmp_annotation_leave_visible (annotation, id, lmp_sql_get_whole (row, 3, FALSE, TRUE));
  lmp_annotation_set_turns (annotation, id, lmp_sql_get_whole (row, 4, FALSE, TRUE));
}

static void
take_mark (LmpSqlRow *row, gpointer annotation)
{
  const double far = LMP_MAX_COORDINATE;
  guint id = lmp_sql_get_whole (row, 0, 1, LMP_MAX_TRACK_ID);
  LmpMark mark = {
    lmp_sql_get_whole (row, 1, 0, LMP_LAST_FRAME),
    lmp_sql_get_whole (row, 2, LMP_MARK_PLACED, LMP_MARK_ABSENT),
    lmp_sql_get_whole (row, 3, FALSE, TRUE),
    { lmp_sql_get_real (row, 4, -far, far), lmp_sql_get_real (row, 5, -far, far),
      lmp_sql_get_real (row, 6, 0, far), lmp_sql_get_real (row, 7, 0, far) },
    lmp_sql_get_real (row, 8, 0, 1),
    lmp_sql_get_real (row, 9, -G_MAXFLOAT, G_MAXFLOAT),
    (float) lmp_sql_get_real (row, 10, 0, 1),
    (float) lmp_sql_get_real (row, 11, 0, 1),
  };

  if (lmp_sql_require (row, 0, lmp_annotation_find_track (annotation, id) != NULL))
    lmp_annotation_set_mark (annotation, id, &mark);
}

static gboolean
read_tracks (sqlite3 *db, LmpAnnotation *annotation, GError **error)
{
  int version = 0;

  if (!read_version (db, &version, error))
    return FALSE;
  g_autofree char *tracks = g_strdup_printf ("SELECT id, name, class, %s FROM track",
                                             version > 1 ? "left_visible, turns" : "0, 0");
  g_autofree char *marks =
      g_strdup_printf ("SELECT track, frame, kind, occluded, x, y, w, h, confidence, %s FROM mark",
                       version > 1 ? "angle, covered, dispute" : "0, 0, 0");
  return lmp_sql_read (db, tracks, take_track, annotation, error) &&
         lmp_sql_read (db, marks, take_mark, annotation, error) &&
         (version == 1 || lmp_extras_read (db, annotation, error));
}

LmpAnnotation *
lmp_store_read (sqlite3 *db, const char *path, GError **error)
{
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (double));

  /* One transaction, since a window may be saving meanwhile. */
  if (!lmp_sql_execute (db, "BEGIN", error))
    return NULL;
  g_autoptr (LmpClip) clip = lmp_store_read_clip (db, path, error);
  if (clip == NULL ||
      !lmp_sql_read (db, "SELECT time FROM frame ORDER BY number", take_time, times, error))
    return NULL;
  if (times->len == clip->frames)
    clip->times = g_array_steal (times, NULL);

  g_autoptr (LmpAnnotation) annotation = lmp_annotation_new (clip);
  if (!lmp_sql_read (db, "SELECT position, name FROM class ORDER BY position", take_class,
                     annotation, error) ||
      !read_tracks (db, annotation, error) || !lmp_sql_execute (db, "COMMIT", error))
    return NULL;
  return g_steal_pointer (&annotation);
}

enum {
  PUT_VIDEO,
  PUT_FRAME,
  PUT_THUMBNAIL,
  PUT_CLASS,
  PUT_TRACK,
  PUT_MARK,
  DROP_TRACK,
  DROP_MARKS,
  N_STATEMENTS
};

static const char *const statement_sql[] = {
  [PUT_VIDEO] =
      ("INSERT INTO video (path, relative_path, stamp, stem, bytes, frames, width, height,"
       " rate, sizes_vary, unfinished, pixel_aspect) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"),
  [PUT_FRAME] = "REPLACE INTO frame VALUES (?, ?)",
  [PUT_THUMBNAIL] = "INSERT INTO thumbnail VALUES (?, ?)",
  [PUT_CLASS] = "INSERT INTO class (name, position) VALUES (?, ?)",
  [PUT_TRACK] = "REPLACE INTO track (name, id, class, left_visible, turns) VALUES (?, ?, ?, ?, ?)",
  [PUT_MARK] = "INSERT INTO mark VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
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

#define NUMBERS LMP_SQL_NUMBERS
#define RUN(writer, statement, error, ...)                                                         \
  lmp_sql_run ((writer)->statements[statement], NULL, 0, NUMBERS (__VA_ARGS__), error)

/* On every save, so that the file follows a video that was found elsewhere. */
static gboolean
write_video (Writer *self, const char *path, const LmpClip *clip, GError **error)
{
  g_autofree char *relative =
      clip->path != NULL ? lmp_video_path_make_relative (path, clip->path) : NULL;
  const double numbers[] = { clip->path != NULL ? lmp_video_path_get_size (clip->path) : -1,
                             clip->frames,
                             clip->width,
                             clip->height,
                             clip->rate,
                             clip->sizes_vary,
                             clip->unfinished,
                             clip->pixel_aspect };
  g_autofree char *stem = lmp_clip_get_stem (clip);
  const char *texts[] = { clip->path, relative, clip->stamp, stem };

  return lmp_sql_execute (self->db, "DELETE FROM video", error) &&
         lmp_sql_run (self->statements[PUT_VIDEO], texts, G_N_ELEMENTS (texts), numbers,
                      G_N_ELEMENTS (numbers), error);
}

/* A recording only adds to the times of the @saved clip (nullable), and so only those are written.
 */
static gboolean
write_times (Writer *self, const LmpClip *saved, const LmpClip *clip, GError **error)
{
  gboolean goes_on = saved != NULL && saved->times != NULL && clip->times != NULL &&
                     saved->frames <= clip->frames &&
                     memcmp (saved->times, clip->times, saved->frames * sizeof (double)) == 0;
  gboolean written = goes_on || lmp_sql_execute (self->db, "DELETE FROM frame", error);

  for (gint64 i = goes_on ? saved->frames : 0; written && clip->times != NULL && i < clip->frames;
       i++)
    written = RUN (self, PUT_FRAME, error, i, clip->times[i]);
  return written;
}

static gboolean
write_thumbnails (Writer *self, const LmpClip *clip, GError **error)
{
  gboolean written = lmp_sql_execute (self->db, "DELETE FROM thumbnail", error);

  for (guint i = 0; written && i < clip->thumbnails->len; i++) {
    const LmpThumbnail *thumbnail = &g_array_index (clip->thumbnails, LmpThumbnail, i);

    sqlite3_bind_blob (self->statements[PUT_THUMBNAIL], 2, thumbnail->cells,
                       sizeof thumbnail->cells, SQLITE_STATIC);
    written = RUN (self, PUT_THUMBNAIL, error, thumbnail->frame);
  }
  return written;
}

static gboolean
write_classes (Writer *self, const LmpAnnotation *annotation, GError **error)
{
  gboolean written = lmp_sql_execute (self->db, "DELETE FROM class", error);

  for (guint i = 0; written && i < lmp_annotation_count_classes (annotation); i++) {
    const char *name = lmp_annotation_get_class (annotation, i);
    written = lmp_sql_run (self->statements[PUT_CLASS], &name, 1, NUMBERS (i), error);
  }
  return written;
}

/* Writes only the pages that @track does not share with @saved (nullable). */
static gboolean
write_track (Writer *self, const LmpTrack *saved, const LmpTrack *track, GError **error)
{
  gboolean written = lmp_sql_run (
      self->statements[PUT_TRACK], (const char *[]){ track->name }, 1,
      NUMBERS (track->id, track->class_index, track->left_visible, track->turns), error);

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
                     m->box.y, m->box.w, m->box.h, m->confidence, m->angle,
                     CLAMP (m->covered, 0, 1), CLAMP (m->dispute, 0, 1));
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
migrate (sqlite3 *db, GError **error)
{
  g_autofree char *header_sql = g_strdup_printf (
      "PRAGMA application_id = %d; PRAGMA user_version = %d", APPLICATION_ID, FORMAT_VERSION);
  int version = 0;

  if (!read_version (db, &version, error))
    return FALSE;
  for (int step = MAX (version, 0); step < FORMAT_VERSION; step++) {
    if (!lmp_sql_execute (db, migrations[step], error))
      return FALSE;
  }
  return version >= FORMAT_VERSION || lmp_sql_execute (db, header_sql, error);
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
  const LmpClip *saved_clip = saved != NULL ? lmp_annotation_get_clip (saved) : NULL;
  gboolean written = check_limits (annotation, error) &&
                     lmp_sql_execute (db, "BEGIN IMMEDIATE", error) && migrate (db, error);

  for (guint i = 0; written && i < N_STATEMENTS; i++) {
    writer.statements[i] = lmp_sql_prepare (db, statement_sql[i], error);
    written = writer.statements[i] != NULL;
  }
  written = written && write_video (&writer, path, clip, error) &&
            (saved_clip == clip || (write_times (&writer, saved_clip, clip, error) &&
                                    write_thumbnails (&writer, clip, error))) &&
            write_classes (&writer, annotation, error) &&
            write_tracks (&writer, saved, annotation, cancellable, error) &&
            lmp_extras_write (db, saved, annotation, error) &&
            lmp_sql_execute (db, "COMMIT", error);
  if (!written)
    lmp_sql_execute (db, "ROLLBACK", NULL);
  return written;
}

gboolean
lmp_store_write_workspace (sqlite3 *db, const LmpAnnotation *annotation)
{
  int version = 0;
  gboolean written = read_version (db, &version, NULL) && version == FORMAT_VERSION &&
                     lmp_sql_execute (db, "BEGIN IMMEDIATE", NULL) &&
                     lmp_extras_write_workspace (db, annotation, NULL) &&
                     lmp_sql_execute (db, "COMMIT", NULL);

  if (!written)
    lmp_sql_execute (db, "ROLLBACK", NULL);
  return written;
}
