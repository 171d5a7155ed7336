/* The lanes with their scrollbars, and a legend whose buttons jump from mark to mark. It adds the
 * action annotate.zoom-timeline(double factor). */
#pragma once

#include "ui/annotate/editor.h"

#define LMP_TYPE_TIMELINE (lmp_timeline_get_type ())
G_DECLARE_FINAL_TYPE (LmpTimeline, lmp_timeline, LMP, TIMELINE, GtkBox)

void lmp_timeline_set_editor (LmpTimeline *self, LmpEditor *editor);
