/* The list of objects: a row for each track, level with its lane in the timeline.
 *
 * It has only as many rows as are in sight. A GtkListView would keep 200, and scrolls by pixels
 * that it estimates, which the lanes could not keep step with. */
#pragma once

#include "ui/annotate/editor.h"

#define LMP_TYPE_OBJECT_LIST (lmp_object_list_get_type ())
G_DECLARE_FINAL_TYPE (LmpObjectList, lmp_object_list, LMP, OBJECT_LIST, GtkWidget)

/* @rows is the lanes' adjustment, which counts in tracks. */
void lmp_object_list_set_up (LmpObjectList *self, LmpEditor *editor, GtkAdjustment *rows);
