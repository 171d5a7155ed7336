/* The cursor and the assignment, each beside a plain twin. */
#include "core/annotation/cursor.h"
#include "core/base/assignment.h"
#include "tests/annotation/samples.h"

#define FRAMES 300
#define SIDE 6

static void
test_cursor (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (LmpAnnotation) annotation = sample_new (FRAMES);
  g_autoptr (GArray) expected = g_array_new (FALSE, FALSE, sizeof (LmpTrackMark));
  guint seen = 0;

  for (int i = 0; i < 200; i++) {
    guint id = g_rand_int_range (random, 1, 60);

    lmp_annotation_place (annotation, id, g_rand_int_range (random, 0, 5 * id),
                          &(LmpBox){ 1, 2, 3, 4 });
  }
  for (int i = 0; i < 20; i++)
    sample_edit_at_random (annotation, random);
  g_autoptr (LmpCursor) cursor = lmp_cursor_new (annotation);

  /* Every frame in order, and then jumps either way. */
  for (int i = 0; i < 2 * FRAMES; i++) {
    gint64 frame = i < FRAMES ? i : g_rand_int_range (random, 0, FRAMES);
    const GArray *found = lmp_cursor_list (cursor, frame, LMP_MARKS_WITH_BOX);

    lmp_annotation_list (annotation, frame, LMP_MARKS_WITH_BOX, expected);
    g_assert_cmpuint (found->len, ==, expected->len);
    for (guint n = 0; n < found->len; n++)
      g_assert_true (g_array_index (found, LmpTrackMark, n).track ==
                     g_array_index (expected, LmpTrackMark, n).track);
    seen += found->len;
  }
  g_assert_cmpuint (seen, >, FRAMES);
}

/* The best total of the rows from @row on, with the columns in the mask @taken gone. */
static double
try_all (double gains[SIDE][SIDE], guint row, guint taken)
{
  double best = row < SIDE ? try_all (gains, row + 1, taken) : 0;

  for (guint column = 0; row < SIDE && column < SIDE; column++) {
    if ((taken >> column & 1) == 0) {
      double total = gains[row][column] + try_all (gains, row + 1, taken | 1 << column);

      best = MAX (best, total);
    }
  }
  return best;
}

static void
test_assignment (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (int round = 0; round < 200; round++) {
    g_autoptr (GArray) pairings = g_array_new (FALSE, FALSE, sizeof (LmpPairing));
    double gains[SIDE][SIDE] = { 0 }, total = 0;
    guint rows = 0, columns = 0;

    for (guint i = 0; i < SIDE * SIDE; i++) {
      LmpPairing pairing = { i / SIDE, i % SIDE, g_rand_int_range (random, 1, 9) };

      if (g_rand_int_range (random, 0, 200) < round) {
        gains[pairing.row][pairing.column] = pairing.gain;
        g_array_append_val (pairings, pairing);
      }
    }
    lmp_assign (pairings);
    for (guint i = 0; i < pairings->len; i++) {
      const LmpPairing *pairing = &g_array_index (pairings, LmpPairing, i);

      g_assert_true ((rows >> pairing->row) == 0 && (columns >> pairing->column & 1) == 0);
      rows |= 1 << pairing->row;
      columns |= 1 << pairing->column;
      total += gains[pairing->row][pairing->column];
    }
    g_assert_cmpfloat (total, ==, try_all (gains, 0, 0));
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cursor/as-a-plain-list", test_cursor);
  g_test_add_func ("/assignment/as-trying-all", test_assignment);
  return g_test_run ();
}
