/* A project that stays open on a share, as in the window. $LIMPET_TEST_SHARE may name a real one.
 */
#include <glib/gstdio.h>

#include "core/annotation/project/project.h"
#include "core/base/output.h"
#include "core/base/share.h"
#include "tests/annotation/samples.h"

static char *
make_path (void)
{
  g_autofree char *stand_in = sample_path ("gvfs");
  const char *real = g_getenv ("LIMPET_TEST_SHARE");
  g_autofree char *folder = g_build_filename (real != NULL ? real : stand_in, "XXXXXX", NULL);

  g_mkdir (stand_in, 0700);
  g_assert_true (lmp_path_is_on_share (g_mkdtemp (folder)));
  return g_build_filename (folder, "work.limpet", NULL);
}

static void
test_one_editor_saves_every_edit (void)
{
  g_autofree char *path = make_path ();
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_autoptr (LmpAnnotation) annotation = sample_new (900), second = NULL;
  g_autoptr (LmpProject) project = lmp_project_create (path, annotation, NULL);
  g_autoptr (GError) error = NULL;

  for (int round = 0; round < 20; round++) {
    for (int i = 0; i < 8; i++)
      sample_edit_at_random (annotation, random);
    lmp_project_save (project, annotation, &error);
    g_assert_no_error (error);
    sample_assert_file_holds (path, annotation);
  }
  g_assert_null (lmp_project_open (path, &second, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_BUSY);
  g_assert_false (lmp_project_write (annotation, path, NULL, NULL));
  g_clear_pointer (&project, lmp_project_free);
  project = lmp_project_open (path, &second, NULL);
  sample_assert_equal (second, annotation);
}

static void
test_work_of_another_computer_stays (void)
{
  g_autofree char *path = make_path (), *local = sample_path ("theirs.limpet"), *bytes = NULL;
  g_autoptr (LmpAnnotation) ours = sample_new (9), theirs = sample_new (9);
  g_autoptr (LmpProject) project = lmp_project_create (path, ours, NULL);
  g_autoptr (GError) error = NULL;
  gsize size;

  sample_add_track (theirs, 1, "PTT");
  g_assert_true (lmp_project_write (theirs, local, NULL, NULL));
  g_assert_true (g_file_get_contents (local, &bytes, &size, NULL));
  g_assert_true (lmp_output_save (path, bytes, size, NULL));

  sample_add_track (ours, 2, "PT");
  g_assert_false (lmp_project_save (project, ours, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG);
  sample_assert_file_holds (path, theirs);
}

static void
test_failed_save_is_tried_again (void)
{
  g_autofree char *path = make_path (), *trigger = sample_path ("loses");
  g_autoptr (LmpAnnotation) before = sample_new (9), after = sample_new (9);
  g_autoptr (LmpProject) project = lmp_project_create (path, before, NULL);

  sample_add_track (after, 1, "PTT");
  g_assert_true (g_file_set_contents (trigger, "", 0, NULL));
  g_setenv ("STAND_IN_LOSES", trigger, TRUE);
  g_assert_false (lmp_project_save (project, after, NULL));
  sample_assert_file_holds (path, before);
  g_unsetenv ("STAND_IN_LOSES");
  g_assert_true (lmp_project_save (project, after, NULL));
  sample_assert_file_holds (path, after);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/share/one-editor-saves-every-edit", test_one_editor_saves_every_edit);
  g_test_add_func ("/share/work-of-another-computer-stays", test_work_of_another_computer_stays);
  g_test_add_func ("/share/failed-save-is-tried-again", test_failed_save_is_tried_again);
  return g_test_run ();
}
