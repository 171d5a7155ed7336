/* What the review bar shows: the walk through the places, and the crops of a track. */
#include "core/jobs/annotation/crops.h"
#include "core/jobs/annotation/tour.h"
#include "tests/annotation/samples.h"

static GArray *
list (const LmpReviewItem *items, guint count)
{
  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof *items), items, count);
}

static void
assert_step (LmpTour *tour, const LmpAnnotation *annotation, int direction, gint64 worst,
             guint position, guint count)
{
  const LmpReviewItem *place = lmp_tour_step (tour, annotation, direction);

  g_assert_cmpint (place != NULL ? place->worst : -1, ==, worst);
  g_assert_cmpuint (lmp_tour_get_position (tour), ==, position);
  g_assert_cmpuint (lmp_tour_count (tour), ==, count);
}

static void
test_ranking_again (void)
{
  static const LmpReviewItem first[] = { { 1, 10, 20, 15 }, { 2, 10, 20, 12 }, { 1, 40, 50, 44 } };
  static const LmpReviewItem second[] = { { 1, 40, 50, 44 }, { 2, 8, 22, 13 }, { 2, 60, 61, 60 } };
  g_autoptr (LmpAnnotation) annotation = sample_new (100);
  g_autoptr (LmpTour) tour = lmp_tour_new ();

  sample_add_track (annotation, 1, "P");
  sample_add_track (annotation, 2, "P");
  lmp_tour_set_items (tour, list (first, 3));
  assert_step (tour, annotation, -1, -1, 0, 3);
  assert_step (tour, annotation, 1, 15, 1, 3);
  assert_step (tour, annotation, 1, 12, 2, 3);

  lmp_tour_set_items (tour, list (second, 3));
  g_assert_cmpint (lmp_tour_find (tour, 2, 11)->from, ==, 10);
  g_assert_cmpint (lmp_tour_find (tour, 2, 22)->from, ==, 8);
  g_assert_null (lmp_tour_find (tour, 1, 30));
  assert_step (tour, annotation, 1, 44, 3, 4);
  assert_step (tour, annotation, -1, 12, 2, 4);
  assert_step (tour, annotation, 1, 44, 3, 4);
  assert_step (tour, annotation, 1, 60, 4, 4);
  assert_step (tour, annotation, 1, -1, 0, 3);

  lmp_annotation_remove_track (annotation, 1);
  g_assert_cmpint (lmp_tour_step (tour, annotation, 1)->worst, ==, 13);
}

static void
test_crops (void)
{
  static const LmpReviewItem places[] = { { 2, 0, 30, 3 }, { 1, 17, 18, 17 } };
  static const gint64 frames[] = { 2, 10, 14, 17, 24 };
  g_autoptr (LmpAnnotation) annotation = sample_new (100);
  g_autoptr (GArray) items = list (places, 2);

  sample_add_track (annotation, 1, "..PTTTTTTTDTTTTTTTTTTTTTTTT");

  const LmpTrack *track = lmp_annotation_find_track (annotation, 1);
  g_autoptr (GArray) crops = lmp_crops_choose (track, 0, 99, 5, items);
  g_assert_cmpuint (crops->len, ==, 5);
  for (guint i = 0; i < crops->len; i++) {
    g_assert_cmpint (g_array_index (crops, LmpCrop, i).mark.frame, ==, frames[i]);
    g_assert_cmpint (g_array_index (crops, LmpCrop, i).is_worst, ==, i == 3);
  }

  g_autoptr (GArray) few = lmp_crops_choose (track, 25, 99, 5, items);
  g_autoptr (GArray) none = lmp_crops_choose (track, 50, 99, 5, items);
  g_assert_cmpuint (few->len, ==, 2);
  g_assert_cmpuint (none->len, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tour/ranking-again", test_ranking_again);
  g_test_add_func ("/tour/crops", test_crops);
  return g_test_run ();
}
