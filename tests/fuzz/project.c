/* Projects. An input that starts as a database does is the file itself. Since SQLite refuses most
 * damage to those before Limpet sees a value, any other input is SQL that changes a valid project.
 * Both stay in memory. */
#include "core/annotation/project/store.h"
#include "tests/fuzz/annotations.h"

#define PROJECT "/projects/sample.limpet"
#define SQLITE_MAGIC "SQLite format 3"
#define MOST_STEPS 20000
#define MOST_PAGES "200"

static const char *const scripts[] = {
  "UPDATE video SET frames = 9, width = 64, height = 48, rate = 29.97",
  "UPDATE video SET path = '/a/b.mp4', relative_path = '../b.mp4', bytes = 7",
  "UPDATE video SET frames = 2; INSERT INTO frame VALUES (0, 0.0), (1, 0.04)",
  "INSERT INTO class VALUES (2, 'dog'); UPDATE class SET name = x'636174' WHERE position = 0",
  "INSERT INTO track VALUES (2147483000, 'Ada', 1, 1, 1)",
  "INSERT INTO mark VALUES (1, 8, 2, 0, -1.5, 2, 30, 40, 0.5, 30, 0.25, 0.5)",
  "INSERT INTO mark VALUES (3, 11, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0)",
  "UPDATE mark SET x = x + 1e2, w = 0.25, frame = frame + 20 WHERE track = 3",
  "DELETE FROM mark WHERE kind = 1; PRAGMA user_version = 1",
  "DROP TABLE class; CREATE TABLE class (position, name); INSERT INTO class VALUES (1, 2), (0, 1)",
  ("DELETE FROM video;"
   "INSERT INTO video VALUES (NULL, NULL, -1, 12, 16, 9, 25, 's', 'a-0123abcd', 1, 1, 1)"),
  "INSERT INTO thumbnail VALUES (3, zeroblob (1728))",
  ("DROP TABLE thumbnail; DROP TABLE video; PRAGMA user_version = 1;"
   "CREATE TABLE video (path, relative_path, bytes, frames, width, height, rate);"
   "INSERT INTO video VALUES ('/a.mp4', 'a.mp4', 7, 12, 16, 9, 25)"),
  ("ALTER TABLE class RENAME TO c; CREATE TABLE class (position CHECK (position\n< 2), name);"
   "INSERT INTO class SELECT * FROM c"),
  ("INSERT INTO attribute VALUES (1, 0, 'pose', 0, 1, 'a', 1);"
   "INSERT INTO choice VALUES (1, 0, 'a'), (1, 0, 'b');"
   "INSERT INTO series VALUES (3, 0, 'pose', 4, 'b'), (3, 1, 'group_id', 0, '2')"),
  ("INSERT INTO kept VALUES (1, "
   "'<annotations><meta><job><stop_frame>11</stop_frame></job></meta>'),"
   "(2, '<tag label=\"a\" frame=\"1\"/><track id=\"3\"><mask "
   "frame=\"2\"/></track></annotations>')"),
  ("UPDATE calibration SET x2 = 9, metres = 2; UPDATE workspace SET frame = 3, selected = 1;"
   "INSERT INTO hidden VALUES (3)"),
  "CREATE UNIQUE INDEX i ON mark (frame, kind, y)",
  "CREATE VIEW v AS SELECT * FROM mark",
  "CREATE TRIGGER t AFTER DELETE ON class BEGIN DELETE FROM mark; END",
};

/* With small pages, so that most bytes matter. */
static GBytes *
get_valid_file (void)
{
  static GBytes *file;

  if (file == NULL) {
    g_autoptr (LmpAnnotation) annotation = fuzz_make_annotation ();
    g_autoptr (sqlite3) db = lmp_sql_open (NULL, NULL);
    sqlite3_int64 size;

    sqlite3_exec (db, "PRAGMA page_size = 512", NULL, NULL, NULL);
    g_assert_true (lmp_store_write (db, PROJECT, NULL, annotation, NULL, NULL));
    void *data = sqlite3_serialize (db, "main", &size, 0);
    file = g_bytes_new_with_free_func (data, size, sqlite3_free, data);
  }
  return file;
}

void
fuzz_add_seeds (GPtrArray *seeds)
{
  g_ptr_array_add (seeds, g_bytes_ref (get_valid_file ()));
  for (guint i = 0; i < G_N_ELEMENTS (scripts); i++)
    g_ptr_array_add (seeds, g_bytes_new_static (scripts[i], strlen (scripts[i])));
}

static sqlite3 *
open_bytes (GBytes *file)
{
  sqlite3 *db = lmp_sql_open (NULL, NULL);
  gsize size = g_bytes_get_size (file);
  void *copy = memcpy (sqlite3_malloc64 (size), g_bytes_get_data (file, NULL), size);

  g_assert_cmpint (
      sqlite3_deserialize (db, "main", copy, size, size,
                           SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_RESIZEABLE),
      ==, SQLITE_OK);
  return db;
}

/* A script may change its own database, and nothing else. */
static int
authorize (void *unused, int action, const char *name, const char *value, const char *database,
           const char *trigger)
{
  gboolean is_header =
      g_strcmp0 (name, "user_version") == 0 || g_strcmp0 (name, "application_id") == 0;

  return action == SQLITE_ATTACH || (action == SQLITE_PRAGMA && !is_header) ? SQLITE_DENY
                                                                            : SQLITE_OK;
}

static int
interrupt (void *unused)
{
  return TRUE;
}

/* NULL if @script fails. */
static GBytes *
change_valid_file (const char *script)
{
  g_autoptr (sqlite3) db = open_bytes (get_valid_file ());
  sqlite3_int64 size;

  sqlite3_exec (db, "PRAGMA max_page_count = " MOST_PAGES "; PRAGMA temp_store = MEMORY", NULL,
                NULL, NULL);
  sqlite3_limit (db, SQLITE_LIMIT_ATTACHED, 0);
  sqlite3_set_authorizer (db, authorize, NULL);
  sqlite3_progress_handler (db, MOST_STEPS, interrupt, NULL);
  if (sqlite3_exec (db, script, NULL, NULL, NULL) != SQLITE_OK)
    return NULL;

  const void *data = sqlite3_serialize (db, "main", &size, SQLITE_SERIALIZE_NOCOPY);
  return g_bytes_new (data, size);
}

/* A save may fail on odd tables, but must then say why. */
static void
save_in_place (sqlite3 *db, const LmpAnnotation *saved, LmpAnnotation *changed)
{
  g_autoptr (GError) error = NULL;

  lmp_annotation_place (changed, 1, 1, &(LmpBox){ 1, 2, 3, 4 });
  lmp_annotation_remove_track (changed, 3);
  if (!lmp_store_write (db, PROJECT, saved, changed, NULL, &error))
    fuzz_check_refusal (error);
}

gboolean
fuzz_run (GBytes *input)
{
  gsize size = g_bytes_get_size (input);
  g_autofree char *text = g_strndup (size > 0 ? g_bytes_get_data (input, NULL) : "", size);
  g_autoptr (GBytes) file =
      g_str_equal (text, SQLITE_MAGIC) ? g_bytes_ref (input) : change_valid_file (text);
  if (file == NULL)
    return FALSE;

  g_autoptr (sqlite3) db = open_bytes (file);
  g_autoptr (GError) error = NULL;
  g_autoptr (LmpAnnotation) saved = lmp_store_read (db, PROJECT, &error);
  if (saved == NULL)
    return fuzz_check_refusal (error);

  g_autoptr (LmpAnnotation) changed = lmp_annotation_copy (saved);
  fuzz_use_annotation (changed);
  save_in_place (db, saved, changed);
  return TRUE;
}
