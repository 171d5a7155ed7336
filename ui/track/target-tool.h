/* What the pointer does in the Track view. A drag starts a target, or with Shift corrects one. A
 * click selects a target, follows a box of the project, or starts a target on a marker. */
#pragma once

#include "ui/track/removal.h"
#include "ui/track/target-list.h"

/* The view holds it, and all that it points to. The fields after those start as zero. */
typedef struct {
  LmpView *view;
  LmpTargetList *list;
  LmpProjectLink *link;
  LmpRemoval *removal;

  gboolean is_marking; /* the last click was on a marker, so the next may be too */
  gboolean drawing;
  LmpBox drawn;
  guint correcting; /* the target that the drawn box is for, or 0 for a new one */
} LmpTargetTool;

/* For clicks and drags. */
void lmp_target_tool_pointer (LmpTargetTool *self, const LmpPointer *pointer);
/* Draws the box that is being dragged out, if there is one. */
void lmp_target_tool_draw (const LmpTargetTool *self, const LmpCanvas *canvas);
