/* What the harnesses of imports and projects share. */
#pragma once

#include "tests/annotation/samples.h"
#include "tests/fuzz/fuzz.h"

#define FUZZ_FRAMES 12

/* Two short tracks with every kind of mark, a name and two classes. */
LmpAnnotation *fuzz_make_annotation (void);
/* Takes it through a project and, if it is small, scores it, exports it and edits it. */
void fuzz_use_annotation (LmpAnnotation *annotation);
