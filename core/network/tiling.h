/* Divides a step into tasks. The choice depends on the step and on the kernels' form alone, so an
 * item's result is the same in any batch. */
#pragma once

#include "core/network/plan/plan.h"

/* Sets the tile and the shares of @layer, and returns how many tasks each item has. */
int lmp_tiling_choose (const LmpPlan *plan, const LmpStep *step, gboolean gpu_form,
                       LmpLayer *layer);
