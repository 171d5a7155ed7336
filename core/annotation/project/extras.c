#include "core/annotation/project/extras.h"

#include <float.h>

#include "core/annotation/annotation-private.h"
#include "core/base/input.h"

#define TEXTS LMP_SQL_TEXTS
#define NUMBERS LMP_SQL_NUMBERS

/* The kept elements are one XML text, in rows that stay below the limit on a row. */
#define PIECE_BYTES (1 << 18)

typedef struct {
  LmpAnnotation *annotation;
  GHashTable *choices; /* a GPtrArray of texts for each class and position */
} AttributeReader;

static gpointer
get_place (LmpSqlRow *row, const LmpAnnotation *annotation, guint *class_index, guint *position)
{
  *class_index =
      lmp_sql_get_whole (row, 0, 0, (gint64) lmp_annotation_count_classes (annotation) - 1);
  *position = lmp_sql_get_whole (row, 1, 0, LMP_MAX_ATTRIBUTES - 1);
  return GUINT_TO_POINTER (*class_index * LMP_MAX_ATTRIBUTES + *position);
}

static void
take_choice (LmpSqlRow *row, gpointer data)
{
  AttributeReader *self = data;
  guint class_index, position;
  gpointer place = get_place (row, self->annotation, &class_index, &position);

  if (!g_hash_table_contains (self->choices, place))
    g_hash_table_insert (self->choices, place, g_ptr_array_new_null_terminated (1, g_free, TRUE));
  g_ptr_array_add (g_hash_table_lookup (self->choices, place),
                   g_strdup (lmp_sql_get_text (row, 2)));
}

static void
take_attribute (LmpSqlRow *row, gpointer data)
{
  AttributeReader *self = data;
  guint class_index, position;
  const GPtrArray *values = g_hash_table_lookup (
      self->choices, get_place (row, self->annotation, &class_index, &position));
  LmpAttribute attribute = {
    lmp_sql_get_text (row, 2),
    lmp_sql_get_whole (row, 3, LMP_ATTRIBUTE_CHOICE, LMP_ATTRIBUTE_TEXT),
    lmp_sql_get_whole (row, 4, FALSE, TRUE),
    lmp_sql_get_text (row, 5),
    values != NULL ? (const char *const *) values->pdata : NULL,
    lmp_sql_get_whole (row, 6, FALSE, TRUE),
  };

  if (row->bad_column < 0)
    lmp_sql_require (row, 2,
                     lmp_annotation_add_attribute (self->annotation, class_index, &attribute));
}

static gboolean
read_attributes (sqlite3 *db, LmpAnnotation *annotation, GError **error)
{
  g_autoptr (GHashTable) choices =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  AttributeReader reader = { annotation, choices };

  return lmp_sql_read (db, "SELECT class, attribute, value FROM choice ORDER BY rowid", take_choice,
                       &reader, error) &&
         lmp_sql_read (db,
                       "SELECT class, position, name, type, changes, default_value, radio"
                       " FROM attribute ORDER BY class, position",
                       take_attribute, &reader, error);
}

static gboolean
fits_class (const LmpAnnotation *annotation, const LmpTrack *track, const char *name, gint64 frame,
            const char *value)
{
  const LmpAttribute *attribute =
      lmp_annotation_look_up_attribute (annotation, track->class_index, name);

  return attribute != NULL && (attribute->changes || frame == 0) &&
         (value == NULL || lmp_attribute_accepts (attribute, value));
}

static void
take_change (LmpSqlRow *row, gpointer annotation)
{
  LmpTrack *track =
      lmp_annotation_edit_track (annotation, lmp_sql_get_whole (row, 0, 1, LMP_MAX_TRACK_ID));
  LmpSeriesKind kind = lmp_sql_get_whole (row, 1, LMP_SERIES_ATTRIBUTE, LMP_SERIES_INTERPOLATED);
  const char *name = lmp_sql_get_text (row, 2);
  gint64 frame = lmp_sql_get_whole (row, 3, 0, LMP_LAST_FRAME);
  const char *value = (const char *) sqlite3_column_text (row->statement, 4);

  if (lmp_sql_require (row, 0, track != NULL) && track != NULL &&
      lmp_sql_require (row, 4,
                       kind != LMP_SERIES_ATTRIBUTE ||
                           fits_class (annotation, track, name, frame, value)))
    lmp_track_set_series (track, kind, name, frame, LMP_LAST_FRAME, value);
}

static void
take_piece (LmpSqlRow *row, gpointer xml)
{
  g_string_append (xml, lmp_sql_get_text (row, 0));
}

static gboolean
read_kept (sqlite3 *db, LmpAnnotation *annotation, GError **error)
{
  g_autoptr (GString) xml = g_string_new (NULL);
  g_autoptr (GError) fault = NULL;

  if (!lmp_sql_read (db, "SELECT xml FROM kept ORDER BY position", take_piece, xml, error))
    return FALSE;
  if (xml->len == 0)
    return TRUE;
  g_autoptr (LmpElement) root = lmp_element_parse (xml->str, &fault);
  if (root == NULL) {
    g_autofree char *cause = lmp_input_quote (fault->message);

    return lmp_sql_fail_as_damaged (cause, error);
  }
  for (guint i = 0; i < root->children->len; i++)
    lmp_annotation_keep (annotation, lmp_element_get_child (root, i));
  return TRUE;
}

static void
take_calibration (LmpSqlRow *row, gpointer annotation)
{
  const double far = DBL_MAX;
  LmpCalibration calibration = {
    lmp_sql_get_real (row, 0, -far, far),     lmp_sql_get_real (row, 1, -far, far),
    lmp_sql_get_real (row, 2, -far, far),     lmp_sql_get_real (row, 3, -far, far),
    lmp_sql_get_real (row, 4, 0, far),        lmp_sql_get_whole (row, 5, FALSE, TRUE),
    lmp_sql_get_real (row, 6, -far, far),     lmp_sql_get_real (row, 7, -far, far),
    lmp_sql_get_real (row, 8, -far, far),     lmp_sql_get_real (row, 9, 0, far),
    lmp_sql_get_whole (row, 10, 0, G_MAXINT),
  };

  lmp_annotation_set_calibration (annotation, &calibration);
}

static void
take_workspace (LmpSqlRow *row, gpointer data)
{
  LmpWorkspace *workspace = data;

  workspace->frame = lmp_sql_get_whole (row, 0, 0, LMP_LAST_FRAME);
  workspace->selected = lmp_sql_get_whole (row, 1, 0, LMP_MAX_TRACK_ID);
  workspace->in = lmp_sql_get_whole (row, 2, -1, LMP_LAST_FRAME);
  workspace->out = lmp_sql_get_whole (row, 3, -1, LMP_LAST_FRAME);
}

static void
take_id (LmpSqlRow *row, gpointer ids)
{
  guint id = lmp_sql_get_whole (row, 0, 1, LMP_MAX_TRACK_ID);

  g_array_append_val (ids, id);
}

static gboolean
read_workspace (sqlite3 *db, LmpAnnotation *annotation, GError **error)
{
  g_autoptr (GArray) hidden = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) locked = g_array_new (FALSE, FALSE, sizeof (guint));
  LmpWorkspace workspace = { 0, 0, -1, -1, hidden, locked };

  if (!lmp_sql_read (db, "SELECT frame, selected, in_point, out_point FROM workspace LIMIT 1",
                     take_workspace, &workspace, error) ||
      !lmp_sql_read (db, "SELECT track FROM hidden ORDER BY rowid", take_id, hidden, error) ||
      !lmp_sql_read (db, "SELECT track FROM locked ORDER BY rowid", take_id, locked, error))
    return FALSE;
  lmp_annotation_set_workspace (annotation, &workspace);
  return TRUE;
}

gboolean
lmp_extras_read (sqlite3 *db, LmpAnnotation *annotation, GError **error)
{
  return read_attributes (db, annotation, error) &&
         lmp_sql_read (db,
                       "SELECT track, kind, name, frame, value FROM series"
                       " ORDER BY track, kind, name, frame",
                       take_change, annotation, error) &&
         read_kept (db, annotation, error) &&
         lmp_sql_read (db,
                       "SELECT x1, y1, x2, y2, metres, has_origin, origin_x, origin_y, axis_angle,"
                       " capture_rate, smoothing FROM calibration LIMIT 1",
                       take_calibration, annotation, error) &&
         read_workspace (db, annotation, error);
}

/* Empties @table, and gives the statement that puts @row into it. */
static sqlite3_stmt *
start_table (sqlite3 *db, const char *table, const char *row, GError **error)
{
  g_autofree char *empty = g_strconcat ("DELETE FROM ", table, NULL);
  g_autofree char *insert = g_strconcat ("INSERT INTO ", table, " ", row, NULL);

  return lmp_sql_execute (db, empty, error) ? lmp_sql_prepare (db, insert, error) : NULL;
}

static gboolean
has_same_attributes (const LmpAnnotation *a, const LmpAnnotation *b)
{
  gboolean same = a->attributes->len == b->attributes->len;

  for (guint i = 0; same && i < a->attributes->len; i++)
    same = a->attributes->pdata[i] == b->attributes->pdata[i];
  return same;
}

static gboolean
write_attributes (sqlite3 *db, const LmpAnnotation *annotation, GError **error)
{
  g_autoptr (sqlite3_stmt) put = start_table (
      db, "attribute",
      "(name, default_value, class, position, type, changes, radio) VALUES (?, ?, ?, ?, ?, ?, ?)",
      error);
  g_autoptr (sqlite3_stmt) put_choice =
      put != NULL ? start_table (db, "choice", "(value, class, attribute) VALUES (?, ?, ?)", error)
                  : NULL;
  gboolean written = put_choice != NULL;

  for (guint c = 0; c < lmp_annotation_count_classes (annotation); c++) {
    for (guint i = 0; written && i < lmp_annotation_count_attributes (annotation, c); i++) {
      const LmpAttribute *a = lmp_annotation_get_attribute (annotation, c, i);

      written = lmp_sql_run (put, TEXTS (a->name, a->default_value),
                             NUMBERS (c, i, a->type, a->changes, a->radio), error);
      for (guint v = 0; written && a->values[v] != NULL; v++)
        written = lmp_sql_run (put_choice, TEXTS (a->values[v]), NUMBERS (c, i), error);
    }
  }
  return written;
}

/* Whether the track @id of @annotation (nullable) holds this very @series. */
static gboolean
shares (const LmpAnnotation *annotation, guint id, const LmpSeries *series)
{
  const LmpTrack *track = annotation != NULL ? lmp_annotation_find_track (annotation, id) : NULL;

  return track != NULL && lmp_track_find_series (track, series->kind, series->name) == series;
}

typedef gboolean (*SeriesFunc) (sqlite3_stmt *statement, guint id, const LmpSeries *series,
                                GError **error);

static gboolean
drop_series (sqlite3_stmt *statement, guint id, const LmpSeries *series, GError **error)
{
  return lmp_sql_run (statement, TEXTS (series->name), NUMBERS (id, series->kind), error);
}

static gboolean
put_series (sqlite3_stmt *statement, guint id, const LmpSeries *series, GError **error)
{
  gboolean written = TRUE;

  for (guint i = 0; written && i < series->changes->len; i++) {
    const LmpChange *change = &g_array_index (series->changes, LmpChange, i);

    written = lmp_sql_run (statement, TEXTS (series->name, change->value),
                           NUMBERS (id, series->kind, change->frame), error);
  }
  return written;
}

/* Runs @sql through @func for each series of @annotation that @other (nullable) does not share. */
static gboolean
for_own_series (sqlite3 *db, const char *sql, SeriesFunc func, const LmpAnnotation *annotation,
                const LmpAnnotation *other, GError **error)
{
  g_autoptr (sqlite3_stmt) statement = lmp_sql_prepare (db, sql, error);
  gboolean done = statement != NULL;

  for (guint t = 0; t < lmp_annotation_count_tracks (annotation); t++) {
    const LmpTrack *track = lmp_annotation_get_track (annotation, t);

    for (guint i = 0; done && i < lmp_track_count_series (track); i++) {
      const LmpSeries *series = lmp_track_get_series (track, i);

      done = shares (other, track->id, series) || func (statement, track->id, series, error);
    }
  }
  return done;
}

static gboolean
write_series (sqlite3 *db, const LmpAnnotation *saved, const LmpAnnotation *annotation,
              GError **error)
{
  return (saved == NULL ||
          for_own_series (db, "DELETE FROM series WHERE name = ? AND track = ? AND kind = ?",
                          drop_series, saved, annotation, error)) &&
         for_own_series (db,
                         "INSERT INTO series (name, value, track, kind, frame)"
                         " VALUES (?, ?, ?, ?, ?)",
                         put_series, annotation, saved, error);
}

static gboolean
write_kept (sqlite3 *db, const LmpElement *kept, GError **error)
{
  g_autoptr (sqlite3_stmt) put = start_table (db, "kept", "(xml) VALUES (?)", error);
  g_autoptr (GString) xml = g_string_new (NULL);
  gboolean written = put != NULL;

  if (kept->children->len > 0)
    lmp_element_write (kept, 0, xml);
  for (const char *start = xml->str, *end; written && *start != '\0'; start = end) {
    gsize left = xml->str + xml->len - start;

    end = left > PIECE_BYTES ? g_utf8_prev_char (start + PIECE_BYTES) : start + left;
    g_autofree char *piece = g_strndup (start, end - start);
    written = lmp_sql_run (put, TEXTS (piece), NULL, 0, error);
  }
  return written;
}

static gboolean
write_calibration (sqlite3 *db, const LmpCalibration *c, GError **error)
{
  g_autoptr (sqlite3_stmt) put =
      start_table (db, "calibration", "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", error);

  return put != NULL && lmp_sql_run (put, NULL, 0,
                                     NUMBERS (c->x1, c->y1, c->x2, c->y2, c->metres,
                                              c->has_origin != FALSE, c->origin_x, c->origin_y,
                                              c->axis_angle, c->capture_rate, c->smoothing),
                                     error);
}

static gboolean
write_ids (sqlite3 *db, const char *table, const GArray *ids, const LmpAnnotation *annotation,
           GError **error)
{
  g_autoptr (sqlite3_stmt) put = start_table (db, table, "VALUES (?)", error);
  gboolean written = put != NULL;

  for (guint i = 0; written && i < ids->len; i++) {
    guint id = g_array_index (ids, guint, i);

    written = lmp_annotation_find_track (annotation, id) == NULL ||
              lmp_sql_run (put, NULL, 0, NUMBERS (id), error);
  }
  return written;
}

gboolean
lmp_extras_write_workspace (sqlite3 *db, const LmpAnnotation *annotation, GError **error)
{
  const LmpWorkspace *w = lmp_annotation_get_workspace (annotation);
  guint selected = lmp_annotation_find_track (annotation, w->selected) != NULL ? w->selected : 0;
  g_autoptr (sqlite3_stmt) put = start_table (db, "workspace", "VALUES (?, ?, ?, ?)", error);

  return put != NULL &&
         lmp_sql_run (put, NULL, 0, NUMBERS (w->frame, selected, w->in, w->out), error) &&
         write_ids (db, "hidden", w->hidden, annotation, error) &&
         write_ids (db, "locked", w->locked, annotation, error);
}

gboolean
lmp_extras_write (sqlite3 *db, const LmpAnnotation *saved, const LmpAnnotation *annotation,
                  GError **error)
{
  return ((saved != NULL && has_same_attributes (saved, annotation)) ||
          write_attributes (db, annotation, error)) &&
         write_series (db, saved, annotation, error) &&
         ((saved != NULL && saved->kept == annotation->kept) ||
          write_kept (db, annotation->kept, error)) &&
         write_calibration (db, &annotation->calibration, error) &&
         lmp_extras_write_workspace (db, annotation, error);
}
