#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/annotation/edit.h"
#include "core/annotation/project/project.h"
#include "tests/annotation/samples.h"

static void
test_saves_every_edit (void)
{
  g_autofree char *path = sample_path ("it's a #1 100%?.limpet");
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_autoptr (LmpAnnotation) annotation = sample_new (900);
  g_autoptr (LmpProject) project = lmp_project_create (path, annotation, NULL);

  for (int round = 0; round < 60; round++) {
    for (int i = 0; i < 8; i++)
      sample_edit_at_random (annotation, random);
    g_assert_true (lmp_project_save (project, annotation, NULL));
    sample_assert_file_holds (path, annotation);
  }
}

static void
test_split_keeps_ids (void)
{
  g_autofree char *path = sample_path ("split.limpet");
  g_autofree char *letters = g_strnfill (120, 'T');
  g_autoptr (LmpAnnotation) annotation = sample_new (120);
  gint64 first, last;

  for (guint id = 1; id <= 5; id += 2)
    sample_add_track (annotation, id, letters);
  g_autoptr (LmpProject) project = lmp_project_create (path, annotation, NULL);
  lmp_annotation_split (annotation, 3, 60);
  g_assert_true (lmp_project_save (project, annotation, NULL));

  g_autoptr (LmpAnnotation) read = lmp_project_read (path, NULL);
  sample_assert_track (read, 1, letters);
  sample_assert_track (read, 5, letters);
  lmp_track_get_span (lmp_annotation_find_track (read, 3), &first, &last);
  g_assert_true (first == 0 && last == 59);
  lmp_track_get_span (lmp_annotation_find_track (read, 6), &first, &last);
  g_assert_true (first == 60 && last == 119);
}

static void
test_one_editor (void)
{
  g_autofree char *path = sample_path ("busy.limpet");
  g_autoptr (LmpAnnotation) annotation = sample_new (9), second = NULL;
  g_autoptr (LmpProject) project = lmp_project_create (path, annotation, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_null (lmp_project_open (path, &second, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_BUSY);
  g_assert_false (lmp_project_write (annotation, path, NULL, NULL));
  g_clear_pointer (&project, lmp_project_free);
  project = lmp_project_open (path, &second, NULL);
  g_assert_nonnull (project);
}

#define KILL_FRAMES 40000 /* more than SQLite's cache holds, so saves spill into the file */

/* Every box gets @generation as its x, so a half-made save would show. */
static void
fill (LmpAnnotation *annotation, int generation)
{
  for (gint64 frame = 0; frame < KILL_FRAMES; frame++)
    lmp_annotation_place (annotation, 1, frame, &(LmpBox){ generation, 0.1, 9.1, 9.1 });
}

static void
save_for_ever (const char *path, int report)
{
  LmpAnnotation *annotation = sample_new (KILL_FRAMES);
  LmpProject *project = lmp_project_create (path, annotation, NULL);

  for (guint8 generation = 1;; generation++) {
    fill (annotation, generation);
    if (!lmp_project_save (project, annotation, NULL) || write (report, &generation, 1) != 1)
      _exit (1);
  }
}

static void
test_killed_while_saving (void)
{
  g_autofree char *path = sample_path ("killed.limpet");
  g_autofree char *journal = g_strconcat (path, "-journal", NULL);

  for (int round = 0; round < 4; round++) {
    int ends[2];
    guint8 saved = 0;

    g_assert_no_errno (pipe (ends));
    pid_t child = fork ();
    if (child == 0)
      save_for_ever (path, ends[1]);
    close (ends[1]);
    g_assert_cmpint (read (ends[0], &saved, 1), ==, 1);
    while (!g_file_test (journal, G_FILE_TEST_EXISTS))
      g_usleep (100);
    g_usleep (round * 20000UL);
    kill (child, SIGKILL);
    waitpid (child, NULL, 0);
    while (read (ends[0], &saved, 1) == 1)
      continue;
    close (ends[0]);

    g_autoptr (LmpAnnotation) found = lmp_project_read (path, NULL),
                              whole = sample_new (KILL_FRAMES);
    int generation = lmp_track_get (lmp_annotation_get_track (found, 0), 0).box.x;
    g_assert_cmpint (generation, >=, saved);
    fill (whole, generation);
    sample_assert_equal (found, whole);
  }
}

static void
test_full_disk (void)
{
  g_autofree char *path = sample_path ("full.limpet");
  g_autoptr (LmpAnnotation) annotation = sample_new (KILL_FRAMES);
  g_autoptr (GError) error = NULL;

  sample_add_track (annotation, 1, "PTTT");
  g_autoptr (LmpAnnotation) earlier = lmp_annotation_copy (annotation);
  g_autoptr (LmpProject) project = lmp_project_create (path, annotation, NULL);
  fill (annotation, 1);

  sample_limit_disk (100000);
  gboolean saved = lmp_project_save (project, annotation, &error);
  sample_limit_disk (0);
  g_assert_false (saved);
  g_assert_true (g_str_has_prefix (error->message, path));
  sample_assert_file_holds (path, earlier);

  g_assert_true (lmp_project_save (project, annotation, NULL));
  sample_assert_file_holds (path, annotation);
  g_clear_pointer (&project, lmp_project_free);

  sample_limit_disk (1000);
  saved = lmp_project_write (earlier, path, NULL, NULL);
  sample_limit_disk (0);
  g_assert_false (saved);
  sample_assert_file_holds (path, annotation);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/project/saves-every-edit", test_saves_every_edit);
  g_test_add_func ("/project/split-keeps-ids", test_split_keeps_ids);
  g_test_add_func ("/project/one-editor", test_one_editor);
  g_test_add_func ("/project/killed-while-saving", test_killed_while_saving);
  g_test_add_func ("/project/full-disk", test_full_disk);
  return g_test_run ();
}
