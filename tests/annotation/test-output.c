#include <glib/gstdio.h>
#include <locale.h>

#include "core/annotation/formats/write/export.h"
#include "core/annotation/rows.h"
#include "core/base/output.h"
#include "tests/annotation/samples.h"

static void
test_numbers (void)
{
  static const struct {
    double value;
    int decimals;
    const char *text;
  } cases[] = {
    { 0, 2, "0" },      { 100, 2, "100" },           { 0.05, 2, "0.05" },
    { 9.999, 2, "10" }, { -0.001, 2, "0" },          { -1.5, 2, "-1.5" },
    { 120, 0, "120" },  { 1 / 30.0, 6, "0.033333" }, { 1e17, 6, "100000000000000000" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GString) text = g_string_new (NULL);
    lmp_append_number (text, cases[i].value, cases[i].decimals);
    g_assert_cmpstr (text->str, ==, cases[i].text);
  }
}

/* Appends the name and the contents of each file at or under @path, in order. */
static void
read_tree (const char *path, GString *all)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  g_autofree char *contents = NULL;
  GList *children = NULL;

  g_string_append_printf (all, "%s\n", path);
  if (folder == NULL && g_file_get_contents (path, &contents, NULL, NULL))
    g_string_append (all, contents);
  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    children = g_list_insert_sorted (children, g_build_filename (path, name, NULL),
                                     (GCompareFunc) g_strcmp0);
  for (const GList *child = children; child != NULL; child = child->next)
    read_tree (child->data, all);
  g_list_free_full (children, g_free);
}

static char *
read_exports (void)
{
  GString *all = g_string_new (NULL);

  read_tree (g_get_home_dir (), all);
  return g_string_free (all, FALSE);
}

/* Exports a track in every format, and returns how many succeeded. */
static guint
export_all (const char *letters, const LmpExportHooks *hooks, GCancellable *cancellable)
{
  g_autoptr (LmpAnnotation) annotation = sample_new (120);
  guint written = 0;

  sample_add_track (annotation, 1, letters);
  for (const LmpFormat *format = lmp_formats; format->name != NULL; format++) {
    g_autofree char *path = sample_path (format->name);
    LmpExportOptions options = { format, path, LMP_PICTURES_NO };
    written += lmp_export_write (annotation, &options, hooks, cancellable, NULL);
  }
  return written;
}

static void
cancel_late (gint64 done, gint64 total, gpointer cancellable)
{
  if (done == total)
    g_cancellable_cancel (cancellable);
  else
    g_cancellable_reset (cancellable);
}

static void
test_failure_leaves_earlier_files (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  LmpExportHooks quiet = { NULL }, cancelling = { .progress = cancel_late, .data = cancellable };

  g_assert_cmpuint (export_all ("PTT", &quiet, NULL), ==, 14);
  g_autofree char *earlier = read_exports ();

  g_assert_cmpuint (export_all ("..P....P", &cancelling, cancellable), ==, 0);
  sample_limit_disk (20);
  guint written = export_all ("..P....P", &quiet, NULL);
  sample_limit_disk (0);
  g_assert_cmpuint (written, ==, 0);
  g_autofree char *later = read_exports ();
  g_assert_cmpstr (later, ==, earlier);
}

static void
test_decimal_comma (void)
{
  const char *locales = g_get_user_cache_dir ();
  g_autofree char *german = g_build_filename (locales, "de_DE.UTF-8", NULL);
  const char *localedef[] = { "localedef", "-i", "de_DE", "-f", "UTF-8", german, NULL };
  LmpExportHooks quiet = { NULL };

  export_all ("PTD..P", &quiet, NULL);
  g_autofree char *plain = read_exports ();

  g_assert_no_errno (g_mkdir_with_parents (locales, 0700));
  g_assert_true (g_spawn_sync (NULL, (char **) localedef, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                               NULL, NULL, NULL, NULL));
  g_setenv ("LOCPATH", locales, TRUE);
  g_assert_nonnull (setlocale (LC_NUMERIC, "de_DE.UTF-8"));
  g_assert_cmpstr (localeconv ()->decimal_point, ==, ",");
  g_assert_cmpuint (export_all ("PTD..P", &quiet, NULL), ==, 14);
  setlocale (LC_NUMERIC, "C");

  g_autofree char *localised = read_exports ();
  g_assert_cmpstr (localised, ==, plain);
}

static void
test_direct (void)
{
  g_autofree char *path = sample_path ("log.csv");
  g_autoptr (LmpOutput) output = lmp_output_open (path, LMP_OUTPUT_DIRECT, NULL);
  g_autofree char *contents = NULL;

  g_assert_true (lmp_output_can_seek (output));
  g_assert_true (lmp_output_write (output, "row\n", 4, NULL));
  /* A muxer counts from its own first byte, and would go back over what was there before. */
  g_assert_false (lmp_output_can_seek (output));
  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  g_assert_cmpstr (contents, ==, "row\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/output/numbers", test_numbers);
  g_test_add_func ("/output/direct", test_direct);
  g_test_add_func ("/output/failure-leaves-earlier-files", test_failure_leaves_earlier_files);
  g_test_add_func ("/output/decimal-comma", test_decimal_comma);
  return g_test_run ();
}
