#include <math.h>

#include "core/annotation/edit.h"
#include "core/annotation/formats/read/import.h"
#include "core/annotation/formats/write/export.h"
#include "tests/annotation/samples.h"

static LmpMark
get (const LmpAnnotation *annotation, guint id, gint64 frame)
{
  return lmp_track_get (lmp_annotation_find_track (annotation, id), frame);
}

static void
test_interpolation (void)
{
  g_autoptr (LmpAnnotation) annotation = sample_new (1000);

  lmp_annotation_place (annotation, 1, 900, &(LmpBox){ 80, 40, 50, 10 });
  lmp_annotation_place (annotation, 1, 100, &(LmpBox){ 0, 0, 10, 50 });
  LmpMark mark = get (annotation, 1, 300);
  g_assert_cmpint (mark.kind, ==, LMP_MARK_INTERPOLATED);
  g_assert_cmpmem (&mark.box, sizeof (LmpBox), (&(LmpBox){ 20, 10, 20, 40 }), sizeof (LmpBox));
  g_assert_cmpint (get (annotation, 1, 99).kind, ==, LMP_MARK_NONE);
  g_assert_cmpint (get (annotation, 1, 901).kind, ==, LMP_MARK_NONE);
}

static void
test_kinds (void)
{
  g_autoptr (LmpAnnotation) annotation = sample_new (18);

  sample_add_track (annotation, 1, ".P..PA..PTD.TL..P.");
  sample_assert_track (annotation, 1, ".PiiPaaaPTDiTL..P.");
}

static void
test_tracker_spares_hand_placed (void)
{
  g_autoptr (LmpAnnotation) annotation = sample_new (12);

  sample_add_track (annotation, 1, "PTTTPTA....P");
  for (gint64 frame = 2; frame < 8; frame++)
    lmp_annotation_record (annotation, frame,
                           &(LmpResult){ 1, LMP_STATE_DOUBTFUL, { 99, 9, 9, 9 } });
  sample_assert_track (annotation, 1, "PTDDPDDDaaaP");
  g_assert_cmpfloat (get (annotation, 1, 4).box.x, ==, 4);

  for (gint64 frame = 6; frame < 9; frame++)
    lmp_annotation_record (annotation, frame, &(LmpResult){ 1, LMP_STATE_LOST });
  sample_assert_track (annotation, 1, "PTDDPDDDLaaP");
}

static void
test_split (void)
{
  g_autoptr (LmpAnnotation) annotation = sample_new (8);

  sample_add_track (annotation, 3, "P......P");
  sample_add_track (annotation, 5, "PT");
  lmp_annotation_set_class (annotation, 3, lmp_annotation_add_class (annotation, "cat"));
  g_assert_false (lmp_track_can_split (lmp_annotation_find_track (annotation, 3), 0));
  g_assert_cmpuint (lmp_annotation_split (annotation, 3, 4), ==, 6);
  sample_assert_track (annotation, 3, "PiiPaaaa");
  sample_assert_track (annotation, 6, "....PiiP");
  g_assert_cmpuint (lmp_annotation_find_track (annotation, 6)->class_index, ==, 1);
}

static void
test_merge (void)
{
  g_autoptr (LmpAnnotation) annotation = sample_new (14);

  sample_add_track (annotation, 1, "PTTTLL");
  sample_add_track (annotation, 2, "..PDD");
  sample_add_track (annotation, 3, "..........P..P");
  lmp_annotation_set_name (annotation, 2, "Ada");
  lmp_annotation_merge (annotation, 1, 2);
  g_assert_cmpfloat (get (annotation, 1, 2).box.y, ==, 2);
  g_assert_cmpfloat (get (annotation, 1, 3).box.y, ==, 1);
  lmp_annotation_merge (annotation, 3, 1);
  sample_assert_track (annotation, 3, "PTPTDL....PiiP");
  g_assert_cmpuint (lmp_annotation_count_tracks (annotation), ==, 1);
  g_assert_cmpstr (lmp_annotation_find_track (annotation, 3)->name, ==, "Ada");
}

static void
test_swap (void)
{
  g_autoptr (LmpAnnotation) annotation = sample_new (8);

  sample_add_track (annotation, 1, "PT");
  sample_add_track (annotation, 2, "PTTTTDDT");
  lmp_annotation_swap (annotation, 1, 2, 5);
  sample_assert_track (annotation, 1, "PTaaaDDT");
  sample_assert_track (annotation, 2, "PTTTTaaa");
}

static void
test_stretches (void)
{
  g_autoptr (LmpAnnotation) annotation = sample_new (10);

  sample_add_track (annotation, 1, "PTTTTTPTTP");
  lmp_annotation_set_occluded (annotation, 1, 2, TRUE);
  lmp_annotation_set_occluded (annotation, 1, 5, FALSE);
  for (gint64 frame = 0; frame < 10; frame++)
    g_assert_cmpint (get (annotation, 1, frame).occluded, ==, frame >= 2 && frame < 5);

  lmp_annotation_set_absent (annotation, 1, 3);
  sample_assert_track (annotation, 1, "PTTaaaPTTP");
  lmp_annotation_interpolate (annotation, 1, 6);
  sample_assert_track (annotation, 1, "PiiiiiPTTP");
  lmp_annotation_delete_box (annotation, 1, 7);
  sample_assert_track (annotation, 1, "PiiiiiPaTP");
  lmp_annotation_begin (annotation, 1, 1);
  lmp_annotation_end (annotation, 1, 4);
  sample_assert_track (annotation, 1, ".PiiPaaaaa");

  sample_add_track (annotation, 2, "PDDLLLDTPP");
  const LmpTrack *track = lmp_annotation_find_track (annotation, 2);
  g_assert_cmpint (lmp_track_find_stretch (track, 1, 1, LMP_MARK_DOUBTFUL), ==, 6);
  g_assert_cmpint (lmp_track_find_stretch (track, 9, -1, LMP_MARK_LOST), ==, 3);
  g_assert_cmpint (lmp_track_find_stretch (track, 3, 1, LMP_MARK_LOST), ==, -1);
  g_assert_cmpint (lmp_track_find_stretch (track, 8, 1, LMP_MARK_PLACED), ==, 9);
  lmp_annotation_end (annotation, 2, 5);
  sample_assert_track (annotation, 2, "PDDaaaaaaa");
}

static void
assert_same_box (LmpMark a, LmpMark b)
{
  g_assert_cmpint (lmp_mark_has_box (&a), ==, lmp_mark_has_box (&b));
  g_assert_cmpint (a.occluded, ==, b.occluded);
  g_assert_cmpfloat (fabs (a.box.x - b.box.x) + fabs (a.box.y - b.box.y), <, 1e-6);
}

/* Whatever the tracks hold, these edits only change who owns a box. */
static void
test_no_box_moves (void)
{
  const gint64 frames = 600;
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (LmpAnnotation) before = sample_new (frames);

  for (int round = 0; round < 400; round++) {
    do
      sample_edit_at_random (before, random);
    while (lmp_annotation_count_tracks (before) < 2);

    g_autoptr (LmpAnnotation) after = lmp_annotation_copy (before);
    guint a = lmp_annotation_get_track (before, 0)->id,
          b = lmp_annotation_get_track (before, 1)->id;
    gint64 cut = g_rand_int_range (random, 0, frames);
    lmp_annotation_merge (after, a,
                          lmp_annotation_split (after, a, g_rand_int_range (random, 0, frames)));
    lmp_annotation_swap (after, a, b, cut);
    for (gint64 frame = 0; frame < frames; frame++) {
      assert_same_box (get (before, a, frame), get (after, frame < cut ? a : b, frame));
      assert_same_box (get (before, b, frame), get (after, frame < cut ? b : a, frame));
    }
  }
}

static void
test_keyframes_survive_cvat (void)
{
  g_autofree char *path = sample_path ("keys.xml");
  g_autoptr (LmpAnnotation) annotation = sample_new (22);
  LmpExportOptions options = { lmp_format_find ("cvat", NULL), path };

  sample_add_track (annotation, 1, "P.........P.........P");
  g_assert_true (lmp_export_write (annotation, &options, &(LmpExportHooks){ NULL }, NULL, NULL));

  g_autoptr (LmpImport) import =
      lmp_import (path, NULL, lmp_annotation_get_clip (annotation), NULL);
  LmpAnnotation *read = import->annotation;
  sample_assert_track (read, 1, "PiiiiiiiiiPiiiiiiiiiPa");
  lmp_annotation_delete_box (read, 1, 0);
  sample_assert_track (read, 1, "..........PiiiiiiiiiPa");
}

static void
test_classes (void)
{
  static const char *const names[] = { "zebra", "ant", "cat" };
  g_autoptr (LmpAnnotation) annotation = sample_new (1);

  for (guint i = 0; i < 3; i++) {
    g_assert_cmpuint (lmp_annotation_add_class (annotation, names[i]), ==, i);
    lmp_annotation_add_track (annotation, i + 1);
    lmp_annotation_set_class (annotation, i + 1, i);
  }
  g_assert_cmpuint (lmp_annotation_add_class (annotation, " ant\n"), ==, 1);
  g_assert_false (lmp_annotation_rename_class (annotation, 0, "cat"));
  g_assert_false (lmp_annotation_rename_class (annotation, 0, " "));
  for (guint move = 0; move < 9; move++) {
    lmp_annotation_move_class (annotation, move / 3, move % 3);
    for (guint i = 0; i < 3; i++) {
      guint index = lmp_annotation_get_track (annotation, i)->class_index;
      g_assert_cmpstr (lmp_annotation_get_class (annotation, index), ==, names[i]);
    }
  }

  g_assert_true (
      lmp_annotation_remove_class (annotation, lmp_annotation_find_class (annotation, "ant")));
  g_assert_cmpuint (lmp_annotation_find_track (annotation, 2)->class_index, ==, 0);
  g_autofree char *cat =
      lmp_annotation_describe_track (annotation, lmp_annotation_find_track (annotation, 3));
  g_assert_cmpstr (cat, ==, "cat 3");
  g_assert_true (lmp_annotation_remove_class (annotation, 0));
  g_assert_false (lmp_annotation_remove_class (annotation, 0));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/edit/interpolation", test_interpolation);
  g_test_add_func ("/edit/kinds", test_kinds);
  g_test_add_func ("/edit/tracker-spares-hand-placed", test_tracker_spares_hand_placed);
  g_test_add_func ("/edit/split", test_split);
  g_test_add_func ("/edit/merge", test_merge);
  g_test_add_func ("/edit/swap", test_swap);
  g_test_add_func ("/edit/stretches", test_stretches);
  g_test_add_func ("/edit/no-box-moves", test_no_box_moves);
  g_test_add_func ("/edit/keyframes-survive-cvat", test_keyframes_survive_cvat);
  g_test_add_func ("/edit/classes", test_classes);
  return g_test_run ();
}
