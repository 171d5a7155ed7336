/* Measures a cascade, as it grows, on frames that it does not learn from. It makes views and counts
 * false windows as the trainer does, so that the two can be compared, and it has no effect on the
 * training. A validator belongs to its queue's thread, and every call waits. */
#pragma once

#include "core/detect/train/trainer.h"

/* Each is NaN if there was nothing to count. */
typedef struct {
  double miss_rate;     /* the share of the views of the boxes that are rejected */
  double false_windows; /* on a frame */
} LmpErrorRates;

typedef struct LmpValidator LmpValidator;

/* These are like the trainer's, and take the same @options. There is one box at least. */
LmpValidator *lmp_validator_new (LmpQueue *queue, const LmpTrainOptions *options, guint boxes);
void lmp_validator_free (LmpValidator *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpValidator, lmp_validator_free)
gboolean lmp_validator_add_frame (LmpValidator *self, LmpFrame *frame, const GArray *positives,
                                  const GArray *objects, GError **error);

/* Call it with the trainer's cascade after each stage, since it judges views by the last alone. */
gboolean lmp_validator_measure (LmpValidator *self, LmpCascade *cascade, LmpErrorRates *rates,
                                GError **error);
