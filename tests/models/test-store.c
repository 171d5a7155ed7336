#include <glib/gstdio.h>
#include <unistd.h>

#include "core/base/error.h"
#include "tests/models/sample.h"
#include "tests/support/support.h"

static void
assert_refused (const Sample *sample, const char *file, LmpError code)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (lmp_model_read (&sample->model, file, &error));
  g_assert_error (error, LMP_ERROR, (int) code);
  g_assert_true (g_str_has_prefix (error->message, sample_get_path (file)));
  g_assert_nonnull (strstr (error->message, "limpet-cli models get sample"));
  g_assert_false (lmp_model_verify (&sample->model, NULL));
}

static void
test_table (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (lmp_model_find ("nonesuch", &error));
  g_assert_error (error, LMP_ERROR, LMP_ERROR_INVALID);
  for (const LmpModel *const *model = lmp_model_list (); *model != NULL; model++) {
    g_assert_true (lmp_model_find ((*model)->name, NULL) == *model);
    g_assert_nonnull (strstr (error->message, (*model)->name));
    g_assert_false (lmp_model_is_installed (*model));
    g_assert_null ((*model)->files[LMP_MAX_MODEL_FILES].name);
    for (const LmpModelFile *file = (*model)->files; file->name != NULL; file++)
      g_assert_cmpstr (g_uri_peek_scheme (file->address), ==, "https");
  }
}

static void
test_real_files (void)
{
  g_autoptr (GError) error = NULL;

  if (!test_use_models ())
    return;
  for (const LmpModel *const *model = lmp_model_list (); *model != NULL; model++) {
    g_assert_true (lmp_model_is_installed (*model));
    lmp_model_verify (*model, &error);
    g_assert_no_error (error);
  }
}

static void
test_read_back (void)
{
  g_auto (Sample) sample;

  sample_init (&sample);
  g_assert_cmpuint (lmp_model_get_size (&sample.model), ==, 301000);
  g_assert_true (lmp_model_write (&sample.model, sample.model.files, sample.contents[0], NULL));
  g_assert_false (lmp_model_is_installed (&sample.model));
  assert_refused (&sample, "second", LMP_ERROR_UNAVAILABLE);

  sample_install (&sample);
  g_autoptr (GBytes) second = lmp_model_read (&sample.model, "second", NULL);
  g_assert_true (lmp_model_is_installed (&sample.model));
  g_assert_true (g_bytes_equal (second, sample.contents[1]));
  g_assert_cmpuint (sample_count_files (), ==, 2);
}

static void
test_damage (void)
{
  static const char zeros[1001];
  static const gsize sizes[] = { 0, 999, 1000, 1001 };
  g_auto (Sample) sample;

  sample_init (&sample);
  sample_install (&sample);
  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++) {
    g_assert_true (g_file_set_contents (sample_get_path ("second"), zeros, sizes[i], NULL));
    g_assert_no_errno (g_chmod (sample_get_path ("second"), 0444));
    g_assert_true (lmp_model_is_installed (&sample.model));
    assert_refused (&sample, "second", LMP_ERROR_FORMAT);
    sample_install (&sample);
    g_assert_true (lmp_model_verify (&sample.model, NULL));
  }
}

static void
test_other_files_stay (void)
{
  g_auto (Sample) sample;
  g_autofree char *notes = NULL;

  sample_init (&sample);
  sample_install (&sample);
  g_assert_true (g_file_set_contents (sample_get_path ("notes"), "mine", -1, NULL));
  g_assert_no_errno (g_unlink (sample_get_path ("first")));
  g_assert_no_errno (symlink ("notes", sample_get_path ("first")));
  sample_install (&sample);
  g_assert_true (lmp_model_remove (&sample.model, NULL));
  g_assert_cmpuint (sample_count_files (), ==, 1);
  g_assert_true (g_file_get_contents (sample_get_path ("notes"), &notes, NULL, NULL));
  g_assert_cmpstr (notes, ==, "mine");
}

static void
test_remove (void)
{
  g_auto (Sample) sample;

  sample_init (&sample);
  sample_install (&sample);
  g_assert_true (g_file_set_contents (sample_get_path (".limpet-draft-killed"), "", 0, NULL));
  g_assert_true (lmp_model_remove (&sample.model, NULL));
  g_assert_false (g_file_test (sample_get_path (NULL), G_FILE_TEST_EXISTS));
  g_assert_true (lmp_model_remove (&sample.model, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/store/table", test_table);
  g_test_add_func ("/store/real-files", test_real_files);
  g_test_add_func ("/store/read-back", test_read_back);
  g_test_add_func ("/store/damage", test_damage);
  g_test_add_func ("/store/other-files-stay", test_other_files_stay);
  g_test_add_func ("/store/remove", test_remove);
  return g_test_run ();
}
