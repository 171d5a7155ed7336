/* What the harnesses of both network formats share. */
#pragma once

#include "core/network/plan/plan.h"
#include "tests/fuzz/fuzz.h"

/* Encodes each of @samples (tests/network/samples.h). */
void fuzz_add_networks (GPtrArray *seeds, const char *const *samples);
/* Reads @input, and plans it at its own size and at another. */
gboolean fuzz_network (GBytes *input);
/* Plans @graph and checks the plan. Returns whether it was accepted. */
gboolean fuzz_plan (LmpGraph *graph, LmpPlanOptions options);
