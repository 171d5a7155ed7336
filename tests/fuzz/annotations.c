#include "tests/fuzz/annotations.h"

#include "core/annotation/attribute.h"
#include "core/annotation/edit.h"
#include "core/annotation/reviewed.h"
#include "core/annotation/score/mot.h"
#include "tests/annotation/round-trip.h"

#define SMALL 200 /* frames of all tracks, or classes */
#define EDITS 4

LmpAnnotation *
fuzz_make_annotation (void)
{
  LmpAnnotation *annotation = sample_new (FUZZ_FRAMES);

  sample_add_track (annotation, 1, "P.PTDL");
  sample_add_track (annotation, 3, "...PA....P");
  lmp_annotation_set_occluded (annotation, 1, 2, TRUE);
  lmp_annotation_set_name (annotation, 3, "<Zoë> & \"co\"");
  lmp_annotation_set_class (annotation, 3, lmp_annotation_add_class (annotation, "=cat"));
  lmp_annotation_place_turned (annotation, 3, 10, &(LmpBox){ 9, 9, 30, 20 }, -20);
  lmp_annotation_take_value (annotation, 1, "moving", 0, "false");
  lmp_annotation_take_value (annotation, 1, "moving", 1, "true");
  lmp_annotation_set_reviewed (annotation, 1, 0, 2, TRUE);
  return annotation;
}

static gboolean
is_small (const LmpAnnotation *annotation)
{
  gint64 frames = lmp_annotation_get_clip (annotation)->frames;
  guint tracks = lmp_annotation_count_tracks (annotation);

  for (guint i = 0; i < tracks; i++) {
    if (lmp_track_find (lmp_annotation_get_track (annotation, i), SMALL, 1, LMP_MARKS_ANY) != NULL)
      return FALSE;
  }
  return frames > 0 && frames * MAX (tracks, 1) <= SMALL &&
         lmp_annotation_count_classes (annotation) <= SMALL;
}

void
fuzz_use_annotation (LmpAnnotation *annotation)
{
  if (is_small (annotation)) {
    g_autoptr (GRand) random = g_rand_new_with_seed (lmp_annotation_next_id (annotation));
    g_autoptr (LmpAnnotation) edited = lmp_annotation_copy (annotation);

    round_trip_exports (annotation);
    for (int i = 0; i < EDITS; i++)
      sample_edit_at_random (edited, random);
    g_autoptr (LmpOverlaps) overlaps = lmp_overlaps_new (edited, annotation, NULL, 0, FUZZ_FRAMES);
    LmpMotScore score = lmp_score_mot (overlaps);
    g_array_unref (lmp_score_tracks (edited, annotation, overlaps, -1, FUZZ_FRAMES));
    g_assert_false (score.mota > 1 || score.idf1 > 1 || score.hota > 1 + 1e-9);

    LmpTally tally = lmp_score_boxes (edited, annotation, 0, FUZZ_FRAMES);
    g_assert_cmpint (tally.right, <=, MIN (tally.reported, tally.present));
    lmp_annotation_append (annotation, edited);
  }
  round_trip_project (annotation);
}
