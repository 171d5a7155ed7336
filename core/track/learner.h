/* Updates the filters, the colour model and the NCC samples from what a survey saw. */
#pragma once

#include "core/track/batch.h"
#include "core/track/survey.h"

typedef struct {
  LmpBatch lessons, keeps;
} LmpLearner;

void lmp_learner_init (LmpLearner *self);
void lmp_learner_clear (LmpLearner *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpLearner, lmp_learner_clear)

/* In one run, at most one lesson may teach each model of a target. */
void lmp_learner_add_lesson (LmpLearner *self, const LmpLesson *lesson);
void lmp_learner_add_keep (LmpLearner *self, LmpKeep keep);
/* Enqueues all that was asked for. Finish the queue before the next run. */
void lmp_learner_run (LmpLearner *self, const LmpSurvey *survey, const LmpModels *models,
                      const LmpTuning *tuning);
