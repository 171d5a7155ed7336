/* What other views may know of the Annotate view. */
#pragma once

#include "core/annotation/document.h"
#include "ui/shell/view.h"

/* To read from. NULL when no file is open. */
LmpDocument *lmp_annotate_view_get_document (LmpView *view);
