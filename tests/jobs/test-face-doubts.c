/* Which frames are offered for checking once faces are hidden, and in what order. */
#include "core/jobs/faces/doubts.h"

static LmpAnnotation *
new_annotation (void)
{
  g_autoptr (LmpClip) clip = lmp_clip_new (NULL, 1000, 1280, 720, 10);

  return lmp_annotation_new (clip);
}

static void
add_stretch (LmpAnnotation *annotation, guint id, gint64 first, gint64 last, LmpMarkKind kind,
             LmpBox box)
{
  for (gint64 frame = first; frame <= last; frame++)
    lmp_annotation_set_mark (
        annotation, id, &(LmpMark){ frame, kind, FALSE, box, kind == LMP_MARK_TRACKED ? 0.9 : 0 });
}

static char *
spell_doubts (const LmpAnnotation *annotation)
{
  g_autoptr (GArray) doubts = lmp_faces_list_doubts (annotation);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < doubts->len; i++) {
    const LmpFaceDoubt *doubt = &g_array_index (doubts, LmpFaceDoubt, i);
    g_string_append_printf (text, "%u:%d-%d ", doubt->id, (int) doubt->first, (int) doubt->last);
  }
  return g_string_free (text, FALSE);
}

static void
test_order (void)
{
  g_autoptr (LmpAnnotation) annotation = new_annotation ();
  const LmpBox middle = { 600, 300, 80, 80 };

  /* These leave at the edge, go unseen for a while, and vanish in the middle of the picture. */
  add_stretch (annotation, 1, 0, 99, LMP_MARK_TRACKED, (LmpBox){ 0, 300, 80, 80 });
  add_stretch (annotation, 2, 0, 999, LMP_MARK_TRACKED, (LmpBox){ 200, 300, 80, 80 });
  add_stretch (annotation, 2, 200, 249, LMP_MARK_DOUBTFUL, (LmpBox){ 200, 300, 80, 80 });
  add_stretch (annotation, 3, 0, 299, LMP_MARK_TRACKED, middle);
  /* These are tiny, end at a cut, are left visible, and end under another mask. */
  add_stretch (annotation, 4, 0, 399, LMP_MARK_TRACKED, (LmpBox){ 900, 300, 8, 8 });
  add_stretch (annotation, 5, 0, 499, LMP_MARK_TRACKED, (LmpBox){ 900, 100, 80, 80 });
  add_stretch (annotation, 5, 500, 500, LMP_MARK_ABSENT, (LmpBox){ 0 });
  add_stretch (annotation, 6, 0, 599, LMP_MARK_TRACKED, middle);
  lmp_annotation_leave_visible (annotation, 6, TRUE);
  add_stretch (annotation, 7, 0, 699, LMP_MARK_TRACKED, (LmpBox){ 205, 305, 70, 70 });

  g_autofree char *doubts = spell_doubts (annotation);
  g_assert_cmpstr (doubts, ==, "3:300-305 2:200-249 1:100-105 ");
}

static void
test_a_box_that_was_never_tracked (void)
{
  g_autoptr (LmpAnnotation) annotation = new_annotation ();

  lmp_annotation_place (annotation, 1, 50, &(LmpBox){ 600, 300, 80, 80 });
  g_autofree char *doubts = spell_doubts (annotation);
  g_assert_cmpstr (doubts, ==, "1:44-49 1:51-56 ");
}

static void
test_the_list_is_short (void)
{
  g_autoptr (LmpAnnotation) annotation = new_annotation ();

  for (guint id = 1; id <= 40; id++)
    lmp_annotation_place (annotation, id, 20 * (gint64) id, &(LmpBox){ 600, 300, 80, 80 });
  g_autoptr (GArray) doubts = lmp_faces_list_doubts (annotation);
  g_assert_cmpuint (doubts->len, ==, LMP_MAX_FACE_DOUBTS);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/face-doubts/order", test_order);
  g_test_add_func ("/face-doubts/never-tracked", test_a_box_that_was_never_tracked);
  g_test_add_func ("/face-doubts/short", test_the_list_is_short);
  return g_test_run ();
}
