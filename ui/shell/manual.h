/* Opens the manual, which is installed with the program as HTML, in the user's browser. */
#pragma once

#include "ui/shell/window.h"

/* @page is the name of a file in docs/ without its ending, or "index". A failure is shown. */
void lmp_manual_open (LmpWindow *window, const char *page);
