#include "core/annotation/score/score.h"

#include <math.h>

#include "core/annotation/cursor.h"

/* The success curve is sampled at overlaps 0, 0.05 and so on up to 1. */
#define THRESHOLDS 21

typedef struct {
  double worth;
  guint a, b;
} Pair;

static double
share (double part, double whole)
{
  return whole > 0 ? part / whole : NAN;
}

static int
compare_pairs (gconstpointer a, gconstpointer b)
{
  double first = ((const Pair *) a)->worth, second = ((const Pair *) b)->worth;

  return (first < second) - (first > second);
}

/* Keeps the best of @pairs, so that no a and no b is in two. */
static void
match_greedily (GArray *pairs)
{
  Pair *all = (Pair *) pairs->data;
  guint kept = 0;

  g_array_sort (pairs, compare_pairs);
  for (guint i = 0; i < pairs->len; i++) {
    guint rival = 0;
    while (rival < kept && all[rival].a != all[i].a && all[rival].b != all[i].b)
      rival++;
    if (rival == kept)
      all[kept++] = all[i];
  }
  g_array_set_size (pairs, kept);
}

/* Returns the pairs of a right box and its true one. */
static GArray *
add_boxes (LmpTally *self, const GArray *present, const LmpBox *boxes, guint count)
{
  GArray *pairs = g_array_new (FALSE, FALSE, sizeof (Pair));

  for (guint a = 0; a < count; a++) {
    for (guint b = 0; b < present->len; b++) {
      LmpBox truth = lmp_mark_get_hull (&g_array_index (present, LmpTrackMark, b).mark);
      Pair pair = { lmp_box_overlap (&boxes[a], &truth), a, b };
      if (pair.worth > LMP_RIGHT_OVERLAP)
        g_array_append_val (pairs, pair);
    }
  }
  match_greedily (pairs);
  self->right += pairs->len;
  self->reported += count;
  self->present += present->len;
  return pairs;
}

void
lmp_tally_add_frame (LmpTally *self, const LmpAnnotation *truth, gint64 frame, const LmpBox *boxes,
                     guint count, GArray *judged)
{
  g_autoptr (GArray) present = g_array_new (FALSE, FALSE, sizeof (LmpTrackMark));

  lmp_annotation_list (truth, frame, LMP_MARKS_WITH_BOX, present);
  g_autoptr (GArray) pairs = add_boxes (self, present, boxes, count);
  if (judged == NULL)
    return;

  guint first = judged->len;
  for (guint i = 0; i < count; i++)
    g_array_append_vals (judged, &(LmpJudgedBox){ frame, boxes[i], LMP_OUTCOME_FALSE }, 1);
  for (guint i = 0; i < present->len; i++) {
    LmpBox box = lmp_mark_get_hull (&g_array_index (present, LmpTrackMark, i).mark);

    g_array_append_vals (judged, &(LmpJudgedBox){ frame, box, LMP_OUTCOME_MISSED }, 1);
  }
  for (guint i = 0; i < pairs->len; i++) {
    const Pair *pair = &g_array_index (pairs, Pair, i);

    g_array_index (judged, LmpJudgedBox, first + pair->a).outcome = LMP_OUTCOME_RIGHT;
    g_array_index (judged, LmpJudgedBox, first + count + pair->b).outcome = LMP_OUTCOME_FOUND;
  }
}

double
lmp_tally_get_precision (const LmpTally *self)
{
  return share (self->right, self->reported);
}

double
lmp_tally_get_recall (const LmpTally *self)
{
  return share (self->right, self->present);
}

double
lmp_tally_get_f (const LmpTally *self)
{
  return share (2 * self->right, self->reported + self->present);
}

LmpTally
lmp_score_boxes (const LmpAnnotation *result, const LmpAnnotation *truth, gint64 first, gint64 last)
{
  g_autoptr (LmpCursor) in_result = lmp_cursor_new (result);
  g_autoptr (LmpCursor) in_truth = lmp_cursor_new (truth);
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (LmpBox));
  LmpTally tally = { 0 };

  for (gint64 frame = first; frame <= last; frame++) {
    if (!lmp_cursor_covers (in_truth, frame))
      continue;
    const GArray *said = lmp_cursor_list_upright (in_result, frame, LMP_MARKS_WITH_BOX);

    g_array_set_size (boxes, 0);
    for (guint i = 0; i < said->len; i++)
      g_array_append_val (boxes, g_array_index (said, LmpTrackMark, i).mark.box);
    g_array_unref (add_boxes (&tally, lmp_cursor_list (in_truth, frame, LMP_MARKS_WITH_BOX),
                              (LmpBox *) boxes->data, boxes->len));
  }
  return tally;
}

/* How many boxes a true track has up to each frame of its span, so that the many pieces of a result
 * need not each go over all of it. */
typedef struct {
  gint64 first, last;
  guint32 *boxes_up_to; /* NULL until it is needed */
} Presence;

static gint64
count_up_to (Presence *self, const LmpTrack *truth, gint64 frame)
{
  if (self->boxes_up_to == NULL) {
    if (!lmp_track_get_span (truth, &self->first, &self->last))
      return 0;
    self->boxes_up_to = g_new0 (guint32, self->last - self->first + 1);
    for (gint64 i = 0, count = 0; i <= self->last - self->first; i++) {
      LmpMark mark = lmp_track_get (truth, self->first + i);

      self->boxes_up_to[i] = count += lmp_mark_has_box (&mark);
    }
  }
  return frame < self->first ? 0 : self->boxes_up_to[MIN (frame, self->last) - self->first];
}

/* @truth, which is nullable, has @present boxes on those frames. */
static LmpScore
score_track (const LmpTrack *result, const LmpTrack *truth, gint64 present, gint64 first,
             gint64 last)
{
  LmpScore score = { result->id, truth != NULL ? truth->id : 0, .tally.present = present };
  gint64 absent = MAX (last - first + 1, 0) - present, successes = 0, wrongly_present = 0;
  gint64 from = 0, to = -1;

  lmp_track_get_span (result, &from, &to);
  for (gint64 frame = MAX (first, from); frame <= MIN (last, to); frame++) {
    LmpMark said = lmp_track_get (result, frame);
    LmpMark real = truth != NULL ? lmp_track_get (truth, frame) : (LmpMark){ frame };
    LmpBox found = lmp_mark_get_hull (&said), wanted = lmp_mark_get_hull (&real);
    double overlap = lmp_mark_has_box (&real) ? lmp_box_overlap (&found, &wanted) : 0;

    if (!lmp_mark_has_box (&said))
      continue;
    score.tally.right += overlap > LMP_RIGHT_OVERLAP;
    score.tally.reported++;
    wrongly_present += !lmp_mark_has_box (&real);
    for (int i = 0; i < THRESHOLDS; i++)
      successes += overlap > i * (1.0 / (THRESHOLDS - 1));
  }
  /* A track that follows nothing has failed, though it has no true frames to count. */
  score.auc = truth != NULL ? share (successes, present * THRESHOLDS) : 0;
  score.absent = share (absent - wrongly_present, absent);
  return score;
}

/* For each found track, the index of the true one that it overlaps most, or -1. */
static int *
choose_partners (const LmpOverlaps *self)
{
  g_autofree double *sums = g_new0 (double, self->pairs->len);
  g_autofree double *most = g_new0 (double, self->found_tracks);
  int *partners = g_new0 (int, self->found_tracks);

  for (guint i = 0; i < self->found_tracks; i++)
    partners[i] = self->true_tracks == 1 ? 0 : -1;
  for (guint i = 0; i < self->overlaps->len; i++) {
    const LmpOverlap *each = &g_array_index (self->overlaps, LmpOverlap, i);
    const LmpTrackPair *pair = &g_array_index (self->pairs, LmpTrackPair, each->pair);

    sums[each->pair] += each->overlap;
    if (sums[each->pair] > most[pair->found]) {
      most[pair->found] = sums[each->pair];
      partners[pair->found] = pair->truth;
    }
  }
  return partners;
}

GArray *
lmp_score_tracks (const LmpAnnotation *result, const LmpAnnotation *truth,
                  const LmpOverlaps *overlaps, gint64 first, gint64 last)
{
  GArray *scores = g_array_new (FALSE, FALSE, sizeof (LmpScore));
  g_autofree int *partners = choose_partners (overlaps);
  g_autofree Presence *presences = g_new0 (Presence, overlaps->true_tracks);

  for (guint i = 0; i < overlaps->found_tracks; i++) {
    const LmpTrack *track = lmp_annotation_get_track (result, i);
    const LmpTrack *partner =
        partners[i] >= 0 ? lmp_annotation_get_track (truth, partners[i]) : NULL;
    const LmpMark *start = lmp_track_find (track, 0, 1, LMP_MARKS_ANY);

    if (start == NULL)
      continue;
    gint64 from = first >= 0 ? first : start->frame + 1;
    gint64 present = partner == NULL || from > last
                         ? 0
                         : count_up_to (&presences[partners[i]], partner, last) -
                               count_up_to (&presences[partners[i]], partner, from - 1);
    LmpScore score = score_track (track, partner, present, from, last);
    g_array_append_val (scores, score);
  }
  for (guint i = 0; i < overlaps->true_tracks; i++)
    g_free (presences[i].boxes_up_to);
  return scores;
}
