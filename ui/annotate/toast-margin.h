/* Keeps passing messages on the picture, clear of the panels under it, whose height varies. */
#pragma once

#include "ui/shell/window.h"

/* Call it whenever the picture is drawn. It holds while the window has the class "annotating". */
void lmp_toast_margin_update (LmpWindow *window);
