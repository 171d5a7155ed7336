/* What other views may know of the Annotate view. */
#pragma once

#include "core/annotation/annotation.h"
#include "ui/shell/view.h"

/* NULL when no file is open. Copy it to keep it past the next change. */
const LmpAnnotation *lmp_annotate_view_get_annotation (LmpView *view);
