/* The session's targets, a row each. It keeps the player's selection and its own in step. */
#pragma once

#include <adwaita.h>

#include "ui/shell/player.h"
#include "ui/track/shown-target.h"

#define LMP_TYPE_TARGET_LIST (lmp_target_list_get_type ())
G_DECLARE_FINAL_TYPE (LmpTargetList, lmp_target_list, LMP, TARGET_LIST, AdwBin)

/* Call it once. @player must outlive the list. */
void lmp_target_list_set_player (LmpTargetList *self, LmpPlayer *player);

/* Brings the rows up to date within a moment. */
void lmp_target_list_refresh (LmpTargetList *self);

guint lmp_target_list_count (LmpTargetList *self);
/* By rising id. The list owns them. */
LmpShownTarget *lmp_target_list_get (LmpTargetList *self, guint position);
guint lmp_target_list_get_id (LmpTargetList *self, guint position);
/* NULL if none is selected. */
LmpShownTarget *lmp_target_list_get_selected (LmpTargetList *self);
