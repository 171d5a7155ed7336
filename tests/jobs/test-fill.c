/* Which stretches are filled, and what comes of two runs that are made up here. */
#include "core/annotation/reviewed.h"
#include "core/annotation/second-pass.h"
#include "core/jobs/fill/runs.h"
#include "tests/annotation/samples.h"

#define ASTRAY 150 /* the y of a box on the wrong object */

static char *
spell_stretches (const char *letters, gint64 first, gint64 last)
{
  g_autoptr (LmpAnnotation) annotation = sample_new (100);
  GString *text = g_string_new (NULL);

  sample_add_track (annotation, 1, letters);

  g_autoptr (GArray) stretches = lmp_fill_list_stretches (annotation, 0, first, last);
  for (guint i = 0; i < stretches->len; i++) {
    const LmpFillStretch *stretch = &g_array_index (stretches, LmpFillStretch, i);
    g_string_append_printf (text, "%d-%d ", (int) stretch->before, (int) stretch->after);
  }
  return g_strchomp (g_string_free (text, FALSE));
}

static void
test_stretches (void)
{
  static const struct {
    const char *letters;
    gint64 first, last;
    const char *expected;
  } cases[] = {
    { "TP..PTLPP.PT", 0, 99, "1-4 4-7 8-10" },
    { "P..P..P..P", 3, 3, "0-3 3-6" },
    { "P..P..P..P", 4, 5, "3-6" },
    { "TTPTT", 0, 99, "" },
    { "P.PA.P.A.P", 0, 99, "0-2 5-9" },
    { "PA.PA.PP", 0, 99, "0-3 3-6" },
    { "PA.PA.PP", 3, 3, "" },
    { "PPA.PPA.P", 0, 99, "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *found = spell_stretches (cases[i].letters, cases[i].first, cases[i].last);
    g_assert_cmpstr (found, ==, cases[i].expected);
  }
}

/* The window fills a long track in several jobs, and after the first it is no set of key frames. */
static void
test_stretches_tell_what_was_left_out (void)
{
  g_autoptr (LmpAnnotation) annotation = sample_new (100);

  sample_add_track (annotation, 1, "PA.PA.P");
  sample_add_track (annotation, 2, "PTA.P");

  g_autoptr (GArray) stretches = lmp_fill_list_stretches (annotation, 0, 0, 99);
  g_assert_cmpuint (stretches->len, ==, 3);
  for (guint i = 0; i < stretches->len; i++) {
    const LmpFillStretch *stretch = &g_array_index (stretches, LmpFillStretch, i);
    g_assert_cmpint (stretch->was_left_out, ==, stretch->id == 1);
  }
}

/* 'T' and 'D' are on the object, 't' is sure of another, and 'L' is lost. */
static LmpMark
make_mark (gint64 frame, char letter)
{
  LmpMarkKind kind = letter == 'L'   ? LMP_MARK_LOST
                     : letter == 'D' ? LMP_MARK_DOUBTFUL
                                     : LMP_MARK_TRACKED;

  return (LmpMark){ frame, kind, .box = { 20.0 + frame, letter == 't' ? ASTRAY : 20, 30, 30 },
                    .confidence = 0.9 };
}

/* Track 1 has hand-placed boxes on the first and the last frame of the letters. */
static LmpAnnotation *
make_annotation (const char *letters)
{
  gint64 count = (gint64) strlen (letters);
  LmpAnnotation *annotation = sample_new (count);

  for (gint64 frame = 0; frame < count; frame++) {
    LmpMark mark = make_mark (frame, letters[frame]);

    if (letters[frame] == 'P' || letters[frame] == 'A')
      mark.kind = letters[frame] == 'P' ? LMP_MARK_PLACED : LMP_MARK_ABSENT;
    if (letters[frame] != '.')
      lmp_annotation_set_mark (annotation, 1, &mark);
  }
  return annotation;
}

static LmpMark
get_mark (const LmpAnnotation *annotation, gint64 frame)
{
  return lmp_track_get (lmp_annotation_find_track (annotation, 1), frame);
}

static guint
fill (LmpAnnotation *annotation, const char *forward, const char *backward)
{
  LmpMark marks[LMP_N_RUNS][32];
  gint64 last = (gint64) strlen (forward) - 1;
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (LmpRuns));
  LmpRuns runs = { 1, make_mark (0, 'T'), make_mark (last, 'T'), .marks = { marks[0], marks[1] } };

  for (gint64 frame = 0; frame <= last; frame++) {
    marks[LMP_RUN_FORWARD][frame] = make_mark (frame, forward[frame]);
    marks[LMP_RUN_BACKWARD][frame] = make_mark (frame, backward[frame]);
  }
  g_array_append_val (all, runs);
  return lmp_fill_apply (&(LmpFill){ all }, annotation);
}

static void
assert_on_object (const LmpAnnotation *annotation)
{
  for (gint64 frame = 0; frame < lmp_annotation_get_clip (annotation)->frames; frame++) {
    LmpMark mark = get_mark (annotation, frame);

    if (lmp_mark_has_box (&mark)) {
      g_assert_cmpfloat_with_epsilon (mark.box.x, 20 + frame, 1e-6);
      g_assert_cmpfloat_with_epsilon (mark.box.y, 20, 1e-6);
    }
  }
}

static void
test_blend (void)
{
  static const char *const cases[][4] = {
    /* before, forward, backward, after */
    { "P......P", "TTTDDTTT", "TTTTDTTT", "PTTTDTTP" },
    { "P......P", "TTTttttt", "TTTTTTTT", "PTTDDDDP" },
    { "P......P", "TTTTTTTT", "LLLLLTTT", "PTTTTTTP" },
    { "P......P", "TTTLLLLL", "LLLLLTTT", "PDDiiDDP" },
    { "P......P", "TTTttttt", "tttttTTT", "PDDiiDDP" },
    { "PttttttP", "TTTTTTTT", "TTTTTTTT", "PTTTTTTP" },
    { "PTTTTTTP", "TLLLLLLL", "LLLLLLLT", "PTTTTTTP" },
    { "PTTTTTTP", "TDDDDDDD", "DDDDDDDT", "PTTTTTTP" },
    { "PLLttLLP", "TLLLLLLL", "LLLLLLLT", "PiiiiiiP" },
    { "P..A...P", "TTTTTTTT", "TTTTTTTT", "PTTaaaaP" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (LmpAnnotation) annotation = make_annotation (cases[i][0]);

    g_test_message ("case %u", i);
    g_assert_cmpuint (fill (annotation, cases[i][1], cases[i][2]), ==, 1);
    sample_assert_track (annotation, 1, cases[i][3]);
    assert_on_object (annotation);
  }
}

static void
test_edited_meanwhile (void)
{
  g_autoptr (LmpAnnotation) with_new_box = make_annotation ("P..P.P");
  g_autoptr (LmpAnnotation) moved = make_annotation ("P....P");

  g_assert_cmpuint (fill (with_new_box, "TTTTTT", "TTTTTT"), ==, 0);
  sample_assert_track (with_new_box, 1, "PiiPiP");
  lmp_annotation_place (moved, 1, 5, &(LmpBox){ 1, 2, 30, 30 });
  g_assert_cmpuint (fill (moved, "TTTTTT", "TTTTTT"), ==, 0);
  lmp_annotation_remove_track (moved, 1);
  g_assert_cmpuint (fill (moved, "TTTTTT", "TTTTTT"), ==, 0);
}

static void
test_reviewed_frames_stay (void)
{
  g_autoptr (LmpAnnotation) annotation = make_annotation ("PttttP");

  lmp_annotation_set_reviewed (annotation, 1, 2, 3, TRUE);
  fill (annotation, "TTTTTT", "TTTTTT");
  g_assert_cmpfloat_with_epsilon (get_mark (annotation, 1).box.y, 20, 1e-6);
  g_assert_cmpfloat (get_mark (annotation, 2).box.y, ==, ASTRAY);
  g_assert_true (lmp_track_is_reviewed (lmp_annotation_find_track (annotation, 1), 3));
}

static void
test_reviewed_frames_stay_where_both_runs_are_lost (void)
{
  g_autoptr (LmpAnnotation) annotation = make_annotation ("P......P");

  lmp_annotation_set_mark (annotation, 1,
                           &(LmpMark){ 2, LMP_MARK_DOUBTFUL, .box = { 22, 25, 30, 30 } });
  lmp_annotation_set_reviewed (annotation, 1, 3, 4, TRUE);
  fill (annotation, "TTTLLLLL", "LLLLLTTT");
  g_assert_cmpfloat_with_epsilon (get_mark (annotation, 2).box.y, 20, 1e-6);
  for (gint64 frame = 3; frame <= 4; frame++) {
    g_assert_cmpfloat_with_epsilon (get_mark (annotation, frame).box.y, 27 - frame, 1e-6);
    g_assert_true (lmp_track_is_reviewed (lmp_annotation_find_track (annotation, 1), frame));
  }
}

static void
test_suggestion (void)
{
  g_autoptr (LmpAnnotation) annotation = sample_new (100);

  sample_add_track (annotation, 1, "PTDDTTLLLLLLLTDP");
  sample_add_track (annotation, 2, "PTTDTTP");
  g_assert_cmpint (lmp_fill_suggest_frame (lmp_annotation_find_track (annotation, 1)), ==, 9);
  g_assert_cmpint (lmp_fill_suggest_frame (lmp_annotation_find_track (annotation, 2)), ==, -1);
  g_assert_cmpint (lmp_fill_suggest_frame (lmp_annotation_find_track (annotation, 3)), ==, -1);
}

/* Runs forward from frame 0. */
static void
run_again (LmpAnnotation *annotation, const char *letters)
{
  for (gint64 frame = 1; letters[frame] != '\0'; frame++) {
    LmpMark mark = make_mark (frame, letters[frame]);
    LmpState state = letters[frame] == 'L'   ? LMP_STATE_LOST
                     : letters[frame] == 'D' ? LMP_STATE_DOUBTFUL
                                             : LMP_STATE_TRACKED;

    lmp_annotation_record_better (annotation, frame, 1, &(LmpResult){ 1, state, mark.box, 0.5 });
  }
}

static void
test_second_pass (void)
{
  static const char *const cases[][3] = {
    /* before, the run, after */
    { "PTTTTTTP", "TTTttttt", "PTTTTTTP" }, /* the run goes astray */
    { "PTTTTTTT", "TDDLLDDT", "PTTTTTTT" },
    { "Pttttttt", "TDDTTTTT", "PDDTTTTT" }, /* the first box corrects a wrong track */
    { "PttttttP", "TTTTTTTT", "PTTTTTTP" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (LmpAnnotation) annotation = make_annotation (cases[i][0]);

    g_test_message ("case %u", i);
    run_again (annotation, cases[i][1]);
    sample_assert_track (annotation, 1, cases[i][2]);
    assert_on_object (annotation);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/fill/stretches", test_stretches);
  g_test_add_func ("/fill/stretches-tell-what-was-left-out", test_stretches_tell_what_was_left_out);
  g_test_add_func ("/fill/blend", test_blend);
  g_test_add_func ("/fill/edited-meanwhile", test_edited_meanwhile);
  g_test_add_func ("/fill/reviewed-frames-stay", test_reviewed_frames_stay);
  g_test_add_func ("/fill/reviewed-frames-stay-where-both-runs-are-lost",
                   test_reviewed_frames_stay_where_both_runs_are_lost);
  g_test_add_func ("/fill/suggestion", test_suggestion);
  g_test_add_func ("/fill/second-pass", test_second_pass);
  return g_test_run ();
}
