/* What the harnesses of the two cascade formats share. */
#pragma once

#include "core/detect/cascade-file.h"
#include "tests/fuzz/fuzz.h"

/* Small cascades of each kind that @format can hold. */
void fuzz_add_cascades (GPtrArray *seeds, LmpCascadeFormat format);
/* Parses @input, judges a window with it, and takes it through each format. */
gboolean fuzz_cascade (GBytes *input);
