/* The menu that chooses the cascade: a stock one, a file, or what a target has learned. */
#pragma once

#include "ui/tune/workbench.h"

/* Fills in @button's menu whenever it opens, and adds the actions that it needs. */
void lmp_cascade_menu_attach (GtkMenuButton *button, LmpWorkbench *workbench);

/* A short name for the cascade of @setting. Free it with g_free(). */
char *lmp_setting_get_title (const LmpSetting *setting);
