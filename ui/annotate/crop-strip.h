/* A row of crops that shows the selected track from its first frame to its last. A click goes to a
 * crop's frame. It reads frames only while it is on show. */
#pragma once

#include "ui/annotate/editor.h"

#define LMP_TYPE_CROP_STRIP (lmp_crop_strip_get_type ())
G_DECLARE_FINAL_TYPE (LmpCropStrip, lmp_crop_strip, LMP, CROP_STRIP, GtkWidget)

void lmp_crop_strip_set_editor (LmpCropStrip *self, LmpEditor *editor);
/* Marks the places of @items, of LmpReviewItem. */
void lmp_crop_strip_set_items (LmpCropStrip *self, const GArray *items);
