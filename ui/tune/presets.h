/* Settings saved under a name, and their menu. */
#pragma once

#include "ui/tune/workbench.h"

/* Fills in @button's menu whenever it opens, and adds the actions that it needs. */
void lmp_presets_attach (GtkMenuButton *button, LmpWorkbench *workbench);
