#include "core/annotation/score.h"

#include <math.h>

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

void
lmp_tally_add_frame (LmpTally *self, const LmpAnnotation *truth, gint64 frame, const LmpBox *boxes,
                     guint count)
{
  g_autoptr (GArray) present = g_array_new (FALSE, FALSE, sizeof (LmpSighting));
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (Pair));

  lmp_annotation_list (truth, frame, LMP_MARKS_WITH_BOX, present);
  for (guint a = 0; a < count; a++) {
    for (guint b = 0; b < present->len; b++) {
      Pair pair = { lmp_box_overlap (&boxes[a], &g_array_index (present, LmpSighting, b).mark.box),
                    a, b };
      if (pair.worth > LMP_RIGHT_OVERLAP)
        g_array_append_val (pairs, pair);
    }
  }
  match_greedily (pairs);
  self->right += pairs->len;
  self->reported += count;
  self->present += present->len;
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

static LmpMark
get_mark (const LmpTrack *track, gint64 frame)
{
  return track != NULL ? lmp_track_get (track, frame) : (LmpMark){ frame };
}

LmpScore
lmp_score_track (const LmpTrack *result, const LmpTrack *truth, gint64 first, gint64 last)
{
  LmpTally tally = { 0 };
  gint64 successes = 0, absent = 0, rightly_absent = 0;

  for (gint64 frame = first; frame <= last; frame++) {
    LmpMark said = get_mark (result, frame), real = get_mark (truth, frame);
    gboolean reported = lmp_mark_has_box (&said), present = lmp_mark_has_box (&real);
    double overlap = reported && present ? lmp_box_overlap (&said.box, &real.box) : 0;

    tally.right += overlap > LMP_RIGHT_OVERLAP;
    tally.reported += reported;
    tally.present += present;
    absent += !present;
    rightly_absent += !present && !reported;
    for (int i = 0; i < THRESHOLDS; i++)
      successes += overlap > i * (1.0 / (THRESHOLDS - 1));
  }
  return (LmpScore){ tally, share (successes, tally.present * THRESHOLDS),
                     share (rightly_absent, absent) };
}

LmpTally
lmp_score_boxes (const LmpAnnotation *result, const LmpAnnotation *truth, gint64 first, gint64 last)
{
  g_autoptr (GArray) said = g_array_new (FALSE, FALSE, sizeof (LmpSighting));
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (LmpBox));
  LmpTally tally = { 0 };

  for (gint64 frame = first; frame <= last; frame++) {
    if (!lmp_annotation_covers (truth, frame))
      continue;
    lmp_annotation_list (result, frame, LMP_MARKS_WITH_BOX, said);
    g_array_set_size (boxes, 0);
    for (guint i = 0; i < said->len; i++)
      g_array_append_val (boxes, g_array_index (said, LmpSighting, i).mark.box);
    lmp_tally_add_frame (&tally, truth, frame, (LmpBox *) boxes->data, boxes->len);
  }
  return tally;
}

static double
sum_overlaps (const LmpTrack *a, const LmpTrack *b)
{
  gint64 a_first, a_last, b_first, b_last;
  double sum = 0;

  if (!lmp_track_get_span (a, &a_first, &a_last) || !lmp_track_get_span (b, &b_first, &b_last))
    return 0;
  for (gint64 frame = MAX (a_first, b_first); frame <= MIN (a_last, b_last); frame++) {
    LmpMark of_a = lmp_track_get (a, frame), of_b = lmp_track_get (b, frame);
    if (lmp_mark_has_box (&of_a) && lmp_mark_has_box (&of_b))
      sum += lmp_box_overlap (&of_a.box, &of_b.box);
  }
  return sum;
}

const LmpTrack **
lmp_score_pair_tracks (const LmpAnnotation *result, const LmpAnnotation *truth)
{
  guint results = lmp_annotation_count_tracks (result),
        truths = lmp_annotation_count_tracks (truth);
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (Pair));
  const LmpTrack **partners = g_new0 (const LmpTrack *, results);

  for (guint a = 0; a < results; a++) {
    for (guint b = 0; b < truths; b++) {
      Pair pair = { sum_overlaps (lmp_annotation_get_track (result, a),
                                  lmp_annotation_get_track (truth, b)),
                    a, b };
      if (pair.worth > 0 || truths == 1)
        g_array_append_val (pairs, pair);
    }
  }
  match_greedily (pairs);
  for (guint i = 0; i < pairs->len; i++) {
    const Pair *pair = &g_array_index (pairs, Pair, i);
    partners[pair->a] = lmp_annotation_get_track (truth, pair->b);
  }
  return partners;
}
