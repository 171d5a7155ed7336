/* Advice for a miss, all of which has been tried. Each remedy is first run near the box, which is
 * cheap, and the promising ones on the whole picture. The work has a limit in scans, never in time,
 * so the same miss gets the same advice. */
#pragma once

#include "core/jobs/tuning/remedy.h"

#define LMP_MOST_REMEDIES 3
#define LMP_MOST_WHOLE_SCANS 12

typedef enum {
  LMP_TRIAL_NONE, /* not tried */
  LMP_TRIAL_FAILED,
  LMP_TRIAL_FLOODED, /* it found the object, but a great deal else too */
  LMP_TRIAL_FOUND,
} LmpTrial;

typedef struct {
  GPtrArray *remedies; /* LmpRemedy: those that find the object, one of a kind at most */
  LmpTrial trials[LMP_N_REMEDIES];
  int whole_scans;
} LmpAdvice;

/* It waits, on the thread of @queue, and can be cancelled between scans. */
LmpAdvice *lmp_advice_seek (LmpQueue *queue, const LmpMiss *miss, GCancellable *cancellable,
                            GError **error);
void lmp_advice_free (LmpAdvice *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpAdvice, lmp_advice_free)

/* For advice without remedies: sentences that say what was tried. Free them with g_free(). */
char *lmp_advice_describe_failure (const LmpAdvice *self);
