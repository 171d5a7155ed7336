/* The foot of the panel: how fast tracking goes, and on which device. */
#pragma once

#include <gtk/gtk.h>

#include "ui/shell/player.h"

#define LMP_TYPE_STATUS_LINE (lmp_status_line_get_type ())
G_DECLARE_FINAL_TYPE (LmpStatusLine, lmp_status_line, LMP, STATUS_LINE, GtkBox)

/* Call it once. */
void lmp_status_line_set_player (LmpStatusLine *self, LmpPlayer *player);
