#include "core/track/cue.h"

#include <math.h>

#define LEAST_SHARE 0.05
#define MOST_SHARE 1.2

void
lmp_evidence_add (LmpEvidence *self, double value, float follow_weight, float find_weight)
{
  self->follow += follow_weight * value;
  self->find += find_weight * value;
}

double
lmp_log_share (double value, double baseline)
{
  return log (CLAMP (value / MAX (baseline, 1e-3), LEAST_SHARE, MOST_SHARE));
}

void
lmp_cue_propose_windows (LmpCue *self, LmpTarget *target, int bank_slot, const LmpWindowFit *fit,
                         GArray *grids, int count)
{
  LmpObservation *seen = &target->seen;

  if (grids->len == 0)
    return;
  g_assert (seen->n_proposals + count <= LMP_MAX_PROPOSALS);
  /* A target that was lost while turned may come back so, or upright. Frames try each in turn. */
  gboolean is_turned = target->estimate.state != LMP_STATE_LOST || target->age % 2 == 0;
  int first = lmp_workspace_add_scan (self->workspace,
                                      &(LmpScan){ target->slot, bank_slot, *fit, grids, count,
                                                  is_turned ? &target->estimate.pose : NULL });

  for (int i = 0; i < count; i++)
    seen->proposals[seen->n_proposals++] = first + i;
  g_array_set_size (grids, 0);
}

gboolean
lmp_is_within (double value, double low, double high)
{
  return value >= low && value <= high;
}

gboolean
lmp_are_within (const void *values, gsize size, double low, double high)
{
  for (gsize i = 0; i < size / sizeof (float); i++)
    if (!lmp_is_within (((const float *) values)[i], low, high))
      return FALSE;
  return TRUE;
}
