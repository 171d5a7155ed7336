#include "core/annotation/project/sql.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "core/base/error.h"
#include "core/base/input.h"
#include "core/base/share.h"

#define BUSY_TIMEOUT_MS 10000
#define MAX_ROW_BYTES (1 << 20)
#define MAX_COPY_MIB 1024

gboolean
lmp_sql_fail_as_damaged (const char *cause, GError **error)
{
  g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT, _ ("The project is damaged (%s)"), cause);
  return FALSE;
}

gboolean
lmp_sql_fail_as_foreign (GError **error)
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
    return lmp_sql_fail_as_foreign (error);
  if (code == SQLITE_CORRUPT || code == SQLITE_ERROR)
    return lmp_sql_fail_as_damaged (message, error);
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

gboolean
lmp_sql_check_settled (const char *path, GError **error)
{
  g_autofree char *journal = g_strconcat (path, "-journal", NULL);
  GStatBuf status;

  if (g_stat (journal, &status) != 0 || status.st_size == 0 || !lmp_path_is_on_share (path))
    return TRUE;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_BUSY,
                       _ ("Another computer has not finished saving the project. Open it there, or "
                          "copy it to this one together with its “-journal” file"));
  return FALSE;
}

static gboolean
load_copy (sqlite3 *db, const char *path, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (GString) contents = lmp_input_read (path, MAX_COPY_MIB, &failure);

  if (contents == NULL) {
    g_set_error_literal (error, failure->domain, failure->code,
                         failure->message + strlen (path) + strlen (": "));
    return FALSE;
  }
  if (!lmp_sql_check_settled (path, error))
    return FALSE;
  guchar *copy = sqlite3_malloc64 (contents->len + 1);
  if (copy == NULL) {
    g_set_error_literal (error, LMP_ERROR, LMP_ERROR_FAILED, g_strerror (ENOMEM));
    return FALSE;
  }
  memcpy (copy, contents->str, contents->len);
  return sqlite3_deserialize (db, "main", copy, contents->len, contents->len,
                              SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_RESIZEABLE) ==
             SQLITE_OK ||
         fail (db, error);
}

GBytes *
lmp_sql_serialize (sqlite3 *db, GError **error)
{
  sqlite3_int64 size = 0;
  guchar *contents = sqlite3_serialize (db, "main", &size, 0);

  if (contents != NULL || size == 0)
    return g_bytes_new_with_free_func (contents, size, sqlite3_free, contents);
  g_set_error_literal (error, LMP_ERROR, LMP_ERROR_FAILED, g_strerror (ENOMEM));
  return NULL;
}

/* For writing where that is allowed: the first read then undoes a save that was cut short. */
sqlite3 *
lmp_sql_open (const char *path, GError **error)
{
  gboolean is_copied = path != NULL && lmp_path_is_on_share (path);
  /* SQLite gives some relative names, such as "file:x", a meaning of their own. */
  g_autofree char *name = path == NULL || is_copied
                              ? g_strdup (":memory:")
                              : g_strconcat (g_path_is_absolute (path) ? "" : "./", path, NULL);
  g_autoptr (sqlite3) db = NULL;

  if (sqlite3_open_v2 (name, &db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK) {
    fail (db, error);
    return NULL;
  }
  if (is_copied && !load_copy (db, path, error))
    return NULL;
  sqlite3_busy_timeout (db, BUSY_TIMEOUT_MS);

  /* A project is data. A view or a trigger in it would be a program, which may never end. */
  sqlite3_db_config (db, SQLITE_DBCONFIG_ENABLE_VIEW, FALSE, NULL);
  sqlite3_db_config (db, SQLITE_DBCONFIG_ENABLE_TRIGGER, FALSE, NULL);
  sqlite3_db_config (db, SQLITE_DBCONFIG_TRUSTED_SCHEMA, FALSE, NULL);
  sqlite3_drop_modules (db, NULL);
  sqlite3_limit (db, SQLITE_LIMIT_LENGTH, MAX_ROW_BYTES);
  return g_steal_pointer (&db);
}

gboolean
lmp_sql_execute (sqlite3 *db, const char *sql, GError **error)
{
  return sqlite3_exec (db, sql, NULL, NULL, NULL) == SQLITE_OK || fail (db, error);
}

sqlite3_stmt *
lmp_sql_prepare (sqlite3 *db, const char *sql, GError **error)
{
  sqlite3_stmt *statement = NULL;

  if (sqlite3_prepare_v2 (db, sql, -1, &statement, NULL) != SQLITE_OK)
    fail (db, error);
  return statement;
}

gboolean
lmp_sql_read (sqlite3 *db, const char *sql, LmpSqlRowFunc take, gpointer data, GError **error)
{
  g_autoptr (sqlite3_stmt) statement = lmp_sql_prepare (db, sql, error);
  LmpSqlRow row = { statement, -1 };
  int status;

  if (statement == NULL)
    return FALSE;
  while ((status = sqlite3_step (statement)) == SQLITE_ROW) {
    take (&row, data);
    if (row.bad_column >= 0) {
      g_autofree char *cause = g_strdup_printf (_ ("a value in the column “%s” is out of range"),
                                                sqlite3_column_name (statement, row.bad_column));
      return lmp_sql_fail_as_damaged (cause, error);
    }
  }
  return status == SQLITE_DONE || fail (db, error);
}

gboolean
lmp_sql_require (LmpSqlRow *row, int column, gboolean condition)
{
  if (!condition && row->bad_column < 0)
    row->bad_column = column;
  return row->bad_column < 0;
}

const char *
lmp_sql_get_text (LmpSqlRow *row, int column)
{
  const char *text = (const char *) sqlite3_column_text (row->statement, column);

  return text != NULL ? text : "";
}

double
lmp_sql_get_real (LmpSqlRow *row, int column, double low, double high)
{
  int type = sqlite3_column_type (row->statement, column);
  double value = sqlite3_column_double (row->statement, column);
  gboolean fits = type != SQLITE_TEXT && type != SQLITE_BLOB && value >= low && value <= high;

  return lmp_sql_require (row, column, fits) ? value : low;
}

gint64
lmp_sql_get_whole (LmpSqlRow *row, int column, gint64 low, gint64 high)
{
  double value = lmp_sql_get_real (row, column, low, high);

  lmp_sql_require (row, column, value == (gint64) value);
  return value;
}

gboolean
lmp_sql_run (sqlite3_stmt *statement, const char *const *texts, int n_texts, const double *numbers,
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
