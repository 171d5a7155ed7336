/* The line that finds every object of some kind in the whole video, and shows that job's progress.
 * It adds the actions annotate.find, annotate.find-file and annotate.stop-finding. */
#pragma once

#include "ui/annotate/editor.h"

#define LMP_TYPE_FIND_BAR (lmp_find_bar_get_type ())
G_DECLARE_FINAL_TYPE (LmpFindBar, lmp_find_bar, LMP, FIND_BAR, AdwBin)

void lmp_find_bar_set_editor (LmpFindBar *self, LmpEditor *editor);
/* What has been found so far is added shortly after. FALSE if nothing was running. */
gboolean lmp_find_bar_stop (LmpFindBar *self);
