#include "core/jobs/review/risk.h"

#include <math.h>

/* Each kind of mistake has a logistic model, and their odds add up. */
typedef enum {
  WRONG_BOX,
  WRONG_ID,
  ADMITTED,
  N_MISTAKES
} Mistake;

/* The first two were fitted on the clips of `./dev bench review`. The third is set so that every
 * doubtful frame is listed. */
static const float biases[N_MISTAKES] = { -6.0F, -5.6F, -7.0F };
static const struct {
  LmpReason reason;
  float weights[N_MISTAKES];
} signal_table[LMP_N_SIGNALS] = {
  [LMP_SIGNAL_JUMP] = { LMP_REASON_JUMP, { 0, 2.3F } },
  [LMP_SIGNAL_NEAR_JUMP] = { LMP_REASON_JUMP, { 4.7F } },
  [LMP_SIGNAL_SWERVE] = { LMP_REASON_JUMP, { 2.0F, 1.0F } },
  [LMP_SIGNAL_NEW_LOOK] = { LMP_REASON_LOOK, { 0, 0.5F } },
  [LMP_SIGNAL_ODD_LOOK] = { LMP_REASON_LOOK, { 3.1F } },
  [LMP_SIGNAL_MEETING] = { LMP_REASON_MEETING, { 0, 1.1F } },
  [LMP_SIGNAL_JUMP_IN_MEETING] = { LMP_REASON_MEETING, { 0, 2.7F } },
  [LMP_SIGNAL_SWERVE_IN_MEETING] = { LMP_REASON_MEETING, { 0, 2.9F } },
  [LMP_SIGNAL_NEW_LOOK_IN_MEETING] = { LMP_REASON_MEETING, { 0, 1.1F } },
  [LMP_SIGNAL_ODD_ASPECT] = { LMP_REASON_SHAPE, { 1.5F } },
  [LMP_SIGNAL_SMALL] = { LMP_REASON_SHAPE, { 2.0F } },
  [LMP_SIGNAL_AT_EDGE] = { LMP_REASON_SHAPE, { 1.9F } },
  [LMP_SIGNAL_END] = { LMP_REASON_END, { 1.2F, 3.1F } },
  [LMP_SIGNAL_SHORT] = { LMP_REASON_END, { 1.4F } },
  [LMP_SIGNAL_LOW_CONFIDENCE] = { LMP_REASON_CUES, { 3.0F } },
  [LMP_SIGNAL_DOUBTFUL] = { LMP_REASON_CUES, { 0, 0, 4.4F } },
  [LMP_SIGNAL_DISPUTED] = { LMP_REASON_DIRECTIONS, { 0, 0, 4.8F } },
  [LMP_SIGNAL_UNSEEN] = { LMP_REASON_GAP, { 0, 0, 7.0F } },
};

float
lmp_risk_weigh (const float *signals, int count, int index, LmpReason *reason)
{
  float odds = 0, shares[LMP_N_REASONS] = { 0 };

  for (int mistake = 0; mistake < N_MISTAKES; mistake++) {
    float terms[LMP_N_SIGNALS], sum = biases[mistake];

    for (int signal = 0; signal < LMP_N_SIGNALS; signal++) {
      terms[signal] =
          signal_table[signal].weights[mistake] * signals[(gsize) signal * count + index];
      sum += terms[signal];
    }

    float own_odds = expf (sum);
    odds += own_odds;
    for (int signal = 0; signal < LMP_N_SIGNALS; signal++)
      shares[signal_table[signal].reason] += own_odds * terms[signal];
  }
  *reason = 0;
  for (int other = 1; other < LMP_N_REASONS; other++)
    *reason = shares[other] > shares[*reason] ? (LmpReason) other : *reason;
  return logf (odds);
}
