/* The menu that chooses the detector: a network, a stock cascade, a file, or what a target has
 * learned. */
#pragma once

#include "ui/tune/workbench.h"

/* Fills in @button's menu whenever it opens, and adds the actions that it needs. */
void lmp_detector_menu_attach (GtkMenuButton *button, LmpWorkbench *workbench);

/* A short name for the detector of @setting. Free it with g_free(). */
char *lmp_setting_get_title (const LmpSetting *setting);
