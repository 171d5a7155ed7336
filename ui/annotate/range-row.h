/* A row for a job's dialog. It is seen only while there are in or out points: it then says what
 * they leave out, and has a switch to take the whole clip after all. */
#pragma once

#include "core/base/part.h"
#include "ui/annotate/editor.h"

#define LMP_TYPE_RANGE_ROW (lmp_range_row_get_type ())
G_DECLARE_FINAL_TYPE (LmpRangeRow, lmp_range_row, LMP, RANGE_ROW, AdwActionRow)

/* Takes the points as they are now. */
void lmp_range_row_set_up (LmpRangeRow *self, LmpEditor *editor);
LmpPart lmp_range_row_get_part (LmpRangeRow *self);
GtkSwitch *lmp_range_row_get_switch (LmpRangeRow *self);
