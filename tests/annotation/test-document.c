#include <glib/gstdio.h>

#include "core/annotation/document.h"
#include "core/annotation/project/project.h"
#include "core/annotation/project/unnamed.h"
#include "core/annotation/project/versions.h"
#include "tests/annotation/samples.h"

static const LmpStep step = { "Edit" };

static LmpDocument *
new_document (void)
{
  g_autoptr (LmpAnnotation) empty = sample_new (600);

  return lmp_document_new (lmp_annotation_get_clip (empty));
}

static void
add_track (LmpDocument *document, guint id)
{
  sample_add_track (lmp_document_edit (document, &step), id, "PTTD");
  lmp_document_commit (document);
}

static void
wait_for_autosave (LmpDocument *document)
{
  while (!lmp_document_is_saved (document))
    g_main_context_iteration (NULL, TRUE);
}

static void
wait_for_failure (LmpDocument *document)
{
  while (lmp_document_get_error (document) == NULL)
    g_main_context_iteration (NULL, TRUE);
}

static void
keep_result (GObject *source, GAsyncResult *result, gpointer place)
{
  *(GAsyncResult **) place = g_object_ref (result);
}

static gboolean
save (LmpDocument *document, const char *path)
{
  g_autoptr (GAsyncResult) result = NULL;

  lmp_document_save (document, path, keep_result, &result);
  while (result == NULL)
    g_main_context_iteration (NULL, TRUE);
  return lmp_document_save_finish (document, result, NULL);
}

static void
assert_saved_at (LmpDocument *document, const char *path)
{
  g_autoptr (LmpAnnotation) read = lmp_project_read (path, NULL);

  g_assert_nonnull (read);
  sample_assert_equal (read, lmp_document_get_annotation (document));
}

static void
test_undo_everything (void)
{
  g_autoptr (LmpDocument) document = new_document ();
  g_autoptr (GRand) random = g_rand_new_with_seed (3), again = g_rand_new_with_seed (3);
  g_autoptr (LmpAnnotation) replayed = sample_new (600);
  const int edits = 300;

  for (int i = 0; i < edits; i++) {
    sample_edit_at_random (lmp_document_edit (document, &step), random);
    lmp_document_commit (document);
  }
  for (int i = 0; i < edits; i++)
    lmp_document_undo (document);
  g_assert_null (lmp_document_get_undo (document));
  for (int i = 0; i < edits; i++) {
    sample_assert_equal (lmp_document_get_annotation (document), replayed);
    sample_edit_at_random (replayed, again);
    lmp_document_redo (document);
  }

  lmp_document_undo (document);
  add_track (document, 999);
  g_assert_null (lmp_document_get_redo (document));
}

static void
edit_by_seed (LmpAnnotation *annotation, guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);

  sample_edit_at_random (annotation, random);
}

/* Edits, undos and redos in any order leave what the standing edits alone would have made. */
static void
test_wandering_through_history (void)
{
  g_autofree char *path = sample_path ("history.limpet");
  g_autoptr (LmpDocument) document = new_document ();
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  g_autoptr (GArray) seeds = g_array_new (FALSE, FALSE, sizeof (guint32)); /* one for each edit */
  guint done = 0;

  for (int move = 1; move <= 400; move++) {
    int choice = g_rand_int_range (random, 0, 10);

    if (choice < 3) {
      guint32 seed = g_rand_int (random);

      edit_by_seed (lmp_document_edit (document, &step), seed);
      lmp_document_commit (document);
      g_array_append_val (g_array_set_size (seeds, done++), seed);
    } else if (choice < 6) {
      lmp_document_undo (document);
      done -= done > 0;
    } else {
      lmp_document_redo (document);
      done += done < seeds->len;
    }

    g_autoptr (LmpAnnotation) expected = sample_new (600);
    for (guint i = 0; i < done; i++)
      edit_by_seed (expected, g_array_index (seeds, guint32, i));
    sample_assert_equal (lmp_document_get_annotation (document), expected);
    if (move % 40 == 0) {
      g_assert_true (save (document, path));
      assert_saved_at (document, path);
    }
  }
  g_assert_cmpuint (done, >, 20);
}

static void
test_unnamed_work_is_recovered (void)
{
  g_autofree char *path = sample_path ("named.limpet");
  g_autoptr (LmpDocument) document = new_document ();

  add_track (document, 1);
  wait_for_autosave (document);
  g_assert_null (lmp_unnamed_find (NULL)); /* It is in use. */
  lmp_document_close (document);

  g_assert_null (lmp_unnamed_find ("/videos/another.mp4"));
  g_autofree char *left = lmp_unnamed_find ("/videos/sample.mp4");
  g_autoptr (LmpDocument) recovered = lmp_document_open (left, NULL);
  g_assert_true (lmp_document_needs_name (recovered));
  assert_saved_at (document, left);

  g_assert_false (save (recovered, "/no/such/folder.limpet"));
  g_assert_true (lmp_document_needs_name (recovered));
  g_assert_true (save (recovered, path));
  g_assert_cmpstr (lmp_document_get_path (recovered), ==, path);
  g_assert_false (g_file_test (left, G_FILE_TEST_EXISTS));
  add_track (recovered, 2);
  wait_for_autosave (recovered);
  assert_saved_at (recovered, path);
}

static void
test_empty_work_is_not_offered (void)
{
  g_autoptr (LmpDocument) document = new_document ();

  add_track (document, 1);
  wait_for_autosave (document);
  lmp_document_undo (document);
  wait_for_autosave (document);
  lmp_document_close (document);
  g_assert_null (lmp_unnamed_find (NULL));

  /* Its video still leads to it, since the deleted track is among its earlier versions. */
  g_autofree char *left = lmp_unnamed_find ("/videos/sample.mp4");
  g_autoptr (GArray) versions = lmp_versions_list (left);
  g_assert_cmpuint (versions->len, ==, 1);
}

static void
test_full_disk_with_unnamed_work (void)
{
  g_autoptr (LmpDocument) document = new_document ();

  /* Before its first save, and after it. */
  for (guint id = 1; id <= 2; id++) {
    sample_limit_disk (1000);
    add_track (document, id);
    wait_for_failure (document);
    sample_limit_disk (0);
    wait_for_autosave (document);
    g_assert_null (lmp_document_get_error (document));
  }
  lmp_document_close (document);
  g_autofree char *left = lmp_unnamed_find (NULL);
  assert_saved_at (document, left);
}

static void
test_file_deleted_meanwhile (void)
{
  g_autofree char *path = sample_path ("gone.limpet");
  g_autoptr (LmpDocument) document = new_document ();

  g_assert_true (save (document, path));
  g_assert_no_errno (g_unlink (path));
  add_track (document, 1);
  wait_for_failure (document);
  g_assert_error (lmp_document_get_error (document), G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
  g_assert_true (save (document, path));
  assert_saved_at (document, path);
}

static void
test_workspace (void)
{
  g_autofree char *path = sample_path ("left.limpet");
  g_autoptr (LmpDocument) document = new_document ();
  g_autoptr (GArray) hidden = g_array_new (FALSE, FALSE, sizeof (guint));

  g_array_append_vals (hidden, (guint[]){ 1, 99 }, 2);
  lmp_document_set_workspace (document, &(LmpWorkspace){ 5, 0, -1, -1 });
  g_assert_true (save (document, NULL));
  g_assert_null (lmp_document_dup_file (document));
  add_track (document, 1);
  add_track (document, 2);
  lmp_document_set_workspace (document, &(LmpWorkspace){ 6, 0, -1, -1 });
  lmp_document_undo (document);
  g_assert_true (save (document, path));
  lmp_document_close (document);

  g_autoptr (LmpDocument) reopened = lmp_document_open (path, NULL);
  g_assert_cmpint (lmp_document_get_workspace (reopened)->frame, ==, 6);
  lmp_document_set_workspace (reopened, &(LmpWorkspace){ 7, 1, 2, 9, hidden });
  lmp_document_close (reopened);

  g_autoptr (LmpAnnotation) read = lmp_project_read (path, NULL);
  g_autoptr (GArray) versions = lmp_versions_list (path);
  const LmpWorkspace *left = lmp_annotation_get_workspace (read);
  g_assert_true (left->frame == 7 && left->selected == 1 && left->in == 2 && left->out == 9);
  g_assert_true (left->hidden->len == 1 && left->locked->len == 0);
  g_assert_cmpuint (versions->len, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/document/undo-everything", test_undo_everything);
  g_test_add_func ("/document/wandering-through-history", test_wandering_through_history);
  g_test_add_func ("/document/unnamed-work-is-recovered", test_unnamed_work_is_recovered);
  g_test_add_func ("/document/empty-work-is-not-offered", test_empty_work_is_not_offered);
  g_test_add_func ("/document/full-disk-with-unnamed-work", test_full_disk_with_unnamed_work);
  g_test_add_func ("/document/file-deleted-meanwhile", test_file_deleted_meanwhile);
  g_test_add_func ("/document/workspace", test_workspace);
  return g_test_run ();
}
