/* The menu beside the Open button, which follows the cameras and the recent files. */
#pragma once

#include <gio/gio.h>

/* @cameras is a list of LmpCamera. */
GMenuModel *lmp_open_menu_new (GListModel *cameras);

/* Adds an item whose label is @name, on one line and with no mnemonic. */
void lmp_menu_append_named (GMenu *menu, const char *name, const char *action, GVariant *target);
