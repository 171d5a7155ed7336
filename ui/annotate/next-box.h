/* Offers the frame where one more hand-placed box would help the selected track most. It is empty
 * while there is none, and adds the action annotate.next-box. */
#pragma once

#include "ui/annotate/editor.h"

#define LMP_TYPE_NEXT_BOX (lmp_next_box_get_type ())
G_DECLARE_FINAL_TYPE (LmpNextBox, lmp_next_box, LMP, NEXT_BOX, AdwBin)

void lmp_next_box_set_editor (LmpNextBox *self, LmpEditor *editor);
