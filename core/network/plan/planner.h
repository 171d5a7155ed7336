/* Makes plans; plan.h says what they are. Safe to call from any thread. */
#pragma once

#include "core/network/plan/plan.h"

/* The plan keeps a reference to @graph. NULL if the graph cannot run, or not at this size. */
LmpPlan *lmp_plan_new (LmpGraph *graph, const LmpPlanOptions *options, GError **error);
void lmp_plan_free (LmpPlan *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpPlan, lmp_plan_free)
