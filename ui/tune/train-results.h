/* What a training has made so far: its error curve, its examples and a table of its stages. It is
 * hidden until there is a stage. */
#pragma once

#include "core/jobs/tuning/training.h"
#include "ui/tune/page.h"

#define LMP_TYPE_TRAIN_RESULTS (lmp_train_results_get_type ())
G_DECLARE_FINAL_TYPE (LmpTrainResults, lmp_train_results, LMP, TRAIN_RESULTS, LmpTunePage)

/* How many examples of each kind it shows. */
#define LMP_TRAIN_SAMPLES 40

void lmp_train_results_clear (LmpTrainResults *self);
/* Takes over the next @stage, which has its samples. */
void lmp_train_results_add (LmpTrainResults *self, LmpTrainedStage *stage);
