/* Review by the boxes alone. tests/cli/test_fill_and_review.py has what needs pictures. */
#include "core/annotation/edit.h"
#include "core/annotation/reviewed.h"
#include "core/jobs/review/review.h"
#include "tests/annotation/samples.h"

#define FRAMES 200

/* Tracks 1 and 2 walk towards each other, and cross on frame 100. Track 3 keeps apart. */
static LmpAnnotation *
make_walkers (void)
{
  LmpAnnotation *annotation = sample_new (FRAMES);

  for (gint64 frame = 0; frame < FRAMES; frame++) {
    lmp_annotation_place (annotation, 1, frame, &(LmpBox){ 40.0 + frame, 20, 20, 50 });
    lmp_annotation_place (annotation, 2, frame, &(LmpBox){ 240.0 - frame, 22, 20, 50 });
    lmp_annotation_place (annotation, 3, frame, &(LmpBox){ 40.0 + frame, 150, 20, 50 });
  }
  return annotation;
}

static void
assert_first (const LmpAnnotation *annotation, guint id, gint64 frame, LmpReason reason)
{
  g_autoptr (GArray) items = lmp_review_rank (annotation, NULL);
  g_assert_cmpuint (items->len, >, 0);

  const LmpReviewItem *item = &g_array_index (items, LmpReviewItem, 0);
  g_assert_true (id == 0 ? item->id != 3 : item->id == id);
  g_assert_cmpint (item->from, <=, frame);
  g_assert_cmpint (item->to, >=, frame);
  g_assert_cmpint (item->to - item->from, <, 25);
  g_assert_cmpstr (lmp_reason_to_string (item->reason), ==, lmp_reason_to_string (reason));
}

static void
assert_nothing (const LmpAnnotation *annotation)
{
  g_autoptr (GArray) items = lmp_review_rank (annotation, NULL);

  g_assert_cmpuint (items->len, ==, 0);
}

static void
change (LmpAnnotation *annotation, gint64 first, gint64 last, LmpMarkKind kind, float dispute)
{
  for (gint64 frame = first; frame <= last; frame++) {
    LmpMark mark = lmp_track_get (lmp_annotation_find_track (annotation, 3), frame);

    mark.kind = kind;
    mark.dispute = dispute;
    lmp_annotation_set_mark (annotation, 3, &mark);
  }
}

static void
test_clean (void)
{
  g_autoptr (LmpAnnotation) empty = sample_new (FRAMES);
  g_autoptr (LmpAnnotation) annotation = make_walkers ();

  assert_nothing (empty);
  assert_nothing (annotation);
}

static void
test_swap (void)
{
  g_autoptr (LmpAnnotation) annotation = make_walkers ();

  lmp_annotation_swap (annotation, 1, 2, 100);
  assert_first (annotation, 0, 100, LMP_REASON_MEETING);
}

static void
test_jump (void)
{
  g_autoptr (LmpAnnotation) annotation = make_walkers ();

  lmp_annotation_place (annotation, 3, 60, &(LmpBox){ 130, 150, 20, 50 });
  assert_first (annotation, 3, 60, LMP_REASON_JUMP);
}

static void
test_admitted (void)
{
  g_autoptr (LmpAnnotation) annotation = make_walkers ();

  change (annotation, 20, 24, LMP_MARK_DOUBTFUL, 0);
  assert_first (annotation, 3, 22, LMP_REASON_CUES);
  change (annotation, 60, 64, LMP_MARK_DOUBTFUL, 1);
  assert_first (annotation, 3, 62, LMP_REASON_DIRECTIONS);
  lmp_annotation_set_reviewed (annotation, 3, 60, 64, TRUE);
  assert_first (annotation, 3, 22, LMP_REASON_CUES);
  change (annotation, 150, 159, LMP_MARK_LOST, 0);
  assert_first (annotation, 3, 155, LMP_REASON_GAP);
  lmp_annotation_set_reviewed (annotation, 3, 0, FRAMES, TRUE);
  assert_nothing (annotation);
}

static void
test_end (void)
{
  g_autoptr (LmpAnnotation) annotation = make_walkers ();

  lmp_annotation_end (annotation, 3, 120);
  assert_first (annotation, 3, 120, LMP_REASON_END);
}

/* Whatever the tracks are, the places lie on their frames, in order of risk, and never overlap. */
static void
test_any_tracks (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  g_autoptr (LmpAnnotation) annotation = sample_new (60);

  for (int round = 0; round < 300; round++) {
    sample_edit_at_random (annotation, random);

    g_autoptr (GArray) items = lmp_review_rank (annotation, NULL);
    for (guint i = 0; i < items->len; i++) {
      const LmpReviewItem *item = &g_array_index (items, LmpReviewItem, i);
      const LmpTrack *track = lmp_annotation_find_track (annotation, item->id);

      g_assert_true (item->from <= item->worst && item->worst <= item->to);
      g_assert_cmpint (lmp_track_get (track, item->worst).kind, !=, LMP_MARK_NONE);
      for (const LmpReviewItem *other = item - i; other < item; other++) {
        g_assert_cmpfloat (other->risk, >=, item->risk);
        g_assert_true (other->id != item->id || other->to < item->from || other->from > item->to);
      }
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/review/clean", test_clean);
  g_test_add_func ("/review/swap", test_swap);
  g_test_add_func ("/review/jump", test_jump);
  g_test_add_func ("/review/admitted", test_admitted);
  g_test_add_func ("/review/end", test_end);
  g_test_add_func ("/review/any-tracks", test_any_tracks);
  return g_test_run ();
}
