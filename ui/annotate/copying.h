/* Copies boxes from one frame to another. They stay in the window, and in their project. */
#pragma once

#include "ui/annotate/editor.h"

/* Adds the actions copy, paste and paste-new to the view, and keeps them up to date. */
void lmp_copying_add (LmpEditor *editor);
