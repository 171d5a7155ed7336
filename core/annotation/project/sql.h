/* SQLite for a file that cannot be trusted. Errors give the cause; the caller adds the file's name.
 */
#pragma once

#include <gio/gio.h>
#include <sqlite3.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (sqlite3, sqlite3_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (sqlite3_stmt, sqlite3_finalize)

/* The database at @path, not yet read; with NULL, an empty one in memory. One on a share (share.h)
 * is copied into memory, where changes stay. */
sqlite3 *lmp_sql_open (const char *path, GError **error);
/* All of @db, as a file would hold it. */
GBytes *lmp_sql_serialize (sqlite3 *db, GError **error);

/* Refuses a file on a share if a program that reaches it otherwise is saving it, or was stopped in
 * the middle. Only such a program could set that right. */
gboolean lmp_sql_check_settled (const char *path, GError **error);

/* These two set LMP_ERROR_FORMAT, and return FALSE. */
gboolean lmp_sql_fail_as_damaged (const char *cause, GError **error);
gboolean lmp_sql_fail_as_foreign (GError **error);

gboolean lmp_sql_execute (sqlite3 *db, const char *sql, GError **error);
sqlite3_stmt *lmp_sql_prepare (sqlite3 *db, const char *sql, GError **error);

/* Runs @statement. Its parameters are @texts and then @numbers, which the columns' types turn into
 * integers where they should be. Any further ones stay as they were bound. */
gboolean lmp_sql_run (sqlite3_stmt *statement, const char *const *texts, int n_texts,
                      const double *numbers, int n_numbers, GError **error);

/* The texts, or the numbers, of a call to lmp_sql_run(). */
#define LMP_SQL_TEXTS(...)                                                                         \
  (const char *[]){ __VA_ARGS__ }, G_N_ELEMENTS (((const char *[]){ __VA_ARGS__ }))
#define LMP_SQL_NUMBERS(...) (double[]){ __VA_ARGS__ }, G_N_ELEMENTS (((double[]){ __VA_ARGS__ }))

typedef struct {
  sqlite3_stmt *statement;
  int bad_column; /* or -1 */
} LmpSqlRow;

typedef void (*LmpSqlRowFunc) (LmpSqlRow *row, gpointer data);

/* Calls @take with each row of the query @sql, and fails at the first with a bad column. */
gboolean lmp_sql_read (sqlite3 *db, const char *sql, LmpSqlRowFunc take, gpointer data,
                       GError **error);

/* Notes @column as bad unless @condition holds. Tells whether the row is still good. */
gboolean lmp_sql_require (LmpSqlRow *row, int column, gboolean condition);

/* These note a value that cannot be right, and return one that does no harm. NULL counts as "" or
 * as 0. */
const char *lmp_sql_get_text (LmpSqlRow *row, int column);
double lmp_sql_get_real (LmpSqlRow *row, int column, double low, double high);
gint64 lmp_sql_get_whole (LmpSqlRow *row, int column, gint64 low, gint64 high);
