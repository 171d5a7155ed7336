/* Which boxes a training learns from, and which frames give it negatives. */
#include "core/jobs/tuning/corpus.h"

#define FRAMES 2000

static const LmpBox usual = { 40, 30, 32, 24 };

static GPtrArray *
new_truths (LmpAnnotation **annotation)
{
  g_autoptr (LmpClip) clip = lmp_clip_new (NULL, FRAMES, 160, 120, 30);
  GPtrArray *truths = g_ptr_array_new_with_free_func ((GDestroyNotify) lmp_truth_free);
  LmpTruth truth = { lmp_annotation_new (clip), .to = FRAMES - 1 };

  *annotation = truth.annotation;
  g_ptr_array_add (truths, g_memdup2 (&truth, sizeof truth));
  return truths;
}

static void
mark (LmpAnnotation *annotation, guint id, LmpMarkKind kind, gint64 first, gint64 last)
{
  for (gint64 frame = first; frame <= last; frame++)
    lmp_annotation_set_mark (annotation, id, &(LmpMark){ frame, kind, FALSE, usual, 1 });
}

/* A letter a frame: P for positives only, N for negatives only, B for both, and a dot for none. */
static char *
spell (const GPtrArray *truths, const char *class_name, int frames)
{
  g_autoptr (GArray) labelled_frames = lmp_corpus_plan (truths, class_name, NULL);
  char *letters = g_strnfill (frames, '.');

  for (guint i = 0; i < labelled_frames->len; i++) {
    const LmpLabelledFrame *labelled = &g_array_index (labelled_frames, LmpLabelledFrame, i);

    g_assert_cmpint (labelled->frame, <, frames);
    letters[labelled->frame] =
        ".PNB"[(labelled->positives->len > 0) + 2 * (labelled->objects != NULL)];
  }
  return letters;
}

static void
test_kinds_of_frame (void)
{
  LmpAnnotation *annotation;
  g_autoptr (GPtrArray) truths = new_truths (&annotation);

  mark (annotation, 1, LMP_MARK_PLACED, 3, 3);
  mark (annotation, 1, LMP_MARK_TRACKED, 4, 12);
  mark (annotation, 1, LMP_MARK_DOUBTFUL, 13, 14);
  mark (annotation, 1, LMP_MARK_LOST, 15, 16);
  mark (annotation, 1, LMP_MARK_ABSENT, 17, 17);
  mark (annotation, 1, LMP_MARK_PLACED, 20, 20);
  mark (annotation, 1, LMP_MARK_PLACED, 24, 24);
  lmp_annotation_set_mark (annotation, 1, &(LmpMark){ 25, LMP_MARK_PLACED, TRUE, usual, 1 });
  lmp_annotation_place (annotation, 1, 26, &(LmpBox){ 150, 30, 32, 24 });
  mark (annotation, 1, LMP_MARK_ABSENT, 27, 27);
  mark (annotation, 2, LMP_MARK_LOST, 5, 6);

  g_autofree char *letters = spell (truths, NULL, 30);
  g_assert_cmpstr (letters, ==, "...BBPPBBBBBB....NNNB...BNNN..");
}

static void
test_class (void)
{
  LmpAnnotation *annotation;
  g_autoptr (GPtrArray) truths = new_truths (&annotation);
  g_autoptr (GError) error = NULL;

  mark (annotation, 1, LMP_MARK_PLACED, 0, 3);
  mark (annotation, 2, LMP_MARK_PLACED, 2, 12);
  lmp_annotation_set_class (annotation, 2, lmp_annotation_add_class (annotation, "cat"));

  g_autofree char *letters = spell (truths, "cat", 14);
  g_assert_cmpstr (letters, ==, "..BBBBBBBBBBB.");
  g_assert_null (lmp_corpus_plan (truths, "dog", &error));
  g_assert_true (g_pattern_match_simple ("*“dog”*cat", error->message));

  g_assert_false (lmp_truth_keep_class (truths->pdata[0], "dog", NULL));
  g_assert_true (lmp_truth_keep_class (truths->pdata[0], "cat", NULL));
  g_assert_cmpuint (lmp_annotation_count_tracks (annotation), ==, 1);
  g_assert_cmpuint (lmp_annotation_get_track (annotation, 0)->id, ==, 2);
}

static void
test_too_few (void)
{
  LmpAnnotation *annotation;
  g_autoptr (GPtrArray) truths = new_truths (&annotation);
  g_autoptr (GError) error = NULL;

  mark (annotation, 1, LMP_MARK_PLACED, 0, 0);
  mark (annotation, 1, LMP_MARK_PLACED, 50, 51);
  g_assert_null (lmp_corpus_plan (truths, NULL, &error));
  g_assert_error (error, LMP_ERROR, LMP_ERROR_INVALID);
  g_assert_true (g_pattern_match_simple ("*10 boxes*3 can be used*49 that*", error->message));
}

static void
test_long_clip (void)
{
  LmpAnnotation *annotation;
  g_autoptr (GPtrArray) truths = new_truths (&annotation);

  mark (annotation, 1, LMP_MARK_TRACKED, 0, FRAMES - 1);
  g_autoptr (GArray) labelled_frames = lmp_corpus_plan (truths, NULL, NULL);
  g_assert_cmpuint (labelled_frames->len, ==, 400);
  for (guint i = 0; i < labelled_frames->len; i++)
    g_assert_cmpint (g_array_index (labelled_frames, LmpLabelledFrame, i).frame, ==, 5 * i);
}

/* A track on @frames frames, at 30 a second, falls into three stretches of these lengths. */
static void
assert_split (int frames, double share, int learned, int unused, int aside)
{
  LmpAnnotation *annotation;
  g_autoptr (GPtrArray) truths = new_truths (&annotation);

  mark (annotation, 1, LMP_MARK_TRACKED, 0, frames - 1);
  g_autoptr (GArray) kept = lmp_corpus_plan (truths, NULL, NULL);
  g_autoptr (GArray) moved = lmp_corpus_set_aside (kept, share);

  g_assert_cmpuint (kept->len, ==, learned);
  g_assert_cmpuint (moved->len, ==, aside);
  for (int i = 0; i < learned; i++)
    g_assert_cmpint (g_array_index (kept, LmpLabelledFrame, i).frame, ==, i);
  for (int i = 0; i < aside; i++)
    g_assert_cmpint (g_array_index (moved, LmpLabelledFrame, i).frame, ==, learned + unused + i);
}

static void
test_set_aside (void)
{
  assert_split (100, 0, 100, 0, 0);
  assert_split (100, 0.2, 65, 15, 20);
  assert_split (50, 0.2, 30, 15, 5);
  assert_split (30, 0.2, 30, 0, 0);
  assert_split (10, 0.99, 10, 0, 0);
}

static void
test_set_aside_sparse_boxes (void)
{
  LmpAnnotation *annotation;
  g_autoptr (GPtrArray) truths = new_truths (&annotation);

  for (gint64 i = 0; i < 12; i++)
    mark (annotation, 1, LMP_MARK_PLACED, 100 * i, 100 * i);
  g_autoptr (GArray) kept = lmp_corpus_plan (truths, NULL, NULL);
  g_autoptr (GArray) moved = lmp_corpus_set_aside (kept, 0.2);
  g_assert_cmpuint (kept->len, ==, 10);
  g_assert_cmpuint (moved->len, ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/corpus/kinds-of-frame", test_kinds_of_frame);
  g_test_add_func ("/corpus/class", test_class);
  g_test_add_func ("/corpus/too-few", test_too_few);
  g_test_add_func ("/corpus/long-clip", test_long_clip);
  g_test_add_func ("/corpus/set-aside", test_set_aside);
  g_test_add_func ("/corpus/set-aside-sparse-boxes", test_set_aside_sparse_boxes);
  return g_test_run ();
}
