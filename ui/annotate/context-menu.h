/* The menus that a right click or the Menu key opens. */
#pragma once

#include "ui/annotate/editor.h"

typedef enum {
  LMP_MENU_BOX,
  LMP_MENU_BACKGROUND,
  LMP_MENU_LANE,
  LMP_MENU_RULER,
  LMP_MENU_ROW,
} LmpMenuKind;

/* Opens them on the picture, where a right drag still pans, and adds the action annotate.menu. */
void lmp_context_menu_add (LmpEditor *editor);
/* Opens one for the selection at @x, @y in @widget. */
void lmp_context_menu_show (LmpEditor *editor, LmpMenuKind kind, GtkWidget *widget, double x,
                            double y);
