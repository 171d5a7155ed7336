#include "core/annotation/score/mot.h"

#include <math.h>

#include "core/base/assignment.h"

#define FRAME(self, index) (&g_array_index ((self)->frames, LmpOverlapFrame, index))
#define OVERLAP(self, index) (&g_array_index ((self)->overlaps, LmpOverlap, index))
#define PAIR(self, index) (&g_array_index ((self)->pairs, LmpTrackPair, index))

/* A match of the frame before goes on if it can, whatever else overlaps more. */
#define CONTINUITY_GAIN 1000
/* HOTA is a mean over the thresholds 0.05, 0.1 and so on up to 0.95. */
#define THRESHOLDS 19

/* Matches the boxes of @frame by @gains, one for each overlap and 0 where it is barred. Leaves the
 * index of each overlap that is chosen in @matches. */
static void
match (const LmpOverlaps *self, const LmpOverlapFrame *frame, const double *gains, GArray *matches)
{
  g_autoptr (GArray) pairings = g_array_new (FALSE, FALSE, sizeof (LmpPairing));
  guint next = 0;

  for (guint i = frame->first; i < frame->end; i++) {
    LmpPairing pairing = { OVERLAP (self, i)->row, OVERLAP (self, i)->column, gains[i] };

    if (pairing.gain > 0)
      g_array_append_val (pairings, pairing);
  }
  lmp_assign (pairings);
  g_array_set_size (matches, 0);
  for (guint i = frame->first; i < frame->end && next < pairings->len; i++) {
    const LmpPairing *chosen = &g_array_index (pairings, LmpPairing, next);

    if (chosen->row == OVERLAP (self, i)->row && chosen->column == OVERLAP (self, i)->column) {
      g_array_append_val (matches, i);
      next++;
    }
  }
}

static void
score_clear (const LmpOverlaps *self, LmpMotScore *score)
{
  /* For each true track: the pair of its last match, and the frame after that one, or 0. */
  g_autofree guint *partner = g_new0 (guint, self->true_tracks);
  g_autofree guint *next_frame = g_new0 (guint, self->true_tracks);
  g_autofree double *gains = g_new0 (double, self->overlaps->len);
  g_autoptr (GArray) matches = g_array_new (FALSE, FALSE, sizeof (guint));
  gint64 switches = 0;

  score->tally = (LmpTally){ 0, self->all_found, self->all_true };
  for (guint f = 0; f < self->frames->len; f++) {
    for (guint i = FRAME (self, f)->first; i < FRAME (self, f)->end; i++) {
      const LmpOverlap *each = OVERLAP (self, i);
      guint truth = PAIR (self, each->pair)->truth;
      gboolean goes_on = f > 0 && next_frame[truth] == f && partner[truth] == each->pair;

      if (lmp_overlap_reaches (each->overlap, LMP_RIGHT_OVERLAP))
        gains[i] = each->overlap + CONTINUITY_GAIN * goes_on;
    }
    match (self, FRAME (self, f), gains, matches);
    for (guint m = 0; m < matches->len; m++) {
      guint pair = OVERLAP (self, g_array_index (matches, guint, m))->pair;
      guint truth = PAIR (self, pair)->truth;

      switches += next_frame[truth] != 0 && partner[truth] != pair;
      partner[truth] = pair;
      next_frame[truth] = f + 1;
    }
    score->tally.right += matches->len;
  }
  gint64 errors = self->all_true + self->all_found - 2 * score->tally.right + switches;
  score->mota = self->all_true > 0 ? 1 - (double) errors / self->all_true : NAN;
}

/* Each true track is paired with one found track, for the whole clip. */
static double
score_identities (const LmpOverlaps *self)
{
  g_autofree guint *together = g_new0 (guint, self->pairs->len);
  g_autoptr (GArray) pairings = g_array_new (FALSE, FALSE, sizeof (LmpPairing));
  LmpTally tally = { 0, self->all_found, self->all_true };

  for (guint i = 0; i < self->overlaps->len; i++)
    together[OVERLAP (self, i)->pair] +=
        lmp_overlap_reaches (OVERLAP (self, i)->overlap, LMP_RIGHT_OVERLAP);
  for (guint i = 0; i < self->pairs->len; i++) {
    LmpPairing pairing = { PAIR (self, i)->truth, PAIR (self, i)->found, together[i] };

    if (pairing.gain > 0)
      g_array_append_val (pairings, pairing);
  }
  lmp_assign (pairings);
  for (guint i = 0; i < pairings->len; i++)
    tally.right += g_array_index (pairings, LmpPairing, i).gain;
  return lmp_tally_get_f (&tally);
}

/* The Jaccard index of a pair of tracks that have @shared boxes in common. */
static double
get_jaccard (const LmpOverlaps *self, guint pair, double shared)
{
  return shared / (self->true_boxes[PAIR (self, pair)->truth] +
                   self->found_boxes[PAIR (self, pair)->found] - shared);
}

/* For each overlap, itself times how well its two tracks agree over the whole clip. */
static double *
weigh_by_alignment (const LmpOverlaps *self)
{
  g_autofree double *shared = g_new0 (double, self->pairs->len);
  double *gains = g_new0 (double, self->overlaps->len);

  for (guint f = 0; f < self->frames->len; f++) {
    const LmpOverlapFrame *frame = FRAME (self, f);
    g_autofree double *rows = g_new0 (double, frame->rows);
    g_autofree double *columns = g_new0 (double, frame->columns);

    for (guint i = frame->first; i < frame->end; i++) {
      rows[OVERLAP (self, i)->row] += OVERLAP (self, i)->overlap;
      columns[OVERLAP (self, i)->column] += OVERLAP (self, i)->overlap;
    }
    for (guint i = frame->first; i < frame->end; i++) {
      const LmpOverlap *each = OVERLAP (self, i);

      shared[each->pair] +=
          each->overlap / (rows[each->row] + columns[each->column] - each->overlap);
    }
  }
  for (guint i = 0; i < self->overlaps->len; i++) {
    const LmpOverlap *each = OVERLAP (self, i);

    gains[i] = each->overlap * get_jaccard (self, each->pair, shared[each->pair]);
  }
  return gains;
}

/* At each threshold, the root of the accuracy of detection times that of association. */
static double
score_hota (const LmpOverlaps *self)
{
  g_autofree double *gains = weigh_by_alignment (self);
  g_autofree guint *matched = g_new0 (guint, (gsize) self->pairs->len * THRESHOLDS);
  g_autoptr (GArray) matches = g_array_new (FALSE, FALSE, sizeof (guint));
  double sum = 0;

  for (guint f = 0; f < self->frames->len; f++) {
    match (self, FRAME (self, f), gains, matches);
    for (guint m = 0; m < matches->len; m++) {
      const LmpOverlap *each = OVERLAP (self, g_array_index (matches, guint, m));

      for (int t = 0; t < THRESHOLDS; t++)
        matched[(gsize) each->pair * THRESHOLDS + t] +=
            lmp_overlap_reaches (each->overlap, (t + 1.0) / (THRESHOLDS + 1));
    }
  }
  for (int t = 0; t < THRESHOLDS; t++) {
    double right = 0, association = 0;

    for (guint pair = 0; pair < self->pairs->len; pair++) {
      guint count = matched[(gsize) pair * THRESHOLDS + t];

      right += count;
      association += count * get_jaccard (self, pair, count);
    }
    sum += sqrt (association / (self->all_true + self->all_found - right));
  }
  return sum / THRESHOLDS;
}

LmpMotScore
lmp_score_mot (const LmpOverlaps *overlaps)
{
  LmpMotScore score = { .idf1 = score_identities (overlaps), .hota = score_hota (overlaps) };

  score_clear (overlaps, &score);
  return score;
}
