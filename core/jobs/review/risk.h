/* Weighs the signals of a frame. This is private to the folder. */
#pragma once

#include "core/jobs/review/signals.h"

/* The logarithm of the odds of a mistake on frame @index of the @count that @signals has, and the
 * reason that adds most to it. */
float lmp_risk_weigh (const float *signals, int count, int index, LmpReason *reason);
