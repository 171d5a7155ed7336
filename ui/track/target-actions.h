/* The Track view's actions on targets: selecting, freezing, removing, saving and loading them. */
#pragma once

#include "ui/track/removal.h"
#include "ui/track/target-list.h"

#define LMP_TARGET_SUFFIX ".target"

/* The view holds it, and all that it points to. */
typedef struct {
  LmpView *view;
  LmpTargetList *list;
  LmpProjectLink *link;
  LmpRemoval *removal;
} LmpTargetActions;

/* Adds the actions to the view. */
void lmp_target_actions_add (LmpTargetActions *self);
/* Enables those that can do something now. */
void lmp_target_actions_update (const LmpTargetActions *self);
/* Loads a saved target, and shows @view. */
void lmp_target_actions_open_file (LmpView *view, const char *path);
