/* The passes that make a plan, in their order. */
#pragma once

#include "core/network/plan/plan.h"

gboolean lmp_plan_lower (LmpPlan *plan, const LmpPlanOptions *options, GError **error);
void lmp_plan_fuse (LmpPlan *plan);
/* FALSE if the arena would be too large. */
gboolean lmp_plan_place (LmpPlan *plan);
