#include "core/multi/fragment.h"

#include <math.h>

#include "core/base/assignment.h"

#define LONGEST_GAP 150 /* ticks */
#define RUN_UP 40       /* fixes */

/* The terms of the log-likelihood ratio of a join. */
#define PRIOR 11
#define LIKENESS_WEIGHT 30
#define USUAL_LIKENESS 0.8
#define SAME_TRACKLET 3
#define GAP_WEIGHT 0.5
#define OTHER_CLASS 4
#define END_NOISE 1.5 /* an object is seldom whole where it is last seen */

#define FIX(fixes, i) (&g_array_index (fixes, LmpFix, i))

LmpKalman
lmp_fixes_run_filter (const GArray *fixes, const GArray *instants, int direction)
{
  int last = direction > 0 ? (int) fixes->len - 1 : 0;
  int i = CLAMP (last - direction * RUN_UP, 0, (int) fixes->len - 1);
  LmpKalman kalman = lmp_kalman_start (&FIX (fixes, i)->detection.box);

  for (; i != last; i += direction) {
    const LmpFix *from = FIX (fixes, i), *to = FIX (fixes, i + direction);

    lmp_kalman_predict (&kalman, fabs (g_array_index (instants, LmpInstant, to->instant).time -
                                       g_array_index (instants, LmpInstant, from->instant).time));
    lmp_kalman_correct (&kalman, &to->detection.box,
                        lmp_detected_box_estimate_noise (&to->detection));
  }
  return kalman;
}

LmpFragment *
lmp_fragment_new (guint serial)
{
  LmpFragment *self = g_new (LmpFragment, 1);

  *self = (LmpFragment){ serial, g_array_new (FALSE, FALSE, sizeof (LmpFix)) };
  return self;
}

void
lmp_fragment_free (LmpFragment *self)
{
  g_array_unref (self->fixes);
  g_free (self->signature);
  g_free (self);
}

void
lmp_fragment_learn (LmpFragment *self, const LmpSignature *signature, double weight)
{
  self->views += weight;
  if (self->signature == NULL)
    self->signature = g_memdup2 (signature, sizeof *signature);
  else
    lmp_signature_blend (self->signature, signature, weight / self->views);
}

/* An end of a fragment, with a filter that has run up to it from within. */
typedef struct {
  LmpKalman kalman;
  const LmpInstant *instant;
  int class;
} End;

static End
find_end (const LmpFragment *fragment, const GArray *instants, int direction)
{
  const LmpFix *fix = FIX (fragment->fixes, direction > 0 ? fragment->fixes->len - 1 : 0);

  return (End){ lmp_fixes_run_filter (fragment->fixes, instants, direction),
                &g_array_index (instants, LmpInstant, fix->instant), fix->detection.class };
}

/* How well the motion at @from foretells the box at @to, which is @gap ticks away. */
static double
judge_motion (const End *from, const End *to, double gap)
{
  LmpKalman kalman = from->kalman;
  LmpBox box = lmp_kalman_get_box (&to->kalman);

  lmp_kalman_predict (&kalman, gap);
  return lmp_kalman_judge (&kalman, &box, END_NOISE);
}

static double
judge_join (const LmpFragment *early, const End *tail, const LmpFragment *late, const End *head)
{
  double gap = head->instant->time - tail->instant->time;
  double forwards = judge_motion (tail, head, gap), backwards = judge_motion (head, tail, gap);
  double ratio = PRIOR + (forwards + backwards) / 2 - GAP_WEIGHT * log (MAX (gap, 1));

  ratio += early->serial == late->serial ? SAME_TRACKLET : 0;
  ratio -= tail->class != head->class ? OTHER_CLASS : 0;
  if (early->signature != NULL && late->signature != NULL &&
      ratio + LIKENESS_WEIGHT * (1 - USUAL_LIKENESS) > 0)
    ratio += LIKENESS_WEIGHT *
             (lmp_signature_compare (early->signature, late->signature) - USUAL_LIKENESS);
  return ratio;
}

void
lmp_fragments_join (const GPtrArray *fragments, const GArray *instants)
{
  g_autoptr (GArray) pairings = g_array_new (FALSE, FALSE, sizeof (LmpPairing));
  g_autofree End *heads = g_new (End, fragments->len + 1);
  LmpFragment **all = (LmpFragment **) fragments->pdata;

  for (guint i = 0; i < fragments->len; i++)
    heads[i] = find_end (all[i], instants, -1);
  for (guint i = 0; i < fragments->len; i++) {
    End tail = find_end (all[i], instants, 1);

    for (guint j = i + 1; j < fragments->len && heads[j].instant->shot == tail.instant->shot &&
                          heads[j].instant->time <= tail.instant->time + LONGEST_GAP;
         j++) {
      double gain =
          heads[j].instant > tail.instant ? judge_join (all[i], &tail, all[j], &heads[j]) : 0;

      if (gain > 0)
        g_array_append_vals (pairings, &(LmpPairing){ i, j, gain }, 1);
    }
  }
  lmp_assign (pairings);
  for (guint i = 0; i < pairings->len; i++) {
    const LmpPairing *pairing = &g_array_index (pairings, LmpPairing, i);

    all[pairing->row]->next = all[pairing->column];
    all[pairing->column]->is_joined_to = TRUE;
  }
}
