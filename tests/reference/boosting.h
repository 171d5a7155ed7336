/* Plain C twins of boost.cl and select.cl of kernels/track. */
#pragma once

#include "kernels/track/boost.h"
#include "tests/reference/frames.h"

/* A feature's level in an example's window, before it is rounded down. */
double ref_feature_level (const RefPicture *window, const LmpPoolFeature *feature);

/* How much @stump lowers the weighted error at @scores. Sets its leaves. */
double ref_stump_gain (const LmpBoostModel *model, const LmpBoostRequest *job, const float *scores,
                       LmpStump *stump);
/* The most that any split of the features drawn for stump @n gains. */
double ref_best_gain (const LmpBoostModel *model, const LmpBoostRequest *job, const float *scores,
                      int n);
void ref_add_stump (const LmpBoostModel *model, const LmpStump *stump, float *scores);
float ref_stage_threshold (const float *scores, int stage);

/* Fills in the slot, pose and strength of @list->count measurements. */
void ref_shortlist (const LmpShortlist *list, const LmpScoreMap *maps, const float *scores,
                    LmpMeasurement *measurements);
