/* One target in the side panel. The selected one opens to show all its samples and its buttons. */
#pragma once

#include <adwaita.h>

#include "ui/shell/player.h"
#include "ui/track/shown-target.h"

#define LMP_TYPE_TARGET_ROW (lmp_target_row_get_type ())
G_DECLARE_FINAL_TYPE (LmpTargetRow, lmp_target_row, LMP, TARGET_ROW, GtkListBoxRow)

/* @player must outlive the row's place in the window. */
GtkWidget *lmp_target_row_new (LmpShownTarget *target, LmpPlayer *player);
guint lmp_target_row_get_id (LmpTargetRow *self);

/* Shows the target as it is now. */
void lmp_target_row_refresh (LmpTargetRow *self);
/* Asks the session for the target's samples. FALSE if they are up to date, or on their way. */
gboolean lmp_target_row_fetch_samples (LmpTargetRow *self);
