/* A histogram of the scores of what a network sees, parted at the minimum score. */
#pragma once

#include "core/jobs/tuning/lab.h"
#include "ui/tune/plot.h"

/* The first setting of @answer is a network. */
void lmp_score_chart_draw (const LmpPlot *plot, const LmpAnswer *answer);
