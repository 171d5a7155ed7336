/* What an annotation holds besides upright boxes, under each edit. */
#include <math.h>

#include "core/annotation/attribute.h"
#include "core/annotation/calibration.h"
#include "core/annotation/edit.h"
#include "core/annotation/formats/cvat-labels.h"
#include "core/annotation/formats/read/import.h"
#include "core/annotation/interpolated.h"
#include "core/annotation/project/project.h"
#include "core/annotation/reviewed.h"
#include "core/annotation/workspace.h"
#include "tests/annotation/samples.h"

#define FRAMES 8

static const char *const letters[] = { "a", "b", "c", NULL };
static const LmpAttribute pose = { "pose", LMP_ATTRIBUTE_CHOICE, TRUE, "a", letters };
static const LmpAttribute make = { "make", LMP_ATTRIBUTE_TEXT, FALSE, "-" };

static const LmpTrack *
track (const LmpAnnotation *annotation, guint id)
{
  return lmp_annotation_find_track (annotation, id);
}

/* The first letter of the value on each frame; with no @name, 'r' where it is reviewed. */
static const char *
spell (const LmpAnnotation *annotation, guint id, const char *name)
{
  static char spelled[FRAMES + 1];

  for (gint64 frame = 0; frame < FRAMES; frame++) {
    const char *value =
        name != NULL ? lmp_annotation_get_value (annotation, track (annotation, id), name, frame)
        : lmp_track_is_reviewed (track (annotation, id), frame) ? "r"
                                                                : NULL;
    spelled[frame] = *(value != NULL ? value : ".");
  }
  return spelled;
}

#define assert_values(annotation, id, name, expected)                                              \
  g_assert_cmpstr (spell (annotation, id, name), ==, expected)
#define assert_reviewed(annotation, id, expected) assert_values (annotation, id, NULL, expected)

/* Track 1 has the pose b from frame 3 on, and track 2 has c throughout. */
static LmpAnnotation *
new_pair (const char *first, const char *second)
{
  LmpAnnotation *annotation = sample_new (FRAMES);

  sample_add_track (annotation, 1, first);
  sample_add_track (annotation, 2, second);
  g_assert_true (lmp_annotation_add_attribute (annotation, 0, &pose));
  g_assert_true (lmp_annotation_add_attribute (annotation, 0, &make));
  lmp_annotation_set_value (annotation, 1, "pose", 3, "b");
  lmp_annotation_set_value (annotation, 2, "pose", 0, "c");
  lmp_annotation_set_value (annotation, 2, "make", 5, "y");
  return annotation;
}

static void
test_setting_values (void)
{
  g_autoptr (LmpAnnotation) annotation = new_pair (".P.....P", "P......P");
  g_autoptr (LmpAnnotation) before = lmp_annotation_copy (annotation);

  assert_values (annotation, 2, "make", "yyyyyyyy");
  g_assert_true (lmp_annotation_set_value (annotation, 1, "pose", 6, "a"));
  g_assert_true (lmp_annotation_set_value (annotation, 1, "pose", 1, "c"));
  g_assert_false (lmp_annotation_set_value (annotation, 1, "pose", 4, "d"));
  g_assert_false (lmp_annotation_add_attribute (annotation, 0, &pose));
  assert_values (annotation, 1, "pose", "cccbbbaa");
  assert_values (before, 1, "pose", "aaabbbbb");
  g_assert_cmpint (lmp_track_find_value_change (track (annotation, 1), "pose", 3, 1), ==, 6);
  g_assert_cmpint (lmp_track_find_value_change (track (annotation, 1), "pose", 6, -1), ==, 3);
  g_assert_cmpint (lmp_track_find_value_change (track (annotation, 1), "pose", 6, 1), ==, -1);
}

static void
test_changing_attributes (void)
{
  g_autoptr (LmpAnnotation) annotation = new_pair ("P......P", "P......P");
  LmpAttribute changed = { "stance", LMP_ATTRIBUTE_CHOICE, TRUE, "c", letters };

  g_assert_true (lmp_annotation_change_attribute (annotation, 0, 0, &changed));
  assert_values (annotation, 1, "stance", "aaabbbbb");
  assert_values (annotation, 1, "pose", "........");
  changed.values = letters + 1;
  lmp_annotation_change_attribute (annotation, 0, 0, &changed);
  assert_values (annotation, 1, "stance", "cccbbbbb");
  changed.changes = FALSE;
  lmp_annotation_change_attribute (annotation, 0, 0, &changed);
  assert_values (annotation, 1, "stance", "cccccccc");

  lmp_annotation_remove_attribute (annotation, 0, 1);
  lmp_annotation_add_attribute (annotation, 0, &make);
  assert_values (annotation, 2, "make", "--------");
}

static void
test_values_follow_classes (void)
{
  g_autoptr (LmpAnnotation) annotation = new_pair ("P......P", "P......P");

  lmp_annotation_add_attribute (annotation, lmp_annotation_add_class (annotation, "dog"), &pose);
  lmp_annotation_move_class (annotation, 0, 1);
  lmp_annotation_rename_class (annotation, 1, "car");
  assert_values (annotation, 2, "make", "yyyyyyyy");
  lmp_annotation_set_class (annotation, 2, 0);
  assert_values (annotation, 2, "pose", "cccccccc");
  assert_values (annotation, 2, "make", "........");
  lmp_annotation_remove_class (annotation, 1);
  assert_values (annotation, 1, "pose", "aaabbbbb");
  lmp_annotation_unite_classes (annotation, "thing");
  assert_values (annotation, 1, "pose", "aaabbbbb");
}

static void
test_values_follow_boxes (void)
{
  g_autoptr (LmpAnnotation) annotation = new_pair ("P......P", "P......P");
  g_autoptr (LmpAnnotation) apart = new_pair ("..P.P", "PTA...PT");

  lmp_annotation_swap (annotation, 1, 2, 5);
  assert_values (annotation, 1, "pose", "aaabbccc");
  assert_values (annotation, 2, "pose", "cccccbbb");
  assert_values (annotation, 2, "make", "yyyyyyyy");
  g_assert_cmpuint (lmp_annotation_split (annotation, 2, 3), ==, 3);
  assert_values (annotation, 3, "pose", "cccccbbb");
  assert_values (annotation, 3, "make", "yyyyyyyy");

  lmp_annotation_merge (apart, 1, 2);
  assert_values (apart, 1, "pose", "ccabbbcc");
  assert_values (apart, 1, "make", "yyyyyyyy");
}

static void
test_appending (void)
{
  g_autoptr (LmpAnnotation) annotation = sample_new (FRAMES), other = new_pair ("P......P", "P");

  sample_add_track (annotation, 1, "P");
  lmp_annotation_add_attribute (
      annotation, 0, &(LmpAttribute){ "pose", LMP_ATTRIBUTE_CHOICE, FALSE, "c", letters + 2 });
  lmp_annotation_set_detail (annotation, 1, LMP_DETAIL_GROUP, 0, "1");
  lmp_annotation_set_detail (other, 1, LMP_DETAIL_GROUP, 0, "1");
  lmp_annotation_set_reviewed (other, 1, 2, 4, TRUE);
  lmp_annotation_append (annotation, other);
  assert_values (annotation, 1, "pose", "cccccccc");
  assert_values (annotation, 2, "pose", "aaabbbbb");
  assert_values (annotation, 3, "make", "yyyyyyyy");
  assert_reviewed (annotation, 2, "..rrr...");
  g_assert_cmpstr (lmp_track_get_detail (track (annotation, 2), LMP_DETAIL_GROUP, 0), ==, "2");
}

static void
test_reviewed (void)
{
  g_autoptr (LmpAnnotation) annotation = sample_new (FRAMES);

  sample_add_track (annotation, 1, "PTTP...P");
  lmp_annotation_set_reviewed (annotation, 1, 0, 7, TRUE);
  g_autoptr (LmpAnnotation) split = lmp_annotation_copy (annotation);

  lmp_annotation_place (annotation, 1, 5, &(LmpBox){ 5, 1, 30.5, 40 });
  assert_reviewed (annotation, 1, "rrrrrrrr");
  lmp_annotation_place (annotation, 1, 7, &(LmpBox){ 50, 1, 30, 40 });
  lmp_annotation_set_mark (annotation, 1, &(LmpMark){ 1, LMP_MARK_LOST });
  assert_reviewed (annotation, 1, "r.rrrr..");
  lmp_annotation_end (annotation, 1, 4);
  g_autoptr (GArray) stretches = lmp_track_list_reviewed (track (annotation, 1));
  const LmpStretch expected[] = { { 0, 0 }, { 2, 4 } };
  g_assert_cmpmem (stretches->data, stretches->len * sizeof (LmpStretch), expected,
                   sizeof expected);

  lmp_annotation_split (split, 1, 5);
  assert_reviewed (split, 1, "rrrrr...");
  assert_reviewed (split, 2, ".....rrr");
  lmp_annotation_merge (split, 1, 2);
  assert_reviewed (split, 1, "rrrrrrrr");
}

static gboolean
differ (const LmpTrack *one, const LmpTrack *other, gint64 frame)
{
  LmpMark a = lmp_track_get (one, frame), b = lmp_track_get (other, frame);

  return lmp_mark_has_box (&a) != lmp_mark_has_box (&b) ||
         (lmp_mark_has_box (&a) &&
          fabs (a.box.x - b.box.x) + fabs (remainder (a.angle - b.angle, 360)) > 1e-4);
}

/* Whatever the edit, a frame that stays reviewed has a box that was reviewed. */
static void
test_no_edit_keeps_a_stale_review (void)
{
  const gint64 frames = 40;
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  g_autoptr (LmpAnnotation) annotation = sample_new (frames);

  for (int edit = 0; edit < 600; edit++) {
    guint id = lmp_annotation_count_tracks (annotation) > 0
                   ? lmp_annotation_get_track (annotation, 0)->id
                   : 1;

    lmp_annotation_set_reviewed (annotation, id, 0, frames - 1, TRUE);
    g_autoptr (LmpAnnotation) before = lmp_annotation_copy (annotation);
    sample_edit_at_random (annotation, random);
    /* A merge brings the other track's reviews with its boxes. */
    if (track (before, id) == NULL ||
        lmp_annotation_count_tracks (annotation) < lmp_annotation_count_tracks (before))
      continue;
    for (gint64 frame = 0; frame < frames; frame++)
      g_assert_false (lmp_track_is_reviewed (track (annotation, id), frame) &&
                      differ (track (annotation, id), track (before, id), frame));
  }
}

static void
test_angles (void)
{
  g_autoptr (LmpAnnotation) annotation = sample_new (FRAMES);
  const LmpBox box = { 10, 10, 40, 20 };

  lmp_annotation_place_turned (annotation, 1, 0, &box, 170);
  lmp_annotation_place_turned (annotation, 1, 4, &box, -150);
  lmp_annotation_set_turns (annotation, 1, TRUE);
  lmp_annotation_place (annotation, 1, 1, &box);
  lmp_annotation_place (annotation, 1, 6, &box);
  g_assert_cmpfloat (lmp_track_get (track (annotation, 1), 1).angle, ==, 180);
  g_assert_cmpfloat (lmp_track_get (track (annotation, 1), 6).angle, ==, -150);
  lmp_annotation_split (annotation, 1, 3);
  g_assert_cmpfloat_with_epsilon (lmp_track_get (track (annotation, 2), 3).angle, 200, 1e-9);
  g_assert_true (track (annotation, 1)->turns && track (annotation, 2)->turns);
}

static const LmpElement *
find_kept (const LmpAnnotation *annotation, guint index)
{
  return lmp_element_get_child (lmp_annotation_get_kept (annotation), index);
}

static void
test_kept_shapes_follow_their_classes (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "annotation/task.xml", NULL);
  g_autoptr (LmpImport) import = lmp_import (path, NULL, NULL, NULL);
  g_autoptr (LmpAnnotation) annotation = lmp_annotation_copy (import->annotation);

  g_assert_cmpuint (lmp_annotation_count_classes (annotation), ==, 4);
  lmp_annotation_rename_class (annotation, 1, "street");
  lmp_annotation_change_attribute (annotation, 1, 0,
                                   &(LmpAttribute){ "state", LMP_ATTRIBUTE_TEXT });
  lmp_annotation_rename_class (annotation, 2, "figure");
  lmp_annotation_remove_class (annotation, 2);

  const LmpElement *polygon = lmp_element_find (find_kept (annotation, 0), "polygon");
  g_assert_cmpstr (lmp_element_get (find_kept (annotation, 0), "label", ""), ==, "street");
  g_assert_cmpstr (lmp_element_get (find_kept (import->annotation, 0), "label", ""), ==, "road");
  g_assert_cmpstr (lmp_element_get (lmp_element_find (polygon, "attribute"), "name", ""), ==,
                   "state");

  g_autoptr (LmpElement) labels = lmp_cvat_make_labels (annotation);
  g_assert_cmpuint (labels->children->len, ==, 5);
  g_assert_cmpstr (lmp_element_find_text (lmp_element_get_child (labels, 1), "color"), ==,
                   "#fa3253");
  g_assert_cmpstr (lmp_element_find_text (lmp_element_get_child (labels, 4), "parent"), ==,
                   "figure");
}

/* Its boxes are looked at in test_project.py. */
static void
test_stored_sample (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "annotation/versions/2.limpet", NULL);
  g_autoptr (LmpAnnotation) annotation = lmp_project_read (path, NULL);
  const LmpWorkspace *workspace = lmp_annotation_get_workspace (annotation);
  const LmpCalibration *calibration = lmp_annotation_get_calibration (annotation);
  const LmpClip *clip = lmp_annotation_get_clip (annotation);
  LmpMark mark = lmp_track_get (track (annotation, 5), 9);

  assert_reviewed (annotation, 2, ".rrr....");
  g_assert_true (lmp_track_keeps_interpolated (track (annotation, 2), 0, 4));
  g_assert_true (track (annotation, 5)->left_visible && !track (annotation, 2)->left_visible);
  g_assert_true (clip->pixel_aspect == 1.5 && clip->unfinished && clip->sizes_vary);
  g_assert_cmpfloat (calibration->axis_angle, ==, 30);
  g_assert_true (track (annotation, 2)->turns && mark.covered == 0.25F && mark.dispute == 0.5F);
  g_assert_true (calibration->x2 == 110 && calibration->metres == 2.5 && calibration->has_origin &&
                 calibration->capture_rate == 240 && calibration->smoothing == 7);
  g_assert_true (workspace->frame == 9 && workspace->selected == 5 && workspace->in == 1 &&
                 workspace->out == -1);
  g_assert_cmpuint (g_array_index (workspace->hidden, guint, 0), ==, 2);
  g_assert_cmpuint (g_array_index (workspace->locked, guint, 0), ==, 5);
}

/* It is stored in several rows, which must not cut a letter in two. */
static void
test_large_kept_shape (void)
{
  g_autofree char *path = sample_path ("large.limpet");
  g_autoptr (LmpAnnotation) annotation = sample_new (FRAMES);
  g_autoptr (LmpElement) mask = lmp_element_new ("mask", NULL, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  while (text->len < 1500000)
    g_string_append (text, "€🐚");
  lmp_element_set (mask, "rle", text->str);
  lmp_annotation_keep (annotation, mask);
  g_assert_true (lmp_project_write (annotation, path, NULL, NULL));
  g_autoptr (LmpAnnotation) read = lmp_project_read (path, NULL);
  sample_assert_equal (read, annotation);
}

/* It is read again once its format is known, and must not count again towards the limit. */
static void
test_a_folders_file_counts_once (void)
{
  g_autofree char *task = g_test_build_filename (G_TEST_DIST, "annotation/task.xml", NULL);
  g_autofree char *path = g_build_filename (g_get_user_data_dir (), "task.xml", NULL);
  g_autofree char *text = NULL;

  g_assert_cmpint (g_mkdir_with_parents (g_get_user_data_dir (), 0700), ==, 0);
  g_assert_true (g_file_get_contents (task, &text, NULL, NULL));
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  g_autoptr (LmpImport) import = lmp_import (g_get_user_data_dir (), NULL, NULL, NULL);
  g_assert_nonnull (import);
  g_assert_cmpuint (import->sources->len, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/extras/setting-values", test_setting_values);
  g_test_add_func ("/extras/changing-attributes", test_changing_attributes);
  g_test_add_func ("/extras/values-follow-classes", test_values_follow_classes);
  g_test_add_func ("/extras/values-follow-boxes", test_values_follow_boxes);
  g_test_add_func ("/extras/appending", test_appending);
  g_test_add_func ("/extras/reviewed", test_reviewed);
  g_test_add_func ("/extras/no-edit-keeps-a-stale-review", test_no_edit_keeps_a_stale_review);
  g_test_add_func ("/extras/angles", test_angles);
  g_test_add_func ("/extras/kept-shapes-follow-their-classes",
                   test_kept_shapes_follow_their_classes);
  g_test_add_func ("/extras/stored-sample", test_stored_sample);
  g_test_add_func ("/extras/large-kept-shape", test_large_kept_shape);
  g_test_add_func ("/extras/a-folders-file-counts-once", test_a_folders_file_counts_once);
  return g_test_run ();
}
