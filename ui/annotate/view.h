/* What other views may know of the Annotate view. */
#pragma once

#include "ui/annotate/editor.h"

/* The view owns it. */
LmpEditor *lmp_annotate_view_get_editor (LmpView *view);

/* To read from. NULL when no file is open. */
LmpDocument *lmp_annotate_view_get_document (LmpView *view);
