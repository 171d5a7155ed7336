/* The list of objects beside their lanes, with scrollbars, a grip that changes the height, and a
 * legend whose buttons jump from mark to mark. It adds the actions
 * annotate.zoom-timeline(double factor) and annotate.grow-timeline(int lanes). */
#pragma once

#include "ui/annotate/editor.h"

#define LMP_TYPE_TIMELINE (lmp_timeline_get_type ())
G_DECLARE_FINAL_TYPE (LmpTimeline, lmp_timeline, LMP, TIMELINE, GtkBox)

void lmp_timeline_set_editor (LmpTimeline *self, LmpEditor *editor);
