/* The About window, with a report on the devices to paste into a bug. */
#pragma once

#include "ui/shell/window.h"

void lmp_about_present (LmpWindow *window);
