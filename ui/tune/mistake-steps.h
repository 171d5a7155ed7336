/* Steps through the misses and the false hits of a measurement. Each step shows the frame, and
 * makes the mistake the box in question.
 *
 * Actions: tune.miss (int direction), tune.false-hit (int direction) */
#pragma once

#include "core/jobs/tuning/sweep.h"
#include "ui/tune/page.h"

#define LMP_TYPE_MISTAKE_STEPS (lmp_mistake_steps_get_type ())
G_DECLARE_FINAL_TYPE (LmpMistakeSteps, lmp_mistake_steps, LMP, MISTAKE_STEPS, LmpTunePage)

/* The video that was measured, which a step opens if it is not the one on show. */
void lmp_mistake_steps_set_video (LmpMistakeSteps *self, const char *path);
/* Takes references to the mistakes of @point. With NULL there are none, and the widget hides. */
void lmp_mistake_steps_set_point (LmpMistakeSteps *self, const LmpSweepPoint *point);
/* Marks the last step's mistake, while that is the box in question. */
void lmp_mistake_steps_draw (LmpMistakeSteps *self, const LmpCanvas *canvas);
