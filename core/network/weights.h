/* Lays out a plan's filters as the kernels read them (kernels/network/layer.h). */
#pragma once

#include "core/network/plan/plan.h"

/* Appends the filters of @step to @weights, an array of floats, and tells @layer where they are. */
void lmp_weights_pack (GArray *weights, const LmpPlan *plan, const LmpStep *step, gboolean gpu_form,
                       LmpLayer *layer);
