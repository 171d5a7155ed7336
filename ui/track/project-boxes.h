/* The project's boxes that no target follows: Track shows them, and can follow them on. */
#pragma once

#include "ui/track/project-link.h"

void lmp_project_boxes_draw (LmpProjectLink *link, const LmpCanvas *canvas);
/* Whether any on the frame on show could be followed. */
gboolean lmp_project_boxes_can_follow (LmpProjectLink *link);
void lmp_project_boxes_follow_all (LmpProjectLink *link);
/* The id of the smallest at @pointer, or 0. */
guint lmp_project_boxes_find (LmpProjectLink *link, const LmpPointer *pointer);
/* Follows that one, or tells the user why it cannot be. */
void lmp_project_boxes_follow (LmpProjectLink *link, guint id);
