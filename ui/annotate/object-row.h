/* One track in the list of objects: its colour, name and class, and switches to solo, lock and hide
 * it. A row is used again for other tracks as the list scrolls. */
#pragma once

#include "ui/annotate/editor.h"

#define LMP_TYPE_OBJECT_ROW (lmp_object_row_get_type ())
G_DECLARE_FINAL_TYPE (LmpObjectRow, lmp_object_row, LMP, OBJECT_ROW, GtkBox)

GtkWidget *lmp_object_row_new (LmpEditor *editor);
/* Shows @track as it is now. It is cheap if nothing has changed. */
void lmp_object_row_show (LmpObjectRow *self, const LmpTrack *track);
