/* How playing a file changes a track. A track is written as a letter for each frame: the kinds in
 * capitals, and a box that the test's run has put there in lower case. */
#include "core/annotation/reviewed.h"
#include "core/jobs/live/trace.h"

#define ID 1
#define NEW_X 50

static const char kinds[] = {
  [LMP_MARK_NONE] = '.',         [LMP_MARK_PLACED] = 'P',
  [LMP_MARK_TRACKED] = 'T',      [LMP_MARK_DOUBTFUL] = 'D',
  [LMP_MARK_LOST] = 'L',         [LMP_MARK_ABSENT] = 'A',
  [LMP_MARK_INTERPOLATED] = '-', '\0',
};

static LmpMarkKind
read_kind (char letter)
{
  return strchr (kinds, g_ascii_toupper (letter)) - kinds;
}

static LmpAnnotation *
make (const char *track)
{
  g_autoptr (LmpClip) clip = lmp_clip_new (NULL, (gint64) strlen (track), 100, 100, 25);
  LmpAnnotation *annotation = lmp_annotation_new (clip);

  for (int i = 0; track[i] != '\0'; i++) {
    LmpMark mark = { i, read_kind (track[i]), .box = { 0, 0, 10, 10 }, .confidence = 0.95 };

    if (mark.kind != LMP_MARK_NONE && mark.kind != LMP_MARK_INTERPOLATED)
      lmp_annotation_set_mark (annotation, ID, &mark);
  }
  return annotation;
}

static void
offer (LmpAnnotation *annotation, LmpTraceEntry entry, LmpSpell *spell)
{
  if (lmp_trace_admit (&entry, annotation, spell))
    lmp_trace_write (&entry, annotation, spell);
}

/* @run has a space for each frame that is not visited, and r where the track is resumed. */
static void
check (LmpAnnotation *annotation, const char *run, int direction, const char *expected)
{
  g_autofree char *after = g_strdup (run);
  LmpSpell spell = { 0 };
  int count = (int) strlen (run);

  for (int i = direction > 0 ? 0 : count - 1; i >= 0 && i < count; i += direction) {
    LmpState state = run[i] == 'L'   ? LMP_STATE_LOST
                     : run[i] == 'd' ? LMP_STATE_DOUBTFUL
                                     : LMP_STATE_TRACKED;
    LmpResult result = { ID, state, { NEW_X, 0, 10, 10 }, 0.8 };

    if (run[i] == 'p') {
      offer (annotation, (LmpTraceEntry){ LMP_TRACE_DRAWN, i, result }, &spell);
      offer (annotation, (LmpTraceEntry){ LMP_TRACE_LEARNED, i, result }, &spell);
    } else if (run[i] == 'r') {
      spell = (LmpSpell){ i, 1 };
    } else if (run[i] != ' ') {
      offer (annotation, (LmpTraceEntry){ LMP_TRACE_RESULT, i, result }, &spell);
    }
  }

  const LmpTrack *track = lmp_annotation_find_track (annotation, ID);
  for (int i = 0; i < count; i++) {
    LmpMark mark = track != NULL ? lmp_track_get (track, i) : (LmpMark){ i };

    after[i] = mark.box.x == NEW_X ? g_ascii_tolower (kinds[mark.kind]) : kinds[mark.kind];
  }
  g_assert_cmpstr (after, ==, expected);
  lmp_annotation_free (annotation);
}

static void
test_playing_only_fills (void)
{
  check (make ("......"), "ptdLLt", 1, "ptdLLt");
  check (make ("PTDL.P-PAA"), "tttttttttt", 1, "PTtttPtPAA");
  check (make ("PTDL.P-PAA"), "dddddddddd", 1, "PTDddP-PAA");
  check (make ("PTDL.P-PAA"), "LLLLLLLLLL", 1, "PTDLLP-PAA");
}

static void
test_a_correction_reaches_the_next_hand_work (void)
{
  check (make ("PTTTDTTTT"), "ttptdLttt", 1, "PTptdTttt");
  check (make ("PTTDDPTTT"), "  ptttttt", 1, "PTpttPTTT");
  check (make ("TTTTTTTTT"), "ttttttp  ", -1, "ttttttpTT");
  check (make ("PTTTTTTTT"), " ptd  ttt", 1, "PptTTTTTT");
}

static void
test_a_seek_invents_nothing (void)
{
  check (make ("PT........"), "     LLtt ", 1, "PT....Ltt.");
  check (make ("PT........"), "    ttp   ", -1, "PT.Lttp...");
  check (make ("........PT"), "ptt       ", 1, "pttL....PT");
  check (make ("...."), "LLLL", 1, "....");
}

static void
test_only_the_absence_at_the_box_is_filled (void)
{
  check (make ("PTA...P"), " rtLtt ", 1, "PTtAttP");
  check (make ("PTA...P"), " rt    ", 1, "PTtAAAP");
  check (make ("PTA...P"), "rttttt ", 1, "PTAAAAP");
  check (make ("PA....P"), "    ttr", -1, "PAAAttP");
}

static void
test_reviewed_frames_stay (void)
{
  LmpAnnotation *annotation = make ("PDDDD");

  lmp_annotation_set_reviewed (annotation, ID, 0, 2, TRUE);
  check (annotation, "ttttt", 1, "PDDtt");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/trace/playing-only-fills", test_playing_only_fills);
  g_test_add_func ("/trace/correction", test_a_correction_reaches_the_next_hand_work);
  g_test_add_func ("/trace/seek", test_a_seek_invents_nothing);
  g_test_add_func ("/trace/absence", test_only_the_absence_at_the_box_is_filled);
  g_test_add_func ("/trace/reviewed", test_reviewed_frames_stay);
  return g_test_run ();
}
