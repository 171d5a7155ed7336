#include "core/annotation/score/overlaps.h"

#include <float.h>

#include "core/annotation/cursor.h"
#include "core/annotation/score/score.h"
#include "core/base/assignment.h"

#define MARK_AT(array, index) (&g_array_index (array, LmpTrackMark, index))
#define DISTRACTOR_CLASS 1

gboolean
lmp_overlap_reaches (double overlap, double threshold)
{
  return overlap >= threshold - DBL_EPSILON;
}

/* The true boxes take part in the matching too, so that a distractor takes none of theirs. */
static void
remove_distracted (GArray *found, const GArray *present, const GArray *ignored)
{
  g_autoptr (GArray) pairings = g_array_new (FALSE, FALSE, sizeof (LmpPairing));

  for (guint row = 0; row < found->len; row++) {
    for (guint column = 0; column < ignored->len + present->len; column++) {
      const LmpTrackMark *other = column < ignored->len ? MARK_AT (ignored, column)
                                                        : MARK_AT (present, column - ignored->len);
      LmpPairing pairing = { row, column,
                             lmp_box_overlap (&MARK_AT (found, row)->mark.box, &other->mark.box) };

      if (lmp_overlap_reaches (pairing.gain, LMP_RIGHT_OVERLAP))
        g_array_append_val (pairings, pairing);
    }
  }
  lmp_assign (pairings);
  for (guint i = pairings->len; i-- > 0;) {
    const LmpPairing *pairing = &g_array_index (pairings, LmpPairing, i);

    if (pairing->column < ignored->len &&
        MARK_AT (ignored, pairing->column)->track->class_index == DISTRACTOR_CLASS)
      g_array_remove_index (found, pairing->row);
  }
}

/* GLib's own hash of 64 bits would give the same for every pair of equal indices. */
static guint
hash_pair (gconstpointer pair)
{
  return ((const LmpTrackPair *) pair)->truth * 2654435761U + ((const LmpTrackPair *) pair)->found;
}

static gboolean
equal_pairs (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (LmpTrackPair)) == 0;
}

static guint
find_pair (LmpOverlaps *self, GHashTable *known, LmpTrackPair pair)
{
  gpointer index;

  if (g_hash_table_lookup_extended (known, &pair, NULL, &index))
    return GPOINTER_TO_UINT (index);
  g_hash_table_insert (known, g_memdup2 (&pair, sizeof pair), GUINT_TO_POINTER (self->pairs->len));
  return g_array_append_val (self->pairs, pair)->len - 1;
}

static void
add_frame (LmpOverlaps *self, GHashTable *known, const GArray *present, const GArray *found)
{
  LmpOverlapFrame frame = { present->len, found->len, self->overlaps->len };

  self->all_true += present->len;
  self->all_found += found->len;
  for (guint column = 0; column < found->len; column++)
    self->found_boxes[MARK_AT (found, column)->index]++;
  for (guint row = 0; row < present->len; row++) {
    const LmpTrackMark *a = MARK_AT (present, row);

    self->true_boxes[a->index]++;
    for (guint column = 0; column < found->len; column++) {
      const LmpTrackMark *b = MARK_AT (found, column);
      LmpOverlap overlap = { row, column, .overlap = lmp_box_overlap (&a->mark.box, &b->mark.box) };

      if (overlap.overlap <= 0)
        continue;
      overlap.pair = find_pair (self, known, (LmpTrackPair){ a->index, b->index });
      g_array_append_val (self->overlaps, overlap);
    }
  }
  frame.end = self->overlaps->len;
  if (frame.rows > 0 && frame.columns > 0)
    g_array_append_val (self->frames, frame);
}

LmpOverlaps *
lmp_overlaps_new (const LmpAnnotation *result, const LmpAnnotation *truth,
                  const LmpAnnotation *ignored, gint64 first, gint64 last)
{
  g_autoptr (LmpCursor) in_result = lmp_cursor_new (result);
  g_autoptr (LmpCursor) in_truth = lmp_cursor_new (truth);
  g_autoptr (LmpCursor) in_ignored = ignored != NULL ? lmp_cursor_new (ignored) : NULL;
  g_autoptr (GHashTable) known = g_hash_table_new_full (hash_pair, equal_pairs, g_free, NULL);
  LmpOverlaps *self = g_new0 (LmpOverlaps, 1);

  self->frames = g_array_new (FALSE, FALSE, sizeof (LmpOverlapFrame));
  self->overlaps = g_array_new (FALSE, FALSE, sizeof (LmpOverlap));
  self->pairs = g_array_new (FALSE, FALSE, sizeof (LmpTrackPair));
  self->true_tracks = lmp_annotation_count_tracks (truth);
  self->found_tracks = lmp_annotation_count_tracks (result);
  self->true_boxes = g_new0 (gint64, self->true_tracks);
  self->found_boxes = g_new0 (gint64, self->found_tracks);
  for (gint64 frame = first; frame <= last; frame++) {
    GArray *found = lmp_cursor_list_upright (in_result, frame, LMP_MARKS_WITH_BOX);
    const GArray *present = lmp_cursor_list_upright (in_truth, frame, LMP_MARKS_WITH_BOX);

    if (in_ignored != NULL && found->len > 0)
      remove_distracted (found, present,
                         lmp_cursor_list_upright (in_ignored, frame, LMP_MARKS_WITH_BOX));
    add_frame (self, known, present, found);
  }
  return self;
}

void
lmp_overlaps_free (LmpOverlaps *self)
{
  g_array_unref (self->frames);
  g_array_unref (self->overlaps);
  g_array_unref (self->pairs);
  g_free (self->true_boxes);
  g_free (self->found_boxes);
  g_free (self);
}
